"""Names and values as people write and type them."""

import pytest

import purport
from purport.grammar.network import compile_network

NAMES = ["Nora's Lamp", "Omars Heater", "James' Radio", "Ida‘s Fan", "Kids Room", "Kid's Clock"]
FILMS = ["Harbor", "Harbor II", "Harbor IV", "Harbor V", "Henry VIII", "Saw X: Again", "Rocky 3"]
SIGNS = [{"in": "(+|plus)", "out": "add"}, {"in": "-", "out": "sub"}, "/", "×", "*"]


@pytest.mark.parametrize("for_one_call", [False, True])
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((f"nora{mark}s lamp", "Nora's Lamp") for mark in ("", "'", "‘", "’", "`", "´", "ʼ")),
        ("omar's heater", "Omars Heater"),
        ("james's radio", "James' Radio"),
        ("james’ radio", "James' Radio"),
        ("james radio", "James' Radio"),
        ("ida's fan", "Ida‘s Fan"),
        ("idas fan", "Ida‘s Fan"),
        ("kids clock", "Kid's Clock"),
        ("kid's room", "Kids Room"),
    ],
)
def test_apostrophes(templates, typed, name, for_one_call):
    app = templates("start {name}", lists={"name": ["x"] if for_one_call else NAMES})
    result = app.parse(f"start {typed}", lists={"name": NAMES} if for_one_call else None)
    assert (result.accepted, result.slots) == (True, {"name": name})


def test_apostrophes_in_sentences(templates):
    app = templates("what's the time", "lets go", "call {who}‘s phone", lists={"who": ["Bo"]})
    for text in ("whats the time", "let's go", "call bos phone", "call Bo’s phone"):
        assert app.parse(text).accepted
    assert not app.parse("cant call Bo's phone").accepted


def test_the_exact_spelling_goes_first(templates):
    app = templates("start {name}", lists={"name": ["Kids Lamp", "Kid's Lamp"]})
    assert app.parse("start kids lamp").slots == {"name": "Kids Lamp"}
    assert app.parse("start kid's lamp").slots == {"name": "Kid's Lamp"}


@pytest.mark.parametrize(
    ("typed", "film"),
    [
        *((f"harbor {number}", "Harbor II") for number in ("two", "2", "II", "ii")),
        ("harbor four", "Harbor IV"),
        ("harbor five", "Harbor V"),
        ("harbor v", "Harbor V"),
        ("henry the eighth", "Henry VIII"),
        ("saw 10 again", "Saw X: Again"),
        ("Rocky III", "Rocky 3"),
    ],
)
def test_roman_numerals(templates, typed, film):
    result = templates("play {film}", lists={"film": FILMS}).parse(f"play {typed}")
    assert (result.accepted, result.slots) == (True, {"film": film})


@pytest.mark.parametrize(
    ("values", "typed", "value"),
    [
        (["Row A", "Row V"], "row five", None),
        (["X", "Y"], "ten", None),
        (["Size XL"], "size forty", None),
        (["Mega Man X", "Mega Man 10"], "mega man ten", "Mega Man 10"),
    ],
)
def test_letters_that_are_no_numerals(write, values, typed, value):
    path = write("intents: {go: {templates: ['pick {it}']}}")
    result = purport.load(path, lists={"it": values}, strategy="grammar").parse(f"pick {typed}")
    assert result.slots.get("it") == value


@pytest.mark.parametrize(
    ("typed", "sign"),
    [
        *((typed, "sub") for typed in ("9 - 4", "9-4", "9 − 4", "9 minus 4", "9 - 4.")),
        *((typed, "/") for typed in ("9 / 4", "9/4", "nine divided by four")),
        ("9 + 4", "add"),
        ("9 × 4", "×"),
        ("9 * 4", "*"),
    ],
)
def test_values_that_are_marks(templates, typed, sign):
    app = templates("work out {0..99:a} {sign} {0..99:b}", lists={"sign": SIGNS})
    result = app.parse(f"work out {typed}")
    assert (result.accepted, result.slots) == (True, {"a": 9, "sign": sign, "b": 4})


def test_marks_stay_silent_in_other_apps(templates):
    app = templates("dial {digits:number} - now")
    assert app.parse("dial - 555 - 12 now").slots == {"number": "55512"}


@pytest.mark.parametrize("kind", ["digits", "letters", "alphanumeric"])
def test_a_code_is_a_loop_and_so_takes_time_in_step_with_its_length(templates, kind):
    app = templates(f"code {{{kind}:code}}")
    assert (compile_network(app.grammar).arcs.call < 0).all()
    code = {"digits": "1234", "letters": "ABCD", "alphanumeric": "A1B2"}[kind] * 497
    assert app.parse(f"code {code}").slots == {"code": code}

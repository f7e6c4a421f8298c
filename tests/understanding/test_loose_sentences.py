"""Strategy `auto` on typed text, for an app of templates and for one of examples alike."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import purport

LISTS = """
lists:
  room: [kitchen, bedroom, living room]
  device: [lamp, fan, tv, light, heater]
  size: [small, large, twelve ounce, sixteen ounce]
  drink: [latte, mocha, iced coffee]
  city: [Boston, Denver, Dallas]
  degrees: {range: [60, 95]}
reject: [turn on the heater]
"""
TEMPLATES = """
intents:
  on: {templates: ["turn on the [{room}] {device}"]}
  off: {templates: ["turn off the [{room}] {device}"]}
  timer: {templates: ["set a timer for {duration}"]}
  add: {templates: ["add {text:item} to my shopping list"]}
  order: {templates: ["make me (a|{number:count}) [{size}] {drink} [at {degrees} degrees]"]}
  fly: {templates: ["fly from {city:origin} to {city:goal}"]}
"""
EXAMPLES = """
intents:
  on:
    examples: ["turn on the [kitchen](room) [light](device)", "switch on the [lamp](device)"]
  off:
    examples: ["turn off the [kitchen](room) [light](device)", "switch off the [fan](device)"]
  timer:
    examples: ["set a timer for [five minutes](duration)"]
  add:
    examples: ["add [milk](item:text) to my shopping list"]
  order:
    examples:
      - can I get a [large](size) [latte](drink)
      - make me [two](count:number) [small](size) [mochas](drink=mocha)
      - make me a [mocha](drink) at [eighty](degrees) degrees
  fly:
    examples: ["fly from [Boston](origin:city) to [Denver](goal:city)"]
"""


@pytest.fixture(scope="module", params=[TEMPLATES, EXAMPLES], ids=["templates", "examples"])
def path(request, tmp_path_factory):
    file = tmp_path_factory.mktemp("app") / "app.yaml"
    file.write_text(LISTS + request.param)
    return file


@pytest.fixture(scope="module")
def app(path):
    return purport.load(path)


def order(**slots):
    return [("order", {name: [value] for name, value in slots.items()})]


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("kitchen light on", [("on", {"room": ["kitchen"], "device": ["light"]})]),
        (
            "Lights off in the bedroom, please.",
            [("off", {"room": ["bedroom"], "device": ["light"]})],
        ),
        ("turn on, turn on the lamp", [("on", {"device": ["lamp"]})]),
        ("start a ten minute timer", [("timer", {"duration": [600]})]),
        ("um, I'll have a latte, large", order(size="large", drink="latte")),
        ("I wouldn't mind a mocha", order(drink="mocha")),
        ("how about an iced, an iced coffee", order(drink="iced coffee")),
        ("give me a moch, a mocha", order(drink="mocha")),
        ("I'll take three lattes", order(count=3, drink="latte")),
        ("a large, no, a small latte", order(size="small", drink="latte")),
        ("a large latte, sorry, I meant small", order(size="small", drink="latte")),
        ("a twelve, no, sixteen ounce mocha", order(size="sixteen ounce", drink="mocha")),
        ("turn on, no, turn off the lamp", [("off", {"device": ["lamp"]})]),
        ("turn on the lamp but not the fan", [("on", {"device": ["lamp"]})]),
        ("turn the lamp on, no, off", [("off", {"device": ["lamp"]})]),
        ("fly to Denver from Boston", [("fly", {"origin": ["Boston"], "goal": ["Denver"]})]),
        (
            "fly from Boston to Denver, no, from Dallas",
            [("fly", {"origin": ["Dallas"], "goal": ["Denver"]})],
        ),
        (
            "could you add, um, Peanut Butter to my shopping list",
            [("add", {"item": ["Peanut Butter"]})],
        ),
        ("add salt and pepper to my shopping list", [("add", {"item": ["salt and pepper"]})]),
        ("turn on the lamp, the tv and the fan", [("on", {"device": ["lamp", "tv", "fan"]})]),
        (
            "turn the lamp on and the fan off",
            [("on", {"device": ["lamp"]}), ("off", {"device": ["fan"]})],
        ),
        (
            "add bread to my shopping list and then turn on the fan",
            [("add", {"item": ["bread"]}), ("on", {"device": ["fan"]})],
        ),
    ],
)
def test_a_loose_sentence_is_understood(app, text, commands):
    result = app.parse(text)
    assert [(command.intent, command.slots) for command in result.commands] == commands
    assert result.text == text
    assert result.confidence >= 0.8


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("don't turn on the lamp", "negation"),
        ("I don't want a latte", "negation"),
        ("is the lamp on", "question"),
        ("how much is a latte", "question"),
        ("the lamp is on", "remark"),
        ("I spilled my latte", "remark"),
        ("can I get a large pizza", "unknown"),
        ("a latte with ketchup", "unknown"),
        ("turn on the garage light", "unknown"),
        ("cancel the timer for five minutes", "unknown"),
        ("a mocha at 100 degrees", "unexplained unit"),
        ("kitchen light", "incomplete"),
        ("set a timer", "incomplete"),
        ("turn on the lamp or the fan", "ambiguous"),
        ("please turn the heater on", "listed under reject"),
        ("a latte, no mocha for me today, she said", ""),
    ],
)
def test_a_near_miss_is_rejected_with_its_reason(app, text, reason):
    result = app.parse(text)
    assert (result.accepted, result.intent, result.slots, result.spans) == (False, None, {}, [])
    assert result.reason.startswith(reason)
    assert result.confidence < 0.5


def test_spans_point_at_the_corrected_value(app):
    text = "Uh, a LARGE latte -- no, small!"
    spans = [(text[start:end], slot) for start, end, slot in app.parse(text).spans]
    assert sorted(spans) == [("latte", "drink"), ("small", "size")]


def test_the_strategy_grammar_stays_strict(path):
    assert purport.load(path, strategy="grammar").parse("kitchen light on").reason == "not covered"
    settings = purport.Settings(fallback="off")
    assert not purport.load(path, settings=settings).parse("kitchen light on").accepted


WORDS = (
    "a the on off no not and then um sorry lamp fan large small latte two to from Boston , 3.5 é"
)


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14))
def test_any_row_of_words_gives_a_whole_result(app, words):
    text = " ".join(words)
    result = app.parse(text)
    assert result.accepted == bool(result.commands) == (result.reason is None)
    assert 0 <= result.confidence <= 1
    assert all(0 <= start < end <= len(text) for start, end, _ in result.spans)


def test_the_longest_text_is_handled(app):
    assert not app.parse("latte no and the lamp " * 90).accepted


def test_a_template_with_courtesies_needs_no_text_model(write, monkeypatch):
    monkeypatch.delattr("purport.understanding.text_models.trained_text_models")
    app = purport.load(write(LISTS + TEMPLATES))
    assert app.parse("um, could you turn on my lamp, please").intent == "on"


def test_a_built_file_holds_its_text_models(path, tmp_path, monkeypatch):
    purport.load(path, strategy="grammar").save(tmp_path / "built.purport")
    if "examples" in path.read_text():
        monkeypatch.delattr("purport.understanding.text_models.read_entry")
    built = purport.load(tmp_path / "built.purport")
    assert built.parse("a latte, large").slots == {"drink": "latte", "size": "large"}


def test_a_slot_without_a_list_takes_new_values(write):
    songs = ["Yesterday", "Blue Monday", "Hey Jude", "Purple Rain", "Jolene", "Bad Guy"]
    examples = "".join(f'\n      - "play [{song}](song)"' for song in songs)
    app = purport.load(write(f"intents:\n  play:\n    examples:{examples}"))
    assert app.parse("play Dancing Queen").slots == {"song": "Dancing Queen"}
    assert not app.parse("play Dancing Queen", lists={"song": ["Jolene"]}).accepted


def test_words_around_free_text_are_not_generalised(write):
    app = purport.load(write('intents: {note: {examples: ["take a note, [buy milk](text)"]}}'))
    assert app.parse("take a note: call the vet").slots == {"text": "call the vet"}
    assert not app.parse("take the dog for a walk").accepted

import json
import math
from itertools import islice, product

import pytest
import soundfile
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import purport
from purport.cli.convert import convert
from purport.grammar.generation import generate
from purport.languages.english.types import BUILT_IN_TYPES

SUFFIXES = [".grxml", ".gram", ".jsgf", ".gsl"]
ABNF = "#ABNF 1.0;\nlanguage en;\nroot $r0;\n"
WORDS = ["red", "go"]
SHORT_TEXTS = [" ".join(words) for n in range(1, 5) for words in product(WORDS, repeat=n)]

command = typer.Typer()
command.command()(convert)


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def converted(tmp_path):
    def convert_and_load(path, suffix):
        assert run(path, tmp_path / f"out{suffix}").exit_code == 0
        return purport.load(tmp_path / f"out{suffix}", strategy="grammar")

    return convert_and_load


def sentences(app, count):
    return [" ".join(sentence.words) for sentence in islice(generate(app.grammar, 1), count)]


def meaning(app, text):
    """As text, since Python holds 1, 1.0 and True equal."""
    result = app.parse(text)
    return result.accepted, repr([(c.intent, sorted(c.slots.items())) for c in result.commands])


def assert_alike(path, copy, texts=(), count=25):
    original = purport.load(path, strategy="grammar")
    for text in [*texts, *sentences(original, count), *sentences(copy, count)]:
        assert meaning(copy, text) == meaning(original, text), text


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_learned_app_keeps_its_sentences_and_meanings(coffee, converted, suffix):
    assert_alike(coffee, converted(coffee, suffix), ["how much is a latte", "a large pizza"])


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_kind_of_value_is_kept(write, converted, suffix):
    odd = {'a "b" \\ {c} */ <d> & é 😀': ["odd"], "true": ["word"], "007": ["bond"]}
    lists = {"odd": odd, "level": {"range": [-5, 500], "step": 0.5}, "count": [1, 2.5, True]}
    types = [f"set {name} {{{name}:it}}" for name in BUILT_IN_TYPES if name != "text"]
    intents = {
        "set it": {"templates": types},
        "null": {"templates": ["(say {odd} [and {odd}]; at {level})", "count {count}"]},
    }
    path = write(
        json.dumps(
            {"lists": lists, "intents": intents, "reject": ["say bond at two"]}, ensure_ascii=False
        )
    )
    texts = ["say odd and word at 2.5", "say bond at two", "count one", "count true", "count"]
    assert_alike(path, converted(path, suffix), texts, count=60)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_probabilities_survive_left_recursion_and_intents(write, converted, suffix):
    path = write(ABNF + "$r0 = /9/ $r1 {A} | stop {B}; $r1 = /1/ $r1 more | /3/ go;", "a.gram")
    drawn = sentences(converted(path, suffix), 2000)
    assert math.isclose(drawn.count("stop") / 2000, 0.1, abs_tol=0.03)
    assert math.isclose(drawn.count("go") / 2000, 0.9 * 0.75, abs_tol=0.04)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_slots_within_slots_are_kept(write, converted, suffix):
    path = write("[Buy]\n((big | small){size} cup){item} ((one){n} more){rest:yes}", "a.ini")
    assert_alike(path, converted(path, suffix), count=5)


def test_free_text_goes_to_srgs_and_is_an_error_elsewhere(write, converted, tmp_path):
    path = write("intents: {note: {templates: ['note {text:what}']}}")
    for suffix in (".grxml", ".gram"):
        assert_alike(path, converted(path, suffix), ["note Buy milk", "note"], count=0)
    for suffix in (".jsgf", ".gsl"):
        with pytest.raises(purport.PurportError, match="cannot express free text"):
            converted(path, suffix)
        assert not (tmp_path / f"out{suffix}").exists()


def test_skip_words_are_written_out(write, converted):
    intents = {"On": {"data": [{"sentences": ["turn on"]}]}}
    path = write(json.dumps({"language": "en", "intents": intents, "skip_words": ["please"]}))
    assert converted(path, ".gsl").parse("please turn please on please").intent == "On"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_another_language_keeps_its_spelling(write, converted, tmp_path, suffix):
    path = write("#ABNF 1.0;\nlanguage sv;\npublic $a = rätt | 예 | R&B;", "a.gram")
    app = converted(path, suffix)
    assert app.definition.language == "sv"
    assert all(app.parse(text).accepted for text in ("rätt", "예", "R&B"))
    assert "rätt" in (tmp_path / f"out{suffix}").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("$r0 = go;", "out.txt", "gives no format"),
        ("$r0 = red [$r0] go;", "out.jsgf", "recurs before its end"),
        ("$r0 = go {out['a b']=1};", "out.gsl", "cannot name a slot 'a b'"),
    ],
)
def test_what_cannot_be_written_is_an_error(write, source, name, message):
    output = write("kept", name)
    with pytest.raises(purport.PurportError, match=message):
        run(write(ABNF + source, "a.gram"), output)
    assert output.read_text() == "kept"


def test_lists_are_taken_from_the_option(write, tmp_path):
    path, lists = write("[Go]\ngo $way{way}", "a.ini"), write('{"way": ["up"]}', "lists.json")
    run(path, tmp_path / "a.gsl", "--lists", lists)
    assert purport.load(tmp_path / "a.gsl").parse("go up").slots == {"way": "up"}


def sphinx(path):
    pocketsphinx = pytest.importorskip("pocketsphinx")
    decoder = pocketsphinx.Decoder(lm=None, loglevel="FATAL")
    return decoder, decoder.read_jsgf(str(path))


def test_pocketsphinx_decodes_with_the_jsgf(coffee, tmp_path):
    run(coffee, tmp_path / "coffee.jsgf")
    decoder, automaton = sphinx(tmp_path / "coffee.jsgf")
    app = purport.load(coffee)
    assert all(map(automaton.accept, sentences(app, 50)))
    assert not automaton.accept("latte large get")
    symbols = (s for rule in app.grammar.rules.values() for p in rule for s in p.symbols)
    for word in {symbol for symbol in symbols if isinstance(symbol, str)}:
        if decoder.lookup_word(word) is None:
            decoder.add_word(word, "Z Z Z Z")
    decoder.add_fsg("coffee", automaton)
    decoder.activate_search("coffee")
    decoder.start_utt()
    samples, _ = soundfile.read(coffee / "order.flac", dtype="int16")
    decoder.process_raw(samples.tobytes(), full_utt=True)
    decoder.end_utt()
    assert app.parse(decoder.hyp().hypstr).slots["drink"] == "latte"


def test_learned_recursion_is_widened_for_pocketsphinx_alone(write, converted, tmp_path):
    lines = [
        "put the cup on the table in the hall",
        "i think you said the box in the van is red",
        "the man in the shed by the road left",
    ]
    path = write("\n".join(lines), "a.txt")
    assert "accept more" in run(path, tmp_path / "a.jsgf").stderr
    assert_alike(path, converted(path, ".jsgf"), ["the put", "the cup put on"], count=10)
    assert all(map(sphinx(tmp_path / "a.jsgf")[1].accept, sentences(purport.load(path), 30)))


# Random grammars, as ABNF text and as a function that gives their sentences of up to four words.
def _joined(first, second):
    return {a + b for a in first for b in second if len(a + b) <= 4}


def _repeat(inner, least, most):
    def language(rules):
        found, current = set(), {()}
        for count in range((most or 6) + 1):
            found |= current if count >= least else set()
            current = _joined(current, inner[1](rules))
        return found

    return f"({inner[0]})<{least}-{most or ''} /0.3/>", language


def _compound(parts):
    return st.one_of(
        st.builds(
            lambda a, b: (f"{a[0]} {b[0]}", lambda r: _joined(a[1](r), b[1](r))), parts, parts
        ),
        st.builds(
            lambda a, b: (f"(/2/ {a[0]} | {b[0]})", lambda r: a[1](r) | b[1](r)), parts, parts
        ),
        st.builds(_repeat, parts, st.integers(0, 2), st.sampled_from([2, None])),
    )


_ATOMS = [
    *((word, lambda _, word=word: {(word,)}) for word in WORDS),
    *((f"$r{n}", lambda rules, n=n: rules[n]) for n in range(2)),
    ("$NULL", lambda _: {()}),
    ("$VOID", lambda _: set()),
    ("go {out.a=1}", lambda _: {("go",)}),
    ("$r1 {out=rules.r1}", lambda rules: rules[1]),
    ("red {out.intent='b'}", lambda _: {("red",)}),
]
_EXPRESSIONS = st.recursive(st.sampled_from(_ATOMS), _compound, max_leaves=5)


@settings(max_examples=40)
@given(st.tuples(_EXPRESSIONS, _EXPRESSIONS), st.sampled_from(SUFFIXES))
def test_reading_and_round_trips_keep_the_language(tmp_path_factory, bodies, suffix):
    languages = [{(word,)} for word in WORDS]
    while languages != (
        grown := [a | b[1](languages) for a, b in zip(languages, bodies, strict=True)]
    ):
        languages = grown
    expected = [text for text in SHORT_TEXTS if tuple(text.split()) in languages[0]]
    path = tmp_path_factory.mktemp("grammar") / "in.abnf"
    path.write_text(ABNF + "".join(f"$r{n} = {WORDS[n]} | {bodies[n][0]};\n" for n in range(2)))
    paths = [path, path.with_suffix(suffix)]
    try:
        run(*paths)
    except purport.PurportError as error:
        assert suffix == ".jsgf" and "recurs before its end" in str(error)
        paths.pop()
    # A sentence with two meanings is still of the language.
    for app in (purport.load(each, strategy="grammar", min_confidence=0) for each in paths):
        assert [text for text in SHORT_TEXTS if app.parse(text).accepted] == expected


def test_converting_trains_no_text_models(write, tmp_path, monkeypatch):
    monkeypatch.delattr("purport.understanding.text_models.trained_text_models")
    app = write("intents: {stop: {examples: [stop the fan]}}")
    assert run(app, tmp_path / "out.gram").exit_code == 0
    assert "fan" in (tmp_path / "out.gram").read_text()

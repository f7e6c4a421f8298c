"""Only what was asked is acted on: every part has its place, and doubt gives a guess."""

import json
import subprocess
import sys

import pytest
import yaml
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

import purport
from benchmarks.trust import TEST_APPS, rates, strict_copy, trials_of
from purport.formats.manifest import read_manifest

HOUSE = """
lists:
  door: [front door, back door]
  room: [kitchen, bedroom]
  degrees: {range: [5, 30]}
  item: {type: text}
intents:
  lock: {examples: ["lock the [front door](door)", "secure the [back door](door)"]}
  unlock: {examples: ["unlock the [front door](door)", "let me in the [back door](door)"]}
  dark: {templates: ["turn off [all] the [{room}] lights"]}
  light: {templates: ["turn on the [{room}] lights", "turn the [{room}] lights on"]}
  heat: {templates: ["(set|turn) the (heating|thermostat) [up|down] to {degrees} [degrees]"]}
  buy: {examples: ["we need [eggs](item)", "add [oat milk](item) to the shopping list"]}
  note: {templates: ["take a note {text:note}"]}
"""


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    (path := tmp_path_factory.mktemp("house") / "app.yaml").write_text(HOUSE)
    return path


@pytest.fixture(scope="module")
def app(house):
    return purport.load(house)


def meant(result):
    return [(command.intent, command.slots) for command in result.commands]


@pytest.mark.parametrize(
    ("text", "reason", "unexplained"),
    [
        ("unlock the front door tomorrow", "unexplained time", "tomorrow"),
        ("unlock the front door when I get home", "unexplained condition", "when"),
        ("turn off all the lights but the bedroom", "unexplained exception", "but"),
        ("turn the heating up by ten degrees", "unexplained amount", "by ten"),
        ("set the thermostat to minus 15", "unexplained amount", "minus fifteen"),
        ("set the thermostat to at least 20", "unexplained amount", "at least twenty"),
        ("set the thermostat to 20 percent", "unexplained unit", "percent"),
        ("unlock the front door, actually no", "withdrawal", "no"),
        ("take a note, oh never mind", "withdrawal", "never mind"),
        ("we need to talk", "unknown words", "to talk"),
    ],
)
def test_a_part_without_a_place_is_named(app, text, reason, unexplained):
    result = app.parse(text)
    assert (result.accepted, result.reason, result.guess) == (False, reason, None)
    assert " ".join(result.unexplained) == unexplained


@pytest.mark.parametrize(
    "text",
    [
        "close the front door",
        "the front door",
        "turn on the porch lights",
        "I locked the front door",
        "mum said to turn the lights on",
        "lock the front door and order a pizza",
        "lock the front door and the kitchen lights",
        "the kitchen is dark, turn the lights on",
        "if it's dark, turn the lights on",
        "we need milk tomorrow",
    ],
)
def test_a_near_miss_causes_no_action(app, text):
    assert not app.parse(text).accepted


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        (
            "lock the front door and the back door",
            [("lock", {"door": ["front door", "back door"]})],
        ),
        (
            "turn off the kitchen lights and the bedroom lights",
            [("dark", {"room": ["kitchen"]}), ("dark", {"room": ["bedroom"]})],
        ),
        ("it's dark in here, turn the lights on", [("light", {})]),
        ("it's dark in here turn the lights on", [("light", {})]),
        ("we need bread", [("buy", {"item": ["bread"]})]),
        (
            "take a note: don't wait for me tomorrow",
            [("note", {"note": ["don't wait for me tomorrow"]})],
        ),
        ("take a note call Ann for me", [("note", {"note": ["call Ann for me"]})]),
    ],
)
def test_what_was_asked_is_done(app, text, commands):
    assert meant(app.parse(text)) == commands


def test_a_unit_chooses_its_slot(templates):
    units = ("hours", "minutes", "seconds")
    app = templates(*(f"soak the beans for {{number:{unit}}} {unit}" for unit in units))
    assert app.parse("soak the beans for 1 minute").slots == {"minutes": 1}


def test_no_verb_is_light(templates):
    assert (
        not templates("start the {device}", lists={"device": ["oven"]})
        .parse("order an oven")
        .accepted
    )


def test_another_language_has_no_english_articles(templates):
    app = templates("licht in der {room} an", language="de", lists={"room": ["küche"]})
    assert app.parse("Licht in der Küche an").accepted
    assert not app.parse("licht in der küche").accepted


def test_a_slot_that_every_template_has_is_never_left_out(templates):
    app = templates("work out {number:a} {op} {number:b}", lists={"op": ["plus", "times"]})
    assert app.parse("work out 3 plus 4").accepted
    assert not app.parse("work out 3 4").accepted


@pytest.mark.parametrize("strategy", ["auto", "grammar"])
def test_required_holds_for_the_learned_grammar(write, strategy):
    path = write("""
        intents:
          order:
            examples: ["brew a [large](size) [latte](drink)", "brew a [mocha](drink)"]
            slots: {size: required}
    """)
    app = purport.load(path, strategy=strategy)
    assert app.parse("brew a large mocha").accepted
    assert app.parse("brew a latte").reason == "incomplete"


def test_the_read_back_says_all_of_the_meaning_in_the_apps_words(app):
    result = app.parse("could you switch off the lights in the bedroom")
    assert result.read_back == result.nbest[0].read_back == "turn off the bedroom lights"


def test_min_confidence_moves_a_result_to_a_guess(app, house):
    text = "switch off the lights in the bedroom"
    doubted = purport.load(house, min_confidence=1).parse(text)
    assert (doubted.accepted, doubted.reason, doubted.commands) == (False, "unsure", [])
    assert doubted.guess.commands == app.parse(text).commands != []
    assert doubted.as_json()["guess"]["read_back"] == "turn off the bedroom lights"
    with pytest.raises(purport.PurportError, match="from 0 to 1"):
        purport.load(house, min_confidence=80)


def test_strict_takes_only_the_apps_sentences_with_courtesies(house, tmp_path):
    purport.load(strict_copy(house, tmp_path)).save(tmp_path / "strict.purport")
    app = purport.load(tmp_path / "strict.purport")
    assert app.parse("um, could you unlock the back door please").intent == "unlock"
    loose = app.parse("switch off the lights in the bedroom")
    assert (loose.accepted, loose.guess.intent) == (False, "dark")


WORDS = "lock unlock the front back door and turn on off lights kitchen to 20 we need no , if"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=10))
def test_accepted_implies_confidence_and_a_guess_implies_doubt(app, words):
    result = app.parse(" ".join(words))
    assert not result.accepted or (result.confidence >= 0.8 and result.read_back)
    assert (result.guess is not None) == (result.reason == "unsure")
    json.dumps(result.as_json())


def run(*arguments):
    command = [sys.executable, "-m", "purport", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout


def test_the_command_line_prints_scores_and_explains_every_command(house, write):
    text = "lock the back door and turn the lights on"
    assert 'lock {"door": "back door"} + light {}' in run("parse", house, text)
    assert "Against" in run("parse", house, "close the front door", "--explain")
    first = {"intent": "lock", "slots": {"door": "back door"}}
    labels = [first, *({"commands": [first, {"intent": name}]} for name in ("light", "dark"))]
    lines = (json.dumps({"id": f"line{n}", "text": text, **own}) for n, own in enumerate(labels))
    scored = run("test", house, write("\n".join(lines), "test.jsonl"))
    assert [f"line{n}: wrong" in scored for n in range(3)] == [True, False, True]


def test_a_build_says_first_what_to_mend(write):
    path = write(yaml.safe_dump({"intents": {name: {"templates": ["go home"]} for name in "ab"}}))
    brief, whole = run("build", path), run("build", path, "--verbose")
    assert (
        brief.startswith('To mend:\n- a: its own "go home" could be b too.')
        or "b: its own" in brief
    )
    assert "Network:" in whole
    assert "Network:" not in brief


def test_apps_that_nothing_was_fitted_on_keep_their_floors(tmp_path):
    usual, strict = [], []
    for test in sorted(TEST_APPS.glob("*/test.jsonl")):
        path, rows = test.with_name("app.yaml"), read_manifest(test)
        usual += trials_of(purport.load(path), rows)
        strict += trials_of(purport.load(strict_copy(path, tmp_path)), rows)
    assert len(usual) > 400
    assert rates(usual)["right"] >= 0.80
    assert rates(usual)["wrong actions, of all"] <= 0.03
    assert rates(strict)["wrong actions, of all"] <= 0.01


def test_real_queries_from_ten_examples_an_intent(data, write):
    lines = (data / "clinc" / "train.jsonl").read_text(encoding="utf-8").splitlines()
    groups = [lines[start : start + 100] for start in range(0, 15000, 500)]
    app = purport.load(write("\n".join(s for own in groups for s in own[:50:5]), "app.jsonl"))
    asked = "\n".join([*(line for own in groups for line in own[70:75]), *lines[15000:]])
    figures = rates(trials_of(app, read_manifest(write(asked, "test.jsonl"))))
    assert figures["right or guessed"] > 0.9
    assert figures["others accepted"] < 0.08


def test_damaged_text_models_are_trained_again(app, tmp_path):
    app.save(tmp_path / "a.purport", {"text-models": b"damaged"})
    assert purport.load(tmp_path / "a.purport").parse("switch off the lights").intent == "dark"


@pytest.mark.parametrize("name", ["unit-word-ignored", "symbol-value-dropped"])
def test_reports_of_a_dropped_unit_or_symbol(cases, name):
    case = json.loads((cases / "reports" / name / "case.json").read_text(encoding="utf-8"))
    app = purport.load(cases / "reports" / name / case["app"])
    for check in case["checks"]:
        result = app.parse(check["text"])
        assert (result.intent, result.slots) == (check["intent"], check.get("slots", {}))

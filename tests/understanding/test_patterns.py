"""The decision list, the author's patterns, and the target model's overrides."""

import pytest

import purport
from purport.definition.patterns import surface_matcher
from purport.languages.english import ENGLISH
from purport.understanding.atoms import Associations, Atom, decode

APP = """
intents:
  quieter:
    examples: [speak more quietly, turn it down]
    patterns:
      - decrease|reduce ... volume
      - form: "soften|dampen(object=voice)"
  back:
    examples: [previous line]
    patterns: ["!go back $"]
  step:
    examples: ["go to step [four](number)"]
    patterns:
      - jump ... {number}
      - {words: "^ how about ... {number}"}
  volume:
    examples: [change the level]
    patterns: [{words: louder, slots: {direction: up}}]
"""


def test_probabilities_follow_the_papers_formula():
    up, down = Atom("intent", "up"), Atom("intent", "down")
    counts = Associations()
    for atom in (up, up, up, down):
        counts.add(["volume"], {atom})
    assert counts.suggested(["volume", "unseen"]) == [(up, 4 / 6), (down, 2 / 6)]


def test_decoding_skips_what_cannot_combine_and_stops_at_the_threshold():
    alarm, step, minutes, correction = (Atom("intent", name) for name in "asmc")
    suggested = [(alarm, 0.9), (step, 0.8), (minutes, 0.7), (correction, 0.55)]
    target = [{alarm, minutes, correction}, {step, correction}]
    assert decode(suggested, target) == {alarm: 0.9, minutes: 0.7}


@pytest.mark.parametrize(
    ("pattern", "text", "matches"),
    [
        ("decrease|reduce ... volume", "reduce the volume now", True),
        ("decrease|reduce ... volume", "volume reduce", False),
        ("voice note", "voice the note", False),
        ("!go back $", "one back", True),
        ("!go back $", "back", True),
        ("!go back $", "go back", False),
        ("!go back $", "back up", False),
        ("^ stop !it", "stop now", True),
        ("^ stop !it", "stop it", False),
        ("^ stop", "please stop", False),
        ("step {number}", "to step {number}", True),
        ("art", "start", False),
        ("a ... b $", "a b c b", True),
    ],
)
def test_surface_patterns(pattern, text, matches):
    assert bool(surface_matcher(pattern, ENGLISH.spoken)(f" {text} ")) == matches


def test_many_gaps_do_not_backtrack():
    assert not surface_matcher("a ... " * 50 + "b", ENGLISH.spoken)(" a" * 1000 + " ")


def test_patterns_give_meanings_to_unwritten_words(write):
    app = purport.load(write(APP))
    assert app.parse("reduce the speaker volume a little").intent == "quieter"
    assert app.parse("could you soften your voice").intent == "quieter"
    assert app.parse("one line back").intent == "back"
    assert app.parse("jump ahead to 12").slots == {"number": 12}
    assert app.parse("a bit louder").slots == {"direction": "up"}
    assert app.parse("don't reduce the volume").reason == "negation"


@pytest.mark.parametrize(
    ("feature", "understood"),
    [
        ("surface", "reduce the volume"),
        ("logical_form", "soften your voice"),
        ("ngrams", "more quietly"),
    ],
)
def test_each_kind_of_feature_can_be_chosen_alone(write, feature, understood):
    app = purport.load(
        write(APP), settings=purport.Settings(features=[feature]), min_confidence=0.6
    )
    texts = ["reduce the volume", "soften your voice", "more quietly"]
    assert [text for text in texts if app.parse(text).intent == "quieter"] == [understood]


def test_the_target_model_can_be_overridden(write):
    app = """
        lists: {size: [small, large], drink: [latte], extra: [foam, syrup]}
        intents:
          order: {templates: ["get me a [{size}] {drink}"], slots: SLOTS}
          other: {templates: ["refill the {extra}"]}
    """
    inferred = purport.load(write(app.replace("SLOTS", "{}")))
    assert inferred.parse("one latte for me").accepted
    assert not inferred.parse("a large latte with foam").accepted
    own = purport.load(write(app.replace("SLOTS", "{size: required, extra: several}")))
    assert own.parse("one latte for me").reason == "incomplete"
    assert own.parse("large latte, foam, syrup").commands[0].slots["extra"] == ["foam", "syrup"]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('patterns: ["(a|b) c"]', "is not a word"),
        ('patterns: ["... !a"]', "needs a word"),
        ('patterns: ["go {nowhere}"]', "uses the list 'nowhere'"),
        ('patterns: [{form: "go(to=x"}]', "not closed"),
        ('patterns: [{form: "go(,)"}]', "a word is missing"),
        ("patterns: [{slots: {a: b}}]", "either `words` or `form`"),
        ("slots: {colour: required}", "has the slot 'colour'"),
        ("slots: {colour: always}", "'required'"),
    ],
)
def test_a_fault_is_explained(write, entry, message):
    with pytest.raises(purport.AppError, match=r"app.yaml:4") as caught:
        purport.load(write(f"intents:\n  go:\n    templates: [go]\n    {entry}"))
    assert message in str(caught.value)

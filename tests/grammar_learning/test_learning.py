import dataclasses
import json
import math
import re
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import purport
from purport.errors import AppError, Location
from purport.grammar.cfg import GrammarBuilder
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.features import Lattice, load_feature_grammar
from purport.grammar.generation import generate
from purport.grammar.learning import LearningOptions, learn
from purport.grammar.learning.tokens import leaves
from purport.grammar.tags import Close, Intent, Open
from purport.languages.english import ENGLISH

CITIES = ["Boston", "Denver", "New York"]
TRAVEL = {
    "lists": {"city": CITIES, "day": ["Monday", "Friday"]},
    "intents": {
        "flight": {
            "examples": [
                "show me flights from [Boston](origin:city) to [Denver](destination:city)",
                "I would like a cheap flight to [New York](destination:city)",
                "list the flights leaving on [Monday](departs:day)",
                "which flights arrive on [Friday](arrives:day)",
                "show me flights arriving on [Friday](arrives:day), please",
                "I need a flight from the [Denver](origin:city) airport",
                "list flights to the [Boston](destination:city) airport",
            ]
        },
        "fare": {"examples": ["can you tell me the fare to [Boston](destination:city)"]},
        "cancel": {"examples": ["cancel it", "don't book the ticket"]},
        "no": {"examples": ["I don't think so", "that is not right", "that is wrong"]},
    },
}
SENTENCES = [
    "what's the weather like in the north",
    "I'd like two large coffees with milk",
    "um, do you, do you have any, uh, pain at night",
    "turn the kitchen lights off",
    "which song did she say that he wrote",
    "my card was stolen and I need a new one",
    "no, I said half past six",
    "the of and why card my",
    "please remind me to call my mother's doctor tomorrow",
    "is it colder than yesterday",
]
WORDS = sorted({word for sentence in SENTENCES for word in sentence.split()})
texts = st.sampled_from(SENTENCES) | st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(
    " ".join
)


def example(marked, intent=None):
    text, spans = "", []
    for plain, value, slot in re.findall(r"([^[]*)(?:\[(.*?)\]\((.*?)\))?", marked):
        text += plain + value
        spans += [SlotSpan(len(text) - len(value), len(text), slot, slot)] * bool(slot)
    return Example(text, intent, tuple(spans), Location("examples.jsonl", 3))


def learned_from(*examples, **options):
    builder = GrammarBuilder(ENGLISH.spoken)
    learning = LearningOptions(**options)
    general = load_feature_grammar(learning.grammar) if learning.grammar else ENGLISH.grammar()
    learned = learn(
        examples,
        ENGLISH.lexicon(general, learning.lexicon),
        builder,
        lambda slot, _: (Open(slot), "x", Close()),
        {},
        learning,
    )
    return learned, builder.build(learned.start)


@pytest.fixture(scope="module")
def travel(tmp_path_factory):
    path = tmp_path_factory.mktemp("travel") / "app.yaml"
    path.write_text(json.dumps(TRAVEL))
    return purport.load(path, strategy="grammar")


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        (
            "list flights to Boston from Denver",
            "flight",
            {"destination": "Boston", "origin": "Denver"},
        ),
        ("I would like a flight arriving on Monday", "flight", {"arrives": "Monday"}),
        ("show me the cheap flights leaving on Friday", "flight", {"departs": "Friday"}),
        ("I need a flight from the New York airport", "flight", {"origin": "New York"}),
        ("I need a flight to the New York airport", "flight", {"destination": "New York"}),
        ("can you list the flights from Denver", "flight", {"origin": "Denver"}),
        ("tell me the fares to Denver please", "fare", {"destination": "Denver"}),
        ("can you cancel it", "cancel", {}),
        ("would you cancel it", "cancel", {}),
        ("book the ticket", None, {}),
        ("I think so", None, {}),
        ("that is right", None, {}),
        ("cancel the flight", None, {}),
        ("flights me show Boston from", None, {}),
        ("list a flights", None, {}),
    ],
)
def test_parts_recombine_with_the_right_meaning(travel, text, intent, slots):
    result = travel.parse(text)
    assert (result.intent, result.slots) == (intent, slots)


def test_fifty_orders_cover_the_other_orders(data):
    folder = data / "barista"
    lists = json.loads((folder / "values.json").read_text())
    app = purport.load(folder / "examples-50.jsonl", lists=lists, strategy="grammar")
    for row in map(json.loads, (folder / "examples-432.jsonl").read_text().splitlines()):
        assert app.parse(row["text"]).slots == row["slots"], row["text"]


@settings(max_examples=8)
@given(examples=st.lists(texts, min_size=1, max_size=8), cut=st.sampled_from(["deep", "flat"]))
def test_every_example_stays_covered(tmp_path_factory, examples, cut):
    path = tmp_path_factory.mktemp("covered") / "app.yaml"
    app = {"intents": {"say": {"examples": examples}}, "learning": {"cut": cut}}
    path.write_text(json.dumps(app))
    loaded = purport.load(path, strategy="grammar")
    assert [loaded.parse(text).intent for text in examples] == ["say"] * len(examples)


@pytest.mark.parametrize("cut", ["deep", "flat", {"utterance": ["np", "vp"], "np": ["n"]}])
def test_the_specialised_grammar_gives_the_general_logical_forms(cut):
    learned, _ = learned_from(*map(example, SENTENCES), cut=cut)
    for parsed in learned.treebank:
        forest = learned.explainer.parser.parse(Lattice(leaves(parsed.tokens)))
        assert parsed.tree.meaning in (tree.meaning for tree in forest.trees())


@pytest.fixture(scope="module")
def fully_parsed():
    return learned_from(*(example(text) for text in SENTENCES if not text.startswith("the of")))


@settings(max_examples=40)
@given(seed=st.integers(0, 10**6))
def test_what_the_compiled_grammar_says_the_specialised_one_reads(fully_parsed, seed):
    learned, grammar = fully_parsed
    sentence = next(generate(grammar, seed, max_words=12))
    assert learned.explain(" ".join(sentence.words)).covered


def test_probabilities_sum_to_one_and_follow_the_examples():
    _, grammar = learned_from(*[example("open the door", "a")] * 9, example("open the box", "a"))
    for productions in grammar.rules.values():
        assert sum(math.exp(each.weight) for each in productions) == pytest.approx(1)
    sentences = list(islice(generate(grammar), 1000))
    assert 780 < sum("door" in sentence.words for sentence in sentences) < 920
    assert all(sentence.tags == [(0, Intent("a"))] for sentence in sentences)


def test_an_example_keeps_its_intent_where_another_intent_can_say_it_too(write):
    common = ["add the number", "remove the note", "remove the number"]
    rare = ["add the note", "hum a tune", "sing one song", "whistle my melody", "play that chord"]
    app = {"intents": {"list": {"examples": common}, "music": {"examples": rare}}}
    assert purport.load(write(json.dumps(app))).parse("add the note").intent == "music"


def test_a_contraction_can_be_said_in_full():
    _, grammar = learned_from(example("I'd like tea"))
    said = {" ".join(sentence.words) for sentence in islice(generate(grammar), 100)}
    assert {"i'd like tea", "i would like tea"} <= said


def test_deep_generalises_further_than_flat():
    examples = example("open the red door"), example("close a box")
    for cut, covered in (("deep", True), ("flat", False)):
        learned, _ = learned_from(*examples, cut=cut)
        assert learned.explain("open a box").covered
        assert learned.explain("close the red box").covered == covered


def test_the_report_names_what_did_not_parse_and_is_plain_data():
    endless = "the big dog and " * 300
    learned, _ = learned_from(*map(example, ["open the door", "my card the why", endless, "?"]))
    report = learned.report
    assert (report.examples, report.parsed) == (4, 1)
    assert [each.reason for each in report.unparsed][1:] == [
        "it is longer than 50 words",
        "it has no words",
    ]
    assert report.unparsed[0].fragments.startswith("[np my card]")
    assert str(report.unparsed[0].where) == "examples.jsonl:3"
    rule = next(rule for rule in report.rules if rule.rule == 'vp -> "open" np')
    assert (rule.frequency, rule.example) == (1, "open the door")
    assert json.loads(json.dumps(dataclasses.asdict(report)))["coverage"] == 0.25


def test_slots_that_cut_or_share_a_word_are_kept(write):
    rows = [
        {"text": "play Adele's song", "intent": "play", "spans": [[5, 10, "artist"]]},
        {"text": "the nearcinema", "intent": "find", "spans": [[4, 8, "where"], [8, 14, "what"]]},
    ]
    app = purport.load(write("\n".join(map(json.dumps, rows)), "a.jsonl"), strategy="grammar")
    assert app.parse(rows[0]["text"]).slots == {"artist": "Adele"}
    assert app.parse(rows[1]["text"]).slots == {"where": "near", "what": "cinema"}


def test_explain_gives_the_tree_or_the_break():
    learned, _ = learned_from(example("brew a [large](size) [latte](drink)", "order"))
    found = learned.explain("brew a latte")
    assert (found.covered, found.intent) == (True, "order")
    assert str(found.logical_form) == "command(brew(object=<drink>(value=latte, det=a)))"
    assert 'det[agr=third] "a"' in found.tree
    broken = learned.explain("brew a pizza")
    assert '"pizza" cannot follow "brew a"' in str(broken)
    assert str(broken.logical_form) == "command(brew(object=pizza(det=a)))"


def test_explain_finds_the_values_of_built_in_types():
    learned, _ = learned_from(example("set a timer for [5](length) minutes", "timer"))
    assert learned.explain("set a timer for twenty two minutes").covered
    assert not learned.explain("set a timer for many minutes").covered


def test_word_classes_and_phrases():
    marked = ["fly to [Rome](city) on Monday", "show the cheap fares to [Oslo](city)"]
    marked += ["list the seats and meals", "fly to [San Jose](city)"]
    learned, grammar = learned_from(*(example(text, "go") for text in marked))
    assert learned.word_class(["Rome", "Oslo"]) == ["oslo", "rome", "san jose"]
    assert len(learned.word_class(["Monday", "Friday"])) == 7
    plurals = learned.word_class(["fares", "seats"])
    assert "meals" in plurals and "cheap" not in plurals
    with pytest.raises(AppError, match="no category in common"):
        learned.word_class(["fares", "cheap"])
    with pytest.raises(AppError, match="Did you mean 'fares'"):
        learned.word_class(["faires", "seats"])
    assert ("np", "<city>", "go") in [phrase[1:] for phrase in learned.phrases]
    assert all(phrase.ref.name in grammar.rules for phrase in learned.phrases)


def test_a_users_own_grammar(write):
    text = """
        category order, thing;
        start order;
        order -> thing "bitte" => want($1);
        order -> "noch" thing => more($1);
        thing -> "tee" | "kaffee" | "<slot>";
    """
    examples = map(example, ["tee bitte", "noch kaffee", "[wasser](drink) bitte"])
    learned, _ = learned_from(*examples, grammar=write(text, "own.fg"))
    assert learned.report.coverage == 1
    assert str(learned.explain("noch tee").logical_form) == "more(tee)"


def test_a_grammar_can_extend_english(write):
    path = write('include english; command -> "engage" "warp" number => warp($1);', "own.fg")
    learned, _ = learned_from(example("please engage warp nine"), grammar=path)
    assert str(learned.logical_form("engage warp two")) == "command(warp(2))"


@pytest.mark.parametrize(("cut", "fix"), [("deeep", "deep"), ({"np": ["nbarr"]}, "nbar")])
def test_wrong_criteria_are_named_with_their_place(cut, fix):
    with pytest.raises(AppError, match=f"app.yaml:9: .*Did you mean '{fix}'"):
        learned_from(example("hello"), cut=cut, where=Location("app.yaml", 9))

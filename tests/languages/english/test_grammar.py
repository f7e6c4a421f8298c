"""The general grammar's suite. The expected logical forms are model-labelled."""

from pathlib import Path

import pytest

from purport.errors import AppError, Location
from purport.grammar.examples import SlotSpan
from purport.grammar.learning.lexicon import LexiconEntry
from purport.grammar.learning.treebank import Analyser
from purport.languages.english.grammar import english_grammar
from purport.languages.english.grammar.lexicon import EnglishLexicon


def suite(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def analyser_with(*entries):
    return Analyser(english_grammar(), EnglishLexicon(english_grammar(), entries))


@pytest.fixture(scope="module")
def analyser():
    return analyser_with()


def analyse(analyser, text):
    return analyser.analyse(analyser.lexicon.tokens(text))


@pytest.mark.parametrize(("text", "form"), [line.split(" => ") for line in suite("accept.txt")])
def test_accepts_with_the_logical_form(analyser, text, form):
    tree, failure = analyse(analyser, text)
    assert (failure, str(tree.meaning)) == (None, form)


@pytest.mark.parametrize("text", suite("refuse.txt"))
def test_refuses(analyser, text):
    tree, failure = analyse(analyser, text)
    assert failure
    assert tree.meaning.head == "fragments"


def test_is_of_real_size():
    grammar = english_grammar()
    function_words = {
        words for words, rules in grammar.lexicon.items() if rules[0].mother.name != "verb"
    }
    assert sum(not rule.words for rule in grammar.rules) > 200
    assert len(function_words) > 500


def test_a_part_of_speech_overrides_inference_in_every_inflection():
    text = "she frobs it"
    assert analyse(analyser_with(LexiconEntry("frob", ("noun",))), text).failure
    tree, _ = analyse(analyser_with(LexiconEntry("frob", ("verb",))), text)
    assert str(tree.meaning) == "state(frob(object=it, subject=she))"


def test_an_entry_can_be_a_category():
    entry = LexiconEntry("beam", ("v[form=base, frame=ditransitive]",))
    tree, _ = analyse(analyser_with(entry), "beam me the map")
    assert str(tree.meaning) == "command(beam(to=me, object=map(det=the)))"


@pytest.mark.parametrize(
    ("word", "reading", "message"),
    [
        ("beam", "verbb", "Did you mean 'verb'"),
        ("beam", "v[frame=ditransitiv]", "Did you mean 'ditransitive'"),
        ("flat white", "noun", "not one spoken word"),
    ],
)
def test_a_wrong_entry_is_named_with_its_place(word, reading, message):
    with pytest.raises(AppError, match=f"app.yaml:7:3: .*{message}"):
        analyser_with(LexiconEntry(word, (reading,), Location("app.yaml", 7, 3)))


@pytest.mark.parametrize("text", ["what's it", "what\u2019s it", "whats it", "what 's it"])
def test_contractions_are_split_however_they_are_typed(text):
    assert [token.text for token in EnglishLexicon(english_grammar()).tokenize(text)] == [
        "what",
        "'s",
        "it",
    ]


def test_slots_that_share_a_word_are_one_token():
    spans = [SlotSpan(4, 11, "where", "where"), SlotSpan(11, 17, "what", "what")]
    _, token = EnglishLexicon(english_grammar()).tokenize("the closestcinema", spans)
    assert [text for _, text in token.slots] == ["closest", "cinema"]

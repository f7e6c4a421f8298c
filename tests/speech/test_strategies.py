"""Spotting, free text and the options of a call, on the example's synthetic recording.

It says "can I get a large latte with oat milk".
"""

import json

import numpy as np
import pytest

import purport
from purport.acoustic.decoding import Decoding
from purport.acoustic.encoder import Encoder
from purport.languages.english.written import styled_like
from purport.search.word_spotting import WordSpotter, from_islands

ORDER = {"size": "large", "drink": "latte", "milk": "oat milk"}
LISTS = {"size": ["small", "large"], "drink": ["latte", "mocha"], "milk": ["oat milk", "cream"]}


@pytest.fixture(scope="module")
def heard(coffee):
    return purport.load(coffee).hear(coffee / "order.flac")


@pytest.fixture
def load(write):
    def load_app(*templates, lists=LISTS, **options):
        app = {"lists": lists, "intents": {"order": {"templates": templates}}}
        return purport.load(write(json.dumps(app)), **options)

    return load_app


@pytest.mark.parametrize("strategy", ["auto", "phrases"])
def test_spotting_understands_an_unwritten_opening_and_order(load, heard, strategy):
    template = "brew {drink} {size} [with {milk}]"
    assert not load(template, strategy="grammar").recognize(heard).accepted
    result = load(template, strategy=strategy).recognize(heard)
    assert result.slots == ORDER
    assert {slot: result.text[start:end] for start, end, slot in result.spans} == ORDER
    assert [word.text for word in result.words] == result.text.split()


def test_word_spotting_finds_the_values_and_refuses_an_opening_that_it_mishears(load, heard):
    """It listens only for the app's words, and Whisper alone hears "and I get", a remark."""
    app = load("brew {drink} {size} [with {milk}]", strategy="words")
    assert app.preview(heard) == "large latte with oat milk"
    assert app.recognize(heard).reason == "remark"
    assert (
        load("can I get a {drink} {size} with {milk}", strategy="words").recognize(heard).slots
        == ORDER
    )


@pytest.mark.parametrize("strategy", ["auto", "grammar", "ngram", "words", "phrases"])
def test_skipped_words_are_judged(load, heard, strategy):
    app = load("can I get a {size} {drink}", strategy=strategy)
    result = app.recognize(heard, transcript=True)
    assert not result.accepted
    assert result.confidence < 0.4
    assert "with oat milk" in result.transcript.lower()
    assert app.recognize(heard).transcript is None


@pytest.mark.parametrize("strategy", ["auto", "grammar"])
def test_free_text_is_transcribed(load, heard, strategy):
    result = load("can I get a {size} {drink} with {text:milk}", strategy=strategy).recognize(heard)
    assert result.slots == ORDER
    assert result.text == "can i get a large latte with oat milk"


@pytest.mark.parametrize("strategy", ["auto", "grammar", "ngram", "words", "phrases"])
def test_lists_change_for_one_call(load, heard, strategy):
    lists = LISTS | {"drink": ["espresso"]}
    app = load("can I get a {size} {drink} with {milk}", lists=lists, strategy=strategy)
    assert app.recognize(heard, lists={"drink": ["tea", "latte"]}).slots == ORDER
    assert not app.recognize(heard).accepted


def test_an_inactive_intent_is_not_heard_as_an_active_one(coffee, heard):
    app = purport.load(coffee)
    assert app.recognize(heard, intents=["cancel", "schedule"]).reason == "intent not active"
    assert app.recognize(heard, intents=["order"]).slots == ORDER


def test_a_refused_meaning_gives_way_only_to_a_close_rival(load, heard):
    lists = LISTS | {"drink": ["latte", {"in": "latte", "out": "decaf latte"}, "espresso"]}
    app = load("can I get a {size} {drink} with {milk}", lists=lists)
    second = app.recognize(heard, accept=lambda h: h.slots["drink"] != "latte")
    assert second.slots["drink"] == "decaf latte"
    distant = app.recognize(heard, accept=lambda h: h.slots["drink"] == "espresso")
    assert distant.reason == "refused by the app"


@pytest.mark.parametrize("non_speech", ["optional", "words"])
def test_fillers_in_the_grammar_change_no_clean_result(coffee, heard, non_speech):
    app = purport.load(coffee, settings=purport.Settings(non_speech=non_speech), strategy="grammar")
    assert app.recognize(heard).slots == ORDER
    assert app.parse("a um large uh latte").slots == {"size": "large", "drink": "latte"}


@pytest.mark.parametrize(
    ("drink", "scout", "encoded"),
    [("latte", True, [384]), ("latte", False, [384, 512]), ("espresso", True, [384, 512, 512])],
)
def test_the_larger_model_hears_only_what_the_scout_doubts(
    load, coffee, monkeypatch, drink, scout, encoded
):
    widths, encode = [], Encoder.encode

    def noted(*arguments):
        encoding = encode(*arguments)
        widths.append(encoding.memory.shape[1])
        return encoding

    monkeypatch.setattr(Encoder, "encode", noted)
    lists, settings = LISTS | {"drink": [drink]}, purport.Settings(scout=scout)
    app = load("can I get a {size} {drink} with {milk}", lists=lists, settings=settings)
    assert app.recognize(coffee / "order.flac").accepted == (drink == "latte")
    assert widths == encoded


def test_a_draft_changes_no_transcript(coffee, heard):
    models = purport.load(coffee).models
    drafts = ["", "Can I get a large latte with oat milk.", "Can you get the small mocha."]
    encoding = models.open_encoder.encode(heard.sound(models).speech.samples)
    found = {Decoding(models.decoder, encoding).transcribe(draft, 30) for draft in drafts}
    assert len(found) == 1
    assert "with oat milk" in found.pop()


def test_words_are_spotted_where_they_are_said():
    said = [0, 1, 2, 3, 0, 7, 7, 4, 5, 6, 0]
    scores = np.full((len(said), 8), -9.0, np.float32)
    scores[range(len(said)), said] = 0
    spotter = WordSpotter(["abc", "def", "abd"], [[[1, 2, 3]], [[4, 5, 6]], [[1, 2, 4]]])
    (best,) = from_islands(spotter.lattice(scores), set(), 1)
    assert [(spot.word, spot.start, spot.end) for spot in best] == [("abc", 1, 4), ("def", 7, 10)]


def test_a_hypothesis_takes_the_transcripts_style():
    model = "Um, can I get a 12-ounce lady? Thanks."
    assert styled_like("Can I get a 12 ounce latte.", model) == "Can I get a 12-ounce latte."
    assert styled_like("Um can I get a mocha thanks.", model) == "Um, can I get a mocha? Thanks."

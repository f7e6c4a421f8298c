import json
from dataclasses import replace

import pytest

import purport
from purport.authoring.marking import Marker
from purport.authoring.outline import Outline
from purport.authoring.review import review
from purport.formats.marked_text import read_marked, write_marked
from purport.grammar.examples import Example

APP = {
    "lists": {"city": {"Boston": [], "New York": ["NYC"]}, "seats": {"range": [1, 9]}},
    "intents": {
        "book": {
            "templates": ["book [{seats} seats] from {city:origin} to {city:goal} [at {time}]"]
        },
        "note": {"examples": ["note that [it rains](note:text)"]},
        "stop": {"templates": ["stop [it]"]},
    },
    "reject": ["book a table"],
}


@pytest.fixture(scope="module")
def outline(tmp_path_factory):
    (path := tmp_path_factory.mktemp("app") / "app.yaml").write_text(json.dumps(APP))
    return Outline(purport.load(path, strategy="grammar"))


def example(marked, intent):
    text, spans = read_marked(marked, None)
    return Example(text, intent, spans)


def test_every_intent_shows_sentences_that_it_takes(outline):
    intents = outline.as_json()["intents"]
    assert [intent["name"] for intent in intents] == ["book", "note", "stop"]
    for intent in intents:
        assert {outline.app.parse(text).intent for text in intent["samples"]} == {intent["name"]}
    assert {("origin", "city"), ("goal", "city"), ("time", "time")} < {*intents[0]["slots"]}


@pytest.mark.parametrize(
    ("intent", "marked"),
    [
        ("book", "book from [Boston](origin:city) to [NYC](goal:city)"),
        ("book", "get me to [New York](goal:city), from [Boston](origin:city)"),
        ("book", "I need [two](seats) seats to [Boston](goal:city) at [half past nine](time)"),
        ("book", "a trip from [San Diego](origin:city) to [Boston](goal:city)"),
        ("note", "please note that [the milk is off](note:text)"),
        ("stop", "stop in Boston at nine"),
    ],
)
def test_proposals(outline, intent, marked):
    proposed = Marker(outline).proposed(replace(example(marked, intent), spans=()))
    assert write_marked(proposed.text, proposed.spans) == marked


def test_a_proposal_keeps_the_marks_that_were_typed(outline):
    proposed = Marker(outline).proposed(example("from [Beantown](goal:city=Boston) NYC", "book"))
    marked = write_marked(proposed.text, proposed.spans)
    assert marked == "from [Beantown](goal:city=Boston) [NYC](origin:city)"


@pytest.mark.parametrize(
    ("intent", "marked", "remark", "is_warning"),
    [
        ("book", "Book a table!", "contradicts a reject", True),
        ("book", "stop it", "now takes this as stop", True),
        ("note", "note that it rains", "already an example of note", True),
        ("book", "go for [ninety](seats)", "no value of seats", True),
        ("book", "off to [Rome](goal:city)", "new value of city", False),
        ("book", "[two](seats), no, [six](seats)", "seats gets 2 values", True),
        ("stop", "halt in [Boston](goal:city)", "gains the slot goal", False),
    ],
)
def test_remarks(outline, intent, marked, remark, is_warning):
    (found,) = review(example(marked, intent), outline, Marker(outline), frozenset())
    assert remark in found.text
    assert found.is_warning == is_warning

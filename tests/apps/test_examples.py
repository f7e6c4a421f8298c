import json

import pytest

import purport

APP = """
    lists:
      size: [small, medium, large]
      drink: {latte: [caffe latte], mocha: [], tea: []}
    intents:
      order:
        examples:
          - can I get a [large](size) [latte](drink)
          - make me [two](count:number) [tiny](size=small) [mochas](drink=mocha)
          - make me [a couple of](count:number=2) [cortados](drink=cortado)
        templates:
          - "brew [a|an] [{size}] {drink}"
      play:
        examples:
          - play some [jazz](genre) in the kitchen
          - put on some [Blues](genre)
    reject:
      - can I get a small tea
"""


@pytest.mark.parametrize("strategy", ["grammar", "ngram"])
@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("can I get a medium mocha", "order", {"size": "medium", "drink": "mocha"}),
        ("make me 12 tiny mochas", "order", {"count": 12, "size": "small", "drink": "mocha"}),
        ("make me a couple of cortados", "order", {"count": 2, "drink": "cortado"}),
        ("brew a caffe latte", "order", {"drink": "latte"}),
        ("play some blues in the kitchen", "play", {"genre": "Blues"}),
        ("can I get a small tea", None, {}),
        ("kitchen a the get some I", None, {}),
        ("can I get a large pizza", None, {}),
    ],
)
def test_examples_and_templates_make_one_app(write, strategy, text, intent, slots):
    result = purport.load(write(APP), strategy=strategy).parse(text)
    assert (result.accepted, result.intent, result.slots) == (intent is not None, intent, slots)


def test_ngram_takes_a_phrasing_that_the_grammar_refuses(write):
    text = "brew me a large mocha"
    assert not purport.load(write(APP), strategy="grammar").parse(text).accepted
    result = purport.load(write(APP), strategy="ngram").parse(text)
    assert (result.intent, result.slots) == ("order", {"size": "large", "drink": "mocha"})


def test_examples_bring_no_value_back_into_a_replaced_list(write, tmp_path):
    purport.load(write(APP)).save(tmp_path / "built.purport")
    for path in (write(APP), tmp_path / "built.purport"):
        app = purport.load(path, lists={"size": ["small", "venti"]})
        assert app.parse("can I get a venti latte").slots["size"] == "venti"
        assert app.parse("can I get a tiny latte").slots["size"] == "small"
        assert not app.parse("can I get a large latte").accepted


def test_a_misspelt_list_in_an_example_is_an_error(write):
    with pytest.raises(purport.AppError, match=r"app.yaml:7: .*'sise'.*Did you mean 'size'"):
        purport.load(write(APP.replace("[large](size)", "[large](sise)")))


def test_a_manifest_is_an_app(write):
    rows = [
        {
            "text": "fly to New York",
            "intent": "fly",
            "slots": {"city": "NYC"},
            "spans": [[7, 15, "city"]],
        },
        {
            "text": "book a hotel in Oslo at dawn",
            "intent": "stay",
            "slots": {"city": "Oslo", "time": "dawn"},
        },
        {"text": "fly to the moon", "intent": None},
    ]
    app = purport.load(write("\r\n".join(map(json.dumps, rows)), "app.jsonl"))
    assert app.parse("fly to oslo").slots == {"city": "Oslo"}
    assert app.parse("book a hotel in new york at dawn").slots == {"city": "NYC", "time": "dawn"}
    assert app.parse("fly to the moon").reason == "listed under reject"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"intent": "go"}, 'needs its "text"'),
        ({"text": "go", "spans": [[0, 9, "a"]]}, "leaves the text"),
        ({"text": "go", "slots": {"a": "b"}}, "not in the text"),
        ({"text": "halt", "intent": "Stop "}, "nearly 'stop' on line 1"),
        (["go"], "must be a mapping"),
    ],
)
def test_a_bad_manifest_line(write, row, message):
    with pytest.raises(purport.PurportError, match=f"app.jsonl:2: .*{message}"):
        purport.load(write('{"text": "stop", "intent": "stop"}\n' + json.dumps(row), "app.jsonl"))


def test_plain_sentences_only_accept_and_transcribe(write):
    result = purport.load(write("Open the door.\n\nClose the window.\n", "app.txt")).parse(
        "open the window"
    )
    assert (result.accepted, result.intent, result.slots, result.commands) == (True, None, {}, [])


def test_paradigm_words_make_a_class(write):
    app = purport.load(
        write("""
        learning: {classes: {part: [head, neck]}}
        intents:
          ask:
            examples: [does your head hurt, does your neck hurt, is the pain in your chest]
    """),
        strategy="ngram",
    )
    assert any(
        line.startswith("Class part:") and "chest" in line for line in app.report().splitlines()
    )
    assert app.parse("does your chest hurt").intent == "ask"


def test_the_report_and_explanations(write):
    app = purport.load(write(APP + "      - x\n"))
    assert "Examples: 5" in app.report()
    assert "Logical form:" in app.explain("can I get a small latte")
    assert "does not know: pizza" in app.explain("can I get a pizza")


def test_the_report_warns_of_sentences_that_sound_alike(templates):
    app = templates("{act} the door", lists={"act": ["lock", "unlock", "paint"]})
    (pair,) = [line for line in app.report().splitlines() if " / " in line]
    assert set(pair.strip().split(" / ")) == {"lock the door", "unlock the door"}

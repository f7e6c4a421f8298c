"""Files as people save them give the clean file's result, or a message that names the cause."""

import pytest

import purport
from purport.definition.patterns import form_pattern
from purport.formats.manifest import read_manifest
from purport.formats.reading import read_source
from purport.ngram.arpa_reader import read_arpa
from purport.ngram.corpus import read_turns

ARPA = "\\data\\\nngram 1=3\n\n\\1-grams:\n-99 <s>\n-0.5 a\n-0.2 </s>\n\n\\end\\\n"


@pytest.mark.parametrize("line_end", ["\r", "\r\n", "\n\n"])
def test_line_ends_in_an_arpa_file(write, line_end):
    clean = read_arpa(write(ARPA.encode(), "a.arpa")).evaluate(["a a"])
    saved = write(ARPA.replace("\n", line_end).encode("utf-8-sig"), "b.arpa")
    assert read_arpa(saved).evaluate(["a a"]) == clean


def test_an_arpa_file_in_utf_16(write):
    with pytest.raises(purport.PurportError, match="Save the file as UTF-8"):
        read_arpa(write(ARPA.encode("utf-16"), "a.arpa"))


@pytest.mark.parametrize("read", [read_manifest, read_turns])
@pytest.mark.parametrize(
    ("value", "message"),
    [
        ('"a", "text": "b"', "'text' is given twice"),
        ('"a \\ud83d"', "half a character"),
        ("9" * 5000, "too many digits"),
        ("[" * 100_000, "nested too deeply"),
        ("“a”", "invalid JSON"),
    ],
    ids=lambda text: text[:16],
)
def test_faults_in_json_lines(write, read, value, message):
    path = write(f'{{"text": "\\ud83d\\ude00 a"}}\n{{"text": {value}}}', "a.jsonl")
    with pytest.raises(purport.PurportError, match=f"a.jsonl:2:.*{message}"):
        read(path)


def test_nan_is_an_empty_cell(write):
    (row,) = read_manifest(write('{"audio": "a.wav", "text": NaN}', "a.jsonl"))
    assert row.text is None


def test_a_value_is_found_in_its_text_however_either_was_typed(write):
    line = '{"text": "call Joe’s\xa0 Bar", "intent": "go", "slots": {"place": "joe\'s bar "}}'
    (example,) = read_source(write(line, "a.jsonl")).examples
    assert [(span.start, span.end) for span in example.spans] == [(5, 15)]


def test_capitals_and_curly_quotes_in_a_form():
    typed = form_pattern("Turn(Object=“ice cream”)")
    assert "turn" in typed.heads
    assert typed.arguments == form_pattern('turn(object="ice cream")').arguments


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("go ^ on", "only come first"), ("go $ on", "last"), ("{form: 'go({a})'}", "the list 'a'")],
)
def test_a_pattern_that_cannot_match_is_refused(write, pattern, message):
    with pytest.raises(purport.AppError, match=message):
        purport.load(write(f"intents: {{go: {{templates: go, patterns: [{pattern}]}}}}"))

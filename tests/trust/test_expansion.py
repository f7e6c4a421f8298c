"""Small inputs that stand for very large ones, and inputs that reach the system's own limits."""

import pytest

import purport
from purport.audio.reading import read_utterance
from purport.formats.list_notation import read_lists, read_lists_file

pytestmark = pytest.mark.usefixtures("capped")


def test_aliases_of_a_long_text(write):
    with pytest.raises(purport.AppError, match="more than 2,000,000 values"):
        purport.load(write(f"reject: [&a {'word ' * 20_000}{', *a' * 2_000}]"))


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (["word " * 200_000], "2,000 characters"),
        ({"a": ["b"] * 500_000}, "500,000 ways"),
        ({"range": [-1e11, 1e11], "step": 97.13}, "10,000 values"),
    ],
)
def test_lists(written, message):
    with pytest.raises(purport.AppError, match=message):
        read_lists({"a": written})


@pytest.mark.parametrize(
    ("text", "message"), [("[" * 100_000, "too deeply"), ('{"a": [1], "a": [2]}', "given twice")]
)
def test_lists_files(write, text, message):
    with pytest.raises(purport.PurportError, match=message):
        read_lists_file(write(text, "a.json"))


def test_a_long_word_in_a_template(templates):
    with pytest.raises(purport.AppError, match="not defined"):
        templates("a" * 100_000 + " b[c] <d>")


def test_a_long_number_in_a_template(templates):
    with pytest.raises(purport.AppError, match="below 10"):
        templates(f"go {{0..{'9' * 5000}:n}}")


def test_rules_that_each_use_the_next_twice(templates):
    rules = {f"r{n}": f"<r{n + 1}> <r{n + 1}>" for n in range(40)} | {"r40": "[a]"}
    app = templates("<r0>", "stop", rules=rules)
    assert not app.parse("a a").accepted
    assert app.parse("stop").accepted


@pytest.mark.parametrize("read", [purport.load, read_utterance])
def test_an_overlong_file_name(read):
    with pytest.raises(purport.PurportError, match="Check the path"):
        read("a" * 300)

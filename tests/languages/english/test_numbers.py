from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from purport.grammar.cfg import GrammarBuilder
from purport.grammar.lists import BuiltIn, Range, slot, with_lists
from purport.grammar.network import compile_network
from purport.languages.english import ENGLISH
from purport.languages.english.spoken import spoken_words, usual_words
from purport.search.text import TextSearcher
from purport.understanding.reading import read_tags


def reader(content):
    builder = GrammarBuilder(ENGLISH.spoken)
    grammar = builder.build(builder.define("S", [slot("n", "n")]))
    searcher = TextSearcher(compile_network(with_lists(grammar, {"n": content}, ENGLISH)))

    def read(text):
        for path in searcher.parse(usual_words(text), 1):
            return read_tags(path.tags, spoken_words(text), text, date.today()).values[0]
        return None

    return read


@settings(max_examples=60)
@given(
    st.integers(-3000, 3000) | st.integers(0, 10**7),
    st.integers(0, 30) | st.integers(0, 30_000),
    st.sampled_from(["1", "1", "2", "5", "7", "50", "0.5", "0.25", "2.5"]),
    st.data(),
)
def test_a_range_holds_its_values_and_no_others(low, width, step, data):
    read = reader(Range(low, low + width, float(step)))
    size = Fraction(step)
    inside = data.draw(st.lists(st.integers(0, int(width / size)), min_size=5, max_size=5))
    near = [low + index * size + offset for index in inside for offset in (0, 1, Fraction(1, 2))]
    for number in [low - size, low, low + width, low + width + size, *near]:
        is_member = low <= number <= low + width and (number - low) % size == 0
        assert read(f"{float(number):.15g}") == (number if is_member else None), number


@pytest.fixture(scope="module")
def number():
    return reader(BuiltIn("number"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("zero", 0),
        ("a hundred and five", 105),
        ("fifteen hundred", 1500),
        ("three fifty", 350),
        ("one oh five", 105),
        ("two hundred thousand and three", 200_003),
        ("1,234,567", 1_234_567),
        ("-5", -5),
        ("minus two point oh five", -2.05),
        (".5", 0.5),
        ("two and a half", 2.5),
        ("hundred hundred", None),
    ],
)
def test_numbers(number, text, value):
    assert number(text) == value
    assert type(number(text)) is type(value)


@pytest.fixture(scope="module")
def time():
    return reader(BuiltIn("time"))


def test_every_written_time(time):
    for hour in range(24):
        for minute in (0, 5, 10, 42):
            value = f"{hour:02}:{minute:02}"
            period = "a.m." if hour < 12 else "PM"
            assert time(value) == time(f"{hour % 12 or 12}:{minute:02} {period}") == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("7am", "07:00"),
        ("half past six in the evening", "18:30"),
        ("a quarter to twelve in the morning", "11:45"),
        ("quarter to twelve at night", "23:45"),
        ("ten to one", "12:50"),
        ("five minutes after midnight", "00:05"),
        ("ten to midnight", "23:50"),
        ("two at night", "02:00"),
        ("noon", "12:00"),
        ("eighteen hundred", "18:00"),
        ("25:00", None),
        ("13 am", None),
    ],
)
def test_spoken_times(time, text, value):
    assert time(text) == value

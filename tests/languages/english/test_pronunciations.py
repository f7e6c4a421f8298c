import pytest
from hypothesis import given
from hypothesis import strategies as st

from purport.acoustic.phones import UNITS
from purport.languages.english.pronunciation import pronounce
from purport.languages.english.spoken import spoken_forms, spoken_words


def phones(word, overrides=None):
    return [" ".join(UNITS[unit] for unit in way) for way in pronounce([word], overrides)[0]]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("latte", "L AA T EY"),
        ("tv", "T IY V IY"),
        ("xkcd", "EH K S K EY S IY D IY"),
        ("zigbee", "Z IH G B IY"),
        ("calm", "K AA M"),
        ("calm", "K AA L M"),
        ("palms", "P AA L M Z"),
        ("latte's", "L AA T EY Z"),
        ("thermostat's", "TH ER M AH S T AE T S"),
    ],
)
def test_words(word, expected):
    assert expected in phones(word)


def test_an_override_replaces_the_dictionary():
    assert phones("latte", {"Latté": ["lay tea", "lot"]}) == ["L EY T IY", "L AA T"]


@given(st.text(max_size=30) | st.text("aeh'sz1.:$-", max_size=12))
def test_any_text_can_be_said(text):
    forms = spoken_forms(text)
    assert [word.text for word in spoken_words(text)] == [w for ways in forms for w in ways[0]]
    words = sorted({word for ways in forms for way in ways for word in way})
    for variants in pronounce(words):
        assert variants
        assert all(variants)

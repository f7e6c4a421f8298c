from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purport.grammar.cfg import GrammarBuilder
from purport.grammar.counts import NoSuchValue
from purport.grammar.generation import generate
from purport.grammar.network import compile_network
from purport.languages.english import ENGLISH
from purport.languages.english.calendar import MONTHS, WEEKDAYS
from purport.languages.english.numbers import cardinal, digits, ordinal
from purport.languages.english.spoken import spelled_words, usual_words
from purport.languages.english.types import BUILT_IN_TYPES
from purport.languages.english.values import value_of
from purport.languages.english.written import as_sentence, slot_as_written
from purport.search.text import TextSearcher

TODAY = date(2027, 3, 3)  # a Wednesday


@cache
def grammar(kind):
    builder = GrammarBuilder(ENGLISH.spoken)
    return builder.build(builder.define("S", [BUILT_IN_TYPES[kind](builder)]))


@cache
def searcher(kind):
    return TextSearcher(compile_network(grammar(kind)))


def read(kind, text, today=TODAY):
    """The one value of the text, or None. A second value would make the type ambiguous."""
    spelled = [word.text for word in spelled_words(text, ())]
    paths = searcher(kind).parse(usual_words(text), 5) or searcher(kind).parse(spelled, 5)
    try:
        values = {value_of([tag for _, tag in path.tags], today, text) for path in paths}
    except NoSuchValue:
        return None
    assert len(values) <= 1, text
    return values.pop() if values else None


# For each type: a value and the ways to give it. Those of None must be refused.
CASES = {
    "number": {
        0.5: "1/2|½|a half|.5",
        1.5: "1½|1 1/2|1-1/2|1,5|1,50|one and a half",
        -0.75: "-3/4|minus three quarters",
        11.25: "11 1/4|11¼",
        None: "1,20,5|1-2|20-5|10-15|20 5|100, 5|7:30|1/20|11/2|3/4/2027|1.2.3|20²|half|21st",
    },
    "decimal": {3.0: "3|three|3.0", -2.05: "-2.05|minus two point oh five", None: "1, 50"},
    "ordinal": {21: "21st|twenty-first", 100: "100th|hundredth", 1002: "1,002nd", None: "21|0th"},
    "percentage": {
        50: "50%|50 %|fifty percent|fifty per cent",
        0.5: "half a percent|0.5%",
        -5: "-5%",
        100: "a hundred percent",
        None: "50|10-15%",
    },
    "duration": {
        5400: "an hour and a half|one and a half hours|90 min|90min|1h30m|1h30|1.5 hours|1½ hrs|"
        "1 hour, 30 minutes|one hour and thirty minutes|an hour thirty|90-minute|"
        "one and half hours",
        150: "two minutes thirty seconds|two and a half minutes|2m30s|two minutes and a half",
        1800: "half an hour|a half hour|half hour|1/2 hour|.5 h",
        900: "a quarter of an hour|quarter hour",
        2700: "three quarters of an hour|3/4 hour",
        120: "a couple of minutes|a hundred and twenty seconds",
        3900: "1h05m",
        777_600: "a week and two days|9 days",
        0.5: "half a second",
        None: "5|a few minutes|10-15 minutes|20-5 min|1:30|1:30 hours|-5 minutes|22nd|"
        "two months|five minutes ten minutes",
    },
    "time": {
        "19:00": "7pm|7 P.M.|seven o'clock this evening|nineteen hundred hours",
        "19:30": "7.30 p.m.|19:30|19.30|730pm|7 30 pm|7:30PM|half past 7 in the evening",
        "07:05": "07:05|7:05|07.05|7 05|oh seven oh five|5 past 7",
        "17:00": "five tonight",
        "00:00": "twelve am|12 a.m.|00:00|twelve midnight|twelve in the evening",
        "12:00": "twelve pm|12 noon|12:00",
        "11:45": "quarter to twelve pm|quarter to twelve in the morning|quarter to noon",
        "23:50": "ten to twelve am|ten to twelve at night",
        None: "7.5|7.75|10-15|7/30|20 1|7:60|24:30|-7",
    },
    "date": {
        "2027-03-03": "today|this wednesday|March 3rd|the third",
        "2027-03-04": "tomorrow|Thu|on thursday|on the 4th",
        "2027-03-05": "the day after tomorrow|friday|this friday|March 5th|5 March|2027-03-05|"
        "2027/3/5|Mar. 5, 2027|Friday, March 5|friday the fifth|05 March 2027|in a couple of days",
        "2027-03-02": "yesterday|last tuesday|a day ago",
        "2027-02-24": "last wednesday",
        "2027-03-06": "in three days|3 days from now",
        "2027-03-08": "this monday|next monday|monday",
        "2027-03-10": "wednesday|next wednesday|in a week",
        "2027-03-12": "next friday|the twelfth|the 12th|a week from friday|friday next week",
        "2027-03-17": "two weeks from now",
        "2027-03-20": "March 20, 2027|march twenty twenty twenty seven",
        "2027-04-02": "the second",
        "2028-02-29": "February 29",
        "2028-03-05": "the fifth of March 2028|march the fifth twenty twenty eight",
        "1999-12-31": "31 Dec 1999|december thirty first nineteen ninety nine",
        None: "February 30|April 31st|2027-02-29|2027-13-01|3/4/2027|3/4|5.3.2027|March 2027|"
        "March 20-5|Monday, March 5|next week|March 32|12",
    },
    "quantity": {
        "250 ml": "250ml|250 mL|two hundred and fifty millilitres|two fifty milliliters",
        "0.5 cup": "half a cup|1/2 cup|½ cup|a half cup",
        "1.5 cup": "1½ cups|1 1/2 cups|a cup and a half",
        "0.333 cup": "a third of a cup|1/3 cup",
        "1 lb": "a pound|1lb",
        "2.5 kg": "2.5 kg|2,5 kg|two and a half kilos",
        "20 °C": "20°C|20 ºC|20℃|20C|twenty degrees Celsius",
        "-4 °F": "-4°F|minus four fahrenheit",
        "20 °": "20°|twenty degrees",
        "70 in": "five feet ten inches|five foot ten|5 ft 10 in",
        "0.0000000001 g": ".0000000001g",
        "1000 m": "1,000 metres",
        "12 fl oz": "12 fl. oz.",
        None: "250|£5|2 c|2-3 cups|20-5 g|2 12 oz|-5 kg",
    },
    "letters": {
        "ABC": "ABC|A-B-C|A.B.C.|a b c|alpha bravo charlie|A, bravo, C",
        "BOOK": "b double o k|BOOK",
        "XWZ": "x-ray double u zed",
        None: "pizza|AB1",
    },
    "digits": {
        "007": "007|double oh seven|zero zero seven|0-0-7",
        "44": "double four|forty four|4, 4",
        "4711": "4711|forty seven eleven|four seven one one|four thousand seven hundred and eleven",
        "5551234": "555-1234|555 1234|triple five one two three four|5551234",
        "20030": "200 30",
        "2044": "twenty double four",
        "1800555": "one eight hundred five five five",
        "500500": "five hundred five hundred",
        None: "1.5|-5|double four 20 5|hundred",
    },
    "alphanumeric": {
        "AB12": "AB12|ab12|AB-12|a b twelve|alpha bravo one two",
        "B407": "b four oh seven",
        "BO7": "BO7|bravo oscar seven",
        "K205": "K 20 5",
        None: "pizza",
    },
}


@pytest.mark.parametrize(("kind", "value"), [(k, v) for k in CASES for v in CASES[k]])
def test_ways_to_give_a_value(kind, value):
    texts = CASES[kind][value].split("|")
    assert {text: repr(read(kind, text)) for text in texts} == dict.fromkeys(texts, repr(value))


@pytest.mark.parametrize("kind", CASES)
def test_a_sentence_of_a_type_has_one_value(kind):
    for words, tags in islice(generate(grammar(kind)), 150):
        try:
            value = value_of([tag for _, tag in tags], TODAY)
        except NoSuchValue:
            assert kind in ("date", "digits", "alphanumeric"), words
        else:
            assert read(kind, " ".join(words)) == value, words


def said(number):
    return " ".join(cardinal(number, with_and=True))


@given(st.integers(1, 999_999) | st.integers(1, 200))
def test_ordinals(number):
    assert read("ordinal", " ".join(ordinal(number))) == read("ordinal", f"{number}th") == number


@given(st.decimals(-9999, 9999, places=2))
def test_decimals_and_percentages(number):
    assert read("decimal", str(number)) == read("percentage", f"{number}%") == float(number)


@given(st.integers(0, 999), st.integers(0, 59), st.integers(0, 59))
def test_durations(hours, minutes, seconds):
    spoken = f"{said(hours)} hours {said(minutes)} minutes and {said(seconds)} seconds"
    typed = f"{hours}h{minutes:02}m{seconds}s"
    assert (
        read("duration", spoken) == read("duration", typed) == hours * 3600 + minutes * 60 + seconds
    )


@given(st.integers(1, 500), st.sampled_from(["1/2", "1/4", "3/4", "5/8"]), st.sampled_from("glm"))
def test_quantities(whole, part, unit):
    value = f"{float(whole + Fraction(part))} {unit}"
    assert read("quantity", f"{whole} {part} {unit}") == read("quantity", value) == value


DAYS = st.dates(date(1900, 1, 1), date(2099, 12, 31))


@given(DAYS)
def test_whole_dates(day):
    month, weekday = MONTHS[day.month - 1], WEEKDAYS[day.weekday()]
    for text in (
        day.isoformat(),
        f"{weekday}, {month} {day.day}, {day.year}",
        f"{day.day} {month[:3]} {day.year}",
        f"the {' '.join(ordinal(day.day))} of {month} {said(day.year)}",
    ):
        assert read("date", text) == day.isoformat(), text


@given(DAYS, st.integers(0, 364))
def test_dates_from_any_today(today, ahead):
    day = today + timedelta(ahead)
    assert read("date", f"{MONTHS[day.month - 1]} {day.day}", today) == day.isoformat()
    weekday = WEEKDAYS[day.weekday()]
    for which, first in (("", 1), ("this", 0), ("last", -7), ("next", 7 - today.weekday())):
        found = date.fromisoformat(read("date", f"{which} {weekday}", today))
        assert found.weekday() == day.weekday() and first <= (found - today).days < first + 7


def test_the_ends_of_months_and_of_the_calendar():
    assert read("date", "in a month", date(2027, 1, 31)) == "2027-02-28"
    assert read("date", "the 31st", date(2027, 2, 1)) == "2027-03-31"
    assert read("date", "tomorrow", date.max) is None


@given(st.lists(st.text("0123456789", min_size=1, max_size=14), min_size=1, max_size=3))
def test_digits(groups):
    code = "".join(groups)
    assert read("digits", " ".join(groups)) == read("digits", " ".join(digits(code, "oh"))) == code


@given(st.text("ABOXZ0125", min_size=1, max_size=8))
def test_typed_codes(code):
    assert read("alphanumeric", code) == read("alphanumeric", "-".join(code)) == code


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("can i get two twelve ounce lattes", "Can I get two 12 ounce lattes."),
        ("add two hundred and fifty and one more", "Add 250 and one more."),
        ("twelve thousand four hundred", "12,400."),
        ("a thousand and then sixteen", "1000 and then 16."),
        ("minus two point oh five degrees celsius", "-2.05 degrees Celsius."),
        ("five percent at seven p m", "5% at 7 pm."),
        ("may i come on friday may fifth", "May I come on Friday May 5th."),
        ("the twenty first of june twenty twenty eight", "The 21st of June, 2028."),
        ("the third or the twelfth", "The third or the 12th."),
        ("a thirty second timer for someone", "A 30 second timer for someone."),
    ],
)
def test_sentences_as_whisper_writes_them(spoken, written):
    assert as_sentence(spoken) == written


@given(st.integers(10, 10**10))
def test_numbers_as_whisper_writes_them(number):
    assert as_sentence(said(number)).replace(",", "") == f"{number}."


@pytest.mark.parametrize(
    ("spoken", "value", "written"),
    [
        ("seven twenty five pm", "19:25", "7:25 pm"),
        ("twenty twenty", "20:20", "20:20"),
        ("twenty five past six", "06:25", "twenty five past six"),
        ("march fifth two thousand", "2000-03-05", "march fifth two thousand"),
        ("three fifty", 350, "350"),
        ("two", 2, "two"),
        ("k l m", "KLM", "KLM"),
        ("kilo lima", "KL", "kilo lima"),
        ("four seven one one", "4711", "4711"),
        ("cafe forty two", "Café 42", "Café 42"),
        ("ten minutes", 600, "ten minutes"),
    ],
)
def test_slots_as_whisper_writes_them(spoken, value, written):
    assert slot_as_written(spoken, value) == written


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("press * then *9", "press star then star nine"),
        ("*really* **now**", "really now"),
        ("1,2,3 or 1,500", "one two three or one thousand five hundred"),
        ("打开TV灯", "da kai tv deng"),
    ],
)
def test_marks_and_scripts(text, spoken):
    assert " ".join(usual_words(text)) == spoken


def test_types_in_an_app(templates):
    app = templates(
        "{date} at {time} for {duration}", "code {alphanumeric}", "{number:a} {number:b}"
    )

    def slots(text):
        return app.parse(text, today=TODAY).slots

    expected = {"date": "2027-03-05", "time": "19:30", "duration": 5400}
    assert slots("on Friday at 7.30 p.m. for 1h30m") == expected
    assert slots("code AB-007") == {"alphanumeric": "AB007"}
    assert slots("20 5") == {"a": 20, "b": 5}
    assert slots("February 30 at 7 for an hour") == slots("today at 7 for 20-5 minutes") == {}

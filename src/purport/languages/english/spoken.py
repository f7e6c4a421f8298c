"""Written text to spoken words: "PM2.5" is "pm two point five", or "p m two point five".

Grammars take every form of a token and typed text takes the first, so the two always meet.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise

from anyascii import anyascii

from purport.grammar.counts import LARGEST
from purport.languages.english.calendar import MONTHS
from purport.languages.english.names import MARK_NAMES, numeral_readings, roman_number
from purport.languages.english.numbers import (
    cardinal,
    digits,
    fractions,
    ordinal,
    two_digits,
)
from purport.words import APOSTROPHES, Readings, Word, Words

_CJK = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # spaces do not show where their words end
_LETTERS = rf"(?:[^\W\d_{_CJK}][\u0300-\u036f]*)+"
_SYMBOLS: dict[str, list[Words]] = {
    "%": [("percent",)],
    "&": [("and",)],
    "+": [("plus",)],
    "@": [("at",)],
    "=": [("equals",)],
    "#": [("number",), ("sharp",)],
    "°": [("degrees",), ("degree",)],
    "º": [("degrees",), ("degree",)],  # the ordinal sign, which many keyboards have instead
    "℃": [("degrees", "celsius")],
    "℉": [("degrees", "fahrenheit")],
}
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}
_FRACTION = r"(?:[½⅓⅔¼¾⅛⅜⅝⅞]|(?<![\d/])(?:1[/⁄]2|[12][/⁄]3|[1-3][/⁄]4|[1-7][/⁄]8)(?![/.,]?\d))"
_BEFORE_DECIMAL_COMMA = r"(?<!\d,)\d+(?=(?P<comma>,)\d\d?(?![.,]?\d))"  # "20,5", but not "1,2,3"
_TOKEN = re.compile(
    rf"""(?P<year>\d{{4}})(?P<mark>[-/.])(?P<month>0?[1-9]|1[0-2])(?P=mark)
      (?P<day>0?[1-9]|[12]\d|3[01])(?!\d)
    | (?P<hour>\d\d?) (?: : | (?=\d\d\ ?[ap]\.?m\b) ) (?P<minute>[0-5]\d)(?!\d)
    | (?P<ordinal>\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}})(?:st|nd|rd|th)\b
    | (?P<minus>(?<![\w%°])[-\u2212\u2013])?
      (?: (?:(?P<wholes>\d{{1,9}})[\s-]?)? (?P<fraction>{_FRACTION})
        | (?P<currency>[$£€])?
          (?: (?P<whole> \d{{1,3}}(?:,\d{{3}})+(?!\d) | {_BEFORE_DECIMAL_COMMA} | \d+ )
            | (?<![\w.])(?=\.\d) )
          (?: (?(comma),|\.) (?P<part>\d+) )? )
    | (?P<star>(?<![^\W\d])(?<!\*)\*(?![^\W\d]|\*))
    | (?P<symbol>[{"".join(_SYMBOLS)}])
    | (?P<letters>{_LETTERS}(?:[{APOSTROPHES}]{_LETTERS})* | (?=\w)[{_CJK}])""",
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_WORD = r"(?![ivx]{2,}\b)[A-Za-z][a-z]*"
_PLAIN = re.compile(rf"{_PLAIN_WORD}(?: {_PLAIN_WORD})*")  # most names; these need no tokenizer
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_LONGEST_ACRONYM = 5
_LONGEST_READING = 12  # tokens


def spoken_words(text: str) -> list[Word]:
    """The usual reading of a text, in lower-case ASCII and without punctuation."""
    tokens = _TOKEN.finditer(text)
    return [Word(word, *token.span()) for token in tokens for word in _forms(token)[0]]


def spelled_words(text: str, known: Container[str]) -> list[Word]:
    """A second reading, in which what looks like a code, "ABC" or "ab12", is said letter by letter.

    In a text that is all capitals, only the words that are not `known` look like one.
    """

    def spelled(word: Word) -> Iterator[Word]:
        written = text[word.start : word.end]
        is_marked = written.isupper() and not (is_shouted and word.text in known)
        touches_digit = re.search(r"\d", text[max(word.start - 1, 0) : word.end + 1])
        if written.isalpha() and word.text.isalpha() and (is_marked or touches_digit):
            yield from (Word(letter, word.start, word.end) for letter in word.text)
        else:
            yield word

    words = spoken_words(text)
    is_shouted = text.isupper() and len(words) > 1
    return [part for word in words for part in spelled(word)]


def runs_numbers_together(text: str) -> bool:
    """Whether only marks or spaces part two numbers, which the spoken words lose: "10-15"."""
    tokens = list(_TOKEN.finditer(text))
    is_number = [any(map(str.isdigit, token[0])) or bool(token["fraction"]) for token in tokens]
    return any(token["hour"] for token in tokens) or any(map(all, pairwise(is_number)))


def usual_words(text: str) -> Words:
    return tuple(word.text for word in spoken_words(text))


def mark_names(text: str) -> Sequence[str]:
    """How a list's value is said that is only a punctuation mark."""
    return MARK_NAMES.get(text.strip(), ())


def further_phrases(phrases: Sequence[str]) -> Mapping[str, Sequence[str]]:
    """The ways to say a list's phrases that depend on its other phrases."""
    return numeral_readings(phrases)


def read_aloud(pronunciations: Mapping[str, Sequence[str]]) -> Readings:
    """An app's `pronunciations`, in spoken words."""
    return {usual_words(key): [*map(usual_words, ways)] for key, ways in pronunciations.items()}


def spoken_forms(text: str, readings: Readings | None = None) -> list[list[Words]]:
    """For each written token, the ways to say it, the usual one first.

    Tokens that make up a key of `readings` of several words count as one, with those further ways.
    """
    if _PLAIN.fullmatch(text):
        tokens: list[list[Words]] = [[(word,)] for word in text.lower().split()]
    else:
        tokens = [list(dict.fromkeys(_forms(token))) for token in _TOKEN.finditer(text)]
    if not readings:
        return tokens
    start = 0
    while start < len(tokens):
        for end in range(min(start + _LONGEST_READING, len(tokens)), start, -1):
            usual = tuple(word for forms in tokens[start:end] for word in forms[0])
            if len(usual) > 1 and usual in readings:
                tokens[start:end] = [[usual, *readings[usual]]]
                break
        start += 1
    return tokens


def _forms(token: re.Match[str]) -> list[Words]:
    if token["letters"]:
        written = anyascii(_APOSTROPHE.sub("'", token["letters"]))
        forms = _word_forms(written)
        if (
            written.istitle()
            and written[-1] == "s"
            and _APOSTROPHE.match(token.string, token.end())
        ):
            forms.append((f"{written.lower()}'s",))  # James' radio
        return forms
    if token["symbol"]:
        return _SYMBOLS[token["symbol"]]
    if token["star"]:  # the key, and not a mark of emphasis
        return [("star",)]
    if token["ordinal"]:
        return [ordinal(int(token["ordinal"].replace(",", "")))]
    if token["hour"]:
        hour, minute = cardinal(int(token["hour"])), int(token["minute"])
        return [(*hour, *two_digits(minute))] if minute else [(*hour, "o'clock"), hour]
    if token["year"]:
        month, day = MONTHS[int(token["month"]) - 1], ordinal(int(token["day"]))
        dates = [(month, *day), ("the", *day, "of", month)]
        return [(*date, *year) for date in dates for year in _whole_number_forms(token["year"])]
    forms = _fraction_forms(token) if token["fraction"] else _decimal_forms(token)
    return [("minus", *form) for form in forms] if token["minus"] else forms


def _fraction_forms(token: re.Match[str]) -> list[Words]:
    numerator, denominator = map(int, re.findall(r"\d", anyascii(token["fraction"])))
    forms = fractions(numerator, denominator)
    if token["wholes"]:
        return [(*cardinal(int(token["wholes"])), "and", *form) for form in forms]
    # "One half" comes first, since a template may have its own "a" in front.
    forms.sort(key=lambda form: form[0] != "one")
    return [*forms, forms[0][1:]] if numerator == 1 else forms


def _decimal_forms(token: re.Match[str]) -> list[Words]:
    whole = (token["whole"] or "0").replace(",", "")
    forms = _whole_number_forms(whole)
    if token["part"]:
        leading = [*forms, ()] if whole == "0" else forms
        forms = [(*form, "point", *digits(token["part"])) for form in leading]
    if token["currency"]:
        unit = _CURRENCIES[token["currency"]] + "s" * (forms[0] != ("one",))
        forms = [(*form, unit) for form in forms]
    return forms


def _word_forms(written: str) -> list[Words]:
    word = written.lower()
    if not (word.isascii() and word.replace("'", "").isalpha()):  # "²" transliterates to "2"
        return [usual_words(written)]
    forms: list[Words] = [(word,)]
    if number := roman_number(written):
        forms += [cardinal(number), ("the", *ordinal(number))]
    if written.isupper() and written.isalpha() and len(word) <= _LONGEST_ACRONYM:
        forms.append(tuple(word))
        if re.fullmatch("[^aeiou]{2}[aeiou].+", word):  # HVAC, JPEG
            forms.append((word[0], word[1:]))
    return forms


def _whole_number_forms(written: str) -> list[Words]:
    one_by_one = [digits(written), digits(written, zero="oh")]
    if len(written) > len(str(LARGEST)) or (len(written) > 1 and int(written[0]) == 0):
        return one_by_one
    number = int(written)
    forms = [cardinal(number), cardinal(number, with_and=True)]
    if 100 <= number < 10_000:
        high, low = divmod(number, 100)
        if low or high % 10:
            forms.append((*cardinal(high), *(two_digits(low) if low else ("hundred",))))
    return forms + one_by_one if number >= 100 else forms

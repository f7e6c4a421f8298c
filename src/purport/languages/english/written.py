"""Spoken words back to the way Whisper writes them: "Can I get a 12 ounce latte."."""

import re
from difflib import SequenceMatcher
from itertools import zip_longest

from purport.languages.english.calendar import MONTHS, WEEKDAYS
from purport.languages.english.numbers import SCALES, TENS, UNITS, ordinal, two_digits
from purport.languages.english.spoken import spoken_words, usual_words

_AMOUNTS = {word: n for n, word in (*enumerate(UNITS), *TENS.items())} | {"oh": 0, "a": 1}
_FACTORS = {word: scale for scale, word in SCALES.items()}
_ORDINALS = {" ".join(ordinal(n)): n for n in range(1, 100)}
_MINUTES = {" ".join(two_digits(n)): n for n in range(1, 60)}
_LEAST_IN_DIGITS = 10
_LEAST_WITH_COMMAS = 10_000

_DIGIT = f"(?:{'|'.join(UNITS[:10])}|oh)"
_SMALL = (
    rf"(?:(?:{'|'.join(TENS.values())})(?: (?:{'|'.join(UNITS[1:10])})\b)?|{'|'.join(UNITS)})\b"
)
_HUNDREDS = rf"(?:(?:{_SMALL}|a) hundred\b(?:(?: and)? {_SMALL})?|{_SMALL})"
_LARGE = rf"(?:(?:{_HUNDREDS}|a) (?:thousand|million|billion)\b(?:(?: and)? (?={_HUNDREDS}))?)"
_NUMBER = re.compile(
    rf"\b(?P<minus>minus )?(?P<whole>{_LARGE}+{_HUNDREDS}?|{_HUNDREDS})"
    rf"(?: point(?P<part>(?: {_DIGIT}\b)+))?(?P<after> percent\b| [ap] ?m\b| o'clock\b)?"
)
_MONTH = f"(?:{'|'.join(MONTHS)})"
_ORDINAL = re.compile(
    rf"\b(?P<before>{_MONTH} (?:the )?|the )?(?P<nth>{'|'.join(_ORDINALS)})\b"
    rf"(?P<of> of {_MONTH}\b)?"
    rf"(?P<year> (?P<century>nineteen|twenty) (?P<rest>oh {_DIGIT}\b|{_SMALL}))?"
)
_NAME = re.compile(rf"\b(?:i|celsius|fahrenheit|{'|'.join(WEEKDAYS)}|{_MONTH}(?= \d| the \d))\b")
_CLOCK = re.compile(rf"({_SMALL}) ({'|'.join(reversed(_MINUTES))})\b")


def as_sentence(text: str) -> str:
    text = _NUMBER.sub(_number, _ORDINAL.sub(_ordinal, text))
    text = _NAME.sub(lambda name: name[0].title(), text)
    return f"{text[:1].upper()}{text[1:]}."


def slot_as_written(said: str, value: object) -> str:
    """A slot's words, where only its value shows how they are written: "Café 42", "7:30", "KLM"."""
    written = str(value)
    if re.fullmatch(r"\d\d:\d\d", written):
        clock = _CLOCK.match(said)
        return f"{_whole(clock[1])}:{_MINUTES[clock[2]]:02}{said[clock.end() :]}" if clock else said
    if value in range(_LEAST_IN_DIGITS) or re.fullmatch(r"\d{4}-\d\d-\d\d", written):
        return said
    letters = written.lower() if isinstance(value, str) else ""
    is_spelled = all(word in _AMOUNTS or word in set(letters) for word in said.split())
    is_code = is_spelled and " " in said and re.fullmatch("[A-Z0-9]+", written)
    return written if is_code or " ".join(usual_words(written)) == said else said


def _whole(said: str) -> int:
    total, group = 0, 0
    for word in said.split():
        if word == "hundred":
            group *= 100
        elif word in _FACTORS:
            total, group = total + group * _FACTORS[word], 0
        else:
            group += _AMOUNTS.get(word, 0)
    return total + group


def _number(found: re.Match[str]) -> str:
    whole = _whole(found["whole"])
    if whole < _LEAST_IN_DIGITS and found[0] == found["whole"]:
        return found[0]
    size = f"{whole:,}" if whole >= _LEAST_WITH_COMMAS else str(whole)
    if found["part"]:
        size += "." + "".join(str(_AMOUNTS[digit]) for digit in found["part"].split())
    after = (found["after"] or "").replace(" percent", "%").replace(" m", "m")
    return "-" * bool(found["minus"]) + size + after


def _ordinal(found: re.Match[str]) -> str:
    number, before = _ORDINALS[found["nth"]], found["before"] or ""
    is_date = found["of"] or before not in ("", "the ")
    may_be_seconds = found["nth"].endswith("second") and not before  # "a thirty second timer"
    if not is_date and (number < _LEAST_IN_DIGITS or may_be_seconds):
        return found[0]
    written = (
        f"{before}{number}{found['nth'][-2:]}{(found['of'] or '').title().replace('Of', 'of')}"
    )
    if is_date and found["year"]:
        return f"{written}, {_whole(found['century'])}{_whole(found['rest']):02}"
    return written + (found["year"] or "")


def styled_like(text: str, model: str) -> str:
    """The text, with the model's spelling and punctuation wherever the two say the same."""
    own, other = _tokens(text), _tokens(model)
    pieces = []
    differences = SequenceMatcher(None, [t[0] for t in own], [t[0] for t in other], autojunk=False)
    for kind, start, end, other_start, other_end in differences.get_opcodes():
        if kind == "equal":
            pieces += [written + after for _, written, after in other[other_start:other_end]]
        elif kind != "delete" and start < end:
            pieces += [written + after for _, written, after in own[start : end - 1]]
            pieces.append(own[end - 1][1] + other[other_end - 1][2].replace("-", " "))
        elif start < end:
            ending = pieces.pop() if pieces else ""
            pieces.append(ending.rstrip(".?!- ") + " " * bool(ending))
            pieces += [written + after for _, written, after in own[start:end]]
    joined = "".join(pieces).strip(" ,-")
    return joined[:1].upper() + joined[1:] + "." * (joined[-1:] not in ".?!")


def _tokens(text: str) -> list[tuple[tuple[str, ...], str, str]]:
    """Each written token's spoken words, its characters, and those up to the next token."""
    said: dict[tuple[int, int], tuple[str, ...]] = {}
    for word in spoken_words(text):
        said[word.start, word.end] = (*said.get((word.start, word.end), ()), word.text)
    followers = [start for start, _ in said][1:]
    return [
        (words, text[start:end], text[end:following])
        for ((start, end), words), following in zip_longest(said.items(), followers)
    ]

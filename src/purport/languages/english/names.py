"""What names and list values hold besides words: Roman numerals, and marks that are values."""

import re
from collections.abc import Sequence

# Punctuation is silent in a sentence. Alone, as a value, it has these names. Typed text reads a
# mark by its first name, if the app knows that, so the first is one that few other lists have.
MARK_NAMES = {
    **dict.fromkeys("-\u2212\u2013", ("hyphen", "minus", "dash")),
    "/": ("slash", "divided by", "over"),
    "\\": ("backslash",),
    "÷": ("division sign", "divided by", "over"),
    "×": ("multiplication sign", "times", "multiplied by"),
    "^": ("caret", "to the power of"),
    "<": ("less than sign", "less than"),
    ">": ("greater than sign", "greater than"),
    "_": ("underscore",),
    "~": ("tilde",),
    ".": ("dot", "point", "period", "full stop"),
    ",": ("comma",),
    ":": ("colon",),
    ";": ("semicolon",),
    "?": ("question mark",),
    "!": ("exclamation mark", "exclamation point"),
    "$": ("dollar sign", "dollar", "dollars"),
    "£": ("pound sign", "pound", "pounds"),
    "€": ("euro sign", "euro", "euros"),
}

_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX")
_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_NUMERALS = {
    tens + unit: 10 * t + u for t, tens in enumerate(_TENS) for u, unit in enumerate(_UNITS)
}
_NO_NUMERALS = {"XL", "XXX", "vi", "xi", "xx", "xxx"}  # a size, a cross-out, and names
_LAST_LETTER = re.compile(r"(?<=\w )[A-Z](?=$|\s*[:(,]| - )")
_ORDINALS = {"I": ("1", "1st"), "V": ("5", "5th"), "X": ("10", "10th")}


def roman_number(written: str) -> int | None:
    """Of a numeral with several letters. One letter alone may well be a letter."""
    is_numeral = written.isupper() or (written.islower() and "l" not in written)
    if len(written) < 2 or not is_numeral or written in _NO_NUMERALS:
        return None
    return _NUMERALS.get(written.upper())


def numeral_readings(phrases: Sequence[str]) -> dict[str, list[str]]:
    """Further ways to say those of a list's phrases that end in the numeral I, V or X.

    It is a letter where the list has the same name with another letter, as "Row V" beside "Row A",
    and where it has the name with that number too.
    """
    found = [match for phrase in phrases if (match := _LAST_LETTER.search(phrase))]
    lettered = {m.string[: m.start()] for m in found if m[0] not in _ORDINALS}
    readings, listed = {}, set(phrases) if found else set()
    for match in found:
        before, after = match.string[: match.start()], match.string[match.end() :]
        if before not in lettered:
            number, ordinal = _ORDINALS[match[0]]
            if before + number + after not in listed:
                readings[match.string] = [before + number + after, f"{before}the {ordinal}{after}"]
    return readings

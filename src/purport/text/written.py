"""Spoken words back to the way Whisper writes them: "Can I get a 12 ounce latte."."""

import re

from purport.text.numbers import cardinal

_DIGITS = {" ".join(cardinal(number)): str(number) for number in range(10, 100)}
_TWO_DIGITS = re.compile(rf"\b(?:{'|'.join(sorted(_DIGITS, key=len, reverse=True))})\b")


def as_sentence(text: str) -> str:
    text = re.sub(r"\bi\b", "I", _TWO_DIGITS.sub(lambda number: _DIGITS[number[0]], text))
    return f"{text[:1].upper()}{text[1:]}."

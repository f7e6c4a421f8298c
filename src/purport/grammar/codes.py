"""Codes such as "AB123": their shapes, and lists that are catalogues of them."""

import re
from collections.abc import Sequence

from purport.grammar.counts import NoSuchValue

LONGEST_SHAPE = 24  # characters

_CODE = re.compile("[A-Z0-9]+(?:-[A-Z0-9]+)*")
_MIXED = re.compile(r"[A-Z]-?\d|\d-?[A-Z]")


def is_code(text: str) -> bool:
    return len(text) <= LONGEST_SHAPE and bool(_CODE.fullmatch(text))


def is_catalogue(phrases: Sequence[str]) -> bool:
    """Whether most of a list is capitals and digits, and some of it has both."""
    codes = [*filter(is_code, phrases)]
    return 2 * len(codes) > len(phrases) and any(map(_MIXED.search, codes))


def is_shape(text: str) -> bool:
    """In a shape, "A" stands for a letter and "9" for a digit. Hyphens may part them."""
    return is_code(text) and not text.strip("A9-")


def runs(code: str) -> list[str]:
    """Its stretches of letters and of digits."""
    return re.findall(r"[A-Z]+|\d+", code)


def shaped(characters: str, shape: str) -> str:
    """With the shape's hyphens. Raises `NoSuchValue` if they do not have the shape."""
    if "".join("9" if each.isdigit() else "A" for each in characters) != shape.replace("-", ""):
        raise NoSuchValue(f"{characters!r} does not have the shape {shape}")
    rest = iter(characters)
    return "".join(mark if mark == "-" else next(rest) for mark in shape)

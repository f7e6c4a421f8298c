"""Spoken words, as every language and stage passes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

ANY_WORD = "<any>"  # in a grammar, stands for whatever word is said there

Words = tuple[str, ...]
Readings = Mapping[Words, Sequence[Words]]  # further ways to say some words


@dataclass(frozen=True)
class Word:
    """A spoken word, and the characters of the written token that it came from."""

    text: str
    start: int
    end: int

"""Spoken words, as every language and stage passes them."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

ANY_WORD = "<any>"  # in a grammar, stands for whatever word is said there
APOSTROPHES = "'\u2019\u2018\u02bc`\u00b4\u2032"  # as keyboards and editors make them

Words = tuple[str, ...]
Readings = Mapping[Words, Sequence[Words]]  # further ways to say some words


@dataclass(frozen=True)
class Word:
    """A spoken word, and the characters of the written token that it came from."""

    text: str
    start: int
    end: int


class SpokenForms(Protocol):
    """How a language reads written text aloud. A module with these functions will do."""

    def spoken_words(self, text: str) -> list[Word]:
        """The usual reading, in lower-case ASCII and without punctuation."""

    def usual_words(self, text: str) -> Words:
        """The same, without the words' places."""

    def spelled_words(self, text: str, known: Container[str]) -> list[Word]:
        """A second reading, in which what looks like a code is said letter by letter."""

    def spoken_forms(self, text: str, readings: Readings | None = None) -> list[list[Words]]:
        """For each written token, the ways to say it, the usual one first."""

    def mark_names(self, text: str) -> Sequence[str]:
        """How a list's value is said that is only a punctuation mark."""

    def further_phrases(self, phrases: Sequence[str]) -> Mapping[str, Sequence[str]]:
        """The ways to say a list's phrases that depend on its other phrases."""

    def read_aloud(self, pronunciations: Mapping[str, Sequence[str]]) -> Readings:
        """An app's `pronunciations`, in spoken words."""

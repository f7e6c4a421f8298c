"""Some of a text's words, written out again as a sentence of their own."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from purport.words import Word


class Written(NamedTuple):
    source: str
    text: str
    origins: Sequence[int]  # the place in the source of each character of the text
    places: Sequence[tuple[int, int]]  # of each word in the text

    @classmethod
    def of(cls, words: Sequence[Word], source: str) -> Self:
        """The marks between two words stay if no word was taken out there."""
        origins: list[int] = []
        places: list[tuple[int, int]] = []
        pieces, done = [], 0

        def add_gap(end: int, otherwise: str) -> None:
            gap = source[done:end]
            is_kept = done <= end and not any(map(str.isalnum, gap))
            pieces.append(gap if is_kept else otherwise)
            origins.extend(range(done, done + len(pieces[-1])))

        for previous, word in zip([None, *words], words, strict=False):
            if previous is None or previous.start != word.start:  # else one token says both
                add_gap(word.start, " " * bool(previous))
                pieces.append(source[word.start : word.end])
                origins.extend(range(word.start, word.end))
                done = word.end
            places.append((len(origins) - (word.end - word.start), len(origins)))
        add_gap(len(source), "")
        return cls(source, "".join(pieces), origins, places)

    def place(self, first_word: int, end_word: int) -> tuple[int, int]:
        return self.places[first_word][0], self.places[end_word - 1][1]

    def words_in(self, start: int, end: int) -> tuple[int, int] | None:
        touched = [at for at, (a, b) in enumerate(self.places) if a < end and start < b]
        return (touched[0], touched[-1] + 1) if touched else None

    def in_source(self, start: int, end: int) -> tuple[int, int]:
        origins = self.origins[start:end]
        return min(origins), max(origins) + 1

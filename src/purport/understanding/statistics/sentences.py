"""Text as the models read it: spoken words, so that typed text and transcripts look alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from purport.grammar.examples import Example
from purport.languages.english.spoken import spoken_words
from purport.understanding.statistics.minilm import Array
from purport.words import Word, Words

CASE_SHAPES = 4  # the first shapes are about capitals
SHAPES = 12


@dataclass(frozen=True)
class Filler:
    """The words, from `first` to before `last`, that fill a slot."""

    first: int
    last: int
    slot: str
    list_name: str


@dataclass(frozen=True)
class Sentence:
    words: Words
    shapes: Array  # how each word was written
    intent: str | None
    fillers: tuple[Filler, ...]

    def value(self, filler: Filler) -> Words:
        return self.words[filler.first : filler.last]

    def outside(self) -> list[str]:
        """The words that fill no slot."""
        inside = {index for f in self.fillers for index in range(f.first, f.last)}
        return [word for index, word in enumerate(self.words) if index not in inside]


def split(text: str) -> list[Word]:
    """Spoken words, with "'s" apart: a name ends before it."""
    return [part for word in spoken_words(text) for part in _apart(word)]


def _apart(word: Word) -> Iterator[Word]:
    if word.text.endswith("'s"):
        yield Word(word.text[:-2], word.start, word.end - 2)
        yield Word("'s", word.end - 2, word.end)
    else:
        yield word


@lru_cache(maxsize=4096)
def phrase_words(text: str) -> Words:
    return tuple(word.text for word in split(text))


def read(example: Example) -> Sentence:
    words = split(example.text)
    fillers, done = [], 0
    for span in sorted(example.spans, key=lambda span: span.start):
        inside = [
            index
            for index, word in enumerate(words)
            if index >= done and word.start < span.end and span.start < word.end
        ]
        if inside:
            done = inside[-1] + 1
            fillers.append(Filler(inside[0], done, span.slot, span.list_name))
    spoken = tuple(word.text for word in words)
    return Sentence(spoken, shapes(example.text, words), example.intent, tuple(fillers))


def shapes(text: str, words: Sequence[Word]) -> Array:
    """What only typed text shows. All is zero in a transcript."""
    is_cased = not text[1:].islower() and not text.isupper()
    gaps = [
        text[start:end].strip()
        for start, end in zip(
            [0, *(word.end for word in words)],
            [*(word.start for word in words), len(text)],
            strict=True,
        )
    ]
    rows = []
    for index, word in enumerate(words):
        written, before, after = text[word.start : word.end], gaps[index], gaps[index + 1]
        is_last = index == len(words) - 1
        is_capital = is_cased and index > 0 and written[:1].isupper()
        rows.append(
            (
                is_cased,
                is_capital,
                is_capital and len(written) > 1 and written.isupper(),
                is_cased and written.islower(),
                any(letter.isdigit() for letter in written),
                not written.isascii(),
                index > 0 and words[index - 1].start == word.start,
                "," in before,
                "," in after,
                bool(before.strip(",")),
                bool(after.strip(",")) and not is_last,
                bool(before) and not text[word.start - 1].isspace(),
            )
        )
    return np.array(rows, np.bool_).reshape(len(words), SHAPES)

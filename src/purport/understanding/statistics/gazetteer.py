"""What the lists and the examples say about the words of a sentence."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from purport.grammar.lists import Entry, SlotList, Values
from purport.understanding.statistics.minilm import Array
from purport.understanding.statistics.sentences import Sentence, phrase_words

_FIRST, _LATER, _LAST, _WORD = range(4)  # a word's part in a whole value, or in any value
_PER_LIST = 4
_OUTSIDE = -1  # in place of a list's number
_COMMON = 3

Counts = Counter[tuple[int, str]]  # of a list's number with a phrase or a word


@dataclass(frozen=True)
class Gazetteer:
    lists: Sequence[str]
    values: Mapping[str, Sequence[tuple[int, int]]]  # a phrase's lists, each with its count
    words: Mapping[str, Sequence[tuple[int, int]]]

    @property
    def width(self) -> int:
        return _PER_LIST * (len(self.lists) + 1) + 2

    @cached_property
    def _longest(self) -> int:
        return max((phrase.count(" ") + 1 for phrase in self.values), default=0)

    def features(self, sentence: Sentence) -> Array:
        """An example's own part is left out: a model would trust a list that is never wrong."""
        words = sentence.words
        own_values, own_words = _counts([sentence] if sentence.fillers else [], self.lists)
        marks = np.zeros((len(words), len(self.lists) + 1, _PER_LIST), np.bool_)
        outside = np.zeros((len(words), 1), np.intp)
        for first, word in enumerate(words):
            for number, count in self.words.get(word, ()):
                if number == _OUTSIDE:
                    outside[first] = count - own_words[number, word]
                elif count > own_words[number, word]:
                    marks[first, number, _WORD] = True
            for last in range(first + 1, min(first + self._longest, len(words)) + 1):
                phrase = " ".join(words[first:last])
                for number, count in self.values.get(phrase, ()):
                    if count > own_values[number, phrase]:
                        marks[first, number, _FIRST] = marks[last - 1, number, _LAST] = True
                        marks[first + 1 : last, number, _LATER] = True
        marks[:, -1] = marks.any(axis=1)
        return np.hstack([marks.reshape(len(words), -1), outside >= (1, _COMMON)])


def collect(sentences: Sequence[Sentence], lists: Mapping[str, SlotList]) -> Gazetteer:
    names = sorted({filler.list_name for s in sentences for filler in s.fillers})
    values, words = _counts(sentences, names)
    for number, name in enumerate(names):
        phrases = dict.fromkeys(map(phrase_words, listed_phrases(lists.get(name))))
        # A list that was gathered from the examples adds nothing to them.
        if any((number, " ".join(phrase)) not in values for phrase in phrases):
            for phrase in [*phrases] * 2:  # so that it is still there when a sentence is left out
                values[number, " ".join(phrase)] += 1
                words.update((number, word) for word in phrase)
    return Gazetteer(names, _by_text(values), _by_text(words))


def listed_phrases(content: SlotList | None) -> list[str]:
    entries: Sequence[Entry] = ()
    if content:
        entries = content.entries if isinstance(content, Values) else content.further
    return [phrase for entry in entries for phrase in entry.phrases]


def _counts(sentences: Iterable[Sentence], lists: Sequence[str]) -> tuple[Counts, Counts]:
    values: Counts = Counter()
    words: Counts = Counter()
    for sentence in sentences:
        words.update((_OUTSIDE, word) for word in sentence.outside())
        for filler in sentence.fillers:
            number, value = lists.index(filler.list_name), sentence.value(filler)
            values[number, " ".join(value)] += 1
            words.update((number, word) for word in value)
    return values, words


def _by_text(counts: Counts) -> dict[str, list[tuple[int, int]]]:
    grouped: dict[str, list[tuple[int, int]]] = {}
    for (number, text), count in counts.items():
        grouped.setdefault(text, []).append((number, count))
    return grouped

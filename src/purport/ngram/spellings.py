"""Finds a model's words in prose, whatever their case and the punctuation around them."""

import heapq
from bisect import bisect_left
from functools import lru_cache

import numpy as np

from purport.ngram.corpus import written_words
from purport.ngram.model import NgramModel
from purport.ngram.vocabulary import END, UNKNOWN
from purport.search.network import Ints

_COMPLETIONS = 48  # words that stand for all that start alike


class Spellings:
    def __init__(self, model: NgramModel) -> None:
        self._model = model
        self._frequency = model.orders[0].log_probability.tolist()
        self._ids: dict[str, int] = {}
        for index in sorted(range(END + 1, len(model.words)), key=self._frequency.__getitem__):
            plain = written_words(model.words[index])
            if len(plain) == 1 and model.words[index] not in model.units.members:
                self._ids[plain[0]] = index  # the commonest spelling comes last, and stays
        self._sorted = sorted(self._ids)
        self.completions = lru_cache(1 << 16)(self._completions)

    def token(self, word: str) -> str:
        return self._model.words[self._ids.get(word, UNKNOWN)]

    def respell(self, prose: str) -> str:
        return " ".join(map(self.token, written_words(prose)))

    def __contains__(self, word: str) -> bool:
        return word in self._ids

    def _completions(self, start: str) -> Ints:
        """The commonest words that begin so. The start itself is first, if it is a word."""
        low, high = (bisect_left(self._sorted, start + last) for last in ("\0", "\U0010ffff"))
        longer = (self._ids[word] for word in self._sorted[low:high])
        commonest = heapq.nlargest(_COMPLETIONS, longer, key=self._frequency.__getitem__)
        return np.array([self._ids[start], *commonest] if start in self else commonest, np.int32)

"""What the fixed models and the caches say of each word, before any choice between them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from purport.ngram.adaptive.caches import CACHE_ORDERS, CacheCounts, Caches
from purport.ngram.corpus import Turn
from purport.ngram.model import NgramModel
from purport.ngram.vocabulary import BEGIN, UNKNOWN, Doubles
from purport.search.network import Floats, Ints


@dataclass(frozen=True)
class Evidence:
    """A row for each word of a turn, or for each candidate for its next word."""

    ngrams: Ints  # the word, after those before it
    position: Ints  # how many words of the turn came before
    role: str
    general: Doubles  # probabilities
    in_role: Callable[[str], Doubles]  # those of a role's model, or the general ones if it has none
    caches: CacheCounts
    is_heard: bool  # the rows follow one another, and are to be learned from

    @property
    def learnable(self) -> np.ndarray:
        return np.asarray((self.ngrams[:, -1] != UNKNOWN) & self.is_heard)


class Listener:
    """Gathers evidence, and keeps the caches."""

    def __init__(
        self, general: NgramModel, roles: Mapping[str, NgramModel], cache_sizes: Sequence[int]
    ) -> None:
        self._general = general
        self._roles = roles
        self._caches = Caches(cache_sizes)
        self._speakers: dict[str, int] = {}
        self._length = max(general.order, CACHE_ORDERS)

    def hear(self, turn: Turn) -> Evidence:
        """For each word of the turn and its end."""
        stream, scores = self._general.word_scores([turn.text])
        padded = np.append(np.full(self._length - 2, BEGIN, np.int32), stream)
        position = np.arange(len(stream) - 1, dtype=np.int32)
        ngrams = padded[position[:, None] + np.arange(self._length)]

        def score(model: NgramModel) -> Floats:
            return (scores if model is self._general else model.word_scores([turn.text])[1])[1:]

        return self._evidence(turn, ngrams, position, score, is_heard=True)

    def consider(self, turn: Turn, candidates: Ints) -> Evidence:
        """For each word id that might follow the turn so far. Nothing is learned."""
        before = turn.text.split()
        ngrams = self._general.next_ngrams(before, candidates, self._length)
        position = np.full(len(candidates), len(before), np.int32)
        return self._evidence(
            turn, ngrams, position, lambda m: m.next_scores(before, candidates), is_heard=False
        )

    def _evidence(
        self,
        turn: Turn,
        ngrams: Ints,
        position: Ints,
        score: Callable[[NgramModel], Floats],
        *,
        is_heard: bool,
    ) -> Evidence:
        def in_role(role: str) -> Doubles:
            if role not in self._roles:
                return general
            return np.exp(score(self._roles[role]), dtype=np.float64)

        general = np.exp(score(self._general), dtype=np.float64)
        speaker = self._speakers.setdefault(turn.speaker or turn.role, len(self._speakers))
        caches = self._caches.look_up(ngrams, speaker, learn=is_heard)
        return Evidence(ngrams, position, turn.role, general, in_role, caches, is_heard)

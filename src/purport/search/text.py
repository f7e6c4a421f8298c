"""Searches a word network for typed words."""

from collections.abc import Sequence
from typing import Generic

import numpy as np

from purport.search.chart import UNKNOWN, best_parses, lookahead
from purport.search.nbest import HeardWord, Path, Route, Searcher, in_order, routes
from purport.search.network import NetworkBuilder, TagT, WordNetwork
from purport.search.phone_graph import spell_out
from purport.search.trellis import fill_trellis
from purport.words import ANY_WORD

_TEXT_BUDGET = 200_000  # items of the chart; past it, only the best path is looked for
_BEST_ONLY_BUDGET = 2_000_000
_ANY_WORD_COST = 10.0  # nats, so that a path with the grammar's own words wins
_NO_ANY_WORD = -3


class TextSearcher(Generic[TagT]):
    """Gives the paths that `Searcher` would for words that are certain, without spelling them."""

    def __init__(self, network: WordNetwork[TagT]) -> None:
        self._network = network
        self._index = {word: index for index, word in enumerate(network.words)}
        self._any_word = self._index.get(ANY_WORD, _NO_ANY_WORD)
        self._masks = lookahead(network.arcs, self._any_word)

    def parse(self, words: Sequence[str], wanted: int) -> list[Path[TagT]]:
        """The best paths with distinct tags. A path's `ANY_WORD` stands for one typed word."""
        typed = [self._index.get(word, UNKNOWN) for word in words]
        if UNKNOWN in typed and self._any_word == _NO_ANY_WORD:
            return []
        given = self._network.arcs, self._masks, np.array(typed, np.int32), self._any_word
        taken, is_spent = best_parses(*given, _ANY_WORD_COST, wanted, _TEXT_BUDGET)
        if is_spent:
            taken, _ = best_parses(*given, _ANY_WORD_COST, 1, _BEST_ONLY_BUDGET)
        return in_order((route, self._path(route)) for route in routes(self._network, taken))

    def _path(self, route: Route[TagT]) -> Path[TagT]:
        texts, any_word = self._network.words, self._any_word
        words = [
            HeardWord(texts[word], at, at + 1, (), -_ANY_WORD_COST * (word == any_word))
            for at, word in enumerate(route.words)
        ]
        score = route.weight - _ANY_WORD_COST * route.words.count(any_word)
        return Path(tuple(words), route.tags, score, route.weight)


def compile_kernels() -> None:
    """Have numba compile and store both searches now, rather than at the first command."""
    network = NetworkBuilder[None]().build()
    TextSearcher(network).parse([], 1)
    scores = np.zeros((1, 1), np.float32)
    Searcher(network, []).search(scores, 1)
    fill_trellis(spell_out(network.arcs, []), scores, beam=1.0)  # as for a large network

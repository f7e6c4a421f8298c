"""Searches a word network for typed words."""

import math
from collections.abc import Sequence

import numpy as np

from purport.search.chart import best_arcs
from purport.search.nbest import HeardWord, Path, Searcher
from purport.search.network import NetworkBuilder, TagT, WordNetwork
from purport.search.phone_graph import BLANK
from purport.search.trellis import IMPOSSIBLE, fill_trellis
from purport.text.spoken import ANY_WORD

_TEXT_BUDGET = 4_000  # past it, a chart finds the best path alone
_ANY_WORD_COST = 10.0  # nats, so that a path with the grammar's own words wins


class TextSearcher(Searcher[TagT]):
    """Typed words take the same search: each is a unit that is certain for one frame."""

    def __init__(self, network: WordNetwork[TagT]) -> None:
        self._unit_of = {word: unit for unit, word in enumerate(network.words, start=BLANK + 1)}
        super().__init__(network, [[[unit]] for unit in self._unit_of.values()])

    def parse(self, words: Sequence[str], wanted: int) -> list[Path[TagT]]:
        """A path's `ANY_WORD` stands for one typed word."""
        anything = self._unit_of.get(ANY_WORD, BLANK)
        typed = np.array([self._unit_of.get(word, anything) for word in words], np.intp)
        if BLANK in typed:
            return []
        # Only the typed words get a column of scores; all others share an impossible one.
        column = np.full(len(self._unit_of) + 1, len(words) + 1, np.int32)
        column[BLANK], column[typed] = BLANK, np.arange(1, len(words) + 1)
        scores = np.full((2 * len(words), len(words) + 3), IMPOSSIBLE)
        scores[np.arange(0, len(scores), 2), column[typed]] = 0
        if anything != BLANK:
            column[anything] = len(words) + 2
            scores[::2, -1] = -_ANY_WORD_COST
        scores[1::2, BLANK] = 0  # keeps a repeated word from counting as one
        graph = self._graph._replace(
            unit=column[self._graph.unit], variant_units=column[self._graph.variant_units]
        )
        trellis = fill_trellis(graph, scores, math.inf)
        paths, is_spent = self._best_paths(graph, scores, trellis, wanted, _TEXT_BUDGET)
        if paths or not is_spent:
            return paths
        taken = best_arcs(self._network.arcs, (typed - 1).tolist(), trellis, frames_per_word=2)
        heard = [HeardWord(word, 2 * at, 2 * at + 1, (), 0.0) for at, word in enumerate(words)]
        return (
            [self._path(float(self._network.arcs.weight[taken].sum()), taken, heard)]
            if taken
            else []
        )


def compile_kernels() -> None:
    """Have numba compile and store the search now, rather than at the first command."""
    TextSearcher(NetworkBuilder[None]().build()).parse([], 1)

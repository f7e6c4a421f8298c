"""The best path for known words, in polynomial time.

A* keeps paths with different calls pending apart, and a long sentence of an ambiguous grammar has
too many. This chart shares each sub-network's work between all its callers.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from purport.search.network import NO_CALL, NO_WORD, Arcs, NetworkBuilder
from purport.search.trellis import IMPOSSIBLE, UNREACHED, Trellis


class _Way(NamedTuple):
    """A path from a state to the end of its own sub-network."""

    weight: float
    arc: int = -1
    called: "_Way | None" = None
    rest: "_Way | None" = None

    def arcs(self) -> Iterator[int]:
        """In the order in which they emit their tags."""
        if self.rest:
            yield from self.called.arcs() if self.called else ()
            yield self.arc
            yield from self.rest.arcs()


def best_arcs(
    arcs: Arcs, words: Sequence[int], trellis: Trellis, frames_per_word: int
) -> list[int]:
    """The arcs of the best path, or none. The trellis rules out most states at each word."""
    finals = set(arcs.final.tolist())
    chart: dict[tuple[int, int], dict[int, _Way]] = {}

    def ways(state: int, at: int) -> dict[int, _Way]:
        """The best way on from the word `at`, for each word before which it can end."""
        if (state, at) in chart:
            return chart[state, at]
        found = chart[state, at] = {}  # a cycle that reads no word finds this empty
        row = trellis.row[state]
        if row == UNREACHED or trellis.rest[row, at * frames_per_word] == IMPOSSIBLE:
            return found
        best = {at: _Way(0.0)} if state in finals else {}
        first = arcs.first[state]
        labels = arcs.word[first : arcs.first[state + 1]]
        usable = (labels == NO_WORD) | (labels == (words[at] if at < len(words) else NO_WORD))
        for arc in (first + np.flatnonzero(usable)).tolist():
            call, after = arcs.call.item(arc), at + (arcs.word.item(arc) != NO_WORD)
            for middle, called in (
                {after: _Way(0.0)} if call == NO_CALL else ways(call, at)
            ).items():
                for end, rest in ways(arcs.target.item(arc), middle).items():
                    weight = arcs.weight.item(arc) + called.weight + rest.weight
                    if end not in best or weight > best[end].weight:
                        best[end] = _Way(weight, arc, called, rest)
        chart[state, at] = best
        return best

    try:
        way = ways(NetworkBuilder.START, 0).get(len(words))
        return list(way.arcs()) if way else []
    except RecursionError:  # well over a hundred words
        return []

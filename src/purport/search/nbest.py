"""Both passes together: from scores, or from typed words, to the best distinct paths."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from purport.search.astar import RETURN, Nodes, best_paths
from purport.search.network import NO_CALL, NO_WORD, Floats, TagT, WordNetwork
from purport.search.phone_graph import PhoneGraph, Spellings, spell_out
from purport.search.trellis import Trellis, fill_trellis, hurry

_BUDGETS = (1_000, 10_000)  # nodes of A*; the small one nearly always does, in far less memory
_HASTES = (0.15, 0.5, 2.0)  # nats a frame; tried in turn if the budget gives no whole path
_UNPRUNED_VERTICES = 8_000  # a graph up to this size is searched exactly
_BEAMS = (28.0, 60.0, math.inf)  # nats; the next is tried when one leaves no whole path


@dataclass(frozen=True, slots=True)
class HeardWord:
    text: str
    start: int  # frames
    end: int
    units: Sequence[int]  # the variant that fitted best
    score: float  # of the frames from its start to the next word's, without the network's weight


@dataclass(frozen=True)
class Path(Generic[TagT]):
    words: tuple[HeardWord, ...]
    tags: tuple[tuple[int, TagT], ...]  # each with the number of words before it
    score: float
    weight: float  # the network's part of the score


class Searcher(Generic[TagT]):
    """Searches one network. Paths are distinct in their tags or, with `by_words`, their words."""

    def __init__(
        self, network: WordNetwork[TagT], spellings: Spellings, by_words: bool = False
    ) -> None:
        self._network = network
        self._spellings = spellings
        self._by_words = by_words
        self._graph = spell_out(network.arcs, spellings)

    def search(self, scores: Floats, wanted: int, is_patient: bool = True) -> list[Path[TagT]]:
        """The best paths for (frame, unit) log scores, best first.

        If A* spends its budget with no whole path, a patient search goes on less exactly.
        """
        beams = _BEAMS if len(self._graph.unit) > _UNPRUNED_VERTICES else (math.inf,)
        for beam in beams:
            trellis = fill_trellis(self._graph, scores, beam)
            for budget in _BUDGETS:
                paths, is_spent = self._best_paths(self._graph, scores, trellis, wanted, budget)
                if not is_spent:
                    break
            for haste in _HASTES if is_patient else ():
                if is_spent and not paths:
                    hurry(trellis, haste)
                    paths, _ = self._best_paths(self._graph, scores, trellis, wanted, budget)
            if paths or is_spent:
                break
        return paths

    def _best_paths(
        self, graph: PhoneGraph, scores: Floats, trellis: Trellis, wanted: int, budget: int
    ) -> tuple[list[Path[TagT]], bool]:
        arcs = self._network.arcs
        nodes, ends, is_spent = best_paths(
            arcs, graph, scores, trellis, wanted, budget, self._by_words
        )
        traces = [(nodes.score.item(end, -1), *self._trace(nodes, end)) for end in ends.tolist()]
        # Of equal paths, the one that the author wrote first wins, whatever the rounding.
        traces.sort(key=lambda trace: (-round(trace[0], 3), trace[1]))
        return [self._path(*trace) for trace in traces], is_spent

    def _trace(self, nodes: Nodes, node: int) -> tuple[list[int], list[HeardWord]]:
        """The arcs that lead to a node, a call's after those that it called, and the words."""
        arcs, taken, words = self._network.arcs, [], []
        frame = nodes.score.shape[1] - 1
        while node:
            parent, arc = nodes.parent.item(node), nodes.arc.item(node)
            if arc == RETURN:
                taken.append(nodes.arc.item(nodes.caller.item(parent)))
            elif (word := arcs.word.item(arc)) != NO_WORD:
                taken.append(arc)
                start, end, variant = nodes.timing[node, frame].tolist()
                gain = nodes.score.item(node, frame) - nodes.score.item(parent, start)
                units, score = self._spellings[word][variant], gain - arcs.weight.item(arc)
                words.append(HeardWord(self._network.words[word], start, end, units, score))
                frame = start
            elif arcs.call.item(arc) == NO_CALL:
                taken.append(arc)
            node = parent
        return taken[::-1], words[::-1]

    def _path(self, score: float, taken: list[int], words: list[HeardWord]) -> Path[TagT]:
        arcs, said = self._network.arcs, 0
        tags: list[tuple[int, TagT]] = []
        for arc in taken:
            said += arcs.word.item(arc) != NO_WORD
            for index in range(arcs.first_tag.item(arc), arcs.first_tag.item(arc + 1)):
                tags.append((said, self._network.tags[arcs.tag.item(index)]))
        return Path(tuple(words), tuple(tags), score, float(arcs.weight[taken].sum()))

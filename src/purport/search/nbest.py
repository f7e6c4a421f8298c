"""Both passes together: from scores, or from typed words, to the best distinct paths."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from purport.search.astar import best_paths, traced
from purport.search.network import NO_WORD, Floats, Ints, Spellings, TagT, WordNetwork
from purport.search.phone_graph import PhoneGraph, spell_out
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


class Route(NamedTuple, Generic[TagT]):
    """What the network alone says of a path."""

    arcs: list[int]
    words: list[int]
    tags: tuple[tuple[int, TagT], ...]
    weight: float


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
        taken, timings = traced(arcs, nodes, ends)
        texts, spellings, timed = self._network.words, self._spellings, iter(timings)
        found = []
        for route, last in zip(routes(self._network, taken), ends.tolist(), strict=True):
            words = [
                HeardWord(texts[word], start, end, spellings[word][variant], score)
                for word, (start, end, variant, score) in zip(route.words, timed, strict=False)
            ]
            total = nodes.score.item(last, -1)
            found.append((route, Path(tuple(words), route.tags, total, route.weight)))
        return in_order(found), is_spent


def routes(network: WordNetwork[TagT], taken: Ints) -> Iterator[Route[TagT]]:
    """`taken` holds the arcs of each path, and then -1."""
    arcs = network.arcs
    columns = arcs.word, arcs.weight, arcs.first_tag[:-1], arcs.first_tag[1:]
    path, words, tags, weight = list[int](), list[int](), list[tuple[int, TagT]](), 0.0
    rows = zip(taken.tolist(), *(column[taken].tolist() for column in columns), strict=True)
    for arc, word, gain, first_tag, last_tag in rows:
        if arc < 0:
            yield Route(path, words, tuple(tags), weight)
            path, words, tags, weight = [], [], [], 0.0
            continue
        path.append(arc)
        weight += gain
        if word != NO_WORD:
            words.append(word)
        if first_tag < last_tag:
            for tag in arcs.tag[first_tag:last_tag].tolist():
                tags.append((len(words), network.tags[tag]))


def in_order(found: Iterable[tuple[Route[TagT], Path[TagT]]]) -> list[Path[TagT]]:
    """Of equal paths, the one that the author wrote first wins, whatever the rounding."""
    ordered = sorted(found, key=lambda pair: (-round(pair[1].score, 3), pair[0].arcs))
    return [path for _, path in ordered]


def said(path: Path[TagT]) -> tuple[str, ...]:
    return tuple(word.text for word in path.words)

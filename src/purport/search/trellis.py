"""The first pass: a backward Viterbi pass that keeps the best score of the rest of the utterance.

Kawahara, Araki and Doshita, "Comparison of Parsing and Spotting Approaches for Spoken Dialogue
Understanding", section 2: nothing is decided here, so the second pass loses nothing.
"""

import math
from typing import NamedTuple

import numpy as np

from purport._support.compiled import compiled
from purport.search.network import Floats, Ints, NetworkBuilder
from purport.search.phone_graph import BLANK, Indexes, PhoneGraph

UNREACHED = -1
IMPOSSIBLE = np.float32(-np.inf)
_WORST_BLANK = np.float32(-1e30)  # finite, so that an active vertex stays possible
_END = NetworkBuilder.END


class Trellis(NamedTuple):
    """`rest[row[v], t]` is the best score from the vertex v at frame t to the end of both."""

    row: Ints  # UNREACHED for a vertex within a word, or one that no path kept
    rest: Floats


class _Work(NamedTuple):
    ahead: Floats  # for each vertex: the score with it still to come, blanks before it allowed
    within: Floats  # the score with this frame spent in it
    active: Indexes  # the vertices whose `ahead` is possible
    onward: Floats  # for each of those, its `ahead` at the frame after
    linked: Indexes  # those that are states, or that a state leads to
    stack: Indexes
    is_stacked: np.ndarray


def fill_trellis(graph: PhoneGraph, scores: Floats, beam: float) -> Trellis:
    """`scores` is (frame, unit). Paths that fall `beam` below a frame's best are dropped."""
    kept = (graph.unit == BLANK) | (graph.first_link[1:] > graph.first_link[:-1])
    # Rows are written only as vertices are reached, so the system backs few of these pages.
    rest = np.empty((np.count_nonzero(kept), len(scores) + 1), np.float32)
    trellis = Trellis(np.full(len(kept), UNREACHED, np.int32), rest)
    ahead, within, onward = np.full((3, len(kept)), IMPOSSIBLE)
    # `_fill_all` may list a state twice, and every list is written one past its end.
    active, linked, stack = np.empty((3, 2 * len(kept) + 1), np.uint32)
    work = _Work(ahead, within, active, onward, linked, stack, np.zeros_like(kept))
    if math.isinf(beam):
        rowed = np.flatnonzero(kept).astype(np.uint32)
        trellis.row[rowed] = np.arange(len(rowed))
        _fill_all(graph, scores, rowed, rest, work)
    else:
        _fill(graph, scores, np.float32(beam), kept, trellis, work)
    return trellis


def hurry(trellis: Trellis, haste: float) -> None:
    """Underrate the rest by `haste` for each frame left, so that A* prefers paths that got far.

    That is weighted A* (Pohl 1970): it ends much sooner, but may miss the best path.
    """
    frames_left = np.arange(trellis.rest.shape[1], dtype=np.float32)[::-1]
    trellis.rest[: trellis.row.max() + 1] -= haste * frames_left


@compiled
def _fill_all(graph: PhoneGraph, scores: Floats, rowed: Indexes, rest: Floats, work: _Work) -> None:
    """With nothing to prune, plain sweeps over all vertices take half the time of lists."""
    ahead, linked, first_link = work.ahead, work.linked, graph.first_link
    states = len(ahead) - len(graph.following)
    unit, unit_ahead, within = graph.unit[states:], ahead[states:], work.within[states:]
    following, onward = graph.following, work.onward
    entries = slice(first_link[states], len(graph.link_source))
    sources, targets = graph.link_source[entries], graph.link_target[entries]
    weights, joined = graph.link_weight[entries], np.int64(0)
    for state in range(states):
        linked[joined] = state
        joined += first_link[state] < first_link[state + 1]
    ahead[_END] = 0
    for frame in range(len(scores), -1, -1):
        if frame < len(scores):
            heard, blank = scores[frame], scores[frame, BLANK]
            for index in range(len(following)):
                onward[index] = ahead[following[index]]
            for index in range(len(following)):
                within[index] = higher(within[index], onward[index]) + heard[unit[index]]
            for vertex in range(len(ahead)):
                ahead[vertex] += blank
            for index in range(len(following)):
                unit_ahead[index] = higher(within[index], unit_ahead[index])
            for link in range(len(sources)):
                source = sources[link]
                ahead[source] = higher(ahead[targets[link]] + weights[link], ahead[source])
        _follow_links(graph, IMPOSSIBLE, joined, work)
        for row in range(len(rowed)):
            rest[row, frame] = ahead[rowed[row]]


@compiled
def _fill(
    graph: PhoneGraph,
    scores: Floats,
    beam: np.float32,
    kept: np.ndarray,
    trellis: Trellis,
    work: _Work,
) -> None:
    """The lists grow by adding a truth value to their length: a branch would be mispredicted."""
    ahead, active, linked = work.ahead, work.active, work.linked
    row, rest = trellis
    active[0], ahead[_END], floor = _END, 0, -beam
    rows, count = 0, np.int64(1)  # not a literal, for which numba would compile callees again
    for frame in range(len(scores), -1, -1):
        if frame < len(scores):
            count, floor = _step(graph, scores[frame], beam, floor, count, work)
        known = np.int64(0)
        for index in range(count):
            linked[known] = active[index]
            known += kept[active[index]]
        for index in range(_follow_links(graph, floor, known, work)):
            vertex = linked[index]
            active[count] = vertex
            count += index >= known
            if ahead[vertex] >= floor:
                if row[vertex] == UNREACHED:
                    row[vertex] = rows
                    rest[rows].fill(IMPOSSIBLE)
                    rows += 1
                rest[row[vertex], frame] = ahead[vertex]


@compiled
def _step(
    graph: PhoneGraph,
    scores: Floats,
    beam: np.float32,
    old_floor: np.float32,
    old_count: np.int64,
    work: _Work,
) -> tuple[np.int64, np.float32]:
    """Extend every path by one frame. Gives the new count of active vertices, and their floor."""
    unit, first_before, before = graph.unit, graph.first_before, graph.before
    ahead, within, active, onward = work.ahead, work.within, work.active, work.onward
    blank, best, count = max(scores[BLANK], _WORST_BLANK), IMPOSSIBLE, np.int64(0)
    for index in range(old_count):
        vertex = active[index]
        score = ahead[vertex]
        active[count], onward[count] = vertex, score
        count += score >= old_floor
        pruning = np.float32(0) if score >= old_floor else IMPOSSIBLE
        within[vertex] = staying = within[vertex] + scores[unit[vertex]] + pruning
        ahead[vertex] = score = higher(staying, score + blank + pruning)
        best = higher(score, best)
    floor = best - beam
    for index in range(count):
        vertex, rest = active[index], onward[index]
        for way in range(np.int64(first_before[vertex]), np.int64(first_before[vertex + 1])):
            previous = before[way]
            score = rest + scores[unit[previous]]
            if score > floor:
                active[count] = previous
                count += ahead[previous] == IMPOSSIBLE
                ahead[previous] = higher(ahead[previous], score)
                within[previous] = higher(within[previous], score)
                floor = higher(score - beam, floor)
    return count, floor


@compiled
def _follow_links(graph: PhoneGraph, floor: np.float32, count: np.int64, work: _Work) -> np.int64:
    """Pass scores on to the states that need no sound to get there, until none improves."""
    first_link, link_source, link_weight = graph.first_link, graph.link_source, graph.link_weight
    ahead, linked, stack, is_stacked = work.ahead, work.linked, work.stack, work.is_stacked
    for index in range(count):
        vertex, depth = linked[index], 0
        while True:
            for link in range(np.int64(first_link[vertex]), np.int64(first_link[vertex + 1])):
                state, score = link_source[link], ahead[vertex] + link_weight[link]
                if score > floor and score > ahead[state]:
                    linked[count] = state
                    count += ahead[state] == IMPOSSIBLE
                    ahead[state] = score
                    if not is_stacked[state] and first_link[state] < first_link[state + 1]:
                        stack[depth], is_stacked[state] = state, True
                        depth += 1
            if not depth:
                break
            depth -= 1
            vertex = stack[depth]
            is_stacked[vertex] = False
    return count


@compiled
def higher(one: np.float32, other: np.float32) -> np.float32:
    """One instruction, where `max` takes several to handle NaN."""
    return one if one > other else other

"""The first pass: a backward Viterbi pass that keeps the best score of the rest of the utterance.

Kawahara, Araki and Doshita, "Comparison of Parsing and Spotting Approaches for Spoken Dialogue
Understanding", section 2: nothing is decided here, so the second pass loses nothing.
"""

from typing import NamedTuple

import numpy as np

from purport.compiled import compiled
from purport.search.network import Floats, Ints, NetworkBuilder
from purport.search.phone_graph import BLANK, PhoneGraph

UNREACHED = -1
IMPOSSIBLE = np.float32(-np.inf)
_END = NetworkBuilder.END


class Trellis(NamedTuple):
    """`rest[row[v], t]` is the best score from the vertex v at frame t to the end of both."""

    row: Ints  # UNREACHED for a vertex within a word, or one that no path kept
    rest: Floats


def fill_trellis(graph: PhoneGraph, scores: Floats, beam: float) -> Trellis:
    """`scores` is (frame, unit). Paths that fall `beam` below a frame's best are dropped."""
    kept = (graph.unit == BLANK) | (graph.first_link[1:] > graph.first_link[:-1])
    # Rows are written only as vertices are reached, so the system backs few of these pages.
    rest = np.empty((np.count_nonzero(kept), len(scores) + 1), np.float32)
    trellis = Trellis(np.full(len(kept), UNREACHED, np.int32), rest)
    size = (2, len(kept))  # this frame's values, and the next one's
    ahead, within = np.full(size, IMPOSSIBLE), np.full(size, IMPOSSIBLE)
    lists = np.empty((3, len(kept)), np.int32)
    _fill(graph, scores, np.float32(beam), kept, trellis, ahead, within, lists, np.zeros_like(kept))
    return trellis


def hurry(trellis: Trellis, haste: float) -> None:
    """Underrate the rest by `haste` for each frame left, so that A* prefers paths that got far.

    That is weighted A* (Pohl 1970): it ends much sooner, but may miss the best path.
    """
    frames_left = np.arange(trellis.rest.shape[1], dtype=np.float32)[::-1]
    trellis.rest[: trellis.row.max() + 1] -= haste * frames_left


@compiled
def _fill(
    graph: PhoneGraph,
    scores: Floats,
    beam: np.float32,
    kept: np.ndarray,
    trellis: Trellis,
    ahead: Floats,  # the score with a vertex still to come, blanks before it allowed
    within: Floats,  # the score with this frame spent in the vertex
    lists: Ints,  # the vertices that are active in either frame, and a stack
    stacked: np.ndarray,
) -> None:
    frames = len(scores)
    rows = count = 0
    for frame in range(frames, -1, -1):
        now, later = frame % 2, 1 - frame % 2
        active, score = lists[now], ahead[now]
        if frame == frames:
            active[0], score[_END], count = _END, 0, 1
            floor = -beam
        else:
            count, floor = _step(
                graph, scores[frame], beam, lists[later, :count], ahead[later], within[later],
                active, score, within[now],
            )  # fmt: skip
        count = _follow_links(graph, floor, active, count, score, lists[2], stacked)
        for vertex in active[:count]:
            if kept[vertex] and score[vertex] >= floor:
                if trellis.row[vertex] == UNREACHED:
                    trellis.row[vertex] = rows
                    trellis.rest[rows].fill(IMPOSSIBLE)
                    rows += 1
                trellis.rest[trellis.row[vertex], frame] = score[vertex]


@compiled
def _step(
    graph: PhoneGraph,
    scores: Floats,
    beam: np.float32,
    old_active: Ints,
    old_ahead: Floats,
    old_within: Floats,
    active: Ints,
    ahead: Floats,
    within: Floats,
) -> tuple[int, np.float32]:
    """Extend every path by one frame. Gives the new count of active vertices, and their floor."""
    unit, first_before, before = graph.unit, graph.first_before, graph.before
    old_floor = floor = IMPOSSIBLE
    for vertex in old_active:
        old_floor = max(old_floor, old_ahead[vertex] - beam)
    count = 0
    for vertex in old_active:
        onward, staying = old_ahead[vertex], old_within[vertex] + scores[unit[vertex]]
        old_ahead[vertex] = old_within[vertex] = IMPOSSIBLE
        if onward < old_floor:
            continue
        score = max(staying, onward + scores[BLANK])
        if score > floor:
            if ahead[vertex] == IMPOSSIBLE:
                active[count] = vertex
                count += 1
            ahead[vertex] = max(ahead[vertex], score)
            within[vertex] = max(within[vertex], staying)
            floor = max(floor, score - beam)
        for index in range(first_before[vertex], first_before[vertex + 1]):
            previous = before[index]
            score = onward + scores[unit[previous]]
            if score > floor:
                if ahead[previous] == IMPOSSIBLE:
                    active[count] = previous
                    count += 1
                ahead[previous] = max(ahead[previous], score)
                within[previous] = max(within[previous], score)
                floor = max(floor, score - beam)
    return count, floor


@compiled
def _follow_links(
    graph: PhoneGraph,
    floor: np.float32,
    active: Ints,
    count: int,
    ahead: Floats,
    stack: Ints,
    stacked: np.ndarray,
) -> int:
    """Pass scores on to the states that need no sound to get there, until none improves."""
    first_link, link_source, link_weight = graph.first_link, graph.link_source, graph.link_weight
    for start in active[:count]:
        stack[0], depth = start, 1
        while depth:
            depth -= 1
            vertex = stack[depth]
            stacked[vertex] = False
            for link in range(first_link[vertex], first_link[vertex + 1]):
                state, score = link_source[link], ahead[vertex] + link_weight[link]
                if score > max(floor, ahead[state]):
                    if ahead[state] == IMPOSSIBLE:
                        active[count] = state
                        count += 1
                    ahead[state] = score
                    if not stacked[state]:
                        stack[depth], stacked[state] = state, True
                        depth += 1
    return count

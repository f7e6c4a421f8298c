"""The second pass: A* over words, with the trellis as its heuristic.

A node is a path through the network, with its score for ending at every frame. Since the trellis
never underrates the rest, whole paths come out in the order of their scores (Kawahara, Araki and
Doshita, section 2.1). Paths that reach a state with the same calls pending and the same tags can
only end alike, so at each frame the best of them alone goes on.
"""

import heapq
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from purport._support.compiled import compiled
from purport.search.network import NO_CALL, NO_WORD, Arcs, Floats, Ints, NetworkBuilder
from purport.search.phone_graph import BLANK, PhoneGraph
from purport.search.trellis import IMPOSSIBLE, UNREACHED, Trellis, higher

NO_NODE = -1
RETURN = -1  # in place of an arc: back from a sub-network
_FINISH = -2  # in place of an arc: the path is whole
_START, _END = NetworkBuilder.START, NetworkBuilder.END
_QUEUED_PER_NODE = 50


class Nodes(NamedTuple):
    """The search tree. Node 0 is the empty path."""

    parent: Ints
    arc: Ints
    state: Ints
    caller: Ints  # the node that made the innermost pending call, or NO_NODE
    calls: npt.NDArray[np.int64]  # a hash of the pending calls
    meaning: npt.NDArray[np.int64]  # a hash of the tags
    score: Floats  # (node, frame): of all frames before this one, trailing blanks included
    timing: npt.NDArray[np.int16]  # (node, frame): that word's start, its end and its variant


def best_paths(
    arcs: Arcs,
    graph: PhoneGraph,
    scores: Floats,
    trellis: Trellis,
    wanted: int,
    budget: int,
    by_words: bool,
) -> tuple[Nodes, Ints, bool]:
    """The tree, the last nodes of the best distinct paths, and whether `budget` nodes ran out."""
    width = len(scores) + 1
    parent, arc, state, caller = np.empty((4, budget), np.int32)
    calls, meaning = np.empty((2, budget), np.int64)
    score, best = np.empty((2, budget, width), np.float32)
    timing = np.empty((budget, width, 3), np.int16)
    nodes = Nodes(parent, arc, state, caller, calls, meaning, score, timing)
    parent[0] = arc[0] = caller[0] = NO_NODE
    state[0], calls[0], meaning[0] = _START, 0, 0
    score[0] = np.concatenate([[0], np.cumsum(scores[:, BLANK])])
    ends = np.empty(wanted, np.int32)
    scratch = np.empty((2, width), np.float32), np.empty((2, width), np.int16)
    found, is_spent = _search(arcs, graph, scores, trellis, by_words, nodes, best, ends, *scratch)
    return nodes, ends[:found], is_spent


def traced(arcs: Arcs, nodes: Nodes, ends: Ints) -> tuple[Ints, list[tuple[int, int, int, float]]]:
    """The arcs of each path and then -1; and each word's start, end, variant and score."""
    most = int(ends.sum()) + len(ends)  # a node comes after its parent
    taken, timing, gains = np.empty(most, np.int32), np.empty((3, most), np.int16), np.empty(most)
    first_arc, first_word = _trace(arcs, nodes, ends, taken, timing, gains)
    starts, stops, variants = timing[:, first_word:].tolist()
    words = zip(starts, stops, variants, gains[first_word:].tolist(), strict=True)
    return taken[first_arc:], list(words)


@compiled
def _trace(
    arcs: Arcs,
    nodes: Nodes,
    ends: Ints,
    taken: Ints,
    timing: npt.NDArray[np.int16],
    gains: npt.NDArray[np.float64],
) -> tuple[int, int]:
    """Fills the arrays from their ends. A call's arc goes after those that it called."""
    step = word = len(taken)
    for node in ends[::-1]:
        frame = nodes.score.shape[1] - 1
        step -= 1
        taken[step] = -1
        while node:
            parent, arc = nodes.parent[node], nodes.arc[node]
            if arc == RETURN or arcs.call[arc] == NO_CALL:
                step -= 1
                taken[step] = nodes.arc[nodes.caller[parent]] if arc == RETURN else arc
            if arc != RETURN and arcs.word[arc] != NO_WORD:
                word -= 1
                for part in range(len(timing)):
                    timing[part, word] = nodes.timing[node, frame, part]
                gains[word] = np.float64(nodes.score[node, frame]) - arcs.weight[arc]
                frame = timing[0, word]
                gains[word] -= nodes.score[parent, frame]
            node = parent
    return step, word


@compiled
def _search(
    arcs: Arcs,
    graph: PhoneGraph,
    scores: Floats,
    trellis: Trellis,
    by_words: bool,
    nodes: Nodes,
    best: Floats,  # (kind of path, frame): the best score that has gone on from there
    ends: Ints,
    work: Floats,
    starts: npt.NDArray[np.int16],
) -> tuple[int, bool]:
    queue = [(np.float32(0), 0, 0)]  # (minus the score at best, node, arc); this gives the type
    queue.pop()
    found, budget = 0, len(nodes.parent)
    count = len(queue)  # not the literal 0, for which numba would compile every callee again
    kinds = {nodes.meaning[0]: count}
    best[0].fill(IMPOSSIBLE)
    _queue_children(arcs, graph, trellis, nodes, count, queue)
    count += 1
    while queue and found < len(ends) and count < budget and len(queue) < budget * _QUEUED_PER_NODE:
        _, parent, arc = heapq.heappop(queue)
        if arc == _FINISH:
            is_new = True
            for end in ends[:found]:
                is_new &= nodes.meaning[end] != nodes.meaning[parent]
            ends[found] = parent
            found += is_new
            continue
        _take(arcs, nodes, parent, arc, count, by_words)
        if arc == RETURN or arcs.word[arc] == NO_WORD:
            weight = np.float32(0) if arc == RETURN else arcs.weight[arc]
            for frame in range(len(scores) + 1):
                nodes.score[count, frame] = nodes.score[parent, frame] + weight
        else:
            _read_word(graph, scores, arcs.word[arc], arcs.weight[arc], nodes, count, work, starts)
        kind = _mixed(_mixed(nodes.meaning[count], nodes.calls[count]), nodes.state[count])
        if kind not in kinds:
            best[len(kinds)].fill(IMPOSSIBLE)
            kinds[kind] = len(kinds)
        if _outdoes(nodes.score[count], best[kinds[kind]]):
            _queue_children(arcs, graph, trellis, nodes, count, queue)
            count += 1
    return found, found < len(ends) and len(queue) > 0


@compiled
def _mixed(hashed: int, value: int) -> int:
    """Extend a 64-bit hash. The product wraps around, and the shift spreads its high bits."""
    product = (hashed + value + 1) * 6364136223846793005
    return product ^ (product >> 29)


@compiled
def _take(arcs: Arcs, nodes: Nodes, parent: int, arc: int, node: int, by_words: bool) -> None:
    """Fill in where a node is, and what it means."""
    nodes.parent[node], nodes.arc[node] = parent, arc
    caller, calls, meaning = nodes.caller[parent], nodes.calls[parent], nodes.meaning[parent]
    if arc == RETURN:
        arc, outer = nodes.arc[caller], nodes.parent[caller]
        caller, calls = nodes.caller[outer], nodes.calls[outer]
    elif arcs.call[arc] != NO_CALL:
        nodes.state[node], nodes.caller[node] = arcs.call[arc], node
        nodes.calls[node], nodes.meaning[node] = _mixed(calls, arc), meaning
        return
    if by_words and arcs.word[arc] != NO_WORD:
        meaning = _mixed(meaning, arcs.word[arc] + len(arcs.tag))
    for index in range(arcs.first_tag[arc], arcs.first_tag[arc + 1]):
        meaning = _mixed(meaning, arcs.tag[index])
    nodes.state[node], nodes.caller[node] = arcs.target[arc], caller
    nodes.calls[node], nodes.meaning[node] = calls, meaning


@compiled
def _read_word(
    graph: PhoneGraph,
    scores: Floats,
    word: int,
    weight: np.float32,
    nodes: Nodes,
    node: int,
    work: Floats,
    starts: npt.NDArray[np.int16],
) -> None:
    """Score the node for every end frame: a forward Viterbi pass, a unit at a time."""
    entering, result, timing = (
        nodes.score[nodes.parent[node]],
        nodes.score[node],
        nodes.timing[node],
    )
    result.fill(IMPOSSIBLE)
    for variant in range(graph.first_variant[word], graph.first_variant[word + 1]):
        for frame in range(len(entering)):
            work[0, frame], starts[0, frame] = entering[frame] + weight, frame
        old = 0
        for index in range(graph.first_unit[variant], graph.first_unit[variant + 1]):
            unit, new = graph.variant_units[index], 1 - old
            is_last = index + 1 == graph.first_unit[variant + 1]
            inside = after = work[new, 0] = IMPOSSIBLE
            inside_start = after_start = end = 0
            for frame in range(len(scores)):
                if work[old, frame] > inside:
                    inside, inside_start = work[old, frame], starts[old, frame]
                inside += scores[frame, unit]
                after += scores[frame, BLANK]
                if inside > after:
                    after, after_start, end = inside, inside_start, frame + 1
                work[new, frame + 1], starts[new, frame + 1] = after, after_start
                if is_last and after > result[frame + 1]:
                    result[frame + 1] = after
                    timing[frame + 1, 0], timing[frame + 1, 1] = after_start, end
                    timing[frame + 1, 2] = variant - graph.first_variant[word]
            old = new


@compiled
def _outdoes(score: Floats, best: Floats) -> bool:
    """Keep only the frames at which `score` is the best so far. False if there are none."""
    anywhere = False
    for frame in range(len(score)):
        if score[frame] > best[frame]:
            best[frame], anywhere = score[frame], True
        else:
            score[frame] = IMPOSSIBLE
    return anywhere


@compiled
def _queue_children(
    arcs: Arcs,
    graph: PhoneGraph,
    trellis: Trellis,
    nodes: Nodes,
    node: int,
    queue: list[tuple[np.float32, int, int]],
) -> None:
    """Rate each way on from the trellis alone. A word is scored only if it is ever taken."""
    state, caller, score = nodes.state[node], nodes.caller[node], nodes.score[node]
    if caller == NO_NODE:
        if state == _END and score[-1] > IMPOSSIBLE:
            heapq.heappush(queue, (-score[-1], node, _FINISH))
    elif state == arcs.final[nodes.state[caller]]:
        rating = _at_best(score, trellis, arcs.target[nodes.arc[caller]])
        if rating > IMPOSSIBLE:
            heapq.heappush(queue, (-rating, node, RETURN))
    for arc in range(np.int64(arcs.first[state]), arcs.first[state + 1]):
        rating = IMPOSSIBLE
        if arcs.word[arc] == NO_WORD:
            onward = arcs.target[arc] if arcs.call[arc] == NO_CALL else arcs.call[arc]
            rating = _at_best(score, trellis, onward)
        for index in range(graph.first_entry[arc], graph.first_entry[arc + 1]):
            if trellis.row[graph.entry[index]] != UNREACHED:
                rating = max(rating, _at_best(score, trellis, graph.entry[index]))
        if rating > IMPOSSIBLE:
            heapq.heappush(queue, (-(rating + arcs.weight[arc]), node, arc))


@compiled
def _at_best(score: Floats, trellis: Trellis, vertex: int) -> np.float32:
    total, row = IMPOSSIBLE, trellis.row[vertex]
    if row != UNREACHED:
        for frame in range(len(score)):
            total = higher(score[frame] + trellis.rest[row, frame], total)
    return total

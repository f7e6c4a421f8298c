"""The best paths of a word network for known words, in polynomial time.

Earley's parser (1970), with each word's items taken best first (Knuth 1977), so that the first
items to reach a state are its best. A sub-network's work is shared by all its callers.
"""

import heapq

import numpy as np
import numpy.typing as npt

from purport._support.compiled import compiled
from purport.search.network import NO_CALL, NO_WORD, Arcs, Ints, NetworkBuilder

UNKNOWN = -2  # a word that the network does not have

Masks = npt.NDArray[np.int64]

_START, _END = NetworkBuilder.START, NetworkBuilder.END
_NONE = -1
_WORD_BITS = 61  # words share these bits of a mask
_ANY = (1 << _WORD_BITS) - 1
_MAY_END, _IS_FINAL = 1 << 61, 1 << 62
_BASE = 6364136223846793005  # of the hash of a row of tags; products wrap around
_TIE = 1e-6
_LONGEST_PATH = 100_000  # arcs; rules that each use the next twice give 2^n, with no word


@compiled
def lookahead(arcs: Arcs, any_word: int) -> Masks:
    """For each state, the words that may come next, and whether it may end without one."""
    masks = np.zeros(len(arcs.final), np.int64)
    for final in arcs.final[arcs.final >= 0]:
        masks[final] = _MAY_END | _IS_FINAL
    states, changed = np.arange(len(masks)), True
    while changed:
        states, changed = states[::-1].copy(), False
        for state in states:
            mask = masks[state]
            for arc in range(arcs.first[state], arcs.first[state + 1]):
                word, call = arcs.word[arc], arcs.call[arc]
                if word != NO_WORD:
                    mask |= _ANY if word == any_word else 1 << word % _WORD_BITS
                    continue
                called = _MAY_END if call == NO_CALL else masks[call]
                mask |= called & _ANY
                if called & _MAY_END:
                    mask |= masks[arcs.target[arc]] & ~_IS_FINAL
            changed |= mask != masks[state]
            masks[state] = mask
    return masks


@compiled
def best_parses(
    arcs: Arcs, masks: Masks, words: Ints, any_word: int, any_cost: float, wanted: int, budget: int
) -> tuple[Ints, bool]:
    """The arcs of the best paths with distinct tags, and whether `budget` items ran out.

    Each path ends in -1, and has a call after the arcs that it called.
    """
    # An item is (state, where its sub-network began, its tags' hash, _BASE to their count, cost).
    # Its link is (the last arc, the item before that, the item that ended the arc's call).
    items, links = [(_START, 0, 0, 1, 0.0)], [(_NONE, _NONE, _NONE)]
    queue = [(0, 0.0, 0, 0, 0)]  # (words read, cost, item, its cell, its cell and tags)
    least, taken = {0: 0.0}, {0: 0}  # the cost of a cell and tags; a cell's count of tags
    meetings = {0: 0}  # for a sub-network and a word, the last of a chain in `met`
    met = [(_NONE, _NONE, _NONE)]  # (item, the arc that calls or else _NONE, the one before)
    steps, ends = [(0, 0, 0, 0)], [0]  # (words read, link); these give the types
    ends.clear()
    states, none = len(masks), int(np.int64(_NONE))  # a literal compiles `_meet` twice
    while queue and len(items) < budget:
        at, cost, index, cell, meaning = heapq.heappop(queue)
        if cost > least[meaning] or taken.setdefault(cell, 0) == wanted:
            continue
        taken[cell] += 1
        state, origin = items[index][:2]
        if state == _END and at == len(words):
            ends.append(index)
        steps.clear()
        if masks[state] & _IS_FINAL:
            _meet(meetings, met, origin * states + state, origin, at, index, none, steps)
        word = words[at] if at < len(words) else NO_WORD
        for arc in range(np.int64(arcs.first[state]), arcs.first[state + 1]):
            label, call = arcs.word[arc], arcs.call[arc]
            if call == NO_CALL:
                if label in (NO_WORD, word) or (label == any_word and word != NO_WORD):
                    steps.append((at + (label != NO_WORD), arc, index, _NONE))
            elif _may_go_on(masks[call], words, at):
                steps.append((at, arc, _NONE, _NONE))
                _meet(meetings, met, at * states + arcs.final[call], at, at, index, arc, steps)
        for after, arc, before, called in steps:
            target = int(np.int64(arcs.call[arc] if before == _NONE else arcs.target[arc]))
            if not _may_go_on(masks[target], words, after):
                continue
            origin, tags, power, cost = at, 0, 1, 0.0
            if before != _NONE:
                _, origin, tags, power, cost = items[before]
                cost += any_cost * (arcs.word[arc] == any_word) - arcs.weight[arc]
                if called != _NONE:
                    _, _, inner, shift, more = items[called]
                    tags, power, cost = tags * shift + inner, power * shift, cost + more
                for tag in range(arcs.first_tag[arc], arcs.first_tag[arc + 1]):
                    tags, power = tags * _BASE + _scattered(arcs.tag[tag]), power * _BASE
            cell = (after * (len(words) + 1) + origin) * states + target
            meaning = cell if wanted == 1 else cell + tags * _BASE
            if meaning not in least or cost < least[meaning] - _TIE:
                least[meaning] = cost
                heapq.heappush(queue, (after, cost, len(items), cell, meaning))
                items.append((target, origin, tags, power, cost))
                links.append((arc, before, called))
    return _traced(links, ends), len(queue) > 0


@compiled
def _may_go_on(mask: int, words: Ints, at: int) -> bool:
    word = 1 << words[at] % _WORD_BITS if at < len(words) else 0
    return mask & (_MAY_END | word) != 0


@compiled
def _meet(
    meetings: dict[int, int],
    met: list[tuple[int, int, int]],
    key: int,
    origin: int,
    at: int,
    item: int,
    arc: int,
    steps: list[tuple[int, int, int, int]],
) -> None:
    """Join an item that calls a sub-network by `arc` with those that end it, or the reverse."""
    chain = meetings.setdefault(key, 0)
    if origin == at:  # no caller comes later than the word at which the call starts
        meetings[key] = len(met)
        met.append((item, arc, chain))
    while chain > 0:
        other, other_arc, chain = met[chain]
        if arc == _NONE and other_arc != _NONE:
            steps.append((at, other_arc, other, item))
        elif arc != _NONE and other_arc == _NONE:
            steps.append((at, arc, item, other))


@compiled
def _scattered(tag: int) -> int:
    product = (tag + 1) * _BASE
    return product ^ (product >> 29)


@compiled
def _traced(links: list[tuple[int, int, int]], ends: list[int]) -> Ints:
    backward: list[int] = []
    for end in ends[::-1]:
        start, pending = len(backward), [end]
        backward.append(_NONE)
        while pending and len(backward) - start <= _LONGEST_PATH:
            arc, before, called = links[pending.pop()]
            if before != _NONE:
                backward.append(arc)
                pending.append(before)
                if called != _NONE:
                    pending.append(called)
        if pending:
            del backward[start:]
    return np.array(backward[::-1], np.int32)

"""A word network spelled out in units of sound, laid out for a pass from the end to the start."""

from itertools import chain
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from purport._support.compiled import compiled
from purport.search.network import (
    NO_CALL,
    NO_WORD,
    Arcs,
    Floats,
    Ints,
    Spellings,
    group_starts,
    ints,
    offsets,
)

BLANK = 0  # the unit of no sound, allowed before, between and after all others

Indexes = npt.NDArray[np.uint32]  # numba would check a signed index for counting from the end


class PhoneGraph(NamedTuple):
    """The vertices are the network's states, then one for each unit of each word.

    Words that lead to the same state share their endings, so a long list is a tree.
    A called sub-network may return to any of its callers. That is the word-pair relaxation
    (of word occurrences), and it changes nothing in a network without calls.
    """

    unit: Indexes  # of each vertex; BLANK for a state
    following: Indexes  # for each vertex that is no state, the next
    first_before: Indexes  # the units that can come just before a vertex...
    before: Indexes
    first_link: Indexes  # ...and the states from which it is reached with no sound
    link_source: Indexes
    link_target: Indexes
    link_weight: Floats
    first_entry: Ints  # for each arc, the first vertex of each variant of its word
    entry: Ints
    first_variant: Ints  # for each word
    first_unit: Ints  # for each variant
    variant_units: Ints


def spell_out(arcs: Arcs, spellings: Spellings) -> PhoneGraph:
    states = len(arcs.final)
    variants = [variant for word in spellings for variant in word]
    first_variant, first_unit = offsets(map(len, spellings)), offsets(map(len, variants))
    variant_units = ints(chain.from_iterable(variants))
    # Each arc's word has some variants; NO_WORD, the last index, has none.
    counts = np.append(np.diff(first_variant), 0)[arcs.word]
    first_entry = np.cumsum(np.append(0, counts), dtype=np.int32)
    entry = np.empty(first_entry[-1], np.int32)
    following, unit = _endings(arcs, first_variant, first_unit, variant_units, entry)
    sources = np.repeat(np.arange(states, dtype=np.int32), np.diff(arcs.first))
    calls = arcs.call != NO_CALL
    jumps = (arcs.word == NO_WORD) & ~calls
    links = [  # (vertex, state, weight)
        (entry, np.repeat(sources, counts), np.repeat(arcs.weight, counts)),
        (arcs.target[jumps], sources[jumps], arcs.weight[jumps]),
        (arcs.call[calls], sources[calls], arcs.weight[calls]),
        (arcs.target[calls], arcs.final[arcs.call[calls]], np.zeros_like(arcs.weight[calls])),
    ]
    vertex, source, weight = map(np.concatenate, zip(*links, strict=True))
    by_vertex = np.argsort(vertex, kind="stable")
    by_following = np.argsort(following, kind="stable")
    size = states + len(unit)
    return PhoneGraph(
        unit=np.concatenate([np.full(states, BLANK, np.int32), unit]).astype(np.uint32),
        following=following.astype(np.uint32),
        first_before=group_starts(following[by_following], size).astype(np.uint32),
        before=(states + by_following).astype(np.uint32),
        first_link=group_starts(vertex[by_vertex], size).astype(np.uint32),
        link_source=source[by_vertex].astype(np.uint32),
        link_target=vertex[by_vertex].astype(np.uint32),
        link_weight=weight[by_vertex],
        first_entry=first_entry,
        entry=entry,
        first_variant=first_variant,
        first_unit=first_unit,
        variant_units=variant_units,
    )


@compiled
def _endings(
    arcs: Arcs, first_variant: Ints, first_unit: Ints, variant_units: Ints, entry: Ints
) -> tuple[Ints, Ints]:
    """Each new vertex's next vertex and unit. Fills in `entry`."""
    vertices = {-1: 0}  # the next vertex and the unit, as one number -> vertex; this gives the type
    vertices.pop(-1)
    entered = 0
    for arc in np.flatnonzero(arcs.word != NO_WORD):
        for variant in range(first_variant[arcs.word[arc]], first_variant[arcs.word[arc] + 1]):
            vertex = np.int64(arcs.target[arc])
            for index in range(first_unit[variant + 1] - 1, first_unit[variant] - 1, -1):
                key = int(vertex << 32 | variant_units[index])
                vertex = np.int64(vertices.setdefault(key, len(arcs.final) + len(vertices)))
            entry[entered] = vertex
            entered += 1
    following, unit = np.empty(len(vertices), np.int32), np.empty(len(vertices), np.int32)
    for index, key in enumerate(vertices):
        following[index], unit[index] = key >> 32, key & 0xFFFFFFFF
    return following, unit

"""A word network spelled out in units of sound, laid out for a pass from the end to the start."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from purport.search.network import NO_CALL, NO_WORD, Arcs, Floats, Ints, group_starts, ints, offsets

BLANK = 0  # the unit of no sound, allowed before, between and after all others

Spellings = Sequence[Sequence[Sequence[int]]]  # for each word, its variants, each a row of units


class PhoneGraph(NamedTuple):
    """The vertices are the network's states, then one for each unit of each word.

    Words that lead to the same state share their endings, so a long list is a tree.
    A called sub-network may return to any of its callers. That is the word-pair relaxation
    (of word occurrences), and it changes nothing in a network without calls.
    """

    unit: Ints  # of each vertex; BLANK for a state
    first_before: Ints  # the units that can come just before a vertex...
    before: Ints
    first_link: Ints  # ...and the states from which it is reached with no sound
    link_source: Ints
    link_weight: Floats
    first_entry: Ints  # for each arc, the first vertex of each variant of its word
    entry: Ints
    first_variant: Ints  # for each word
    first_unit: Ints  # for each variant
    variant_units: Ints


def spell_out(arcs: Arcs, spellings: Spellings) -> PhoneGraph:
    states = len(arcs.final)
    sources = np.repeat(np.arange(states), np.diff(arcs.first))
    vertices: dict[tuple[int, int], int] = {}  # (the next vertex, unit) -> vertex
    links: list[tuple[int, int, float]] = []  # (vertex, state, weight)
    entries: list[list[int]] = []
    columns = (sources, arcs.word, arcs.call, arcs.target, arcs.weight)
    for source, word, call, target, weight in zip(*(c.tolist() for c in columns), strict=True):
        entries.append([])
        if call != NO_CALL:
            links += [(call, source, weight), (target, int(arcs.final[call]), 0.0)]
        elif word == NO_WORD:
            links.append((target, source, weight))
        else:
            for variant in spellings[word]:
                vertex = target
                for unit in reversed(variant):
                    vertex = vertices.setdefault((vertex, unit), states + len(vertices))
                entries[-1].append(vertex)
                links.append((vertex, source, weight))
    size = states + len(vertices)
    following = ints(vertex for vertex, _ in vertices)
    by_following = np.argsort(following, kind="stable")
    links.sort()
    variants = [variant for word in spellings for variant in word]
    return PhoneGraph(
        unit=np.concatenate([np.full(states, BLANK, np.int32), ints(u for _, u in vertices)]),
        first_before=group_starts(following[by_following], size),
        before=(states + by_following).astype(np.int32),
        first_link=group_starts(ints(link[0] for link in links), size),
        link_source=ints(link[1] for link in links),
        link_weight=np.array([link[2] for link in links], np.float32),
        first_entry=offsets(map(len, entries)),
        entry=ints(vertex for entry in entries for vertex in entry),
        first_variant=offsets(map(len, spellings)),
        first_unit=offsets(map(len, variants)),
        variant_units=ints(unit for variant in variants for unit in variant),
    )

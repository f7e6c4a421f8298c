"""Changes to a compiled network, which need no rebuild."""

from collections.abc import Mapping

import numpy as np

from purport.search.network import NO_CALL, NO_WORD, Arcs, Ints, TagT, WordNetwork, ints


def spliced(outer: WordNetwork[TagT], inner: Mapping[str, WordNetwork[TagT]]) -> WordNetwork[TagT]:
    """Each arc, of any of them, that reads a word in `inner` calls its network instead.

    The outer network's words keep their indexes.
    """
    words = {word: index for index, word in enumerate(outer.words)}
    tags = list(outer.tags)
    parts, states = [outer.arcs], len(outer.arcs.final)
    entries = {}
    for hole, network in inner.items():
        arcs, entries[words.setdefault(hole, len(words))] = network.arcs, states
        renumbered = ints([*(words.setdefault(w, len(words)) for w in network.words), NO_WORD])
        parts.append(
            Arcs(
                first=arcs.first[1:] + parts[-1].first[-1],
                word=renumbered[arcs.word],
                call=_moved(arcs.call, states),
                target=arcs.target + states,
                weight=arcs.weight,
                first_tag=arcs.first_tag[1:] + parts[-1].first_tag[-1],
                tag=arcs.tag + len(tags),
                final=_moved(arcs.final, states),
            )
        )
        states += len(arcs.final)
        tags += network.tags
    joined = Arcs(*map(np.concatenate, zip(*parts, strict=True)))
    entry_of = np.full(len(words) + 1, NO_CALL, np.int32)  # the last is for NO_WORD
    entry_of[list(entries)] = list(entries.values())
    calling = entry_of[joined.word] != NO_CALL
    joined.call[calling], joined.word[calling] = entry_of[joined.word[calling]], NO_WORD
    return WordNetwork(joined, list(words), tags)


def _moved(states: Ints, offset: int) -> Ints:
    return np.where(states == NO_CALL, states, states + offset)


def with_loops(network: WordNetwork[TagT], weights: Mapping[str, float]) -> WordNetwork[TagT]:
    """These words may also be said in any state, each at its weight."""
    arcs, words = network.arcs, list(dict.fromkeys([*network.words, *weights]))
    states = np.arange(len(arcs.final), dtype=np.int32)
    before = np.repeat(arcs.first[:-1], len(weights))
    looping = Arcs(
        first=arcs.first + len(weights) * np.arange(len(arcs.first), dtype=np.int32),
        word=np.insert(arcs.word, before, np.tile([*map(words.index, weights)], len(states))),
        call=np.insert(arcs.call, before, NO_CALL),
        target=np.insert(arcs.target, before, np.repeat(states, len(weights))),
        weight=np.insert(arcs.weight, before, np.tile([*weights.values()], len(states))),
        first_tag=np.insert(arcs.first_tag, before, arcs.first_tag[before]),
        tag=arcs.tag,
        final=arcs.final,
    )
    return WordNetwork(looping, words, network.tags)

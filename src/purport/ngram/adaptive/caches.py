"""Counts of the n-grams in the last so many words, for several window sizes at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from purport._support.compiled import compiled, inlined
from purport.ngram.lookup import U64, extend
from purport.ngram.vocabulary import UNKNOWN
from purport.search.network import Floats, Ints

CACHE_ORDERS = 3
EVERYONE, SPEAKER = range(2)
_KINDS = 2 * CACHE_ORDERS  # each order, over everyone's words and over the speaker's own
_FIRST_CAPACITY = 1 << 10
_ROWS_AT_ONCE = 1 << 12  # so that a very long turn does not need a very large table


class CacheCounts(NamedTuple):
    """Each is indexed by word, scope (`EVERYONE` or `SPEAKER`), order and window size."""

    hits: Floats  # the word after its context
    totals: Floats  # the context
    variety: Floats  # different words after the context

    @property
    def probabilities(self) -> Floats:
        return np.asarray(self.hits / np.maximum(self.totals, 1))


class _State(NamedTuple):
    keys: Any  # an open-addressed table of n-grams and contexts; slot 0 stays empty
    counts: Floats  # by slot: the count, then the variety, for each size
    recent: Ints  # a ring: for each word and kind, the slots of its n-gram and its context
    tally: Any  # the words heard and the slots used


class Caches:
    def __init__(self, sizes: Sequence[int]) -> None:
        self._sizes = np.array(sizes, np.int64)
        self._state = _State(
            np.zeros(_FIRST_CAPACITY, U64),
            np.zeros((_FIRST_CAPACITY, 2, len(sizes)), np.float32),
            np.zeros((max(sizes) + 1, _KINDS, 2), np.int32),
            np.zeros(2, np.int64),
        )

    def look_up(self, ngrams: Ints, speaker: int, *, learn: bool) -> CacheCounts:
        """The counts for the last word of each row. With `learn`, each then joins the caches."""
        parts = []
        for start in range(0, max(len(ngrams), 1), _ROWS_AT_ONCE):
            rows = ngrams[start : start + _ROWS_AT_ONCE]
            self._make_room(2 * _KINDS * len(rows) * learn)
            parts.append(_look_up(*self._state, self._sizes, rows, speaker, learn))
        found = np.concatenate(parts, axis=1)
        return CacheCounts(*found.reshape(3, len(ngrams), 2, CACHE_ORDERS, len(self._sizes)))

    def _make_room(self, more: int) -> None:
        """Rebuild a table that could get half full, without what has left every window."""
        keys, counts, recent, tally = self._state
        if 2 * (tally[1] + more) < len(keys):
            return
        live = np.flatnonzero(counts[:, 0].any(axis=1))
        capacity = 1 << (4 * (len(live) + more)).bit_length()
        new_keys, moved = np.zeros(capacity, U64), np.zeros(len(keys), np.int32)
        moved[live] = _insert_all(new_keys, keys[live])
        new_counts = np.zeros((capacity, *counts.shape[1:]), np.float32)
        new_counts[moved[live]] = counts[live]
        self._state = _State(new_keys, new_counts, moved[recent], np.array([tally[0], len(live)]))


@inlined
def _find(keys: Any, key: U64) -> int:
    """The key's slot, or the free one where it belongs."""
    slot = int(key >> U64(33)) & (len(keys) - 1)
    while slot == 0 or (keys[slot] != key and keys[slot] != 0):
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@compiled
def _insert_all(keys: Any, new: Any) -> Ints:
    slots = np.empty(len(new), np.int32)
    for index, key in enumerate(new):
        slots[index] = _find(keys, key)
        keys[slots[index]] = key
    return slots


@compiled
def _look_up(
    keys: Any,
    counts: Floats,
    recent: Ints,
    tally: Any,
    sizes: Any,
    ngrams: Ints,
    speaker: int,
    learn: bool,
) -> Floats:
    found = np.empty((3, len(ngrams), _KINDS, len(sizes)), np.float32)
    for row, ngram in enumerate(ngrams):
        remember = learn and ngram[-1] != UNKNOWN
        slots = recent[tally[0] % len(recent)]
        for kind in range(_KINDS):
            scope, length = divmod(kind, CACHE_ORDERS)
            context = extend(extend(U64(0), kind), speaker * scope)
            for at in range(len(ngram) - 1 - length, len(ngram) - 1):
                context = extend(context, ngram[at])
            for part, key in enumerate((extend(context, ngram[-1]), context)):
                slots[kind, part] = _find(keys, key)
                if remember and keys[slots[kind, part]] == 0:
                    keys[slots[kind, part]] = key
                    tally[1] += 1
            for size in range(len(sizes)):
                found[0, row, kind, size] = counts[slots[kind, 0], 0, size]
                found[1, row, kind, size] = counts[slots[kind, 1], 0, size]
                found[2, row, kind, size] = counts[slots[kind, 1], 1, size]
        if remember:
            for size in range(len(sizes)):
                _count(counts, slots, size, 1)
                if tally[0] >= sizes[size]:
                    _count(counts, recent[(tally[0] - sizes[size]) % len(recent)], size, -1)
            tally[0] += 1
    return found


@inlined
def _count(counts: Floats, slots: Ints, size: int, change: int) -> None:
    for kind in range(_KINDS):
        ngram, context = slots[kind, 0], slots[kind, 1]
        before = counts[ngram, 0, size]
        counts[ngram, 0, size] += change
        counts[context, 0, size] += change
        if before == 0 or before + change == 0:
            counts[context, 1, size] += change

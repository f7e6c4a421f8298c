"""Compiled look-up of words and n-grams.

Both are known by a 64-bit hash, as in KenLM. The tables are perfect hashes (Pibiri and Trani,
PTHash, 2021), so that a look-up has no branch and many can wait for memory at once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from purport._support.compiled import compiled, inlined
from purport.ngram.vocabulary import BEGIN, UNKNOWN
from purport.search.network import Floats, Ints

Bytes = npt.NDArray[np.uint8]
Keys = npt.NDArray[np.uint64]
U64 = np.uint64

_NGRAM = np.dtype([("key", U64), ("log_probability", np.float32), ("backoff", np.float32)])
_WORD = np.dtype([("key", U64), ("id", np.int64)])
_ODD = U64(0x9E3779B97F4A7C15)
_OTHER_ODD = U64(0xD6E8FEB86659FD93)
_BLOCK = 1024  # words scored at a time, to keep the working arrays in the nearest cache


class Table(NamedTuple):
    pilots: npt.NDArray[np.uint16]
    entries: npt.NDArray[Any]


@inlined
def extend(key: U64, value: Any) -> U64:
    """The key of a sequence, from the key of all but its last value. The empty one has key 0."""
    mixed = (key + U64(value) + U64(1)) * _ODD
    mixed = (mixed ^ mixed >> U64(32)) * _OTHER_ODD
    return U64(mixed ^ mixed >> U64(29))


@inlined
def _below(key: Any, limit: int) -> Any:
    return (key >> U64(32)) * U64(limit) >> U64(32)


@inlined
def _piloted(key: U64, pilot: Any, slots: int) -> Any:
    return _below((key ^ U64(pilot) * _OTHER_ODD) * _ODD, slots)


@inlined
def _slot(pilots: Any, slots: int, key: U64) -> Any:
    return _piloted(key, pilots[_below(key, len(pilots))], slots)


@compiled
def _place(keys: Keys, pilots: Any, slots: int, first: Any, buckets: Any) -> Ints:
    """Find for each bucket a pilot that sends its keys to free slots."""
    taken = np.zeros(slots, np.bool_)
    places = np.empty(len(keys), np.int32)
    for bucket in buckets:
        at = first[bucket]
        while at < first[bucket + 1]:
            places[at] = _piloted(keys[at], pilots[bucket], slots)
            if not taken[places[at]]:
                taken[places[at]] = True
                at += 1
                continue
            while at > first[bucket]:
                at -= 1
                taken[places[at]] = False
            pilots[bucket] += 1
            if pilots[bucket] == 0:
                raise ValueError("two entries have one key")
    return places


def _table(dtype: np.dtype[Any], keys: Keys, *columns: npt.NDArray[Any]) -> Table:
    table = Table(np.zeros(len(keys) // 3 + 1, np.uint16), np.zeros(len(keys) * 5 // 4 + 16, dtype))
    order = np.argsort(keys)
    buckets = _below.py_func(keys, len(table.pilots))  # type: ignore[attr-defined]
    sizes = np.bincount(buckets.astype(int))
    first = np.append(0, np.cumsum(sizes))
    largest_first = np.argsort(-sizes.astype(np.int8), kind="stable")
    places = np.empty(len(keys), np.intp)
    places[order] = _place(keys[order], table.pilots, len(table.entries), first, largest_first)
    for name, column in zip(dtype.names or (), (keys, *columns), strict=True):
        table.entries[name][places] = column
    return table


@compiled
def ngram_keys(ngrams: Ints) -> Keys:
    keys = np.zeros(len(ngrams), U64)
    for row in range(len(ngrams)):
        for column in range(ngrams.shape[1]):
            keys[row] = extend(keys[row], ngrams[row, column])
    return keys


def ngram_table(ngrams: Sequence[Ints], log_probability: Floats, backoff: Floats) -> Table:
    keys = np.concatenate([ngram_keys(rows) for rows in ngrams])
    return _table(_NGRAM, keys, log_probability, backoff)


@compiled
def score_stream(
    unigram: Floats, unigram_backoff: Floats, pilots: Any, entries: Any, order: int, stream: Ints
) -> Floats:
    """The log probability of each word after those before it, back to the last `<s>`."""
    scores = np.empty(len(stream), np.float32)
    size = min(len(stream), _BLOCK + order)
    keys, slots, fetched = np.empty(size, U64), np.empty(size, U64), np.empty(size, entries.dtype)
    backoffs, block_scores = np.empty(size, np.float32), np.empty(size, np.float32)
    for start in range(0, len(stream), _BLOCK):
        overlap = min(start, order - 1)
        words = stream[start - overlap : start + _BLOCK]
        for t in range(len(words)):
            word = np.uint32(words[t])
            keys[t] = extend(U64(0), word)
            block_scores[t], backoffs[t] = unigram[word], unigram_backoff[word]
        for _ in range(1, order):
            context = _ODD  # stands for a context that no n-gram has
            for t in range(len(words)):
                key = extend(_ODD if words[t] == BEGIN else context, words[t])
                context, keys[t] = keys[t], key
            _fetch(pilots, entries, keys[: len(words)], slots, fetched)
            _apply_order(fetched, keys, block_scores[: len(words)], backoffs)
        for t in range(overlap, len(words)):
            scores[start - overlap + t] = 0 if words[t] == BEGIN else block_scores[t]
    return scores


@inlined
def _fetch(pilots: Any, entries: Any, keys: Keys, slots: Keys, fetched: Any) -> None:
    """Each key's entry. The shorter a loop, the more of its reads wait for memory at once."""
    for t in range(len(keys)):
        slots[t] = pilots[_below(keys[t], len(pilots))]
    for t in range(len(keys)):
        slots[t] = _piloted(keys[t], slots[t], len(entries))
    for t in range(len(keys)):
        fetched[t] = entries[slots[t]]


@inlined
def _apply_order(fetched: Any, keys: Keys, scores: Floats, backoffs: Floats) -> None:
    context_backoff = np.float32(0)
    for t in range(len(scores)):
        entry = fetched[t]
        found = np.float32(entry.key == keys[t])  # arithmetic, as a branch would often be wrong
        backed_off = scores[t] + context_backoff
        scores[t] = found * entry.log_probability + (np.float32(1) - found) * backed_off
        context_backoff, backoffs[t] = backoffs[t], found * entry.backoff


def padded(text: bytes) -> Bytes:
    """Text with room after it to read whole machine words."""
    return np.frombuffer(text + b" " * 32, np.uint8)


@compiled
def token_spans(text: Bytes) -> npt.NDArray[np.int64]:
    """The start and the end of each run of bytes between ASCII white space."""
    edges = np.empty(len(text) + 1, np.int64)
    found, was_space = U64(0), True
    for at in range(len(text)):
        is_space = (text[at] == 32) | (np.uint8(text[at] - 9) < 5)
        edges[found] = at
        found += U64(is_space != was_space)
        was_space = is_space
    return edges[: np.int64(found)].reshape(-1, 2)


@inlined
def _eight_bytes(text: Bytes, at: U64) -> U64:
    value = U64(0)
    for byte in range(8):  # compiles to one load
        value |= U64(text[at + U64(byte)]) << U64(8 * byte)
    return value


@compiled
def token_keys(text: Bytes, spans: npt.NDArray[np.int64]) -> Keys:
    keys = np.empty(len(spans), U64)
    for token in range(len(spans)):
        at, end = U64(spans[token, 0]), U64(spans[token, 1])
        key = (end - at) * _ODD
        while end - at > U64(8):
            key = extend(key, _eight_bytes(text, at))
            at += U64(8)
        keys[token] = extend(key, _eight_bytes(text, at) << U64(64) - U64(8) * (end - at))
    return keys


def word_table(words: Sequence[str]) -> Table:
    encoded = [word.encode() for word in words]
    edges = np.cumsum([0, *map(len, encoded)])
    keys = token_keys(padded(b"".join(encoded)), np.column_stack([edges[:-1], edges[1:]]))
    return _table(_WORD, keys, np.arange(len(keys)))


@compiled
def word_ids(pilots: Any, entries: Any, keys: Keys, missing: int = UNKNOWN) -> Ints:
    ids = np.empty(len(keys), np.int32)
    for token in range(len(keys)):
        entry = entries[_slot(pilots, len(entries), keys[token])]
        ids[token] = entry.id if entry.key == keys[token] else missing
    return ids

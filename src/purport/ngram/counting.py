"""The n-grams of a text and how often each occurs, found by sorting."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import numpy.typing as npt

from purport.batch import IN_PROCESS, Executor
from purport.ngram.vocabulary import BEGIN
from purport.search.network import Ints

Longs = npt.NDArray[np.int64]

_SHARD = 2**23  # tokens; a longer text is counted in parts, which bounds the memory for sorting


@dataclass(frozen=True)
class Counts:
    """The distinct n-grams of one order, sorted. Unigrams are the whole vocabulary."""

    ngrams: Ints  # a row of word ids each
    count: Longs
    context: Longs  # the n-gram without its last word, as an index into the order below
    suffix: Longs  # the n-gram without its first word, likewise


def count_ngrams(
    stream: Ints, vocabulary_size: int, order: int, executor: Executor = IN_PROCESS
) -> list[Counts]:
    """Count every order up to `order`. No n-gram crosses the start of a sentence."""
    starts = np.flatnonzero(stream == BEGIN) if len(stream) > _SHARD else np.zeros(1, np.int64)
    cuts = starts[1:][np.diff(starts // _SHARD) > 0]
    count = partial(_count_shard, vocabulary_size=vocabulary_size, order=order)
    shards = list(executor.map(count, np.split(stream, cuts)))
    return _merged(shards) if len(shards) > 1 else shards[0]


def _count_shard(stream: Ints, vocabulary_size: int, order: int) -> list[Counts]:
    inside = stream != BEGIN
    orders = [_unigrams(np.bincount(stream[inside], minlength=vocabulary_size))]
    ending_at = stream.astype(np.int64)  # the n-gram of the last order that ends here, or -1
    for _ in range(1, order):
        ends = np.flatnonzero(inside[1:] & (ending_at[:-1] >= 0)) + 1
        keys, ends = _sort_together(ending_at[ends - 1] * vocabulary_size + stream[ends], ends)
        firsts, places = _runs(keys)
        count = np.diff(firsts, append=len(keys))
        orders.append(_next_order(orders, keys[firsts], count, suffix=ending_at[ends[firsts]]))
        ending_at = np.full(len(stream), -1)
        ending_at[ends] = places
    return orders


def _merged(shards: Sequence[list[Counts]]) -> list[Counts]:
    orders = [_unigrams(np.sum([shard[0].count for shard in shards], axis=0))]
    size = len(orders[0].count)
    moved = [np.arange(size)] * len(shards)  # where each shard's n-grams of the last order now are
    for parts in zip(*(shard[1:] for shard in shards), strict=True):
        pairs = list(zip(parts, moved, strict=True))
        keys = np.concatenate([to[part.context] * size + part.ngrams[:, -1] for part, to in pairs])
        keys, sources = _sort_together(keys, np.arange(len(keys)))
        firsts, places = _runs(keys)
        count = np.add.reduceat(np.concatenate([part.count for part in parts])[sources], firsts)
        suffix = np.concatenate([to[part.suffix] for part, to in pairs])[sources[firsts]]
        orders.append(_next_order(orders, keys[firsts], count, suffix))
        targets = np.empty_like(places)
        targets[sources] = places
        moved = np.split(targets, np.cumsum([len(part.count) for part in parts[:-1]]))
    return orders


def _unigrams(count: Longs) -> Counts:
    root = np.zeros(len(count), np.int64)
    return Counts(np.arange(len(count), dtype=np.int32)[:, None], count, root, root)


def _next_order(orders: Sequence[Counts], keys: Longs, count: Longs, suffix: Longs) -> Counts:
    context, word = np.divmod(keys, len(orders[0].count))
    ngrams = np.column_stack([orders[-1].ngrams[context], word.astype(np.int32)])
    return Counts(ngrams, count, context, suffix)


def _runs(keys: Longs) -> tuple[Longs, Longs]:
    """Where each run of equal keys starts, and the number of each key's run."""
    is_new = np.diff(keys, prepend=-1) > 0
    return np.flatnonzero(is_new), np.cumsum(is_new) - 1


def _sort_together(keys: Longs, values: Longs) -> tuple[Longs, Longs]:
    bits = int(values.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys)
        return keys[order], values[order]
    packed = np.sort(keys << bits | values)  # several times quicker than argsort
    return packed >> bits, packed & ((1 << bits) - 1)

"""The n-grams of a text and how often each occurs, found by sorting."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from purport.ngram.vocabulary import BEGIN
from purport.search.network import Ints

Longs = npt.NDArray[np.int64]


@dataclass(frozen=True)
class Counts:
    """The distinct n-grams of one order, sorted. Unigrams are the whole vocabulary."""

    ngrams: Ints  # a row of word ids each
    count: Longs
    context: Longs  # the n-gram without its last word, as an index into the order below
    suffix: Longs  # the n-gram without its first word, likewise


def count_ngrams(stream: Ints, vocabulary_size: int, order: int) -> list[Counts]:
    """Count every order up to `order`. No n-gram crosses the start of a sentence."""
    ids = np.arange(vocabulary_size, dtype=np.int32)
    inside = stream != BEGIN
    root = np.zeros(vocabulary_size, np.int64)
    unigrams = np.bincount(stream[inside], minlength=vocabulary_size)
    orders = [Counts(ids[:, None], unigrams, root, root)]
    ending_at = stream.astype(np.int64)  # the n-gram of the last order that ends here, or -1
    for _ in range(1, order):
        ends = np.flatnonzero(inside[1:] & (ending_at[:-1] >= 0)) + 1
        keys, ends = _sort_together(ending_at[ends - 1] * vocabulary_size + stream[ends], ends)
        is_new = np.diff(keys, prepend=-1) > 0
        firsts = np.flatnonzero(is_new)
        context, word = np.divmod(keys[firsts], vocabulary_size)
        ngrams = np.column_stack([orders[-1].ngrams[context], word.astype(np.int32)])
        count = np.diff(firsts, append=len(keys))
        orders.append(Counts(ngrams, count, context, suffix=ending_at[ends[firsts]]))
        ending_at = np.full(len(stream), -1)
        ending_at[ends] = np.cumsum(is_new) - 1
    return orders


def _sort_together(keys: Longs, values: Longs) -> tuple[Longs, Longs]:
    bits = int(values.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        order = np.argsort(keys)
        return keys[order], values[order]
    packed = np.sort(keys << bits | values)  # several times quicker than argsort
    return packed >> bits, packed & ((1 << bits) - 1)

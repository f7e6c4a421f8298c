"""The tables of a model, ready to score text, streams of word ids or single n-grams."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from purport.ngram import lookup
from purport.ngram.vocabulary import BEGIN, END, words_of
from purport.search.network import Floats, Ints

if TYPE_CHECKING:
    from purport.ngram.model import Order

_OTHER_SPACE = re.compile(r"[^\S \t-\r]")
_LINES_AT_ONCE = 512


class Scorer:
    def __init__(self, words: Sequence[str], orders: Sequence["Order"]) -> None:
        unigrams, *higher = orders
        self._words = words
        self._order = len(orders)
        listed = higher or [unigrams]
        table = lookup.ngram_table(
            [order.ngrams for order in listed],
            np.concatenate([order.log_probability for order in listed]),
            np.concatenate([order.backoff for order in listed]),
        )
        self._arrays = (unigrams.log_probability, unigrams.backoff, *table)

    def stream(self, ids: Ints) -> Floats:
        """The log probability of each word after those before it. `<s>` scores 0."""
        return lookup.score_stream(*self._arrays, self._order, ids)

    def rows(self, ngrams: Ints) -> Floats:
        """The log probability of the last word of each row after the others."""
        length = ngrams.shape[1]
        scores = lookup.score_stream(*self._arrays, min(self._order, length), ngrams.ravel())
        return scores[length - 1 :: length]

    def encode(self, lines: Sequence[str]) -> Ints:
        """Lines as one stream of word ids, each between `<s>` and `</s>`."""
        blocks = (lines[at : at + _LINES_AT_ONCE] for at in range(0, len(lines), _LINES_AT_ONCE))
        return np.concatenate([np.empty(0, np.int32), *map(self._encode_block, blocks)])

    @cached_property
    def _word_table(self) -> lookup.Table:
        return lookup.word_table(self._words)

    def _encode_block(self, lines: Sequence[str]) -> Ints:
        text = f"<s> {' </s> <s> '.join(lines)} </s>"
        data = lookup.padded((text if text.isascii() else _OTHER_SPACE.sub(" ", text)).encode())
        ids = lookup.word_ids(*self._word_table, lookup.token_keys(data, lookup.token_spans(data)))
        if np.count_nonzero((ids == BEGIN) | (ids == END)) > 2 * len(lines):
            return self._encode_block([" ".join(words_of(line)) for line in lines])
        return ids

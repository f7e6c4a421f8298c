"""A model mixed with a cache of fixed weight, whose size is fixed or follows the text."""

from collections.abc import Sequence

import numpy as np

from purport._support.compiled import compiled
from purport.ngram.adaptive.caches import EVERYONE, CacheCounts
from purport.ngram.adaptive.evidence import Evidence
from purport.ngram.vocabulary import Doubles

_MEMORY = 0.999  # the share of a size's record that is kept at each word


def with_cache(base: Doubles, caches: CacheCounts, weights: Sequence[float]) -> Doubles:
    """A column for each cache size. An order whose context is not in the cache is left out."""
    own, orders = weights[0], np.array(weights[1:])
    mixed = own * base[:, None] + orders @ caches.probabilities[:, EVERYONE]
    return np.asarray(mixed / (own + orders @ (caches.totals[:, EVERYONE] > 0)))


class SizeChooser:
    """At each word, takes the cache size that has lately predicted best."""

    def __init__(self, sizes: int) -> None:
        self._records = np.zeros(sizes)

    def __call__(self, by_size: Doubles, evidence: Evidence) -> Doubles:
        return _choose(by_size, evidence.learnable, self._records)


@compiled
def _choose(by_size: Doubles, learnable: np.ndarray, records: Doubles) -> Doubles:
    chosen = np.empty(len(by_size))
    for row in range(len(by_size)):
        chosen[row] = by_size[row, records.argmax()]
        if learnable[row]:
            for size in range(len(records)):
                records[size] = _MEMORY * records[size] + np.log(by_size[row, size])
    return chosen

"""From counts to back-off probabilities.

Each method keeps part of every count. Kneser-Ney adds what it took to all words of the context;
the other two give it to the unseen words alone.
"""

from collections.abc import Callable

import numpy as np

from purport.ngram.choices import Smoothing
from purport.ngram.counting import Counts, Longs
from purport.ngram.model import Order, backoff_weights
from purport.ngram.vocabulary import BEGIN, Doubles

_FALLBACK_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])
_KATZ_RELIABLE_ABOVE = 5
_LINEAR_DISCOUNT_RANGE = (0.01, 0.9)


def smooth(counts: list[Counts], smoothing: Smoothing) -> list[Order]:
    if smoothing is Smoothing.KNESER_NEY:
        probabilities, backoffs = _kneser_ney(counts)
    else:
        keep = _good_turing if smoothing is Smoothing.KATZ else _linear
        probabilities, backoffs = _back_off(counts, keep)
    backoffs.append(np.ones_like(probabilities[-1]))
    return [
        Order.of_probabilities(order.ngrams, probability, backoff)
        for order, probability, backoff in zip(counts, probabilities, backoffs, strict=True)
    ]


def _kneser_ney(counts: list[Counts]) -> tuple[list[Doubles], list[Doubles]]:
    """Interpolated, with three discounts an order, after Chen and Goodman (1998)."""
    probabilities, backoffs = [], []
    lower = np.array([1 / (len(counts[0].count) - 1)])  # uniform over all but <s>
    for order, higher in zip(counts, [*counts[1:], None], strict=True):
        count = order.count
        if higher is not None:  # count distinct predecessors, where there can be any
            predecessors = np.bincount(higher.suffix, minlength=len(count))
            count = np.where(order.ngrams[:, 0] == BEGIN, count, predecessors)
        discount = _kneser_ney_discounts(count)[np.minimum(count, 3)]
        total = np.bincount(order.context, count, len(lower))
        taken = np.bincount(order.context, discount, len(lower))
        backoff = np.divide(taken, total, out=np.ones(len(lower)), where=total > 0)
        own = (count - discount) / total[order.context]
        lower = own + backoff[order.context] * lower[order.suffix]
        probabilities.append(lower)
        backoffs.append(backoff)
    probabilities[0][BEGIN] = 0
    return probabilities, backoffs[1:]


def _kneser_ney_discounts(count: Longs) -> Doubles:
    """For counts of 0, 1, 2 and more. Small or generated text gives no usable estimate."""
    n = _counts_of_counts(count, 4)
    if not n[1:4].all():
        return _FALLBACK_DISCOUNTS
    r = np.arange(1, 4)
    discounts = r - (r + 1) * n[1] / (n[1] + 2 * n[2]) * n[2:] / n[1:4]
    return np.append(0.0, discounts) if (discounts > 0).all() else _FALLBACK_DISCOUNTS


def _back_off(
    counts: list[Counts], keep: Callable[[Longs], Doubles]
) -> tuple[list[Doubles], list[Doubles]]:
    probabilities: list[Doubles] = []
    backoffs = []
    for order in counts:
        kept = keep(order.count)
        total = np.bincount(order.context, order.count)
        # A context whose counts were all kept whole would leave nothing for unseen words.
        total += np.bincount(order.context, kept) > total - 1e-6
        probability = kept / total[order.context]
        if probabilities:
            lower = probabilities[-1]
            probability, backoff = backoff_weights(
                order.context, probability, lower[order.suffix], len(lower)
            )
            backoffs.append(backoff)
        else:
            possible = np.arange(len(kept)) != BEGIN
            unseen = possible & (order.count == 0)
            heirs = unseen if unseen.any() else possible
            probability[heirs] += (1 - probability.sum()) / heirs.sum()
        probabilities.append(probability)
    return probabilities, backoffs


def _good_turing(count: Longs) -> Doubles:
    """Katz (1987), up to the largest count for which the estimate is sound."""
    for k in range(_KATZ_RELIABLE_ABOVE, 1, -1):
        n = _counts_of_counts(count, k + 1)
        if not n[1:].all() or (k + 1) * n[k + 1] >= n[1]:
            continue
        r = np.arange(1, k + 1)
        common = (k + 1) * n[k + 1] / n[1]
        ratio = ((r + 1) * n[2:] / (r * n[1:-1]) - common) / (1 - common)
        if ((ratio > 0) & (ratio <= 1)).all():
            return np.asarray(count * np.r_[1.0, ratio, 1.0][np.minimum(count, k + 1)])
    return np.asarray(np.maximum(count - 0.5, 0.0))


def _linear(count: Longs) -> Doubles:
    """Ney, Essen and Kneser (1994): leaving one out gives the share of singletons as discount."""
    singletons = np.count_nonzero(count == 1) / max(int(count.sum()), 1)
    return np.asarray(count * (1 - np.clip(singletons, *_LINEAR_DISCOUNT_RANGE)))


def _counts_of_counts(count: Longs, highest: int) -> Longs:
    return np.bincount(np.minimum(count, highest + 1), minlength=highest + 2)[: highest + 1]

"""Whether one recogniser is really better than another, on the same utterances.

Gillick and Cox 1989, "Some Statistical Issues in the Comparison of Speech Recognition Algorithms";
Bisani and Ney 2004, "Bootstrap Estimates for Confidence Intervals in ASR Performance Evaluation".
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from purport.errors import PurportError

_RESAMPLES = 10_000


@dataclass(frozen=True)
class McNemar:
    first_better: int  # utterances
    second_better: int
    p: float  # exact and two-sided


class Interval(NamedTuple):
    low: float
    high: float


def mcnemar(first: npt.ArrayLike, second: npt.ArrayLike) -> McNemar:
    """Each gives, for each utterance, whether it erred. With counts, this is the sign test."""
    ours, theirs = _paired(first, second)
    wins, losses = int((ours < theirs).sum()), int((ours > theirs).sum())
    count = wins + losses
    whole = math.lgamma(count + 1) - count * math.log(2)
    tail = sum(
        math.exp(whole - math.lgamma(k + 1) - math.lgamma(count - k + 1))
        for k in range(min(wins, losses) + 1)
    )
    return McNemar(wins, losses, min(2 * tail, 1.0))


def bootstrap(
    errors: npt.ArrayLike, sizes: npt.ArrayLike | None = None, level: float = 0.95, seed: int = 0
) -> Interval:
    """The percentile interval of `sum(errors) / sum(sizes)`, as utterances are drawn again.

    Unless given, each size is 1; for a word error rate it is the utterance's words. For the
    difference between two recognisers, give the differences of their errors.
    """
    pairs = np.column_stack(_paired(errors, np.ones_like(errors) if sizes is None else sizes))
    # Utterances with the same counts are alike, so one multinomial draw stands for a resample.
    kinds, counts = np.unique(pairs, axis=0, return_counts=True)
    draws = np.random.default_rng(seed).multinomial(len(pairs), counts / len(pairs), _RESAMPLES)
    wrong, total = (draws @ kinds).T
    rates = wrong / np.where(total > 0, total, 1)
    return Interval(*np.quantile(rates, [(1 - level) / 2, (1 + level) / 2]).tolist())


def _paired(first: npt.ArrayLike, second: npt.ArrayLike) -> list[npt.NDArray[np.float64]]:
    arrays = [np.asarray(values, np.float64) for values in (first, second)]
    if arrays[0].ndim != 1 or arrays[0].shape != arrays[1].shape or not len(arrays[0]):
        raise PurportError("give one number for each utterance, and as many on both sides.")
    return arrays

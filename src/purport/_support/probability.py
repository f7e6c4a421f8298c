"""Conversions between probabilities and scores in nats."""

import math
from collections.abc import Sequence


def posteriors(scores: Sequence[float], temperature: float = 1.0) -> list[float]:
    odds = [math.exp((score - max(scores)) / temperature) for score in scores]
    return [value / sum(odds) for value in odds]


def logistic(odds: float) -> float:
    return posteriors([odds, 0.0])[0]


def log_odds(probability: float) -> float:
    """Within about 7 nats, since no model is surer than that."""
    return math.log((probability + 1e-3) / (1 - probability + 1e-3))

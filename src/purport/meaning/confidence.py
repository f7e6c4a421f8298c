"""How likely it is that a hypothesis is what was said."""

import math
from collections.abc import Sequence


def posteriors(scores: Sequence[float], temperature: float = 1.0) -> list[float]:
    odds = [math.exp((score - max(scores)) / temperature) for score in scores]
    return [value / sum(odds) for value in odds]

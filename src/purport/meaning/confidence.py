"""How likely it is that a hypothesis is what was said."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from purport.grammar.tags import Tag
from purport.search import nbest


def posteriors(scores: Sequence[float], temperature: float = 1.0) -> list[float]:
    odds = [math.exp((score - max(scores)) / temperature) for score in scores]
    return [value / sum(odds) for value in odds]


@dataclass(frozen=True)
class Calibration:
    """Two logistic models of whether the best path was really said, as `training` fits them."""

    first_pass: Sequence[float]  # weights of `path_evidence`
    rescored: Sequence[float]  # of that, then of `decoder_evidence`

    @classmethod
    def read(cls, file: Path) -> Self:
        return cls(**json.loads(file.read_text(encoding="utf-8")))

    def fit(self, evidence: Sequence[float]) -> float:
        weights = self.first_pass if len(evidence) == len(self.first_pass) else self.rescored
        log_odds = sum(weight * value for weight, value in zip(weights, evidence, strict=True))
        return posteriors([log_odds, 0.0])[0]


def path_evidence(path: nbest.Path[Tag], speech_certainty: float) -> list[float]:
    """From the gap between the path and the free phone loop: overall, and at its worst word.

    A bark or a cough can fit a short word well, so the endpointer's doubt counts too.
    """
    gap, phones = path.weight - path.score, sum(len(word.units) for word in path.words)
    gaps = [-word.score for word in path.words]
    worst = max(*gaps, gap - sum(gaps))  # the rest of the gap lies before the first word
    return [
        1.0,
        math.log(phones),
        gap / phones,
        worst / 10,
        math.log10(1.01 - speech_certainty) + 2,
    ]


def decoder_evidence(token_scores: Sequence[float]) -> list[float]:
    """A word that was not said shows as one very unlikely token."""
    return [sum(token_scores) / len(token_scores), min(token_scores) / 10]

"""How likely it is that a hypothesis is what was said."""

import json
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from purport._support.probability import logistic, posteriors
from purport.errors import UNUSABLE_HEAD, ModelError
from purport.grammar.tags import Tag
from purport.search import nbest
from purport.search.network import Floats
from purport.search.phone_graph import BLANK

_RIVAL_COST, _RIVAL_PHONE_COST = 10.0, 2.7  # nats
_RIVAL_TEMPERATURE = 3.0
_LEAST_BLUR = 0.3  # nats
_WEIGHT_COUNTS = [7, 8, 10]


@dataclass(frozen=True)
class Calibration:
    """Three logistic models of whether the best path was really said, as `training` fits them."""

    first_pass: Sequence[float]  # weights of `path_evidence`
    rescored: Sequence[float]  # of that, then of `decoder_evidence`
    contested: Sequence[float]  # of both, then of the lead of an open transcript

    @classmethod
    def read(cls, stored: bytes) -> Self:
        """A built app may hold anything, so the weights must be those of today's evidence."""
        with suppress(ValueError, TypeError, KeyError):
            named = json.loads(stored)
            weights = [[float(weight) for weight in named[field.name]] for field in fields(cls)]
            if list(map(len, weights)) == _WEIGHT_COUNTS and np.isfinite(np.hstack(weights)).all():
                return cls(*weights)
        raise ModelError(UNUSABLE_HEAD)

    def fit(self, evidence: Sequence[float]) -> float:
        weights = next(each for each in vars(self).values() if len(each) == len(evidence))
        return logistic(sum(w * value for w, value in zip(weights, evidence, strict=True)))


def path_evidence(path: nbest.Path[Tag], scores: Floats, speech_certainty: float) -> list[float]:
    """From the gap between the path and the free phone loop: overall, and at its worst word.

    Noise blurs the phone scores and opens gaps by itself, so a gap says more where they are sharp.
    A bark or a cough can fit a short word well, so the endpointer's doubt counts too.
    """
    gap, blur = path.weight - path.score, _blur(scores)
    gaps = [-word.score for word in path.words]
    worst = max(*gaps, gap - sum(gaps))  # the rest of the gap lies before the first word
    return [
        1.0,
        _phones(path) / 10,
        gap / 10,
        worst / 10 / (blur + _LEAST_BLUR),
        max(-word.score / len(word.units) for word in path.words) / 5,
        blur,
        math.log10(1.01 - speech_certainty) + 2,
    ]


def _blur(scores: Floats) -> float:
    """The mean entropy, in nats, of the frames in which a phone is likelier than none."""
    heard = scores[scores[:, BLANK] < 0, :-1]  # the last unit is any sound
    odds = np.exp(heard)
    totals = odds.sum(axis=1)
    return float((np.log(totals) - (odds * heard).sum(axis=1) / totals).sum() / max(len(heard), 1))


def against_any_speech(path: nbest.Path[Tag]) -> float:
    """The probability of the path, against a rival that may say any phones at a fixed cost.

    A large grammar can piece together a close match for almost anything, which the calibration's
    small ones cannot. But it pays for each piece, and that cost is part of the path's score.
    """
    rival = -_RIVAL_COST - _RIVAL_PHONE_COST * _phones(path)
    return posteriors([path.score, rival], _RIVAL_TEMPERATURE)[0]


def _phones(path: nbest.Path[Tag]) -> int:
    return sum(len(word.units) for word in path.words)


def decoder_evidence(token_scores: Sequence[float]) -> list[float]:
    """A word that was not said shows as one very unlikely token."""
    return [min(token_scores) / 10]

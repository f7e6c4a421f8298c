"""Choosing between the general model and the role models, after Kenne and O'Kane (1997)."""

import math

import numpy as np

from purport.ngram.adaptive.evidence import Evidence
from purport.ngram.adaptive.settings import Settings
from purport.ngram.choices import Method
from purport.ngram.vocabulary import Doubles

_WINDOW = 600  # words of local perplexity
_STRIDE = 60


class Switch:
    def __init__(self, settings: Settings, method: Method) -> None:
        self._settings = settings
        self._method = method
        self._surprise = [0.0]  # the general model's, summed over the first so many words

    def __call__(self, evidence: Evidence) -> Doubles:
        own = self._in_role(evidence, evidence.role)
        if self._method is Method.SPEAKER:
            return own
        if self._method is Method.HYBRID_2:
            is_long = evidence.position > self._settings.long_turn
            own = np.where(is_long, self._in_role(evidence, self._settings.long_turn_role), own)
        return np.where(self._is_perplexed(evidence), own, evidence.general)

    def _in_role(self, evidence: Evidence, role: str) -> Doubles:
        weight = self._settings.role_weights.get(role, 0.0)
        return weight * evidence.in_role(role) + (1 - weight) * evidence.general

    def _is_perplexed(self, evidence: Evidence) -> list[bool]:
        surprise, decisions = self._surprise, []
        limit = math.log(self._settings.high_perplexity)
        for probability, learn in zip(evidence.general.tolist(), evidence.learnable, strict=True):
            end = (len(surprise) - 1) // _STRIDE * _STRIDE
            start = max(end - _WINDOW, 0)
            decisions.append(surprise[end] - surprise[start] > limit * (end - start))
            if learn:
                surprise.append(surprise[-1] - math.log(probability))
        return decisions

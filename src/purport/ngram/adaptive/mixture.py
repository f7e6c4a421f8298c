"""A mixture of the general model, the role's model and every cache, with weights that adapt.

The weights are a softmax of features of the past: how often and how variously each cache has seen
this context, how far the general model trusts it, and which components did well lately. After each
word the softmax takes one gradient step.
"""

from collections.abc import Sequence

import numpy as np

from purport._support.compiled import compiled_loosely
from purport.ngram.adaptive.caches import CACHE_ORDERS
from purport.ngram.adaptive.evidence import Evidence
from purport.ngram.adaptive.settings import CACHE_SIZES
from purport.ngram.model import NgramModel
from purport.ngram.vocabulary import UNKNOWN, Doubles
from purport.search.network import Floats

LEARNING_RATE = 0.004
_FIXED = 2  # the general model and the role's
_COMPONENTS = _FIXED + 2 * CACHE_ORDERS * len(CACHE_SIZES)
_OWN_FEATURES = 7 + 2 * 2 * (CACHE_ORDERS - 1) * len(CACHE_SIZES)
GATE_SHAPE = (_OWN_FEATURES + _COMPONENTS, _COMPONENTS)
_FIRST_CACHE_BIAS = -3.5
_MEMORY = 0.9  # the share of a component's recent credit that is kept at each word


class Mixture:
    def __init__(self, general: NgramModel, gate: Sequence[Sequence[float]] = ()) -> None:
        self._general = general
        self._credit = np.zeros(_COMPONENTS, np.float32)
        self.gate = np.array(gate, np.float32) if gate else np.zeros(GATE_SHAPE, np.float32)
        if not gate:
            self.gate[0, _FIXED:] = _FIRST_CACHE_BIAS

    def __call__(self, evidence: Evidence) -> Doubles:
        return self.mix(self.inputs(evidence), LEARNING_RATE)

    def mix(self, inputs: Sequence[np.ndarray], learning_rate: float) -> Doubles:
        return _mix(self.gate, self._credit, learning_rate, *inputs)

    def inputs(self, evidence: Evidence) -> tuple[np.ndarray, ...]:
        """The features, the components' probabilities, which have any, and where to learn."""
        rows = len(evidence.general)
        fixed = [evidence.general, evidence.in_role(evidence.role)]
        probabilities = np.column_stack([*fixed, evidence.caches.probabilities.reshape(rows, -1)])
        available = np.ones((rows, _COMPONENTS), bool)
        available[:, _FIXED:] = evidence.caches.totals.reshape(rows, -1) > 0
        return self._features(evidence), probabilities, available, evidence.learnable

    def _features(self, evidence: Evidence) -> Floats:
        """Each is scaled to about 1."""
        rows, caches, scorer = len(evidence.general), evidence.caches, self._general.scorer
        unigram = self._general.orders[0].log_probability
        # What an unknown word would lose by backing off shows how sure the model is here.
        probe = evidence.ngrams.copy()
        previous, probe[:, -1] = probe[:, -2], UNKNOWN
        after_one, after_all = scorer.rows(probe[:, -2:]), scorer.rows(probe)
        columns = [
            np.ones(rows),
            evidence.position == 0,
            previous == UNKNOWN,
            np.log1p(evidence.position) / 2 - 1.5,
            np.maximum(unigram[previous], -14) / 3 + 2,
            np.clip(after_one - unigram[UNKNOWN], -6, 1) + 1.5,
            np.clip(after_all - after_one, -6, 1) + 0.5,
            np.log1p(caches.totals[:, :, 1:]).reshape(rows, -1) / 2,
            np.log1p((caches.totals / np.maximum(caches.variety, 1))[:, :, 1:]).reshape(rows, -1),
        ]
        return np.column_stack(columns).astype(np.float32)


@compiled_loosely
def _mix(
    gate: Floats,
    credit: Floats,
    learning_rate: float,
    features: Floats,
    probabilities: Doubles,
    available: np.ndarray,
    learnable: np.ndarray,
) -> Doubles:
    mixed = np.empty(len(features))
    for row in range(len(features)):
        inputs = np.concatenate((features[row], np.sqrt(credit)))
        logits = np.zeros(_COMPONENTS, np.float32)
        for feature in range(len(inputs)):
            for component in range(_COMPONENTS):
                logits[component] += inputs[feature] * gate[feature, component]
        # The floor keeps the general model in, so that no word can become impossible.
        weights = np.exp(np.maximum(logits - logits.max(), -30.0)) * available[row]
        weights /= weights.sum()
        shares = weights * probabilities[row]
        mixed[row] = shares.sum()
        if learnable[row]:
            shares /= mixed[row]
            credit += ((1 - _MEMORY) * (shares - credit)).astype(np.float32)
            step = (learning_rate * (shares - weights)).astype(np.float32)
            for feature in range(len(inputs)):
                for component in range(_COMPONENTS):
                    gate[feature, component] += inputs[feature] * step[component]
    return mixed

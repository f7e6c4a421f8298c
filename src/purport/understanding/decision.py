"""The one fitted model that turns a proposal's evidence into the probability that it was meant.

It is a network of one hidden layer, and monotone in most evidence: one more unknown word can never
make a proposal likelier. `purport.training.text.decision` fits it.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from purport._support.probability import logistic
from purport.files import read_text

FILE = Path(__file__).parent / "weights" / "decision.json"

Array = npt.NDArray[Any]


@dataclass(frozen=True)
class Decision:
    names: Sequence[str]  # of the evidence
    usual: Array  # the mean of each, in proposals that were right
    inner: Array  # (evidence, unit)
    biases: Array
    outer: Array
    bias: float

    def probability(self, evidence: Mapping[str, float]) -> float:
        """Evidence that was not measured is zero."""
        return logistic(float(self._odds(self._row(evidence))))

    def effects(self, evidence: Mapping[str, float]) -> dict[str, float]:
        """The nats by which each piece moves the odds, against its usual value; worst first."""
        row = self._row(evidence)
        changed = np.where(np.eye(len(row)), self.usual, row)
        effects = zip(self.names, (self._odds(row) - self._odds(changed)).tolist(), strict=True)
        return dict(sorted((each for each in effects if each[0] in evidence), key=lambda e: e[1]))

    def _row(self, evidence: Mapping[str, float]) -> Array:
        return np.array([evidence.get(name, 0) for name in self.names], float)

    def _odds(self, rows: Array) -> Array:
        odds: Array = np.tanh(rows @ self.inner + self.biases) @ self.outer + self.bias
        return odds


@cache
def shipped_decision() -> Decision:
    stored = json.loads(read_text(FILE))
    arrays = (np.array(stored[name]) for name in ("usual", "inner", "biases", "outer"))
    return Decision(stored["names"], *arrays, stored["bias"])  # type: ignore[call-arg, arg-type]

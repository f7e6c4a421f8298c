"""A linear-chain conditional random field (Lafferty et al. 2001) over BIO labels.

CRFsuite fits it. Its weights are kept as plain arrays and applied here, since CRFsuite's own
files are not safe to open from strangers, and it gives no probability for a stretch of words.

Label 0 is outside; slot `k` begins with label `2k + 1` and goes on with `2k + 2`.
"""

import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pycrfsuite

from purport.understanding.statistics.minilm import Array

Features = Mapping[str, float]  # of one word

IMPOSSIBLE = -1e4
_FITTING = {
    "c2": 0.2,
    "max_iterations": 40,
    "feature.possible_transitions": True,
}


@dataclass(frozen=True)
class Field:
    features: Sequence[str]
    weights: Array  # (feature, label)
    steps: Array  # (label, next label)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.features)}

    def scores(self, words: Sequence[Features]) -> Array:
        """Of each label for each word."""
        known = [[name for name in word if name in self._rows] for word in words]
        return np.array(
            [
                np.array([word[name] for name in own]) @ self.weights[[self._rows[n] for n in own]]
                for word, own in zip(words, known, strict=True)
            ]
        )


def fit_field(sentences: Iterable[tuple[Sequence[Features], Sequence[int]]], labels: int) -> Field:
    trainer = pycrfsuite.Trainer(params=_FITTING, verbose=False)
    for words, own in sentences:
        trainer.append(words, [*map(str, own)])
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(file := str(Path(folder, "model")))
        with (tagger := pycrfsuite.Tagger()).open(file):
            fitted = tagger.info()
    rows = {name: row for row, name in enumerate(fitted.attributes)}
    weights, steps = np.zeros((len(rows), labels), np.float32), np.zeros((labels, labels))
    for (name, label), weight in fitted.state_features.items():
        weights[rows[name], int(label)] = weight
    for (before, after), weight in fitted.transitions.items():
        steps[int(before), int(after)] = weight
    before, after = np.indices(steps.shape)
    steps[(after > 0) & (after % 2 == 0) & (before != after) & (before != after - 1)] = IMPOSSIBLE
    steps[:, [str(label) not in fitted.labels for label in range(labels)]] = IMPOSSIBLE
    return Field(list(rows), weights, steps.astype(np.float32))


def likeliest_stretches(scores: Array, steps: Array) -> Iterator[tuple[int, int, int, float]]:
    """Each slot on the best path: its first word, end, number, and probability of just that."""
    scores[0, 2::2] = IMPOSSIBLE
    forward, backward, best = scores.copy(), np.zeros_like(scores), scores[0]
    sources = []
    for time in range(1, len(scores)):
        forward[time] += np.logaddexp.reduce(forward[time - 1, :, None] + steps)
        backward[-time - 1] = np.logaddexp.reduce(steps + scores[-time] + backward[-time], axis=1)
        sources.append((paths := best[:, None] + steps).argmax(axis=0))
        best = paths.max(axis=0) + scores[time]
    path = [int(best.argmax())]
    for source in reversed(sources):
        path.insert(0, int(source[path[0]]))
    for first, label in enumerate(path):
        if label % 2:
            mass, end = forward[first, label], first + 1
            while path[end : end + 1] == [label + 1]:
                mass += steps[path[end - 1], label + 1] + scores[end, label + 1]
                end += 1
            if end < len(path):
                rest = steps[path[end - 1]] + scores[end] + backward[end]
                mass += np.logaddexp.reduce(np.delete(rest, label + 1))
            yield first, end, label // 2, float(np.exp(mass - np.logaddexp.reduce(forward[-1])))

"""A linear-chain conditional random field (Lafferty et al. 2001) over BIO labels.

Label 0 is outside; slot `k` begins with label `2k + 1` and goes on with `2k + 2`.
Scores are (time, sentence, label).
"""

import numpy as np

from purport.understanding.statistics.minilm import Array

IMPOSSIBLE = -1e4
_FLOOR = -30.0  # keeps a path open in 32 bits where the best labels cannot follow one another


def barred_steps(labels: int) -> Array:
    """Added to the scores of steps from label to label: only its own slot goes on."""
    before, after = np.indices((labels, labels))
    is_barred = (after > 0) & (after % 2 == 0) & (before != after) & (before != after - 1)
    return np.where(is_barred, IMPOSSIBLE, 0).astype(np.float32)


class Chain:
    """The forward and backward passes, scaled so that `forward * backward` is a probability."""

    def __init__(self, scores: Array, steps: Array) -> None:
        relative = np.maximum(scores - scores.max(axis=2, keepdims=True), _FLOOR)
        self.weights = np.exp(relative) * (scores > IMPOSSIBLE / 2)
        self.weights[0, :, 2::2] = 0
        self.steps = np.exp(steps)
        self.forward, self.backward = np.empty_like(self.weights), np.ones_like(self.weights)
        for time, weights in enumerate(self.weights):
            reached = weights * (self.forward[time - 1] @ self.steps if time else 1)
            total = reached.sum(axis=1, keepdims=True)
            self.forward[time] = reached / total
            weights /= total
        for time in range(len(scores) - 1, 0, -1):
            self.backward[time - 1] = (self.weights[time] * self.backward[time]) @ self.steps.T

    def gradients(self, labels: Array) -> tuple[Array, Array]:
        """Of the negative log probability of `labels`, for the scores and for the steps."""
        scores = self.forward * self.backward
        scores[(*np.indices(labels.shape), labels)] -= 1
        count = len(self.steps)
        ahead = (self.weights * self.backward)[1:].reshape(-1, count)
        steps = (self.forward[:-1].reshape(-1, count).T @ ahead) * self.steps
        np.subtract.at(steps, (labels[:-1], labels[1:]), 1)
        return scores, steps

    def best_path(self) -> list[int]:
        """Of the first sentence, by Viterbi's method."""
        best, sources = self.weights[0, 0], []
        for weights in self.weights[1:, 0]:
            paths = best[:, None] * self.steps
            sources.append(paths.argmax(axis=0))
            best = paths.max(axis=0) * weights
            best /= best.max()
        path = [int(best.argmax())]
        for source in reversed(sources):
            path.append(int(source[path[-1]]))
        return path[::-1]

    def probability(self, first: int, last: int, begin: int) -> float:
        """That in the first sentence a slot has just these words."""
        label, mass = begin, self.forward[first, 0, begin]
        for time in range(first + 1, last):
            mass *= self.steps[label, begin + 1] * self.weights[time, 0, begin + 1]
            label = begin + 1
        rest = self.backward[last - 1, 0, label]
        if last < len(self.weights):
            going_on = self.weights[last, 0, begin + 1] * self.backward[last, 0, begin + 1]
            rest -= self.steps[label, begin + 1] * going_on
        return float(np.clip(mass * rest, 0, 1))

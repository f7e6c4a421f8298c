"""Chooses the intent, and judges whether a text has any."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from purport.meaning.statistics.minilm import Array
from purport.meaning.statistics.sentences import Sentence
from purport.text.numbers import Words


@dataclass(frozen=True)
class Classifier:
    intents: Sequence[str | None]
    weights: Mapping[str, Array]

    def judge(self, words: Words, vector: Array) -> tuple[list[tuple[str, float]], float]:
        similar = self.weights["centres"] @ vector
        odds = np.exp(20 * similar)
        ranked = [(self.intents[i], float(odds[i] / odds.sum())) for i in np.argsort(-odds)]
        in_scope = 1 / (1 + np.exp(-20 * (similar.max() - 0.35)))
        return [(name, p) for name, p in ranked if name is not None], float(in_scope)


def learn_classifier(
    examples: Sequence[tuple[Sentence, Array]], rejects: Sequence[tuple[Sentence, Array]]
) -> Classifier:
    intents = list(dict.fromkeys(sentence.intent for sentence, _ in examples))
    sums = np.array([sum(v for s, v in examples if s.intent == intent) for intent in intents])
    return Classifier(intents, {"centres": sums / np.linalg.norm(sums, axis=1, keepdims=True)})

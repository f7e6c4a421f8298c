"""Tells the intent of a word string that no grammar covers, by naive Bayes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from purport.grammar.tags import Intent
from purport.meaning.confidence import posteriors

_SMOOTHING = 0.05  # an imagined count of each feature under each intent
_OVERLAP = 2.0  # words and word pairs say much the same, so their evidence is counted twice


class IntentClassifier:
    def __init__(self, labelled: Iterable[tuple[Sequence[str], Intent]]) -> None:
        counts: defaultdict[Intent, Counter[object]] = defaultdict(Counter)
        for tokens, intent in labelled:
            counts[intent].update(_features(tokens))
        self._intents = list(counts)
        features = dict.fromkeys(feature for seen in counts.values() for feature in seen)
        self._rows = {feature: row for row, feature in enumerate(features)}
        table = np.full((len(features), len(counts)), _SMOOTHING, np.float32)
        for column, seen in enumerate(counts.values()):
            table[[self._rows[feature] for feature in seen], column] += list(seen.values())
        self._weights = np.log(table / table.sum(axis=0))

    def classify(self, tokens: Sequence[str]) -> tuple[Intent, float]:
        """The likeliest intent, and its probability."""
        rows = [self._rows[feature] for feature in _features(tokens) if feature in self._rows]
        scores = self._weights[rows].sum(axis=0)
        return self._intents[scores.argmax()], max(posteriors(scores.tolist(), _OVERLAP))


def _features(tokens: Sequence[str]) -> list[object]:
    return [*tokens, *pairwise(["", *tokens, ""])]

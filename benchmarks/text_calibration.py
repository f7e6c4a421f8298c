"""Fits the few constants that turn an intent classifier's scores into probabilities.

Apps of many sizes are drawn from the training files of clinc and snips. Each is asked sentences
of its intents that it has not seen, and sentences of other intents and of none.

    python benchmarks/text_calibration.py ../shared/data
"""

import itertools
import random
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from purport.formats.reading import read_source
from purport.understanding.statistics.intents import Evidence, point
from purport.understanding.statistics.minilm import shared_minilm
from purport.understanding.statistics.models import learn_intents
from purport.understanding.statistics.sentences import phrase_words

HELD_OUT = slice(40, 60)  # of each intent; neighbouring rows are often by one writer
MIXED = 0
# The set, intents, examples of each, and how many such apps.
SIZES = [
    *(("clinc", k, n, 8) for k in (1, 2, 5) for n in (1, 3, 10, 50)),
    *(("clinc", k, MIXED, 8) for k in (5, 25)),
    *(("clinc", 25, n, 4) for n in (3, 10, 50)),
    *(("clinc", 150, n, 2) for n in (3, 10, 80)),
    *(("snips", k, n, 3) for k in (1, 3) for n in (3, 15)),
    *(("snips", 7, n, 2) for n in (10, 70)),
]


@dataclass(frozen=True)
class Question:
    size: tuple
    truth: int  # the intent's number; -1 is out of scope
    evidence: Evidence
    is_opposed: np.ndarray


def odds_in_scope(size):
    """A wide app covers more of what is said. Few examples and free titles earn more doubt."""
    name, intents, each, _ = size
    return 7 * intents**0.2 * ((each or 10) / 10) ** -0.35 * (4 if name == "snips" else 1)


@cache
def point_of(text):
    words = phrase_words(text)
    return point(words, shared_minilm(1).encode(words))


def questions(size, by_intent, unrelated, chance, with_rejects):
    _, intents, each, _ = size
    chosen = chance.sample(sorted(by_intent), intents)
    others = [name for name in by_intent if name not in chosen]
    examples, asked = [], []
    for number, name in enumerate(chosen):
        rows = by_intent[name]
        free = rows[: HELD_OUT.start] + rows[HELD_OUT.stop :]
        count = each or chance.choice((2, 5, 20, 60))
        examples += free[:count] if chance.random() < 0.5 else chance.sample(free, count)
        held = rows[HELD_OUT] + (rows[-60:] if len(rows) > 100 else [])
        asked += [(row.text, number) for row in held if row not in examples[-count:]]
    outside = chance.sample(unrelated, len(unrelated))
    rejects = [outside.pop() for _ in range(min(len(examples), 40) * with_rejects)]
    for name in chance.sample(others, min(len(others), 20)):
        outside += [row.text for row in chance.sample(by_intent[name][HELD_OUT], 3)]
        if with_rejects and chance.random() < 0.3:
            rejects += [row.text for row in by_intent[name][:3]]
    asked += [(text, -1) for text in outside]
    classifier, *_ = learn_intents(examples, rejects, {})
    classifier = replace(
        classifier, weights={n: np.float32(w) for n, w in classifier.weights.items()}
    )
    for text, truth in asked:
        evidence = classifier.evidence(point_of(text))
        yield Question(size, truth, evidence, classifier.opposed(phrase_words(text)))


def all_questions(data):
    sources = {s: read_source(data / s / "train.jsonl") for s in ("clinc", "snips")}
    chance = random.Random(0)
    for size in SIZES:
        by_intent = defaultdict(list)
        for example in sources[size[0]].examples:
            by_intent[example.intent].append(example)
        for index in range(size[-1]):
            yield from questions(size, by_intent, sources["clinc"].rejects, chance, index % 2)


def shares(asked):
    """Every size of app counts the same."""
    counts = Counter((q.size, q.truth >= 0) for q in asked)
    return np.array([1 / counts[q.size, q.truth >= 0] for q in asked])


def choice_weights(asked):
    """A conditional logit model, by Newton's method."""
    asked = [q for q in asked if q.truth >= 0]
    weights = np.array([5.0, 0.0])
    for _ in range(5):
        slope, curve = 0, 0
        for q, share in zip(asked, shares(asked), strict=True):
            chances = np.exp(q.evidence.choice @ weights)
            chances /= chances.sum()
            centred = q.evidence.choice - chances @ q.evidence.choice
            slope += share * centred[q.truth]
            curve += share * (centred.T * chances) @ centred
        weights += np.linalg.solve(curve, slope)
    return weights


def scope_weights(asked, best):
    """Logistic regression, by Newton's method."""
    x = np.array([q.evidence.scope[intent] for q, intent in zip(asked, best, strict=True)])
    inside = np.array([q.truth >= 0 for q in asked])
    counted = shares(asked) * np.where(inside, [odds_in_scope(q.size) for q in asked], 1)
    weights = np.zeros(x.shape[1])
    for _ in range(20):
        p = 1 / (1 + np.exp(-x @ weights))
        curve = x.T * (counted * p * (1 - p)) @ x
        weights += np.linalg.solve(curve, x.T @ (counted * (inside - p)))
    return weights


def report(asked):
    choice = choice_weights(asked)
    best = [q.evidence.chances(q.is_opposed, choice).argmax() for q in asked]
    scope = scope_weights(asked, best)
    print("set    intents  each  right  in scope, refused  out of scope, refused")
    for size, own in itertools.groupby(zip(asked, best, strict=True), lambda pair: pair[0].size):
        rows = [
            (q.truth, q.truth == i, q.is_opposed[i] or q.evidence.in_scope(i, scope) < 0.5)
            for q, i in own
        ]
        truth, is_best, refused = map(np.array, zip(*rows, strict=True))
        right = (is_best & ~refused)[truth >= 0].mean()
        rates = f"{right:6.1%} {refused[truth >= 0].mean():18.1%} {refused[truth < 0].mean():22.1%}"
        print(f"{size[0]:6} {size[1]:7} {size[2] or 'mixed':>5} {rates}")
    print(f"_CHOICE_WEIGHTS = {tuple(choice.round(2).tolist())}")
    print(f"_SCOPE_WEIGHTS = {tuple(scope.round(2).tolist())}")


if __name__ == "__main__":
    report(list(all_questions(Path(sys.argv[1]))))

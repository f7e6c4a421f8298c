"""Chooses the intent, and judges whether a text has any."""

import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from purport.understanding.statistics.kernel import choose_landmarks, nearness, regress, unit
from purport.understanding.statistics.minilm import SENTENCE_WIDTH, Array, Vectors
from purport.understanding.statistics.opposites import contradicts, sides, typical_sides
from purport.understanding.statistics.sentences import Sentence
from purport.words import Words

_SHARES = (0.45, 0.4, 0.15)  # of a point: the sentence's vector, its words' vectors, its spelling
_BUCKETS = 512
_STEM = 4  # letters
_USUAL_LIKENESS = 0.5  # of two examples of an intent, where there is no pair to go by

_LEAST_SCORE = 0.05
_REJECT_POWER = 10  # on the nearness of the nearest reject, over that of the nearest example
_REJECT_ODDS = 0.2  # where the two are equally near

# Fitted by benchmarks/text_calibration.py, in the order of `Evidence`'s columns.
_CHOICE_WEIGHTS = (3.58, 18.14)
_SCOPE_WEIGHTS = (-6.52, 5.65, 2.13, 14.79, 12.89, -3.48, 5.82, 2.53, -0.17, 0.23)

Placed = Sequence[tuple[Sentence, Array]]  # with their points


def point(words: Words, vectors: Vectors) -> Array:
    """Of length one. MiniLM's own vector is mostly the topic; the rest tells "on" from "off"."""
    inner = vectors.words.reshape(-1, SENTENCE_WIDTH).sum(axis=0)
    parts = zip((vectors.sentence, inner, _spelling(words)), _SHARES, strict=True)
    return np.concatenate([unit(part) * share**0.5 for part, share in parts])


def _spelling(words: Words) -> Array:
    """Words, stems and pairs, hashed with a sign (Weinberger et al. 2009)."""
    pairs = map(" ".join, zip(("", *words), (*words, ""), strict=True))
    stems = (word[:_STEM] + "-" for word in words)
    vector = np.zeros(_BUCKETS, np.float32)
    for features, weight in ((words, 1.0), (stems, 0.7), (pairs, 0.5)):
        for feature in dict.fromkeys(features):
            sign, bucket = divmod(zlib.crc32(feature.encode()) % (2 * _BUCKETS), _BUCKETS)
            vector[bucket] += weight if sign else -weight
    return vector


def name_as_text(intent: str) -> str:
    """ "TurnOn" is one more example of its intent."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", intent)


@dataclass(frozen=True)
class Evidence:
    """A row for each intent."""

    choice: Array  # for it, against the others
    scope: Array  # for the text being in scope, if this is its intent
    reject_odds: float  # that the text is rather one of the rejects

    def chances(self, is_opposed: Array, weights: Sequence[float] = _CHOICE_WEIGHTS) -> Array:
        """In proportion to the intents' probabilities."""
        chances: Array = np.exp(self.choice @ weights) * np.where(is_opposed, 1e-12, 1)
        return chances

    def in_scope(self, intent: int, weights: Sequence[float] = _SCOPE_WEIGHTS) -> float:
        return float(1 / (1 + np.exp(-self.scope[intent] @ weights)) / (1 + self.reject_odds))


@dataclass(frozen=True)
class Classifier:
    intents: Sequence[str | None]
    sides: Sequence[Sequence[int]]  # of each intent, as `opposites` numbers them
    first_reject: int  # among the landmarks
    weights: Mapping[str, Array]

    def judge(self, words: Words, point: Array) -> tuple[list[tuple[str, float]], float]:
        """The intents' probabilities, best first, and that of being in scope."""
        evidence, is_opposed = self.evidence(point), self.opposed(words)
        chances = evidence.chances(is_opposed)
        order = np.argsort(-chances).tolist()
        named = [(name, float(chances[i])) for i in order if (name := self.intents[i]) is not None]
        total = sum(chance for _, chance in named)
        in_scope = 0.0 if is_opposed[order[0]] else evidence.in_scope(order[0])
        return [(name, chance / total) for name, chance in named], in_scope

    def opposed(self, words: Words) -> Array:
        said = sides(words)
        return np.array([bool(said) and contradicts(said, typical) for typical in self.sides])

    def evidence(self, point: Array) -> Evidence:
        near = nearness(point, self.weights["landmarks"])
        scores = (near @ self.weights["mixing"]).astype(float)
        topics = self.weights["topics"] @ unit(point[:SENTENCE_WIDTH])
        expected, scarcity, openness = self.weights["traits"].T
        ones, crowd = np.ones_like(scores), np.log(len(scores))
        # An intent with few examples scores low next to one with many, unless that is made up.
        floored = scores.clip(0) + _LEAST_SCORE
        choice = (np.log(floored), scarcity * (1 - _LEAST_SCORE / floored) ** 2)
        signs = (scores, scores.sum() - scores, topics, scores * scarcity)
        traits = (expected, scarcity, openness, crowd * ones, crowd * scarcity)
        to_examples, to_rejects = np.split(near, [self.first_reject])
        rivalry = float(to_rejects.max(initial=0) / to_examples.max())
        return Evidence(
            np.column_stack(choice),
            np.column_stack((ones, *signs, *traits)),
            _REJECT_ODDS * rivalry**_REJECT_POWER,
        )


def learn_classifier(examples: Placed, derived: Placed, rejects: Placed) -> Classifier:
    """`derived` sentences are learned like examples, but don't say how varied an intent is."""
    sentences: dict[str | None, list[Sentence]] = {}
    points: dict[str | None, list[Array]] = {}
    for sentence, _ in examples:
        sentences.setdefault(sentence.intent, []).append(sentence)
    for sentence, each in (*examples, *derived):
        points.setdefault(sentence.intent, []).append(each)
    topics = [
        unit(np.array(points[intent][: len(own)])[:, :SENTENCE_WIDTH])
        for intent, own in sentences.items()
    ]
    refused = np.array([each for _, each in rejects], np.float32).reshape(-1, len(examples[0][1]))
    classes = [*map(np.array, points.values()), refused]
    landmarks = np.vstack(by_class := choose_landmarks(classes))
    weights = {
        "landmarks": landmarks,
        "mixing": regress(classes, landmarks)[:, :-1],
        "topics": unit(np.array([vectors.sum(axis=0) for vectors in topics])),
        "traits": np.array([*map(_traits, sentences.values(), topics, classes)], np.float32),
    }
    typical = [typical_sides(own) for own in sentences.values()]
    return Classifier(list(sentences), typical, len(landmarks) - len(by_class[-1]), weights)


def _traits(
    sentences: Sequence[Sentence], topics: Array, points: Array
) -> tuple[float, float, float]:
    """What lowers the likeness that can be asked of an intent's next sentence.

    These are how near to their mean its topic would lie, how few the examples are, and the share
    of their words that are in values said only once, such as titles.
    """
    count, length = len(topics), float(np.linalg.norm(topics.sum(axis=0)))
    likeness = (length**2 - count + 2 * _USUAL_LIKENESS) / (count * (count - 1) + 2)
    values = Counter(each.value(filler) for each in sentences for filler in each.fillers)
    rare = sum(len(value) for value, times in values.items() if times == 1)
    worth = min(len(points), 2 * count)  # variants count for something, but not one for one
    return likeness * count / length, worth**-0.5, rare / sum(len(s.words) for s in sentences)

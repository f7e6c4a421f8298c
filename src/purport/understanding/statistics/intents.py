"""Measures how near a sentence is to each intent's sentences. It decides nothing."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from purport.understanding.statistics.kernel import choose_landmarks, nearness, regress, unit
from purport.understanding.statistics.minilm import SENTENCE_WIDTH, Array, Vectors
from purport.words import Words

_SHARES = (0.6, 0.28, 0.12)  # of a point: the sentence's vector, its words' vectors, its spelling
_BUCKETS = 512
_STEM = 4  # letters
_USUAL_LIKENESS = 0.5  # of two examples of an intent, where there is no pair to go by


class Nearness(NamedTuple):
    """Of a sentence to one intent."""

    score: float  # by kernel ridge regression: 1 at its sentences, and 0 at others' and far away
    rival_score: float  # the best of another intent
    other_scores: float  # the sum of theirs
    topic: float  # the cosine with the mean of its sentences
    topic_lead: float  # over the best of another intent
    usual_topic: float  # the cosine that its own next sentence would have
    nearest: float  # the cosine with its nearest sentence
    reject_lead: float  # by how much the nearest reject is nearer still, from -0.2 up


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
    """The name is one more example of its intent: "TurnOn" says "Turn On"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", intent)


@dataclass(frozen=True)
class Classifier:
    intents: Sequence[str]
    firsts: Sequence[int]  # each intent's first landmark, and then the rejects'
    weights: Mapping[str, Array]

    def nearness(self, point: Array) -> dict[str, Nearness]:
        """To every intent, the best first."""
        cosines = self.weights["landmarks"] @ point
        scores = nearness(cosines) @ self.weights["mixing"]
        topics = self.weights["topics"] @ unit(point[:SENTENCE_WIDTH])
        nearest = np.maximum.reduceat(np.append(cosines, -1), self.firsts)
        columns = (
            scores,
            _best_of_others(scores),
            scores.sum() - scores,
            topics,
            topics - _best_of_others(topics),
            self.weights["usual_topics"],
            nearest[:-1],
            np.maximum(nearest[-1] - nearest[:-1], -0.2),
        )
        rows, order = np.column_stack(columns).tolist(), np.argsort(-scores, kind="stable")
        return {self.intents[at]: Nearness(*rows[at]) for at in order}


def _best_of_others(values: Array) -> Array:
    second, first = np.sort(np.append(values, [0, 0]))[-2:]
    return np.asarray(np.where(values == first, second, first))


def learn_classifier(
    examples: Mapping[str, Sequence[Array]],
    derived: Mapping[str, Sequence[Array]],
    rejects: Sequence[Array],
) -> Classifier:
    """From points. `derived` ones are learned too, but don't show how varied an intent is."""
    classes = [np.array([*own, *derived.get(intent, ())]) for intent, own in examples.items()]
    refused = np.array(rejects, np.float32).reshape(-1, classes[0].shape[1])
    landmarks = np.vstack(by_class := choose_landmarks([*classes, refused]))
    topics = [unit(np.array(own)[:, :SENTENCE_WIDTH]) for own in examples.values()]
    weights = {
        "landmarks": landmarks,
        "mixing": regress([*classes, refused], landmarks)[:, :-1],
        "topics": unit(np.array([own[:, :SENTENCE_WIDTH].sum(axis=0) for own in classes])),
        "usual_topics": np.array([*map(_usual_topic, topics)], np.float32),
    }
    firsts = np.cumsum([0, *map(len, by_class[:-1])]).tolist()
    return Classifier(list(examples), firsts, weights)


def _usual_topic(topics: Array) -> float:
    count, length = len(topics), float(np.linalg.norm(topics.sum(axis=0)))
    likeness = (length**2 - count + 2 * _USUAL_LIKENESS) / (count * (count - 1) + 2)
    return likeness * count / length

"""Finds the words that fill slots, by their place in the sentence as well as by their lists."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from purport.grammar.lists import SlotList
from purport.understanding.statistics import network
from purport.understanding.statistics.crf import IMPOSSIBLE, Chain
from purport.understanding.statistics.gazetteer import Gazetteer, collect
from purport.understanding.statistics.minilm import Array
from purport.understanding.statistics.sentences import Sentence, shapes
from purport.words import Word

_ROUNDS = 7
_ABBREVIATION = re.compile(r"\.\w\.")  # "p.m."

Encoded = Sequence[tuple[Sentence, Array]]  # with the words' vectors as bytes


@dataclass(frozen=True)
class TaggedSpan:
    start: int  # code points
    end: int
    slot: str
    probability: float


@dataclass(frozen=True)
class Scheme:
    """The intents that have slots, and the numbers of each one's labels."""

    slots: Sequence[str]
    intents: Sequence[str | None]
    labels: Sequence[Sequence[int]]


@dataclass(frozen=True)
class Tagger:
    scheme: Scheme
    gazetteer: Gazetteer
    weights: network.Weights

    def spans(
        self, text: str, words: Sequence[Word], vectors: Array, intent: str | None
    ) -> list[TaggedSpan]:
        if not words or intent not in self.scheme.intents:
            return []
        sentence = Sentence(tuple(word.text for word in words), shapes(text, words), intent, ())
        inputs = self.inputs(sentence, network.as_bytes(vectors))
        labels = self.scheme.labels[self.scheme.intents.index(intent)]
        scores = network.label_scores(self.weights, inputs)[:, :, labels]
        for index, (before, word) in enumerate(itertools.pairwise(words), 1):
            if word.start == before.start:  # "25" is two words, but cannot hold two values
                scores[index, :, 1::2] = IMPOSSIBLE
        chain = Chain(scores, self.weights["steps"][np.ix_(labels, labels)])
        return [
            TaggedSpan(
                words[first].start,
                _with_full_stop(text, words[last - 1].end),
                self.scheme.slots[labels[begin] // 2],
                chain.probability(first, last, begin),
            )
            for first, last, begin in _stretches(chain.best_path())
        ]

    def inputs(self, sentence: Sentence, vectors: Array) -> network.Inputs:
        intent = np.zeros((len(vectors), len(self.scheme.intents) + 1), np.bool_)
        intent[:, [self.scheme.intents.index(sentence.intent), -1]] = True  # the last is a bias
        listed = self.gazetteer.features(sentence)
        return network.Inputs(vectors, np.hstack([sentence.shapes, intent, listed]))


def _with_full_stop(text: str, end: int) -> int:
    return end + bool(end >= 2 and _ABBREVIATION.match(text, end - 2))


def _stretches(path: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    for first, label in enumerate(path):
        if label % 2:
            last = first + 1
            while last < len(path) and path[last] == label + 1:
                last += 1
            yield first, last, label


def learn_tagger(examples: Encoded, variants: Encoded, lists: Mapping[str, SlotList]) -> Tagger:
    """From the examples of intents that have slots."""
    sentences = [sentence for sentence, _ in examples]
    tagger = Tagger(_scheme(sentences), collect(sentences, lists), {})
    lessons = [_lesson(tagger, *each) for each in (*examples, *variants)]
    return replace(tagger, weights=network.fit(lessons, _parts(tagger.scheme.slots), _ROUNDS))


def _scheme(sentences: Sequence[Sentence]) -> Scheme:
    slots = sorted({filler.slot for sentence in sentences for filler in sentence.fillers})
    labels: dict[str | None, set[int]] = {}
    for sentence in sentences:
        for filler in sentence.fillers:
            begin = 2 * slots.index(filler.slot) + 1
            labels.setdefault(sentence.intent, {0}).update((begin, begin + 1))
    return Scheme(slots, list(labels), [sorted(numbers) for numbers in labels.values()])


def _lesson(tagger: Tagger, sentence: Sentence, vectors: Array) -> network.Lesson:
    scheme = tagger.scheme
    labels = np.zeros(len(sentence.words), np.intp)
    for filler in sentence.fillers:
        labels[filler.first : filler.last] = 2 * scheme.slots.index(filler.slot) + 2
        labels[filler.first] -= 1
    bars = np.full(2 * len(scheme.slots) + 1, IMPOSSIBLE, np.float32)
    bars[scheme.labels[scheme.intents.index(sentence.intent)]] = 0
    return network.Lesson(tagger.inputs(sentence, vectors), labels, bars)


def _parts(slots: Sequence[str]) -> Array:
    """Labels share weights by place, by slot, and by the parts of names such as `from.city`."""
    shared: dict[tuple[str, str], list[int]] = {("place", "outside"): [0]}
    for number, slot in enumerate(slots):
        for label, place in enumerate(("first", "later"), 2 * number + 1):
            names = [("name", name) for name in (slot, *re.split(r"[\W_]+", slot))]
            for part in (("place", place), (place, slot), *names):
                shared.setdefault(part, []).append(label)
    rows = sorted({tuple(sorted(set(labels))) for labels in shared.values()})
    return np.array([np.isin(range(2 * len(slots) + 1), row) for row in rows], np.float32)

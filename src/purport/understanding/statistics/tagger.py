"""Finds the words that fill slots, by their place in the sentence as well as by their lists.

Each intent has its own conditional random field, on the words and on MiniLM's vectors for them.
"""

import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from purport.grammar.lists import SlotList
from purport.understanding.statistics.crf import (
    IMPOSSIBLE,
    Features,
    Field,
    fit_field,
    likeliest_stretches,
)
from purport.understanding.statistics.gazetteer import Gazetteer, collect
from purport.understanding.statistics.minilm import Array
from purport.understanding.statistics.sentences import Sentence, shapes
from purport.words import Word

_COMPONENTS = 48  # principal ones, of the words' vectors
_COMPONENT_SIZE = 0.4  # on average, beside the other features, which are 1
_ENOUGH_SENTENCES = 80  # of an intent, with its variants
_SAMPLED_SENTENCES = 1000
_COMPONENT_NAMES = [f"v{number}" for number in range(_COMPONENTS)]
_ABBREVIATION = re.compile(r"\.\w\.")  # "p.m."

Encoded = Sequence[tuple[Sentence, Array]]  # with the words' vectors


@dataclass(frozen=True)
class TaggedSpan:
    start: int  # code points
    end: int
    slot: str
    probability: float


@dataclass(frozen=True)
class Tagger:
    gazetteer: Gazetteer
    centre: Array  # of the words' vectors
    components: Array
    slots: Mapping[str, Sequence[str]]  # by intent
    fields: Mapping[str, Field]

    def spans(
        self, text: str, words: Sequence[Word], vectors: Array, intent: str
    ) -> list[TaggedSpan]:
        if not words or (field := self.fields.get(intent)) is None:
            return []
        sentence = Sentence(tuple(word.text for word in words), shapes(text, words), intent, ())
        scores = field.scores(self.features(sentence, vectors))
        for index, (before, word) in enumerate(itertools.pairwise(words), 1):
            if word.start == before.start:  # "25" is two words, but cannot hold two values
                scores[index, 1::2] = IMPOSSIBLE
        return [
            TaggedSpan(
                words[first].start,
                _with_full_stop(text, words[end - 1].end),
                self.slots[intent][slot],
                probability,
            )
            for first, end, slot, probability in likeliest_stretches(scores, field.steps)
        ]

    def features(self, sentence: Sentence, vectors: Array) -> list[Features]:
        marks = np.hstack([sentence.shapes, self.gazetteer.features(sentence)])
        words = ("^", "^", *sentence.words, "$", "$")
        rows: list[Features] = []
        for at, vector in enumerate(((vectors - self.centre) @ self.components).tolist()):
            near = words[at : at + 5]
            names = [
                "bias",
                *(f"w{offset}={word}" for offset, word in enumerate(near)),
                *(f"p{offset}={'_'.join(near[offset : offset + 2])}" for offset in range(4)),
                *(f"m{mark}" for mark in np.flatnonzero(marks[at])),
            ]
            rows.append(
                dict.fromkeys(names, 1.0) | dict(zip(_COMPONENT_NAMES, vector, strict=False))
            )
        return rows


def _with_full_stop(text: str, end: int) -> int:
    return end + bool(end >= 2 and _ABBREVIATION.match(text, end - 2))


def learn_tagger(examples: Encoded, variants: Encoded, lists: Mapping[str, SlotList]) -> Tagger:
    """From the examples of intents that have slots."""
    encoded = [*examples, *variants]
    sample = np.vstack([v for _, v in encoded[:: 1 + len(encoded) // _SAMPLED_SENTENCES]])
    centre = sample.mean(axis=0, dtype=np.float32)
    variances, axes = np.linalg.eigh(np.cov(sample, rowvar=False))
    scale = _COMPONENT_SIZE / np.sqrt(variances[-_COMPONENTS:].mean())
    components = (axes[:, -_COMPONENTS:] * scale).astype(np.float16)
    tagger = Tagger(
        collect([s for s, _ in examples], lists), centre, components.astype(np.float32), {}, {}
    )
    slots, fields = {}, {}
    for intent in dict.fromkeys(sentence.intent or "" for sentence, _ in examples):
        own = [each for each in encoded if (each[0].intent or "") == intent]
        slots[intent] = names = sorted({filler.slot for each, _ in own for filler in each.fillers})
        # A rare intent also learns from others' sentences that have no other slots.
        alike = (
            each
            for each in encoded
            if (each[0].intent or "") != intent
            and each[0].fillers
            and all(filler.slot in names for filler in each[0].fillers)
        )
        own += itertools.islice(alike, max(_ENOUGH_SENTENCES - len(own), 0))
        labelled = ((tagger.features(*each), _labels(each[0], names)) for each in own)
        fields[intent] = fit_field(labelled, 2 * len(names) + 1)
    return replace(tagger, slots=slots, fields=fields)


def _labels(sentence: Sentence, slots: Sequence[str]) -> list[int]:
    labels = [0] * len(sentence.words)
    for filler in sentence.fillers:
        begin = 2 * slots.index(filler.slot) + 1
        labels[filler.first : filler.last] = [
            begin,
            *[begin + 1] * (filler.last - filler.first - 1),
        ]
    return labels

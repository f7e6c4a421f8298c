"""Trains an app's classifier and tagger, and runs them."""

import logging
from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from purport.errors import AppError
from purport.grammar.examples import Example
from purport.grammar.lists import SlotList
from purport.understanding.statistics.blas import one_thread
from purport.understanding.statistics.entailment import shared_entailment
from purport.understanding.statistics.intents import (
    Nearness,
    learn_classifier,
    name_as_text,
    point,
)
from purport.understanding.statistics.minilm import Array, Vectors, shared_minilm
from purport.understanding.statistics.sentences import Sentence, read, split
from purport.understanding.statistics.storing import pack, unpack
from purport.understanding.statistics.tagger import Encoded, TaggedSpan, learn_tagger
from purport.understanding.statistics.variants import reject_variants, variants
from purport.words import Words

_KEPT_VECTORS = 256  # an app's read-backs come up again and again
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Analysis:
    intents: dict[str, Nearness]  # best first
    spans: Callable[[str], list[TaggedSpan]]  # of the slots seen with an intent


@one_thread()
def train(
    examples: Sequence[Example], rejects: Sequence[str], lists: Mapping[str, SlotList]
) -> bytes:
    """The models as plain data. The same input gives the same bytes."""
    sentences = _with_words(examples)
    if not sentences:
        raise AppError("no example has any words to learn from. Add one.")
    has_slots = {sentence.intent for sentence in sentences if sentence.fillers}
    intents = dict.fromkeys(sentence.intent for sentence in sentences)
    names = _with_words([Example(name_as_text(name), name) for name in intents if name])
    vocabulary = shared_minilm(1).vocabulary
    unwanted = _with_words([Example(text) for text in rejects])
    unwanted += list(reject_variants(unwanted, sentences, lists, vocabulary))
    points, tagged = _encode(sentences, has_slots)
    derived, varied = _encode([*variants(sentences, lists, vocabulary)], has_slots)
    for intent, named in _encode(names, ())[0].items():
        derived[intent] += named
    classifier = learn_classifier(points, derived, _encode(unwanted, ())[0][""])
    return pack(classifier, learn_tagger(tagged, varied, lists) if tagged else None)


def _with_words(examples: Sequence[Example]) -> list[Sentence]:
    return [sentence for sentence in map(read, examples) if sentence.words]


def _encode(
    sentences: Sequence[Sentence], has_slots: Container[str | None]
) -> tuple[defaultdict[str, list[Array]], Encoded]:
    points, tagged = defaultdict(list), []
    for count, sentence in enumerate(sentences, 1):
        vectors = shared_minilm(1).encode(sentence.words)
        points[sentence.intent or ""].append(point(sentence.words, vectors))
        if sentence.intent in has_slots:
            tagged.append((sentence, vectors.words.astype(np.float16)))
        if count % 2500 == 0:
            _log.info("Encoding examples: %d%%", 100 * count / len(sentences))
    return points, tagged


class TextModels:
    """Safe to share between threads. Each pretrained model is loaded at its first use."""

    def __init__(self, stored: bytes, threads: int = 1) -> None:
        self._classifier, self._tagger = unpack(stored)
        self._threads = threads
        self.encode = lru_cache(_KEPT_VECTORS)(self._encode)

    @one_thread()
    def analyse(self, text: str) -> Analysis:
        words = split(text)
        vectors = self.encode(spoken := tuple(word.text for word in words))

        @cache
        @one_thread()
        def spans(intent: str) -> list[TaggedSpan]:
            return self._tagger.spans(text, words, vectors.words, intent) if self._tagger else []

        return Analysis(self._classifier.nearness(point(spoken, vectors)), spans)

    def entailment(self, first: Words, second: Words) -> tuple[float, float]:
        """The log odds that the first words entail the second, and the second the first."""
        return shared_entailment(self._threads).both_ways(first, second)

    def _encode(self, words: Words) -> Vectors:
        return shared_minilm(self._threads).encode(words)

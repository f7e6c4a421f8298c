"""Trains the text models, and runs them."""

import logging
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from purport.errors import AppError
from purport.grammar.examples import Example
from purport.grammar.lists import SlotList
from purport.understanding.statistics.blas import one_thread
from purport.understanding.statistics.intents import (
    Classifier,
    Placed,
    learn_classifier,
    name_as_text,
    point,
)
from purport.understanding.statistics.minilm import shared_minilm
from purport.understanding.statistics.network import as_bytes
from purport.understanding.statistics.sentences import Sentence, read, split
from purport.understanding.statistics.storing import pack, unpack
from purport.understanding.statistics.tagger import Encoded, TaggedSpan, learn_tagger
from purport.understanding.statistics.variants import reject_variants, variants

_KEPT_ANALYSES = 8  # one utterance asks for the same text several times
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Analysis:
    intents: list[tuple[str, float]]  # best first, given that the text is in scope
    in_scope: float  # a probability
    spans: Callable[[str | None], list[TaggedSpan]]  # of the slots seen with an intent


@one_thread()
def train(
    examples: Sequence[Example], rejects: Sequence[str], lists: Mapping[str, SlotList]
) -> bytes:
    """The models as plain data. The same input gives the same bytes."""
    classifier, tagged, varied = learn_intents(examples, rejects, lists)
    return pack(classifier, learn_tagger(tagged, varied, lists) if tagged else None)


def learn_intents(
    examples: Sequence[Example], rejects: Sequence[str], lists: Mapping[str, SlotList]
) -> tuple[Classifier, Encoded, Encoded]:
    """Also gives the tagger's examples and variants, so that each is encoded once."""
    sentences = _with_words(examples)
    if not sentences:
        raise AppError("no example has any words to learn from. Add one.")
    has_slots = {sentence.intent for sentence in sentences if sentence.fillers}
    intents = dict.fromkeys(sentence.intent for sentence in sentences)
    names = _with_words([Example(name_as_text(name), name) for name in intents if name])
    vocabulary = shared_minilm(1).vocabulary
    varied = list(variants(sentences, lists, vocabulary))
    unwanted = _with_words([Example(text) for text in rejects])
    unwanted += list(reject_variants(unwanted, sentences, lists, vocabulary))
    points, tagged = _encode(sentences, has_slots)
    varied_points, varied_tagged = _encode(varied, has_slots)
    named, _ = _encode(names, ())
    refused, _ = _encode(unwanted, ())
    classifier = learn_classifier(points, [*varied_points, *named], refused)
    return classifier, tagged, varied_tagged


def _with_words(examples: Sequence[Example]) -> list[Sentence]:
    return [sentence for sentence in map(read, examples) if sentence.words]


def _encode(
    sentences: Sequence[Sentence], has_slots: Container[str | None]
) -> tuple[Placed, Encoded]:
    points, tagged = [], []
    for count, sentence in enumerate(sentences, 1):
        vectors = shared_minilm(1).encode(sentence.words)
        points.append((sentence, point(sentence.words, vectors)))
        if sentence.intent in has_slots:
            tagged.append((sentence, as_bytes(vectors.words)))
        if count % 2500 == 0:
            _log.info("Encoding examples: %d%%", 100 * count / len(sentences))
    return points, tagged


class TextModels:
    """Safe to share between threads. MiniLM is loaded by the first `analyse`."""

    def __init__(self, stored: bytes, threads: int = 1) -> None:
        self._classifier, self._tagger = unpack(stored)
        self._threads = threads
        self.analyse = lru_cache(_KEPT_ANALYSES)(self._analyse)

    @one_thread()
    def _analyse(self, text: str) -> Analysis:
        words = split(text)
        spoken = tuple(word.text for word in words)
        vectors = shared_minilm(self._threads).encode(spoken)

        @cache
        @one_thread()
        def spans(intent: str | None) -> list[TaggedSpan]:
            return self._tagger.spans(text, words, vectors.words, intent) if self._tagger else []

        intents, in_scope = self._classifier.judge(spoken, point(spoken, vectors))
        return Analysis(intents, in_scope if words else 0.0, spans)

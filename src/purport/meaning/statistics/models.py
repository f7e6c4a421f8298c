"""Trains the text models, and runs them."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from purport.errors import AppError
from purport.grammar.examples import Example
from purport.grammar.lists import SlotList
from purport.meaning.statistics.intents import learn_classifier
from purport.meaning.statistics.minilm import shared_minilm
from purport.meaning.statistics.network import as_bytes
from purport.meaning.statistics.sentences import read, split
from purport.meaning.statistics.storing import pack, unpack
from purport.meaning.statistics.tagger import TaggedSpan, learn_tagger

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Analysis:
    intents: list[tuple[str, float]]  # best first, given that the text is in scope
    in_scope: float  # a probability
    spans: Callable[[str | None], list[TaggedSpan]]  # of the slots seen with an intent


def train(
    examples: Sequence[Example], rejects: Sequence[str], lists: Mapping[str, SlotList]
) -> bytes:
    """The models as plain data. The same input gives the same bytes."""
    sentences = [sentence for sentence in map(read, examples) if sentence.words]
    if not sentences:
        raise AppError("no example has any words to learn from. Add one.")
    minilm = shared_minilm(threads=1)
    has_slots = {sentence.intent for sentence in sentences if sentence.fillers}
    whole, by_word = [], []
    for count, sentence in enumerate(sentences, 1):
        vectors = minilm.encode(sentence.words)
        whole.append((sentence, vectors.sentence))
        if sentence.intent in has_slots:
            by_word.append((sentence, as_bytes(vectors.words)))
        if count % 2500 == 0:
            _log.info("Encoding examples: %d%%", 100 * count / len(sentences))
    refused = [(s, minilm.encode(s.words).sentence) for s in map(read, map(Example, rejects))]
    classifier = learn_classifier(whole, refused)
    return pack(classifier, learn_tagger(by_word, lists, minilm) if by_word else None)


class TextModels:
    """Safe to share between threads. MiniLM is loaded by the first `analyse`."""

    def __init__(self, stored: bytes, threads: int = 1) -> None:
        self._classifier, self._tagger = unpack(stored)
        self._threads = threads

    def analyse(self, text: str) -> Analysis:
        words = split(text)
        spoken = tuple(word.text for word in words)
        vectors = shared_minilm(self._threads).encode(spoken)

        def spans(intent: str | None) -> list[TaggedSpan]:
            return self._tagger.spans(text, words, vectors.words, intent) if self._tagger else []

        intents, in_scope = self._classifier.judge(spoken, vectors.sentence)
        return Analysis(intents, in_scope if words else 0.0, spans)

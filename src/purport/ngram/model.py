"""A back-off n-gram model. All scores are natural logarithms."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Self

import numpy as np

from purport.ngram.counting import Longs
from purport.ngram.units import Readings, Units
from purport.ngram.vocabulary import BEGIN, END, UNKNOWN, Doubles, Sentence, marked, words_of
from purport.search.network import Floats, Ints

if TYPE_CHECKING:
    from purport.ngram.scoring import Scorer

IMPOSSIBLE = -99 * math.log(10)  # how ARPA files write a probability of zero


@dataclass(frozen=True)
class Order:
    """The n-grams of one length. Unigram `i` is word `i`."""

    ngrams: Ints  # a row of word ids each
    log_probability: Floats
    backoff: Floats  # added when the n-gram is the context of a word that it does not list

    @classmethod
    def of_probabilities(cls, ngrams: Ints, probability: Doubles, backoff: Doubles) -> Self:
        logs = (np.log(np.maximum(p, math.exp(IMPOSSIBLE))) for p in (probability, backoff))
        return cls(ngrams, *(values.astype(np.float32) for values in logs))


@dataclass(frozen=True)
class Evaluation:
    """How well a model predicted a text."""

    log_probability: float  # of the known tokens
    sentences: int
    tokens: int  # words, known or not, and one end for each sentence
    unknown: int

    @classmethod
    def of_stream(cls, stream: Ints, scores: Floats | Doubles) -> Self:
        sentences = int(np.count_nonzero(stream == BEGIN))
        total = float(scores[stream > BEGIN].sum(dtype=np.float64))
        unknown = int(np.count_nonzero(stream == UNKNOWN))
        return cls(total, sentences, len(stream) - sentences, unknown)

    @property
    def perplexity(self) -> float:
        """With unknown words left out."""
        return math.exp(-self.log_probability / max(self.tokens - self.unknown, 1))


@dataclass(frozen=True, eq=False)
class NgramModel:
    """`words` starts with `<unk>`, `<s>` and `</s>`. Those in `units` stand for phrases."""

    words: Sequence[str]
    orders: Sequence[Order]
    units: Units = field(default_factory=Units)

    @property
    def order(self) -> int:
        return len(self.orders)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def scorer(self) -> "Scorer":
        from purport.ngram.scoring import Scorer  # training need not wait for numba to load

        return Scorer(self.words, self.orders)

    def encode(self, words: Iterable[str]) -> Ints:
        return np.fromiter(map(self.ids.get, words, repeat(UNKNOWN)), np.int32)

    def log_probability(self, word: str, context: Sequence[str] = ()) -> float:
        """Of one token after others. Put `<s>` first for the start of a sentence."""
        return float(self.scorer.stream(self.encode([*context, word]))[-1])

    def score(self, sentence: Sentence) -> float:
        """The log probability of one sentence with its end. Unknown words score as `<unk>`."""
        if self.units:
            return math.fsum(self.word_scores([sentence])[1].tolist())
        ids = [BEGIN, *map(self.ids.get, words_of(sentence), repeat(UNKNOWN)), END]
        return math.fsum(self.scorer.stream(np.array(ids, np.int32)).tolist())

    def score_lines(self, lines: Sequence[str]) -> Doubles:
        """`score` for many sentences at once, which is much quicker."""
        stream, scores = self.word_scores(lines)
        return np.add.reduceat(scores, np.flatnonzero(stream == BEGIN), dtype=np.float64)

    def evaluate(self, sentences: Sequence[Sentence]) -> Evaluation:
        return Evaluation.of_stream(*self.word_scores(sentences))

    def word_scores(self, sentences: Sequence[Sentence]) -> tuple[Ints, Floats]:
        """The text as word ids, with `<s>` and `</s>`, and the log probability of each."""
        if not self.units:
            stream = self.scorer.encode(
                [s if isinstance(s, str) else " ".join(s) for s in sentences]
            )
            return stream, self.scorer.stream(stream)
        scores: list[float] = []
        for sentence in sentences:
            readings = self._readings(())
            scores.append(0.0)
            for word in (*words_of(sentence), "</s>"):
                readings, score = readings.after(word)
                scores.append(score)
        return self.encode(marked(sentences)), np.array(scores, np.float32)

    def next_scores(self, before: Sequence[str], candidates: Ints) -> Floats:
        """The log probability of each word id after the first words of a sentence."""
        if not self.units:
            return self.scorer.rows(self.next_ngrams(before, candidates, self.order))
        readings = self._readings(before)
        return np.array([readings.after(self.words[i])[1] for i in candidates], np.float32)

    def next_ngrams(self, before: Sequence[str], candidates: Ints, length: int) -> Ints:
        """A row for each candidate: the last words before it, padded with `<s>`, and itself."""
        context = self.encode(before[max(len(before) - length + 1, 0) :])
        rows = np.full((len(candidates), length), BEGIN, np.int32)
        rows[:, length - 1 - len(context) : -1] = context
        rows[:, -1] = candidates
        return rows

    def _readings(self, words: Sequence[str]) -> Readings:
        readings = Readings(self.units, self.log_probability, self.order, {("<s>",): 1.0}, {})
        for word in words:
            readings = readings.after(word)[0]
        return readings


def backoff_weights(
    context: Longs, probability: Doubles, lower: Doubles, contexts: int
) -> tuple[Doubles, Doubles]:
    """The probabilities and back-off weights with which each context sums to one.

    `lower` is what each n-gram's word gets from the order below. A context that lists every word
    cannot pass anything down, so its probabilities are scaled up instead.
    """
    listed = np.bincount(context, probability, contexts)
    room = 1 - np.bincount(context, lower, contexts)
    is_full = room < 1e-7
    backoff = np.divide(np.maximum(1 - listed, 0), room, out=np.ones(contexts), where=~is_full)
    return probability / np.where(is_full, listed, 1)[context], backoff

"""Text in, model out."""

from collections.abc import Iterable
from itertools import chain

from purport.batch import IN_PROCESS, Executor
from purport.errors import PurportError
from purport.ngram.choices import Smoothing
from purport.ngram.counting import count_ngrams
from purport.ngram.model import NgramModel
from purport.ngram.smoothing import smooth
from purport.ngram.units import Units
from purport.ngram.vocabulary import HIGHEST_ORDER, Sentence, number_words, words_of


def train(
    sentences: Iterable[Sentence],
    order: int = 3,
    *,
    smoothing: Smoothing | str = Smoothing.KNESER_NEY,
    units: Units | None = None,
    vocabulary: Iterable[str] = (),
    executor: Executor = IN_PROCESS,
) -> NgramModel:
    """Train on sentences, which are read once and not kept.

    Phrases of `units` are counted as their tokens, which the text may also hold itself.
    Words of `vocabulary` come first in the model, and get a probability even if never seen.
    """
    if not 1 <= order <= HIGHEST_ORDER:
        raise PurportError(f"the order is {order}. Choose one from 1 to {HIGHEST_ORDER}.")
    if smoothing not in list(Smoothing):
        raise PurportError(f"{smoothing} is no smoothing. Choose from {', '.join(Smoothing)}.")
    if isinstance(sentences, str):
        sentences = [line for line in sentences.splitlines() if line.strip()]
    units = units or Units()
    if units:
        sentences = map(units.join, map(words_of, sentences))
    words, stream = number_words(sentences, chain(vocabulary, units.vocabulary()))
    if not len(stream):
        raise PurportError("there is no text to train on. Give at least one sentence.")
    if spaced := [word for word in words if word.split() != [word]]:
        raise PurportError(f"{spaced[0]!r} is not one word. Split it, or join it with _.")
    counts = count_ngrams(stream, len(words), order, executor)
    return NgramModel(words, smooth(counts, Smoothing(smoothing)), units)

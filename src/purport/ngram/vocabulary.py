"""Words as numbers, and sentences as one stream of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

import numpy as np
import numpy.typing as npt

from purport.search.network import Ints

MARKERS = ("<unk>", "<s>", "</s>")
UNKNOWN, BEGIN, END = range(3)
HIGHEST_ORDER = 6

Doubles = npt.NDArray[np.float64]
Sentence = str | Sequence[str]  # a line to split at white space, or its words


def words_of(sentence: Sentence) -> Sequence[str]:
    """The words, without the `<s>` and `</s>` that some tools want written out."""
    words = sentence.split() if isinstance(sentence, str) else sentence
    if "<s>" in sentence or "</s>" in sentence:
        return [word for word in words if word not in ("<s>", "</s>")]
    return words


def marked(sentences: Iterable[Sentence]) -> Iterator[str]:
    """All the words in a row, each sentence between `<s>` and `</s>`."""
    return chain.from_iterable(("<s>", *words_of(sentence), "</s>") for sentence in sentences)


def number_words(
    sentences: Iterable[Sentence], vocabulary: Iterable[str] = ()
) -> tuple[list[str], Ints]:
    """The markers, the given words and the new ones as they appear; and the text as indices."""
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    for word in chain(MARKERS, vocabulary):
        ids[word]
    stream = np.fromiter(map(ids.__getitem__, marked(sentences)), np.int32)
    return list(ids), stream

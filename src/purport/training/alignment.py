"""Forced alignment: which variant of each word was said, and whether the text was said at all."""

from collections.abc import Iterable, Mapping, Sequence

from purport.acoustic.phones import Pronunciation
from purport.languages.english.pronunciation import pronounce
from purport.search.nbest import HeardWord, Searcher
from purport.search.network import Floats, NetworkBuilder

_WORST_GAP = 2.0  # nats for each phone, below the best phones of all
_CLEAR_GAP = 0.4  # a take that fits this well spares the others


def variants_of(sentences: Iterable[Sequence[str]]) -> dict[str, list[Pronunciation]]:
    """The pronunciations of every word of the sentences, in alphabetical order."""
    vocabulary = sorted({word for sentence in sentences for word in sentence})
    return dict(zip(vocabulary, pronounce(vocabulary), strict=True))


def align(
    words: Sequence[str], variants: Mapping[str, Sequence[Pronunciation]], takes: Iterable[Floats]
) -> Sequence[HeardWord]:
    """The words in the take that fits best; none if no take fits.

    Blanks may stand between any two words, so that pauses need no marks.
    """
    builder = NetworkBuilder[None]()
    states = [builder.START, *(builder.state() for _ in words[1:]), builder.END]
    for word, source, target in zip(words, states, states[1:], strict=False):
        builder.arc(source, target, word=word)
    network = builder.build()
    searcher = Searcher(network, [variants[word] for word in network.words])
    best: Sequence[HeardWord] = ()
    least = _WORST_GAP
    for scores in takes:
        for path in searcher.search(scores - scores.max(axis=1, keepdims=True), 1):
            gap = -path.score / (sum(len(word.units) for word in path.words) + 2)
            if gap <= least:
                best, least = path.words, gap
        if least <= _CLEAR_GAP:
            break
    return best

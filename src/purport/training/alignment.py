"""Forced alignment: which variant of each word was said, and whether the text was said at all."""

from collections.abc import Iterable, Mapping, Sequence

from purport.acoustic.phones import Pronunciation
from purport.acoustic.pronunciations import pronounce
from purport.search.nbest import HeardWord, Searcher
from purport.search.network import Floats, NetworkBuilder

_WORST_GAP = 2.0  # nats for each phone, below the best phones of all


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
    gaps = (scores - scores.max(axis=1, keepdims=True) for scores in takes)
    paths = [path for scores in gaps for path in searcher.search(scores, 1)]
    if not paths:
        return ()
    best = max(paths, key=lambda path: path.score)
    phones = sum(len(word.units) for word in best.words)
    return best.words if best.score >= -_WORST_GAP * (phones + 2) else ()

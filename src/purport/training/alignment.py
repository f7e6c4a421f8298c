"""Forced alignment: which variant of each word was said, and whether the text was said at all."""

from collections.abc import Iterable, Mapping, Sequence

from purport.acoustic.phones import Pronunciation
from purport.search.nbest import Searcher
from purport.search.network import Floats, NetworkBuilder

_WORST_GAP = 2.0  # nats for each phone, below the best phones of all


def align(
    words: Sequence[str], variants: Mapping[str, Sequence[Pronunciation]], takes: Iterable[Floats]
) -> list[int] | None:
    """The phones of the take that fits best, or None if none fits.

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
        return None
    best = max(paths, key=lambda path: path.score)
    phones = [unit for word in best.words for unit in word.units]
    return phones if best.score >= -_WORST_GAP * (len(phones) + 2) else None

"""Searches a word network for typed words."""

from collections.abc import Iterator, Sequence
from typing import Generic

import numpy as np

from purport.search.chart import UNKNOWN, best_parses, lookahead
from purport.search.nbest import HeardWord, Path, Searcher
from purport.search.network import NO_WORD, Ints, NetworkBuilder, TagT, WordNetwork
from purport.text.spoken import ANY_WORD

_TEXT_BUDGET = 200_000  # items of the chart; past it, only the best path is looked for
_BEST_ONLY_BUDGET = 2_000_000
_ANY_WORD_COST = 10.0  # nats, so that a path with the grammar's own words wins
_NO_ANY_WORD = -3


class TextSearcher(Generic[TagT]):
    """Gives the paths that `Searcher` would for words that are certain, without spelling them."""

    def __init__(self, network: WordNetwork[TagT]) -> None:
        self._network = network
        self._index = {word: index for index, word in enumerate(network.words)}
        self._any_word = self._index.get(ANY_WORD, _NO_ANY_WORD)
        self._masks = lookahead(network.arcs, self._any_word)

    def parse(self, words: Sequence[str], wanted: int) -> list[Path[TagT]]:
        """The best paths with distinct tags. A path's `ANY_WORD` stands for one typed word."""
        typed = [self._index.get(word, UNKNOWN) for word in words]
        if UNKNOWN in typed and self._any_word == _NO_ANY_WORD:
            return []
        given = self._network.arcs, self._masks, np.array(typed, np.int32), self._any_word
        taken, is_spent = best_parses(*given, _ANY_WORD_COST, wanted, _TEXT_BUDGET)
        if is_spent:
            taken, _ = best_parses(*given, _ANY_WORD_COST, 1, _BEST_ONLY_BUDGET)
        # Of equal paths, the one that the author wrote first wins, whatever the rounding.
        found = sorted(self._paths(taken), key=lambda pair: (-round(pair[1].score, 3), pair[0]))
        return [path for _, path in found]

    def _paths(self, taken: Ints) -> Iterator[tuple[list[int], Path[TagT]]]:
        network, arcs = self._network, self._network.arcs
        columns = arcs.word, arcs.weight, arcs.first_tag[:-1], arcs.first_tag[1:]
        path, words, tags, weight = list[int](), list[HeardWord](), list[tuple[int, TagT]](), 0.0
        rows = zip(taken.tolist(), *(column[taken].tolist() for column in columns), strict=True)
        for arc, word, gain, first_tag, last_tag in rows:
            if arc < 0:
                score = weight + sum(word.score for word in words)
                yield path, Path(tuple(words), tuple(tags), score, weight)
                path, words, tags, weight = [], [], [], 0.0
                continue
            path.append(arc)
            weight += gain
            if word != NO_WORD:
                at, cost = len(words), _ANY_WORD_COST * (word == self._any_word)
                words.append(HeardWord(network.words[word], at, at + 1, (), -cost))
            for index in range(first_tag, last_tag):
                tags.append((len(words), network.tags[arcs.tag.item(index)]))


def compile_kernels() -> None:
    """Have numba compile and store both searches now, rather than at the first command."""
    network = NetworkBuilder[None]().build()
    TextSearcher(network).parse([], 1)
    Searcher(network, []).search(np.zeros((1, 1), np.float32), 1)

"""Fits a few known word strings to the phone scores, alone or mixed with one another."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from purport.grammar.tags import Tag
from purport.search.nbest import Path, Searcher
from purport.search.network import Floats, NetworkBuilder, Spellings
from purport.words import ANY_WORD

Pronouncer = Callable[[Sequence[str]], Spellings]


class Alternatives:
    """A small network of word strings. Its paths have no weights, so they score the sound alone."""

    def __init__(self, pronounce: Pronouncer, transcript: Sequence[str] = ()) -> None:
        self._builder = NetworkBuilder[Tag]()
        self._pronounce = pronounce
        self._transcript = transcript

    def add(self, words: Sequence[str]) -> None:
        """With a transcript, any stretch of it takes the place of `ANY_WORD`."""
        self._builder.arc(self._chain(self._builder.START, words), self._builder.END)

    def add_mixed(self, words: Sequence[str]) -> None:
        """The words and the transcript, with a choice wherever they differ."""
        builder, state = self._builder, self._builder.START
        differences = SequenceMatcher(None, words, self._transcript, autojunk=False).get_opcodes()
        for _, start, end, other_start, other_end in differences:
            own, other = tuple(words[start:end]), tuple(self._transcript[other_start:other_end])
            after = builder.state()
            for way in dict.fromkeys([own, other]):
                builder.arc(self._chain(state, way), after)
            state = after
        builder.arc(state, builder.END)

    def best(self, scores: Floats, wanted: int) -> list[Path[Tag]]:
        network = self._builder.build()
        return Searcher(network, self._pronounce(network.words), by_words=True).search(
            scores, wanted
        )

    def _chain(self, state: int, words: Sequence[str]) -> int:
        builder = self._builder
        for word, run in groupby(words):
            if word == ANY_WORD and self._transcript:
                state = self._stretch(state)
                continue
            for _ in run:
                builder.arc(state, state := builder.state(), word=word)
        return state

    def _stretch(self, source: int) -> int:
        builder = self._builder
        target, state = builder.state(), builder.state()
        for word in self._transcript:
            builder.arc(source, state)
            builder.arc(state, state := builder.state(), word=word)
            builder.arc(state, target)
        return target

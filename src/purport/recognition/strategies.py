"""A strategy proposes meanings, from sound or from typed words. `grammar` is the strict one."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from purport.building.compiled_app import CompiledApp
from purport.grammar.tags import Tag
from purport.meaning.reading import read_spoken, read_tags
from purport.recognition.candidates import NBEST, Candidate, distinct
from purport.search.nbest import Searcher
from purport.search.network import Floats
from purport.search.text import TextSearcher
from purport.text.spoken import Word


class Strategy(Protocol):
    """Both methods give distinct meanings, best first."""

    def hear(self, scores: Floats) -> list[Candidate]: ...

    def read(self, words: Sequence[Word], text: str) -> list[Candidate]: ...


class GrammarStrategy:
    """Only whole sentences of the app's grammar."""

    def __init__(self, app: CompiledApp) -> None:
        self._app = app

    @cached_property
    def _sound(self) -> Searcher[Tag]:
        return Searcher(self._app.network, self._app.spellings, self._app.only_transcribes)

    @cached_property
    def _text(self) -> TextSearcher[Tag]:
        return TextSearcher(self._app.network)

    def hear(self, scores: Floats) -> list[Candidate]:
        return distinct(
            Candidate(read_spoken(path.tags, [word.text for word in path.words]), path, path.score)
            for path in self._sound.search(scores, NBEST)
            if path.words
        )

    def read(self, words: Sequence[Word], text: str) -> list[Candidate]:
        paths = self._text.parse([word.text for word in words], NBEST)
        return distinct(Candidate(read_tags(p.tags, words, text), p, p.score) for p in paths)

"""Understands typed text."""

from purport.errors import PurportError
from purport.grammar.tags import Tag
from purport.meaning.confidence import posteriors
from purport.meaning.reading import read_tags
from purport.recognition.candidates import NBEST, Candidate, decided, distinct
from purport.result import Result
from purport.search.nbest import TextSearcher
from purport.search.network import WordNetwork
from purport.text.spoken import Word, spoken_words

MAX_CHARACTERS = 2_000


def typed_words(text: str) -> list[Word]:
    if not isinstance(text, str):
        raise PurportError(f"text must be a str, not {type(text).__name__}. Decode or convert it.")
    if len(text) > MAX_CHARACTERS:
        raise PurportError(
            f"the text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Give one utterance at a time."
        )
    return spoken_words(text)


class TextParser:
    def __init__(self, network: WordNetwork[Tag]) -> None:
        self._searcher = TextSearcher(network)

    def parse(self, text: str) -> Result:
        words = typed_words(text)
        paths = self._searcher.parse([word.text for word in words], NBEST) if words else []
        found = distinct(Candidate(read_tags(p.tags, words, text), p, p.score) for p in paths)
        if not found:
            return Result(text, reason="not covered" if words else "no words")
        return decided(found, posteriors([candidate.score for candidate in found]), is_sure=True)

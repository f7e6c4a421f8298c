"""Understands typed text."""

from purport.errors import PurportError
from purport.languages.english.spoken import spoken_words
from purport.languages.english.typed import fitted
from purport.options import Settings
from purport.result import Result
from purport.understanding.candidates import Ranking
from purport.understanding.request import Request
from purport.understanding.understander import Understander
from purport.words import Word

MAX_CHARACTERS = 2_000


def parse(understander: Understander, text: str, request: Request, settings: Settings) -> Result:
    known = understander.grammar.of(request.swap).vocabulary
    if not (words := fitted(typed_words(text), text, known)):
        return Result(text, reason="no words")
    return Ranking(understander.meanings(words, text, request)).decided(request, settings)[0]


def typed_words(text: str) -> list[Word]:
    if not isinstance(text, str):
        raise PurportError(f"text must be a str, not {type(text).__name__}. Decode or convert it.")
    if len(text) > MAX_CHARACTERS:
        raise PurportError(
            f"the text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Give one utterance at a time."
        )
    return spoken_words(text)

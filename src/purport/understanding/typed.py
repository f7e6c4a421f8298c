"""Understands typed text."""

from purport.errors import PurportError
from purport.options import Settings
from purport.result import Result
from purport.understanding.candidates import Candidate, Ranking
from purport.understanding.request import Request
from purport.understanding.understander import Understander

MAX_CHARACTERS = 2_000


def parse(understander: Understander, text: str, request: Request, settings: Settings) -> Result:
    if not (found := typed_meanings(understander, text, request)):
        return Result(text, reason="no words")
    return Ranking(found).decided(request, settings)[0]


def typed_meanings(understander: Understander, text: str, request: Request) -> list[Candidate]:
    """Best first, and none for a text without words."""
    if not isinstance(text, str):
        raise PurportError(f"text must be a str, not {type(text).__name__}. Decode or convert it.")
    if len(text) > MAX_CHARACTERS:
        raise PurportError(
            f"the text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Give one utterance at a time."
        )
    language, known = understander.language, understander.grammar.of(request.swap).vocabulary
    words = language.typed.fitted(language.spoken.spoken_words(text), text, known)
    return understander.meanings(words, text, request) if words else []

"""Understands typed text."""

from purport.errors import PurportError
from purport.meaning.confidence import posteriors
from purport.recognition.candidates import decided
from purport.recognition.strategies import Strategy
from purport.result import Result
from purport.text.spoken import Word, spoken_words

MAX_CHARACTERS = 2_000


def parse(strategy: Strategy, text: str) -> Result:
    words = typed_words(text)
    found = strategy.read(words, text) if words else []
    if not found:
        return Result(text, reason="not covered" if words else "no words")
    return decided(found, posteriors([candidate.score for candidate in found]), fit=1.0)


def typed_words(text: str) -> list[Word]:
    if not isinstance(text, str):
        raise PurportError(f"text must be a str, not {type(text).__name__}. Decode or convert it.")
    if len(text) > MAX_CHARACTERS:
        raise PurportError(
            f"the text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Give one utterance at a time."
        )
    return spoken_words(text)

"""The second acoustic pass: Whisper's decoder reorders a short list of candidates."""

from collections.abc import Sequence
from dataclasses import replace

from purport.meaning.reading import Reading
from purport.recognition.candidates import Candidate
from purport.recognition.hearing import Sound
from purport.text.spoken import usual_words
from purport.text.written import as_sentence

_WEIGHT = 3.0
_TOKEN_BONUS = 1.0  # nats; without it the decoder prefers whatever is shorter
_REACH = 20.0  # nats below the best; the decoder seldom makes up more
_MOST = 8


def rescore(sound: Sound, found: Sequence[Candidate]) -> list[Candidate]:
    """All the candidates, best first. Those out of reach stay behind the rescored ones."""
    close = [c for c in found[:_MOST] if c.score >= found[0].score - _REACH]
    scores = sound.token_scores([_written(candidate.reading) for candidate in close])
    gains = [_WEIGHT * float((tokens + _TOKEN_BONUS).sum()) for tokens in scores]
    rescored = [
        replace(candidate, score=candidate.score + gain, token_scores=tokens.tolist())
        for candidate, gain, tokens in zip(close, gains, scores, strict=True)
    ]
    rest = [replace(c, score=c.score + min(gains)) for c in found[len(close) :]]
    return [*sorted(rescored, key=lambda candidate: -candidate.score), *rest]


def _written(reading: Reading) -> str:
    """Names and numbers are scored as written, "Café 42", which is what Whisper expects."""
    text = reading.text
    for span, value in sorted(
        zip(reading.spans, reading.values, strict=True), key=lambda p: -p[0].start
    ):
        is_said_as_written = " ".join(usual_words(str(value))) == text[span.start : span.end]
        if is_said_as_written and value not in range(10):
            text = f"{text[: span.start]}{value}{text[span.end :]}"
    return as_sentence(text)

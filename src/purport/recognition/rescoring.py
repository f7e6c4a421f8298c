"""The second acoustic pass: Whisper's decoder reorders a short list of candidates."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from purport.languages.english.written import as_sentence, slot_as_written, styled_like
from purport.recognition.hearing import Sound
from purport.understanding.candidates import Candidate
from purport.understanding.reading import Reading

TEMPERATURE = 4.0  # of rescored scores

_OPEN_WEIGHT = 3.0  # of the decoder on the whole window
_TOKEN_BONUS = 1.0  # nats; without it the decoder prefers whatever is shorter
_REACH = 15.0  # nats below the best; the decoder seldom makes up more
_MOST = 8


def rescore(sound: Sound, found: Sequence[Candidate]) -> list[Candidate]:
    """All the candidates, best first. Those out of reach stay behind the rescored ones."""
    within = [c for c in found[:_MOST] if c.score >= found[0].score - _REACH]
    gain = partial(decoder_gain, weight=sound.models.profile.decoder_weight)
    close = [replace(c, score=c.score + gain(c)) for c in with_decoder(sound, within)]
    least = min(map(gain, close))
    rest = [replace(c, score=c.score + least) for c in found[len(close) :]]
    return [*sorted(close, key=lambda candidate: -candidate.score), *rest]


def with_decoder(
    sound: Sound, found: Sequence[Candidate], style: str | None = None
) -> list[Candidate]:
    """With a transcript as the `style`, the decoder has no punctuation or spelling to object to."""
    texts = (written(candidate.reading) for candidate in found)
    if style is None:
        scores = sound.decoding.score(list(texts))
    else:
        scores = sound.open_decoding.score([styled_like(text, style) for text in texts])
    return [replace(c, token_scores=s.tolist()) for c, s in zip(found, scores, strict=True)]


def decoder_gain(candidate: Candidate, weight: float = _OPEN_WEIGHT) -> float:
    return weight * sum(score + _TOKEN_BONUS for score in candidate.token_scores)


def written(reading: Reading) -> str:
    """Names and numbers are scored as written, "Café 42", which is what Whisper expects."""
    text = reading.text
    for span, value in sorted(
        zip(reading.spans, reading.values, strict=True), key=lambda p: -p[0].start
    ):
        own = slot_as_written(text[span.start : span.end], value)
        text = f"{text[: span.start]}{own}{text[span.end :]}"
    return as_sentence(text)

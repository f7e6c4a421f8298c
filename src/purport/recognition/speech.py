"""Understands one utterance: phone scores, N-best search, and the decoder when in doubt.

The passes follow Kubala et al. 1992, "BBN BYBLOS and HARC February 1992 ATIS Benchmark Results":
a cheap model proposes a short list, and an expensive one reorders it.
"""

from dataclasses import replace

from purport.acoustic.head import FRAME_SECONDS
from purport.acoustic.models import Models
from purport.audio.endpoints import Speech
from purport.meaning.confidence import posteriors
from purport.recognition.candidates import decided
from purport.recognition.strategies import Strategy
from purport.result import Result, Word


class SpeechRecogniser:
    def __init__(self, strategy: Strategy, models: Models) -> None:
        self._models = models
        self._strategy = strategy

    def recognise(self, speech: Speech | None) -> Result:
        if speech is None:
            return Result(reason="no speech")
        encoding = self._models.encoder.encode(speech.samples)
        found = self._strategy.hear(self._models.head.score(encoding))
        if not found:
            return Result(reason="too short", start=speech.start, end=speech.end)
        result = decided(found, posteriors([c.score for c in found]), 1.0)
        words = [
            Word(word.text, _seconds(speech, word.start), _seconds(speech, word.end))
            for word in found[0].path.words
        ]
        return replace(result, words=words, start=speech.start, end=speech.end)


def _seconds(speech: Speech, frame: int) -> float:
    return round(min(speech.start + frame * FRAME_SECONDS, speech.end), 3)

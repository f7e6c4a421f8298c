"""Understands one utterance: phone scores, N-best search, and the decoder when in doubt.

The passes follow Kubala et al. 1992, "BBN BYBLOS and HARC February 1992 ATIS Benchmark Results":
a cheap model proposes a short list, and an expensive one reorders it.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from purport.acoustic.head import FRAME_SECONDS
from purport.acoustic.models import Models
from purport.audio.endpoints import Speech
from purport.meaning.confidence import (
    Calibration,
    against_any_speech,
    decoder_evidence,
    path_evidence,
    posteriors,
)
from purport.recognition.candidates import Candidate, decided
from purport.recognition.hearing import Heard
from purport.recognition.rescoring import rescore
from purport.recognition.strategies import Strategy
from purport.result import Result, Word

_HOPELESS_FIT = 0.005
_SURE_FIT = 0.85
_SURE_LEAD = 6.0  # nats over the next meaning
_FIRST_PASS_TEMPERATURE = 1.5  # frames are not independent, so summed scores overstate the odds
_RESCORED_TEMPERATURE = 4.0


class SpeechRecogniser:
    def __init__(self, strategy: Strategy, models: Models) -> None:
        self._strategy = strategy
        self._models = models
        self._calibration = Calibration.read(models.heads[0].calibration)

    def recognise(self, utterance: Heard) -> Result:
        if (speech := utterance.speech) is None:
            return Result(reason="no speech")
        sound = utterance.sound(self._models)
        heard, scores = sound.speech, sound.phone_scores(self._models.heads[0])
        found = self._strategy.hear(np.pad(scores, ((0, 0), (0, 1)), constant_values=-0.8))
        if not found:
            return Result(reason="poor match", start=speech.start, end=speech.end)
        fit, temperature = self._fit(found[0], speech), _FIRST_PASS_TEMPERATURE
        if _is_in_doubt(found, fit):
            found, temperature = rescore(sound, found), _RESCORED_TEMPERATURE
            fit = self._fit(found[0], speech)
        result = decided(found, posteriors([c.score for c in found], temperature), fit)
        words = [
            Word(word.text, _seconds(heard, word.start), _seconds(heard, word.end))
            for word in found[0].path.words
        ]
        return replace(result, words=words, start=speech.start, end=speech.end)

    def _fit(self, best: Candidate, speech: Speech) -> float:
        evidence = path_evidence(best.path, speech.certainty)
        if best.token_scores:
            evidence += decoder_evidence(best.token_scores)
        return min(self._calibration.fit(evidence), against_any_speech(best.path))


def _is_in_doubt(found: Sequence[Candidate], fit: float) -> bool:
    has_rival = len(found) > 1 and found[0].score - found[1].score < _SURE_LEAD
    return fit > _HOPELESS_FIT and (fit < _SURE_FIT or has_rival)


def _seconds(speech: Speech, frame: int) -> float:
    return round(min(max(speech.start + frame * FRAME_SECONDS, 0.0), speech.end), 3)

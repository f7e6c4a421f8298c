"""Understands one utterance: phone scores, N-best search, and the decoder when in doubt.

The passes follow Kubala et al. 1992, "BBN BYBLOS and HARC February 1992 ATIS Benchmark Results":
a cheap model proposes a short list, and an expensive one reorders it.
"""

from dataclasses import replace

from purport.acoustic.head import FRAME_SECONDS
from purport.acoustic.models import Models
from purport.audio.endpoints import Speech
from purport.building.compiled_app import CompiledApp
from purport.meaning.confidence import posteriors
from purport.meaning.reading import read_spoken
from purport.recognition.candidates import NBEST, Candidate, decided, distinct
from purport.result import Result, Word
from purport.search.nbest import Searcher


class SpeechRecogniser:
    def __init__(self, app: CompiledApp, models: Models) -> None:
        self._models = models
        self._searcher = Searcher(app.network, app.spellings, by_words=app.only_transcribes)

    def recognise(self, speech: Speech | None) -> Result:
        if speech is None:
            return Result(reason="no speech")
        encoding = self._models.encoder.encode(speech.samples)
        paths = self._searcher.search(self._models.head.score(encoding), NBEST)
        found = distinct(
            Candidate(read_spoken(path.tags, [word.text for word in path.words]), path, path.score)
            for path in paths
            if path.words
        )
        if not found:
            return Result(reason="too short", start=speech.start, end=speech.end)
        result = decided(found, posteriors([c.score for c in found]), True)
        words = [
            Word(word.text, _seconds(speech, word.start), _seconds(speech, word.end))
            for word in found[0].path.words
        ]
        return replace(result, words=words, start=speech.start, end=speech.end)


def _seconds(speech: Speech, frame: int) -> float:
    return round(min(speech.start + frame * FRAME_SECONDS, speech.end), 3)

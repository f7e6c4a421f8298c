"""Runs an app on a labelled manifest, and counts its errors."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from purport.app import App
from purport.audio.noise import mix
from purport.audio.reading import read_utterance
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.errors import PurportError
from purport.evaluation.words import WordErrors, word_errors
from purport.formats.manifest import Row
from purport.result import Result
from purport.text.spoken import usual_words

Verdict = Literal["correct", "wrong", "rejected", "falsely accepted"]


@dataclass(frozen=True)
class Noise:
    samples: Samples
    snr: float  # dB

    def added_to(self, speech: Samples, name: str) -> Samples:
        """The stretch of noise depends on the name alone, so that runs can be compared."""
        return mix(speech, self.samples, self.snr, np.random.default_rng(zlib.crc32(name.encode())))


@dataclass(frozen=True)
class Trial:
    row: Row
    result: Result

    @property
    def is_out_of_domain(self) -> bool:
        return self.row.is_labelled and self.row.intent is None

    @property
    def verdict(self) -> Verdict:
        if self.is_out_of_domain:
            return "falsely accepted" if self.result.accepted else "correct"
        if not self.result.accepted:
            return "rejected"
        return "correct" if self._matches() else "wrong"

    def _matches(self) -> bool:
        row, result = self.row, self.result
        if not row.is_labelled:
            return usual_words(result.text) == usual_words(row.text or "")
        return result.intent == row.intent and (
            row.slots is None or same_slots(row.slots, result.slots)
        )


def same_slots(expected: Mapping[str, object], found: Mapping[str, object]) -> bool:
    """Labels are often the text as typed, so 12, "12" and "Twelve" are one value."""
    return expected.keys() == found.keys() and all(
        value == found[name] or usual_words(str(value)) == usual_words(str(found[name]))
        for name, value in expected.items()
    )


def run_trial(app: App, row: Row, noise: Noise | None = None) -> Trial:
    """Recognise the row's audio or, if it has none, parse its text."""
    if not row.is_labelled and row.text is None:
        raise PurportError('nothing says what is right. Add "intent" or "text".', row.where)
    if row.audio:
        samples = read_utterance(row.audio)
        return Trial(
            row, app.recognize(noise.added_to(samples, row.id) if noise else samples, SAMPLE_RATE)
        )
    if row.text is None or noise:
        raise PurportError('this line has no "audio". Add it.', row.where)
    return Trial(row, app.parse(row.text))


def summary(trials: Sequence[Trial]) -> dict[str, float]:
    verdicts = [trial.verdict for trial in trials]
    figures: dict[str, float] = {
        "utterances": len(trials),
        "out_of_domain": sum(trial.is_out_of_domain for trial in trials),
        **{name.replace(" ", "_"): verdicts.count(name) for name in get_args(Verdict)},
    }
    figures["error_rate"] = 1 - figures["correct"] / len(trials) if trials else 0.0
    spoken = [t for t in trials if t.row.audio and t.row.text and not t.is_out_of_domain]
    if spoken:
        counts = (
            word_errors(usual_words(t.row.text or ""), usual_words(t.result.text)) for t in spoken
        )
        figures["word_error_rate"] = sum(counts, WordErrors()).rate
    return figures

"""Runs an app on a labelled manifest, and counts its errors."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

import numpy as np

from purport.app import App
from purport.audio.noise import mix
from purport.audio.reading import read_audio, read_utterance
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.errors import AudioError, Location, PurportError
from purport.evaluation.lazy_app import LazyApp, input_errors
from purport.evaluation.metrics import WordFigures
from purport.evaluation.trials import Trial, Verdict
from purport.formats.manifest import Row


@dataclass(frozen=True)
class Noise:
    samples: Samples
    snr: float  # dB

    def added_to(self, speech: Samples, name: str) -> Samples:
        """The stretch of noise depends on the name alone, so that runs can be compared."""
        return mix(speech, self.samples, self.snr, np.random.default_rng(zlib.crc32(name.encode())))


def check_labelled(row: Row) -> None:
    if not row.is_labelled and row.text is None:
        raise PurportError('nothing says what is right. Add "intent" or "text".', row.where)


def run_trial(app: App, row: Row, noise: Noise | None = None) -> Trial:
    """Recognise the row's audio or, if it has none, parse its text."""
    check_labelled(row)
    if row.audio:
        samples = read_utterance(row.audio)
        return Trial(
            row, app.recognize(noise.added_to(samples, row.id) if noise else samples, SAMPLE_RATE)
        )
    if row.text is None or noise:
        raise PurportError('this line has no "audio". Add it.', row.where)
    return Trial(row, app.parse(row.text), is_spoken=False)


@dataclass(frozen=True)
class TrialJob:
    """`run_trial` as a task for an executor."""

    app: LazyApp
    noise: Path | None = None
    snr: float = 0.0

    @cached_property
    def _noise(self) -> Noise | None:
        return Noise(read_noise(self.noise), self.snr) if self.noise else None

    def __call__(self, row: Row) -> Trial | PurportError:
        app, noise = self.app.loaded, self._noise
        with input_errors() as errors:
            return run_trial(app, row, noise)
        return errors[0]


def read_noise(path: Path) -> Samples:
    if not (samples := read_audio(path)).any():
        raise AudioError("the noise is silent. Give a recording of noise.", Location(path))
    return samples


def summary(trials: Sequence[Trial]) -> dict[str, float]:
    verdicts = [trial.verdict for trial in trials]
    figures: dict[str, float] = {
        "utterances": len(trials),
        "out_of_domain": sum(trial.is_out_of_domain for trial in trials),
        **{name.replace(" ", "_"): verdicts.count(name) for name in get_args(Verdict)},
    }
    figures["error_rate"] = 1 - figures["correct"] / len(trials) if trials else 0.0
    if (rate := WordFigures.of(trials).word_error_rate) is not None:
        figures["word_error_rate"] = rate
    return figures

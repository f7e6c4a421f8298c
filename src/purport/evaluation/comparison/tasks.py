"""A task is one utterance at one level of noise, so its configurations share the acoustic work."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from purport.audio.reading import read_utterance
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.errors import PurportError
from purport.evaluation.comparison.experiment import Level
from purport.evaluation.comparison.journal import Record
from purport.evaluation.lazy_app import LazyApp, input_errors
from purport.evaluation.testing import Noise, read_noise
from purport.formats.manifest import Row
from purport.result import Hypothesis, Result

if TYPE_CHECKING:
    from purport.recognition.hearing import Heard


class Step(NamedTuple):
    app: int  # its place among the worker's
    texts: Sequence[str] | None = None  # to parse in the place of the recording, best first


@dataclass(frozen=True)
class Task:
    row: Row
    snr: Level
    steps: dict[str, Step] = field(default_factory=dict)  # by their keys in the journal


@dataclass(frozen=True)
class Worker:
    apps: Sequence[LazyApp]
    noise: Path | None
    today: date | None

    def __call__(self, task: Task) -> dict[str, Record] | PurportError:
        heard: dict[str, Heard] = {}  # each profile has its own margins and encoder
        with input_errors() as errors:
            return {key: self._run(s, task, heard).as_json() for key, s in task.steps.items()}
        return PurportError(str(errors[0]), task.row.where)

    def samples(self, row: Row, snr: Level) -> Samples:
        """The recording, as every configuration hears it."""
        clean = read_utterance(row.audio or "")
        return clean if snr is None else Noise(self._noise, snr).added_to(clean, row.id)

    @cached_property
    def _noise(self) -> Samples:
        assert self.noise
        return read_noise(self.noise)

    def _run(self, step: Step, task: Task, heard: dict[str, "Heard"]) -> Result:
        app = self.apps[step.app]
        if step.texts is not None:
            return self._first_meaning(app, step.texts)
        if app.profile not in heard:
            heard[app.profile] = app.loaded.hear(self.samples(task.row, task.snr), SAMPLE_RATE)
        return app.loaded.recognize(heard[app.profile], today=self.today)

    def _first_meaning(self, app: LazyApp, texts: Sequence[str]) -> Result:
        results = [app.loaded.parse(text, today=self.today) for text in texts]
        if len(results) == 1:
            return results[0]
        chosen = next((r for r in results[: app.settings.depth] if r.accepted), results[0])
        return replace(
            chosen, nbest=[Hypothesis(r.text, r.commands, r.confidence) for r in results]
        )

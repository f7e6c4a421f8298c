"""The report's failures: a view for each run, over cards that hold each recording only once."""

import base64
import io
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import soundfile

from purport.audio.samples import SAMPLE_RATE, peak_normalised
from purport.evaluation.comparison.experiment import Level, Run
from purport.evaluation.comparison.results import Comparison
from purport.evaluation.comparison.tasks import Worker
from purport.evaluation.lazy_app import input_errors
from purport.formats.manifest import Row


class View(NamedTuple):
    number: int
    wrong: int  # how many wrong actions the run has, shown or not
    rejected: int


@dataclass
class Card:
    """One utterance at one level of noise."""

    id: str
    clip: str | None  # as it was heard: MP3 in Base64
    # By the number of a view: the card's place in it, and the failure.
    failures: dict[int, tuple[int, dict[str, Any]]] = field(default_factory=dict)


def failure_views(comparison: Comparison) -> tuple[dict[Run, View], list[Card]]:
    views = {
        run: View(
            number,
            sum(trial.is_wrong_action for trial in trials),
            sum(trial.verdict == "rejected" for trial in trials),
        )
        for number, (run, trials) in enumerate(comparison.trials.items())
        if not run.examples
    }
    worker = Worker([], comparison.experiment.noise, None)
    rows = {trial.row.id: trial.row for trial in next(iter(comparison.trials.values()))}
    cards: dict[tuple[str, Level, bool], Card] = {}
    for place, failure in enumerate(comparison.figures["failures"]):
        run, row = Run(failure["configuration"], failure["snr"]), rows[failure["id"]]
        is_heard = bool(row.audio) and comparison.trials[run][0].is_spoken
        if (key := (row.id, run.snr, is_heard)) not in cards:
            cards[key] = Card(row.id, _clip(worker, row, run.snr) if is_heard else None)
        cards[key].failures[views[run].number] = place, failure
    return views, list(cards.values())


def _clip(worker: Worker, row: Row, snr: Level) -> str | None:
    with input_errors():  # another recogniser's results need no recordings
        samples = peak_normalised(worker.samples(row, snr), 0.9)
        soundfile.write(file := io.BytesIO(), samples, SAMPLE_RATE, format="MP3")
        return base64.b64encode(file.getvalue()).decode()
    return None

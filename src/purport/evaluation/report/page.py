"""Fills the template, which escapes every value."""

import base64
import io
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
import soundfile

from purport.audio.samples import SAMPLE_RATE, peak_normalised
from purport.evaluation.comparison.experiment import level_name
from purport.evaluation.comparison.recommendation import SIGNIFICANT
from purport.evaluation.comparison.table import p_value
from purport.evaluation.comparison.tasks import Worker
from purport.evaluation.lazy_app import input_errors
from purport.evaluation.report.plots import plots
from purport.evaluation.trials import same_slots

if TYPE_CHECKING:
    from purport.evaluation.comparison import Comparison

_COLOURS = 8  # so many configurations are plotted, the best ones


def html_report(comparison: "Comparison") -> str:
    figures = comparison.figures
    ranked = figures["overall"]["ranked"]
    order = [*ranked, *(name for name in figures["configurations"] if name not in ranked)]
    plotted = order[:_COLOURS]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": _percent, "level": level_name, "p": _p}
    environment.globals |= {
        "p_value": p_value,
        "same_slots": same_slots,
        "significant": SIGNIFICANT,
        "colours": {name: f"c{place}" for place, name in enumerate(plotted)},
        "order": order,
    }
    return environment.get_template("report.html").render(
        figures, plots=list(plots(figures, plotted)), clips=_clips(comparison, figures["failures"])
    )


def _clips(comparison: "Comparison", failures: list[dict[str, Any]]) -> dict[str, str]:
    """Each failure's audio as it was heard, as MP3 in Base64."""
    best = comparison.figures["overall"]["best"]
    trials = (t for run, found in comparison.trials.items() if run.name == best for t in found)
    rows = {trial.row.id: trial.row for trial in trials if trial.is_spoken and trial.row.audio}
    worker, clips = Worker([], comparison.experiment.noise, None), {}
    for failure in failures:
        if row := rows.get(failure["id"]):
            with input_errors():  # another recogniser's results need no recordings
                samples = peak_normalised(worker.samples(row, failure["snr"]), 0.9)
                soundfile.write(file := io.BytesIO(), samples, SAMPLE_RATE, format="MP3")
                clips[row.id] = base64.b64encode(file.getvalue()).decode()
    return clips


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}" if value < 0.1 else f"{value:.2f}"

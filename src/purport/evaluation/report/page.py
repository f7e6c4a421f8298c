"""Fills the template, which escapes every value."""

from pathlib import Path

import jinja2

from purport.evaluation.comparison.experiment import Run, level_name
from purport.evaluation.comparison.failures import MOST_FAILURES
from purport.evaluation.comparison.recommendation import SIGNIFICANT
from purport.evaluation.comparison.results import FEWEST_IN_A_BIN, Comparison
from purport.evaluation.comparison.table import p_value
from purport.evaluation.report.failure_views import failure_views
from purport.evaluation.report.plots import (
    calibration_plot,
    error_plots,
    threshold_name,
    threshold_plot,
)
from purport.evaluation.trials import same_slots

_COLOURS, _DASHES = 8, 5  # as in report.css; no pair of them recurs in 40 lines


def html_report(comparison: Comparison) -> str:
    figures = comparison.figures
    ranked = figures["overall"]["ranked"]
    order = [*ranked, *(name for name in figures["configurations"] if name not in ranked)]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "percent": _percent,
        "level": level_name,
        "p": _p,
        "threshold": threshold_name,
    }
    environment.globals |= {
        "Run": Run,
        "p_value": p_value,
        "same_slots": same_slots,
        "significant": SIGNIFICANT,
        "fewest_in_a_bin": FEWEST_IN_A_BIN,
        "most_failures": MOST_FAILURES,
        "styles": {name: f"c{n % _COLOURS} d{n % _DASHES}" for n, name in enumerate(order)},
        "order": order,
    }
    views, cards = failure_views(comparison)
    return environment.get_template("report.html").render(
        figures,
        plots=list(error_plots(figures, order)),
        thresholds=[threshold_plot(name, figures["tradeoff"][name]) for name in order],
        calibrations={name: calibration_plot(name, figures["calibration"]) for name in order},
        levels=comparison.experiment.snr,
        views=views,
        cards=cards,
    )


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}" if value < 0.1 else f"{value:.2f}"

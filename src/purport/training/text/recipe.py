"""Makes the three shipped files that judge text. Each step builds on those before it."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from purport.options import check_choice
from purport.training.text.apps import altered_apps, coffee_app, drawn_apps, written_apps
from purport.training.text.decision import fit_decision
from purport.training.text.encoder import tune_encoder
from purport.training.text.entailment import tune_entailment
from purport.understanding.statistics.pretrained import ENCODER, ENTAILMENT


def train_text(data: Path, benchmarks: Path, only: str | None = None) -> None:
    steps: dict[str, Callable[[], None]] = {
        "encoder": lambda: tune_encoder(data, ENCODER.change),
        "entailment": lambda: tune_entailment(ENTAILMENT.change),
        "decision": lambda: _fit_decision(data, benchmarks),
    }
    if only is not None:
        check_choice("step", only, steps)
    for name, step in steps.items():
        if only in (None, name):
            step()


def _fit_decision(data: Path, benchmarks: Path) -> None:
    written = [*written_apps(benchmarks / "apps" / "tuning")]
    with tempfile.TemporaryDirectory() as folder:
        derived = [*altered_apps(written, Path(folder)), *drawn_apps(data, Path(folder))]
        fit_decision([*written, coffee_app(data, benchmarks / "sets"), *derived])

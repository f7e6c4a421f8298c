"""`purport test`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from purport.batch import Executor
from purport.cli.batch import Scheduler, Workers
from purport.cli.options import (
    AppPath,
    AsJson,
    LanguageCode,
    ListsFile,
    ProfileName,
    StrategyName,
    Threads,
    given_lists,
)
from purport.cli.output import BAD_INPUT, describe, report, with_progress
from purport.cli.scoring import print_figures
from purport.errors import PurportError
from purport.evaluation.lazy_app import LazyApp
from purport.result import Command

if TYPE_CHECKING:
    from purport.evaluation.trials import Trial


def test(
    app: AppPath,
    manifest: Annotated[Path, typer.Argument(help="Labelled recordings or sentences.")],
    noise: Annotated[Path | None, typer.Option(metavar="FILE", help="Noise to mix in.")] = None,
    snr: Annotated[
        float | None, typer.Option(metavar="DB", min=-50, max=100, help="Its level.")
    ] = None,
    as_json: AsJson = False,
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
    threads: Threads = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Measure error rates on a manifest, and list the failures."""
    from purport.evaluation.testing import TrialJob, summary
    from purport.formats.manifest import read_manifest

    if (noise is None) != (snr is None):
        raise PurportError("--noise and --snr go together. Give both.")
    rows = read_manifest(manifest)
    job = TrialJob(
        LazyApp(app, given_lists(lists), profile, strategy, threads, language=language),
        noise,
        snr or 0.0,
    )
    outcomes = Executor(workers, scheduler, threads).map(job, rows)
    trials = []
    for _, outcome in zip(with_progress(rows, "Testing"), outcomes, strict=True):
        if isinstance(outcome, PurportError):
            report(outcome)
        else:
            trials.append(outcome)
    figures = {**summary(trials), "unreadable": len(rows) - len(trials)}
    failures = [_failure(trial) for trial in trials if trial.verdict != "correct"]
    if as_json:
        typer.echo(json.dumps({**figures, "failures": failures}))
    else:
        for failure in failures:
            typer.echo(
                "{id}: {verdict}\n  expected: {expected}\n  found:    {found}".format(**failure)
            )
        print_figures(figures)
    if figures["unreadable"]:
        raise typer.Exit(BAD_INPUT)


def _failure(trial: "Trial") -> dict[str, str]:
    row, result = trial.row, trial.result
    first = Command(row.intent, {name: [value] for name, value in (row.slots or {}).items()})
    expected = describe(row.commands or [first]) if row.is_labelled else ""
    return {
        "id": row.id,
        "verdict": trial.verdict,
        "expected": f"{expected} {row.text or ''}".strip(),
        "found": f"{describe(result.commands)} {result.text}",
    }

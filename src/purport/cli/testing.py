"""`purport test`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from purport.cli.options import (
    AppPath,
    AsJson,
    ListsFile,
    ProfileName,
    StrategyName,
    Threads,
    load_app,
)
from purport.cli.output import BAD_INPUT, describe, report, with_progress
from purport.errors import AppError, ModelError, PurportError

if TYPE_CHECKING:
    from purport.evaluation.testing import Trial


def test(
    app: AppPath,
    manifest: Annotated[Path, typer.Argument(help="Labelled recordings or sentences.")],
    noise: Annotated[Path | None, typer.Option(metavar="FILE", help="Noise to mix in.")] = None,
    snr: Annotated[
        float | None, typer.Option(metavar="DB", min=-50, max=100, help="Its level.")
    ] = None,
    as_json: AsJson = False,
    lists: ListsFile = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
    threads: Threads = 1,
) -> None:
    """Measure error rates on a manifest, and list the failures."""
    from purport.audio.reading import read_audio
    from purport.evaluation.testing import Noise, run_trial, summary
    from purport.formats.manifest import read_manifest

    if (noise is None) != (snr is None):
        raise PurportError("--noise and --snr go together. Give both.")
    rows = read_manifest(manifest)
    added = Noise(read_audio(noise), snr) if noise and snr is not None else None
    loaded = load_app(app, lists, profile, strategy, threads)
    trials = []
    for row in with_progress(rows, "Testing"):
        try:
            trials.append(run_trial(loaded, row, added))
        except (AppError, ModelError):
            raise
        except PurportError as error:
            report(error)
    figures = {**summary(trials), "unreadable": len(rows) - len(trials)}
    failures = [_failure(trial) for trial in trials if trial.verdict != "correct"]
    if as_json:
        typer.echo(json.dumps({**figures, "failures": failures}))
    else:
        for failure in failures:
            typer.echo(
                "{id}: {verdict}\n  expected: {expected}\n  found:    {found}".format(**failure)
            )
        for name, value in figures.items():
            shown = f"{value:.1%}" if name.endswith("rate") else value
            typer.echo(f"{name.replace('_', ' '):<18}{shown:>7}")
    if figures["unreadable"]:
        raise typer.Exit(BAD_INPUT)


def _failure(trial: "Trial") -> dict[str, str]:
    row, result = trial.row, trial.result
    expected = describe(row.intent, row.slots or {}) if row.is_labelled else ""
    return {
        "id": row.id,
        "verdict": trial.verdict,
        "expected": f"{expected} {row.text or ''}".strip(),
        "found": f"{describe(result.intent, result.slots)} {result.text}",
    }

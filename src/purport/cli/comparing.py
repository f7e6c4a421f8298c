"""`purport compare`."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from purport.batch import Executor
from purport.cli.batch import Scheduler, Workers
from purport.cli.options import AsJson, ListsFile
from purport.cli.output import BAD_INPUT, report
from purport.errors import Location, PurportError

if TYPE_CHECKING:
    from purport.evaluation.comparison import Experiment

_COLUMNS = {
    "semantic_error_rate": "error",
    "rejected_rate": "rejected",
    "incorrect_rate": "incorrect",
    "weighted_error": "weighted",
    "word_error_rate": "words",
}


def compare(
    source: Annotated[
        Path, Argument(metavar="APP|EXPERIMENT", help="An app, or an experiment's YAML file.")
    ],
    manifest: Annotated[
        Path | None, Argument(help="After an app: labelled recordings or sentences.")
    ] = None,
    output: Annotated[
        Path, Option("--output", "-o", help="The report, or a folder for it. A second run resumes.")
    ] = Path("comparison.html"),
    strategy: Annotated[
        list[str] | None, Option(metavar="NAME", help="Compare only these strategies.")
    ] = None,
    noise: Annotated[Path | None, Option(metavar="FILE", help="Noise to mix in.")] = None,
    snr: Annotated[
        list[str] | None, Option(metavar="DB", help="Its levels, as in clean,12,6.")
    ] = None,
    examples: Annotated[
        list[str] | None, Option(metavar="N", help="Also learn from so many of each intent.")
    ] = None,
    by: Annotated[
        list[str] | None, Option(metavar="FIELD", help="Break errors down by these fields too.")
    ] = None,
    hypotheses: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Another recogniser's output.")
    ] = None,
    speak: Annotated[bool, Option("--speak", help="Synthesise the test sentences.")] = False,
    sample: Annotated[
        int | None, Option(metavar="N", min=1, help="Use only so many utterances.")
    ] = None,
    as_json: AsJson = False,
    lists: ListsFile = None,
    profile: Annotated[str | None, Option(help="accurate (the default) or fast.")] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Build several kinds of recogniser from the same data, and report which is best."""
    from purport.evaluation.comparison import comparing
    from purport.evaluation.comparison.experiment import read_level

    executor = Executor(workers, scheduler)
    experiment = _experiment(source, manifest, _given(lists=lists, profile=profile))
    levels, counts = [*map(read_level, _split(snr))], [*map(_count, _split(examples))]
    changes = _given(noise=noise, snr=levels, examples=counts, by=_split(by), speak=speak)
    experiment = replace(experiment, **changes, **_given(sample=sample))
    experiment = _with_rivals(experiment, _split(strategy), hypotheses or [])
    comparison = comparing.compare(experiment, output, executor)
    typer.echo(json.dumps(comparison.figures) if as_json else _summary(comparison.figures))
    typer.echo(f"Wrote {comparing.report_page(output)}.", err=True)
    for problem in comparison.problems:
        report(PurportError(problem))
    if comparison.problems:
        raise typer.Exit(BAD_INPUT)


def _experiment(source: Path, manifest: Path | None, changes: Mapping[str, Any]) -> "Experiment":
    from purport.evaluation.comparison import Configuration, Experiment, read_experiment
    from purport.evaluation.comparison.experiment_file import is_experiment

    if manifest:
        return Experiment(manifest, Configuration("", source, **changes))
    if not is_experiment(source):
        message = (
            "this is no experiment, which has `app` and `test`. After an app, give a manifest."
        )
        raise PurportError(message, Location(source))
    found = read_experiment(source)
    configurations = [replace(one, **changes) for one in found.configurations]
    return replace(found, base=replace(found.base, **changes), configurations=configurations)


def _with_rivals(
    experiment: "Experiment", strategies: list[str], files: list[Path]
) -> "Experiment":
    base, level, stems = experiment.base, experiment.snr[0], [file.stem for file in files]
    chosen = [replace(base, name=name, strategy=name) for name in dict.fromkeys(strategies)]
    ours = chosen or experiment.configurations
    theirs = [
        replace(base, name=f.name if stems.count(f.stem) == 1 else str(f), hypotheses={level: f})
        for f in files
    ]
    return replace(experiment, configurations=[*ours, *theirs])


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value}


def _split(values: list[str] | None) -> list[str]:
    """An option may be repeated, or hold several values with commas between."""
    return [part.strip() for value in values or () for part in value.split(",") if part.strip()]


def _count(text: str) -> int:
    if not text.isdecimal():
        raise PurportError(f"--examples is {text!r}. Give whole numbers, as in 5,10,20.")
    return int(text)


def _summary(figures: Mapping[str, Any]) -> str:
    chosen, results = figures["recommendation"], figures["overall"]["results"]
    width = max(map(len, results))
    lines = [f"Use {chosen['configuration']}. {chosen['reason']}"]
    if synthetic := figures["synthetic"]:
        lines.append(f"The speech of {synthetic['utterances']} utterances is synthetic.")
    lines += ["", " " * width + "".join(f"{title:>11}" for title in _COLUMNS.values())]
    for name, row in results.items():
        cells = ("-" if row[key] is None else f"{row[key]:.1%}" for key in _COLUMNS)
        lines.append(f"{name:<{width}}" + "".join(f"{cell:>11}" for cell in cells))
    return "\n".join(lines)

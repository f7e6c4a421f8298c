"""`purport score`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from purport.cli.options import AsJson
from purport.cli.output import BAD_INPUT, report
from purport.errors import Location, PurportError


def score(
    reference: Annotated[
        Path, typer.Argument(metavar="REF", help="A manifest, or a trn, stm or ctm file.")
    ],
    hypothesis: Annotated[
        Path, typer.Argument(metavar="HYP", help="The same, or the output of `recognize --json`.")
    ],
    as_json: AsJson = False,
) -> None:
    """Count a recogniser's errors in words, sentences and meanings."""
    from purport.evaluation import scoring

    found = scoring.score(reference, hypothesis)
    if as_json:
        typer.echo(json.dumps(found.as_json()))
    else:
        print_figures(vars(found.words) if found.words.sentences else {})
        print_figures(vars(found.meaning) if found.meaning else {})
    if messages := found.mismatches.messages():
        for message in messages:
            report(PurportError(message, Location(hypothesis)))
        raise typer.Exit(BAD_INPUT)


def print_figures(figures: Mapping[str, float | None]) -> None:
    """Counts as they are, and shares as percentages."""
    for name, value in figures.items():
        if value is not None:
            shown = f"{value:.1%}" if isinstance(value, float) else value
            typer.echo(f"{name.replace('_', ' '):<20}{shown:>8}")

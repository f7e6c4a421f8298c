"""`purport build`."""

from pathlib import Path
from typing import Annotated

import typer

from purport.cli.options import AppPath, ListsFile, ProfileName, StrategyName, load_app


def build(
    app: AppPath,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.purport", help="Save the app.")
    ] = None,
    lists: ListsFile = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
) -> None:
    """Build an app, and report what it learned and what it could not."""
    loaded = load_app(app, lists, profile, strategy)
    if output:
        loaded.save(output)
    typer.echo(loaded.report())

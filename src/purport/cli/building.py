"""`purport build`."""

from pathlib import Path
from typing import Annotated

import typer

from purport.cli.options import (
    AppPath,
    LanguageCode,
    ListsFile,
    ProfileName,
    StrategyName,
    load_app,
)


def build(
    app: AppPath,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.purport", help="Save the app.")
    ] = None,
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
) -> None:
    """Build an app, and report what it learned and what it could not."""
    loaded = load_app(app, lists, profile, strategy, language)
    if output:
        loaded.save(output)
    typer.echo(loaded.report())

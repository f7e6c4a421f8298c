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
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Also show the lists and the learned rules.")
    ] = False,
) -> None:
    """Build an app, try it on traps made from its own sentences, and say what to mend."""
    loaded = load_app(app, lists, profile, strategy, language)
    if output:
        loaded.save(output)
    typer.echo(loaded.report(verbose))

"""`purport convert`."""

from pathlib import Path
from typing import Annotated

import typer

from purport.cli.options import (
    AppPath,
    LanguageCode,
    ListsFile,
    ProfileName,
    StrategyName,
    load_for_grammar,
)


def convert(
    app: AppPath,
    output: Annotated[
        Path, typer.Argument(metavar="OUT", help="A .grxml, .gram (SRGS), .jsgf or .gsl file.")
    ],
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
) -> None:
    """Write an app's grammar in the format of OUT's extension."""
    from purport.formats.grammars.conversion import convert_app, dialect_of

    dialect_of(output)  # before the build, which may take a while
    definition = load_for_grammar(app, lists, profile, strategy, language).definition
    for note in convert_app(definition, app, output):
        typer.echo(f"Note: {note}", err=True)

"""`purport adapt`."""

from pathlib import Path
from typing import Annotated

import typer

from purport.cli.batch import Workers
from purport.cli.models import needing_train_extra
from purport.cli.options import (
    AppPath,
    LanguageCode,
    ListsFile,
    ProfileName,
    StrategyName,
    load_app,
)
from purport.files import allow_replacing


def adapt(
    app: AppPath,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.purport", help="The adapted app.")
    ],
    recordings: Annotated[
        Path | None,
        typer.Option(metavar="MANIFEST", help="Your own recordings, with their text or meaning."),
    ] = None,
    noise: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A recording of the room's noise; may be repeated."),
    ] = None,
    name: Annotated[
        str, typer.Option(help="Of the new head. The app's heads of other names stay.")
    ] = "adapted",
    minutes: Annotated[float, typer.Option(help="Of synthetic speech.")] = 24,
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
    workers: Workers = 2,
) -> None:
    """Tune one profile's phone head to an app, in some minutes. It needs the `train` extra."""
    from purport.batch import Executor
    from purport.building.app_file import SUFFIX

    with needing_train_extra():
        from purport.training import adaptation

    options = adaptation.AdaptOptions(profile, name, recordings, noise or (), minutes)
    loaded = load_app(app, lists, profile, strategy, language)
    if app.suffix.lower() == SUFFIX:
        allow_replacing(app)  # the new file holds all that it did
    typer.echo(adaptation.adapt(loaded, output, options, Executor(workers)))

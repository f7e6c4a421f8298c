"""The options of every command that takes an app."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from purport import options

if TYPE_CHECKING:
    from purport.app import App

AppPath = Annotated[
    Path,
    typer.Argument(
        metavar="APP",
        help="A folder with app.yaml, a YAML file, a manifest, a grammar or a .purport file.",
    ),
]
ListsFile = Annotated[
    Path | None,
    typer.Option("--lists", metavar="FILE", help="Define or replace lists, from JSON or a table."),
]
ProfileName = Annotated[
    str, typer.Option("--profile", help="accurate (Whisper base) or fast (Whisper tiny).")
]
StrategyName = Annotated[
    str, typer.Option("--strategy", help="auto, grammar, ngram, words or phrases.")
]
LanguageCode = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="For an app that states none, such as de."),
]
Threads = Annotated[int, typer.Option("--threads", help="Threads for the acoustic models.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def given_lists(file: Path | None) -> dict[str, object] | None:
    from purport.formats.list_notation import read_lists_file

    return read_lists_file(file) if file else None


def load_app(
    path: Path,
    lists: Path | None,
    profile: str,
    strategy: str,
    language: str | None,
    threads: int = 1,
) -> "App":
    from purport.app import load

    return load(path, given_lists(lists), profile, strategy, threads, language=language)


def load_for_grammar(
    path: Path, lists: Path | None, profile: str, strategy: str, language: str | None
) -> "App":
    """The grammar is the same under every strategy, and the others would train text models."""
    options.check_choice("strategy", strategy, get_args(options.StrategyName))
    return load_app(path, lists, profile, "grammar", language)

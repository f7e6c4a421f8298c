"""`purport recognize` and `purport parse`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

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
from purport.cli.output import BAD_INPUT, print_result, report
from purport.errors import AppError, Location, ModelError, PurportError
from purport.result import Result

Manifest = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Take the inputs from a manifest.")
]
_Input = tuple[str, str | None, Location | None]  # its id, its file or text, and its manifest line


def recognize(
    app: AppPath,
    audio: Annotated[list[str] | None, typer.Argument(help="WAV, FLAC, Ogg or MP3 files.")] = None,
    manifest: Manifest = None,
    split: Annotated[bool, typer.Option("--split", help="Cut recordings at their pauses.")] = False,
    as_json: AsJson = False,
    lists: ListsFile = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
    threads: Threads = 1,
) -> None:
    """Find the intent and slots in recordings."""
    inputs = [*((file, file, None) for file in audio or ()), *_rows(manifest, "audio")]
    loaded = load_app(app, lists, profile, strategy, threads)

    def show(name: str, file: str) -> None:
        if not split:
            print_result(name, loaded.recognize(file), as_json)
            return
        count = 0
        for count, result in enumerate(loaded.recognize_each(file), start=1):
            print_result(f"{name}#{count}", result, as_json)
        if not count:
            print_result(name, Result(reason="no speech"), as_json)

    _run(inputs, "audio", show)


def parse(
    app: AppPath,
    text: Annotated[list[str] | None, typer.Argument(help="Sentences, each in quotes.")] = None,
    manifest: Manifest = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the tree and logical form, or what broke.")
    ] = False,
    as_json: AsJson = False,
    lists: ListsFile = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
) -> None:
    """Find the intent and slots in typed text."""
    typed = [(str(number), sentence, None) for number, sentence in enumerate(text or (), start=1)]
    inputs = [*typed, *_rows(manifest, "text")]
    loaded = load_app(app, lists, profile, strategy)

    def show(name: str, sentence: str) -> None:
        print_result(
            name, loaded.parse(sentence), as_json, loaded.explain(sentence) if explain else None
        )

    _run(inputs, "text", show)


def _rows(manifest: Path | None, key: str) -> Iterator[_Input]:
    if manifest:
        from purport.formats.manifest import read_manifest

        for row in read_manifest(manifest):
            content = getattr(row, key)
            yield row.id, None if content is None else str(content), row.where


def _run(inputs: list[_Input], key: str, show: Callable[[str, str], None]) -> None:
    """A bad input gets its message, and the others still get their results."""
    if not inputs:
        raise PurportError(f"there is no {key} to work on. Give some, or --manifest FILE.")
    failed = False
    for name, content, where in inputs:
        try:
            if content is None:
                raise PurportError(f'this line has no "{key}". Add it.')
            show(name, content)
        except (AppError, ModelError):
            raise  # every other input would fail alike
        except PurportError as error:
            report(PurportError(str(error), where))
            failed = True
    if failed:
        raise typer.Exit(BAD_INPUT)

"""`purport recognize` and `purport parse`."""

from collections.abc import Callable, Iterable, Iterator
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
_Handler = Callable[[str, str], Iterable[tuple[str, Result]]]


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

    def results(name: str, file: str) -> Iterator[tuple[str, Result]]:
        if not split:
            yield name, loaded.recognize(file)
            return
        count = 0
        for count, result in enumerate(loaded.recognize_each(file), start=1):
            yield f"{name}#{count}", result
        if not count:
            yield name, Result(reason="no speech")

    _run(inputs, "audio", results, as_json)


def parse(
    app: AppPath,
    text: Annotated[list[str] | None, typer.Argument(help="Sentences, each in quotes.")] = None,
    manifest: Manifest = None,
    as_json: AsJson = False,
    lists: ListsFile = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
) -> None:
    """Find the intent and slots in typed text."""
    typed = [(str(number), sentence, None) for number, sentence in enumerate(text or (), start=1)]
    inputs = [*typed, *_rows(manifest, "text")]
    loaded = load_app(app, lists, profile, strategy)
    _run(inputs, "text", lambda name, sentence: [(name, loaded.parse(sentence))], as_json)


def _rows(manifest: Path | None, key: str) -> Iterator[_Input]:
    if manifest:
        from purport.formats.manifest import read_manifest

        for row in read_manifest(manifest):
            content = getattr(row, key)
            yield row.id, None if content is None else str(content), row.where


def _run(inputs: list[_Input], key: str, handle: _Handler, as_json: bool) -> None:
    """A bad input gets its message, and the others still get their results."""
    if not inputs:
        raise PurportError(f"there is no {key} to work on. Give some, or --manifest FILE.")
    failed = False
    for name, content, where in inputs:
        try:
            if content is None:
                raise PurportError(f'this line has no "{key}". Add it.')
            for label, result in handle(name, content):
                print_result(label, result, as_json)
        except (AppError, ModelError):
            raise  # every other input would fail alike
        except PurportError as error:
            report(PurportError(str(error), where))
            failed = True
    if failed:
        raise typer.Exit(BAD_INPUT)

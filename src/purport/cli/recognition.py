"""`purport recognize` and `purport parse`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from purport.batch import Executor
from purport.cli.batch import Scheduler, Workers
from purport.cli.options import (
    AppPath,
    AsJson,
    LanguageCode,
    ListsFile,
    ProfileName,
    StrategyName,
    Threads,
    given_lists,
)
from purport.cli.output import BAD_INPUT, print_result, report
from purport.errors import Location, PurportError
from purport.evaluation.lazy_app import LazyApp, input_errors
from purport.options import CallOptions
from purport.result import Result

Manifest = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Take the inputs from a manifest.")
]
Intents = Annotated[str | None, typer.Option(metavar="A,B", help="Accept only these intents.")]
Today = Annotated[
    str | None, typer.Option(metavar="YYYY-MM-DD", help='The day that "tomorrow" counts from.')
]


class _Input(NamedTuple):
    name: str
    content: Path | str | None  # a recording or a sentence
    where: Location | None = None  # its line in a manifest


class _Answer(NamedTuple):
    name: str
    result: Result
    explanation: str | None = None


def recognize(
    app: AppPath,
    audio: Annotated[
        list[str] | None, typer.Argument(help="Recordings, such as WAV files.")
    ] = None,
    manifest: Manifest = None,
    split: Annotated[bool, typer.Option("--split", help="Cut recordings at their pauses.")] = False,
    transcript: Annotated[
        bool, typer.Option("--transcript", help="Give each rejection an open transcript.")
    ] = False,
    intents: Intents = None,
    today: Today = None,
    as_json: AsJson = False,
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
    threads: Threads = 1,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Find the intent and slots in recordings."""
    inputs = [*(_Input(file, Path(file)) for file in audio or ()), *_rows(manifest, "audio")]
    lazy = LazyApp(app, given_lists(lists), profile, strategy, threads, language=language)
    job = _Job(lazy, "audio", _call_options(intents, today, transcript), split=split)
    _run(job, inputs, Executor(workers, scheduler, threads), as_json)


def parse(
    app: AppPath,
    text: Annotated[list[str] | None, typer.Argument(help="Sentences, each in quotes.")] = None,
    manifest: Manifest = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the tree and logical form, or what broke.")
    ] = False,
    intents: Intents = None,
    today: Today = None,
    as_json: AsJson = False,
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Find the intent and slots in typed text."""
    typed = [_Input(str(number), sentence) for number, sentence in enumerate(text or (), start=1)]
    lazy = LazyApp(app, given_lists(lists), profile, strategy, language=language)
    job = _Job(lazy, "text", _call_options(intents, today), explain=explain)
    _run(job, [*typed, *_rows(manifest, "text")], Executor(workers, scheduler), as_json)


@dataclass(frozen=True)
class _Job:
    app: LazyApp
    key: str  # of an input in a manifest
    options: CallOptions
    split: bool = False
    explain: bool = False

    def __call__(self, given: _Input) -> list[_Answer | PurportError]:
        return list(self.outcomes(given))

    def outcomes(self, given: _Input) -> Iterator[_Answer | PurportError]:
        with input_errors() as errors:
            yield from self._answers(given.name, given.content)
        yield from (PurportError(str(error), given.where) for error in errors)

    def _answers(self, name: str, content: Path | str | None) -> Iterator[_Answer]:
        app = self.app.loaded
        if content is None:
            raise PurportError(f'this line has no "{self.key}". Add it.')
        if isinstance(content, str):
            explanation = app.explain(content) if self.explain else None
            yield _Answer(name, app.parse(content, **self.options), explanation)
        elif not self.split:
            yield _Answer(name, app.recognize(content, **self.options))
        else:
            count = 0
            for count, result in enumerate(app.recognize_each(content, **self.options), start=1):
                yield _Answer(f"{name}#{count}", result)
            if not count:
                yield _Answer(name, Result(reason="no speech"))


def _call_options(intents: str | None, today: str | None, transcript: bool = False) -> CallOptions:
    names = None if intents is None else [name.strip() for name in intents.split(",")]
    if names and not any(names):
        raise PurportError("--intents names none. Give them with commas between: order,cancel.")
    try:
        day = None if today is None else date.fromisoformat(today)
    except ValueError as error:
        raise PurportError(f"--today is {today!r}. Write a date as YYYY-MM-DD.") from error
    return {"intents": names and [*filter(None, names)], "today": day, "transcript": transcript}


def _rows(manifest: Path | None, key: str) -> Iterator[_Input]:
    if manifest:
        from purport.formats.manifest import read_manifest

        yield from (_Input(r.id, getattr(r, key), r.where) for r in read_manifest(manifest))


def _run(job: _Job, inputs: list[_Input], executor: Executor, as_json: bool) -> None:
    """A bad input gets its message, and the others still get their results."""
    if not inputs:
        raise PurportError(f"there is no {job.key} to work on. Give some, or --manifest FILE.")
    app = job.app.loaded  # before any worker would build it too
    if intents := job.options["intents"]:
        app.parse("", intents=intents)  # a wrong name gets one message, not one for each input
    is_alone = len(inputs) == 1 and not executor.scheduler  # so its utterances show as they come
    batches: Iterable[Iterable[_Answer | PurportError]]
    batches = map(job.outcomes, inputs) if is_alone else executor.map(job, inputs)
    failed = False
    for outcome in (outcome for batch in batches for outcome in batch):
        if isinstance(outcome, PurportError):
            report(outcome)
            failed = True
        else:
            print_result(outcome.name, outcome.result, as_json, outcome.explanation)
    if failed:
        raise typer.Exit(BAD_INPUT)

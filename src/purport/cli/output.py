"""Results go to standard output; errors and progress go to standard error."""

import json
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TypeVar

import typer

from purport.errors import PurportError
from purport.result import Result

BAD_INPUT = 2

_Item = TypeVar("_Item")


def report(error: PurportError) -> None:
    typer.echo(f"error: {error}", err=True)


def with_progress(items: Sequence[_Item], description: str) -> Iterable[_Item]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, console=Console(stderr=True), transient=True)


def describe(intent: str | None, slots: object) -> str:
    return f"{intent or '-'} {json.dumps(slots, ensure_ascii=False)}"


def print_result(name: str, result: Result, as_json: bool, explanation: str | None = None) -> None:
    if as_json:
        extra = {"explanation": explanation} if explanation else {}
        typer.echo(json.dumps({"id": name, **result.as_json(), **extra}))
        return
    meaning = (
        describe(result.intent, result.slots) if result.accepted else f"rejected ({result.reason})"
    )
    text = json.dumps(result.text, ensure_ascii=False)
    typer.echo(f"{name}: {meaning} {result.confidence:.2f} {text}")
    if explanation:
        typer.echo(textwrap.indent(explanation, "  "))

"""Results go to standard output; errors and progress go to standard error."""

import json
import sys
import textwrap
from collections.abc import Iterable, Sequence
from typing import TypeVar

import typer

from purport.errors import PurportError
from purport.result import Command, Result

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


def describe(commands: Sequence[Command]) -> str:
    """Every command, with every value: a list where a slot has several."""
    return " + ".join(map(_described, commands or [Command(None, {})]))


def _described(command: Command) -> str:
    slots = {name: own[0] if len(own) == 1 else own for name, own in command.slots.items()}
    return f"{command.intent or '-'} {json.dumps(slots, ensure_ascii=False)}"


def _verdict(result: Result) -> str:
    if result.accepted:
        return describe(result.commands)
    if result.guess:
        return f"rejected ({result.reason}; perhaps {describe(result.guess.commands)})"
    named = f": {' '.join(result.unexplained)}" if result.unexplained else ""
    return f"rejected ({result.reason}{named})"


def print_result(name: str, result: Result, as_json: bool, explanation: str | None = None) -> None:
    if as_json:
        extra = {"explanation": explanation} if explanation else {}
        typer.echo(json.dumps({"id": name, **result.as_json(), **extra}))
        return
    text = json.dumps(result.text, ensure_ascii=False)
    typer.echo(f"{name}: {_verdict(result)} {result.confidence:.2f} {text}")
    if explanation:
        typer.echo(textwrap.indent(explanation, "  "))

"""Manifests: one utterance a line, as JSON or in a table. They hold examples, inputs or tests."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from purport._support.json_text import parse_json
from purport.errors import Location, PurportError
from purport.files import read_text
from purport.formats.manifest_table import has_header, read_records
from purport.formats.table import is_table
from purport.result import Command


@dataclass(frozen=True)
class Row:
    id: str
    where: Location
    audio: Path | None
    text: str | None
    is_labelled: bool  # then an intent of None means out of domain
    intent: str | None
    slots: Mapping[str, Any] | None
    spans: list[tuple[int, int, str]] | None
    fields: Mapping[str, Any] = field(default_factory=dict)  # the whole line, with any other keys
    commands: Sequence[Command] | None = None  # all of them, where the line lists them


def read_manifest(path: Path) -> list[Row]:
    text = read_text(path)
    is_json = text.lstrip().startswith("{")
    if is_table(path) or (not is_json and has_header(text, path)):
        return [_row(record, path, where) for where, record in read_records(text, path)]
    lines = ((Location(path, n), line) for n, line in enumerate(text.split("\n"), start=1))
    advice = "Give one plain JSON object a line."
    rows = [_row(parse_json(line, at, advice), path, at) for at, line in lines if line.strip()]
    if not rows:
        raise PurportError("the manifest is empty. Give one JSON object a line.", Location(path))
    return rows


def folded(intent: str | None) -> str:
    """The same for labels that differ only as typing makes them: "Stop " and "stop"."""
    return unicodedata.normalize("NFKC", intent or "").casefold().strip().strip(" .")


def _row(line: Any, path: Path, where: Location) -> Row:
    if not isinstance(line, dict):
        raise PurportError("a line must be a mapping. Give one JSON object a line.", where)
    if (slots := line.get("slots")) is not None and not isinstance(slots, dict):
        raise PurportError('slots must be a mapping, as in {"size": "large"}.', where)
    audio, commands = _text(line, "audio", where), _commands(line.get("commands"), where)
    if commands is not None and "intent" not in line:
        line = {**line, "intent": commands[0].intent if commands else None}
    return Row(
        _text(line, "id", where) or audio or str(where.line),
        where,
        path.parent / audio if audio else None,
        _text(line, "text", where),
        "intent" in line,
        _text(line, "intent", where),
        slots,
        _spans(line.get("spans"), where),
        line,
        commands,
    )


def _text(line: Mapping[str, Any], key: str, where: Location) -> str | None:
    if (value := line.get(key)) is None or isinstance(value, str):
        return value
    if type(value) not in (int, float):
        raise PurportError(f"{key} must be text. Put it in quotes.", where)
    return str(value)


def _commands(written: Any, where: Location) -> list[Command] | None:
    try:
        return None if written is None else [_command(**each) for each in written]
    except (TypeError, AttributeError) as error:
        sample = '[{"intent": "lock", "slots": {"door": "front"}}]'
        raise PurportError(f"commands must be a list, as in {sample}.", where) from error


def _command(intent: str | None, slots: Mapping[str, Any] | None = None) -> Command:
    listed = {name: v if isinstance(v, list) else [v] for name, v in (slots or {}).items()}
    return Command(intent, listed)


def _spans(written: Any, where: Location) -> list[tuple[int, int, str]] | None:
    try:
        return None if written is None else [(int(a), int(b), str(name)) for a, b, name in written]
    except (TypeError, ValueError, OverflowError) as error:
        raise PurportError('spans must be a list, as in [[2, 7, "size"]].', where) from error

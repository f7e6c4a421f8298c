"""Manifests: JSON Lines, one utterance a line. They hold examples, inputs or a test set."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pydantic

from purport.errors import Location, PurportError
from purport.files import read_text
from purport.formats.schema import checked


class _Line(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    audio: str | None = None
    text: str | None = None
    intent: str | None = None
    slots: dict[str, Any] | None = None
    spans: list[tuple[int, int, str]] | None = None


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


def read_manifest(path: Path) -> list[Row]:
    rows = []
    for number, text in enumerate(read_text(path).split("\n"), start=1):
        if text.strip():
            rows.append(_row(text, path, number))
    if not rows:
        raise PurportError("the manifest is empty. Give one JSON object a line.", Location(path))
    return rows


def _row(text: str, path: Path, number: int) -> Row:
    where = Location(path, number)
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        message = f"invalid JSON: {error.msg}. Give one plain JSON object a line."
        raise PurportError(message, Location(path, number, error.colno)) from error
    line = checked(_Line, fields, lambda _: where)
    name = line.id or line.audio or str(number)
    audio = path.parent / line.audio if line.audio else None
    is_labelled = "intent" in line.model_fields_set
    labels = line.intent, line.slots, line.spans
    return Row(name, where, audio, line.text, is_labelled, *labels, fields)

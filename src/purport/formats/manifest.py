"""Manifests: JSON Lines, one utterance a line. They hold examples, inputs or a test set."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pydantic

from purport.errors import AppError, Location, PurportError
from purport.files import read_text
from purport.formats.schema import checked
from purport.formats.source import Source
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.tags import Scalar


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
        line = checked(_Line, json.loads(text), lambda _: where)
    except json.JSONDecodeError as error:
        message = f"invalid JSON: {error.msg}. Give one plain JSON object a line."
        raise PurportError(message, Location(path, number, error.colno)) from error
    name = line.id or line.audio or str(number)
    audio = path.parent / line.audio if line.audio else None
    is_labelled = "intent" in line.model_fields_set
    return Row(name, where, audio, line.text, is_labelled, line.intent, line.slots, line.spans)


def read_manifest_app(path: Path) -> Source:
    source = Source(is_manifest=True)
    first_rows: dict[str, Row] = {}
    for row in read_manifest(path):
        folded = unicodedata.normalize("NFKC", row.intent or "").casefold().strip(" .")
        first = first_rows.setdefault(folded, row)
        if row.intent != first.intent:
            other = f"{first.intent!a} on line {first.where.line}"
            raise AppError(
                f"the intent {row.intent!a} is nearly {other}. Spell both alike.", row.where
            )
        if row.text is None:
            raise AppError('an example needs its "text". Add it, or remove the line.', row.where)
        if row.is_labelled and row.intent is None:
            source.rejects.append(row.text)
        else:
            source.examples.append(Example(row.text, row.intent, _spans(row, row.text), row.where))
    return source


def _spans(row: Row, text: str) -> tuple[SlotSpan, ...]:
    values = dict(row.slots or {})
    places = sorted(row.spans if row.spans is not None else _found(values, text, row.where))
    spans, done = [], 0
    for start, end, name in places:
        if not done <= start < end <= len(text):
            message = f"the span of {name!r} overlaps another or leaves the text. Mend `spans`."
            raise AppError(message, row.where)
        value = values.pop(name, None)  # `slots` gives only the first of each
        is_own = isinstance(value, Scalar) and value != text[start:end]
        spans.append(SlotSpan(start, end, name, name, value if is_own else None))
        done = end
    return tuple(spans)


def _found(values: Mapping[str, Any], text: str, where: Location) -> list[tuple[int, int, str]]:
    """Place slots that come without spans. Long values go first, as short ones may be in them."""
    places = []
    for name, value in sorted(values.items(), key=lambda item: -len(str(item[1]))):
        match = re.search(rf"(?<!\w){re.escape(str(value))}(?!\w)", text, re.IGNORECASE)
        if not match:
            raise AppError(f"the value of {name!r} is not in the text. Add `spans`.", where)
        places.append((*match.span(), name))
        text = text[: match.start()] + "\0" * len(match[0]) + text[match.end() :]
    return places

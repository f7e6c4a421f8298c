"""Groups of utterances: by length, by coverage, or by any field of the manifest."""

import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from purport.errors import Location, PurportError, suggest
from purport.evaluation.words import as_spoken
from purport.formats.manifest import Row

_COMPUTED = ("length", "coverage", "slot count")  # unless the manifest has such a field
_USUAL = ("coverage", "length", "speaker", "intent")
_LONG = ((21, "21 or more"), (16, "16 to 20"), (13, "13 to 15"), (10, "10 to 12"))
_NOT_GIVEN, _NO_COMMAND = "not given", "out of domain"


def check_fields(names: Sequence[str], rows: Sequence[Row], manifest: Path) -> None:
    known = [*dict.fromkeys(name for row in rows for name in row.fields), *_COMPUTED]
    for name in names:
        if name not in known:
            message = f"no line has a field {name!r} to group by. {suggest(name, known)}"
            raise PurportError(message, Location(manifest))


def groupings(
    rows: Sequence[Row], asked: Sequence[str], covered: Collection[str]
) -> dict[str, dict[str, list[int]]]:
    """For each field, the places of each group's rows: those asked for, and the usual ones that
    divide the rows at all."""
    usual = _USUAL if any(row.text for row in rows) else ("slot count", *_USUAL[2:])
    found = {name: _groups(rows, name, covered) for name in (*asked, *usual)}
    return {name: groups for name, groups in found.items() if name in asked or len(groups) > 1}


def _groups(rows: Sequence[Row], name: str, covered: Collection[str]) -> dict[str, list[int]]:
    is_computed = name in _COMPUTED and not any(name in row.fields for row in rows)
    groups: dict[str, list[int]] = {}
    for place, row in enumerate(rows):
        label = _computed(row, name, covered) if is_computed else _written(row, name)
        groups.setdefault(label, []).append(place)
    return {label: groups[label] for label in sorted(groups, key=_natural_order)}


def _written(row: Row, name: str) -> str:
    if (value := row.fields.get(name)) is None:
        return _NO_COMMAND if name == "intent" and row.is_labelled else _NOT_GIVEN
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _computed(row: Row, name: str, covered: Collection[str]) -> str:
    if name != "length" and row.is_labelled and row.intent is None:
        return _NO_COMMAND
    if name == "slot count":
        return _NOT_GIVEN if row.slots is None else str(len(row.slots))
    if not row.text:
        return _NOT_GIVEN
    if name == "coverage":
        return "in coverage" if row.id in covered else "out of coverage"
    words = len(as_spoken(row.text).split())
    return next((label for least, label in _LONG if words >= least), str(words))


def _natural_order(label: str) -> tuple[bool, str]:
    padded = re.sub("[0-9]+", lambda digits: digits[0].zfill(12), label.casefold())
    return label in (_NOT_GIVEN, _NO_COMMAND), padded

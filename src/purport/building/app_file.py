"""The `.purport` file: a ZIP archive of plain data. Reading one never runs code."""

import dataclasses
import io
import json
import typing
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from purport._support.archives import unzipped
from purport.building.soundness import checked_definition
from purport.definition.definition import Definition
from purport.definition.patterns import Pattern
from purport.errors import AppError, Location
from purport.files import read_bytes, replacing
from purport.grammar.cfg import Grammar, Production, Ref
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.lists import Entry, SlotList
from purport.grammar.tags import Tag

FORMAT = 2  # the first that was released
SUFFIX = ".purport"
MAX_MEGABYTES = 256  # unpacked

_MEMBER = "app.json"
# Their names and fields are the format: to change one is to raise FORMAT and add a migration.
_RECORDS = {
    kind.__name__: kind
    for kinds in (
        Definition | Grammar | Production | Ref | Example | SlotSpan | Entry | Pattern,
        Tag,
        SlotList,
    )
    for kind in typing.get_args(kinds)
}
_FIELDS = {kind: [f.name for f in dataclasses.fields(kind) if f.init] for kind in _RECORDS.values()}


def encode(value: object) -> Any:
    """As JSON: a record is ["Name", field, ...], and a sequence ["", item, ...]."""
    if isinstance(value, (str, float)):
        return value
    if isinstance(value, (tuple, list)):
        return ["", *map(encode, value)]
    if (fields := _FIELDS.get(type(value))) is not None:
        return [type(value).__name__, *[encode(getattr(value, field)) for field in fields]]
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    return None if isinstance(value, Location) else value  # which would show the author's folders


def decode(value: Any) -> Any:
    if isinstance(value, list):
        items = map(decode, value[1:])
        return _RECORDS[value[0]](*items) if value[0] else tuple(items)
    return {key: decode(item) for key, item in value.items()} if isinstance(value, dict) else value


def write_app_file(definition: Definition, parts: Mapping[str, bytes], path: Path) -> None:
    """`parts` are trained weights, by name."""
    if path.suffix.lower() != SUFFIX:  # a slip such as `-o app.yaml` would destroy the source
        raise AppError(f"the name of a built app must end in {SUFFIX}.", Location(path))
    content = json.dumps({"format": FORMAT, "app": encode(definition)}, separators=(",", ":"))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        # A ZipInfo has a fixed date, so the same app gives the same bytes.
        for name, member in {_MEMBER: content.encode(), **parts}.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)
    # A file that is too large to load must not take the place of one that loads.
    unzipped(packed.getvalue(), MAX_MEGABYTES, Location(path), lambda _: False)
    with replacing(path) as partial:
        partial.write_bytes(packed.getvalue())


def read_app_file(path: Path) -> Definition:
    with _refusing_damage(path):
        content = json.loads(_members(path, lambda name: name == _MEMBER)[_MEMBER])
        if content["format"] > FORMAT:
            raise AppError("a newer Purport built this file. Upgrade to read it.", Location(path))
        if content["format"] < FORMAT:
            raise ValueError("no release wrote this format")
        return checked_definition(decode(content["app"]))


def read_parts(path: Path) -> dict[str, bytes]:
    with _refusing_damage(path):
        return _members(path, lambda name: name != _MEMBER)


def _members(path: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    return unzipped(read_bytes(path, MAX_MEGABYTES), MAX_MEGABYTES, Location(path), wanted)


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
        message = "this is not a whole .purport file. Build it again with `purport build`."
        raise AppError(message, Location(path)) from error

"""The `.purport` file: a ZIP archive of plain data. Reading one never runs code."""

import dataclasses
import json
import typing
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from purport.building.definition import Definition
from purport.errors import AppError, Location
from purport.files import replacing
from purport.grammar.cfg import Grammar, Production, Ref
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.lists import LIST_PREFIX, Entry, SlotList
from purport.grammar.tags import Tag
from purport.meaning.patterns import Pattern

FORMAT = 2  # it only added fields with defaults, and parts, so 1 opens as it is
SUFFIX = ".purport"

_MEMBER = "app.json"
_MAX_BYTES = 256 * 2**20  # unpacked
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


def encode(value: object) -> Any:
    """As JSON: a record is ["Name", field, ...], and a sequence ["", item, ...]."""
    if isinstance(value, Location):
        return None  # a built file does not give away the author's folders
    if dataclasses.is_dataclass(value):
        fields = (getattr(value, field.name) for field in dataclasses.fields(value) if field.init)
        return [type(value).__name__, *map(encode, fields)]
    if isinstance(value, Mapping):
        return {key: encode(item) for key, item in value.items()}
    return ["", *map(encode, value)] if isinstance(value, list | tuple) else value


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
    with replacing(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        # A ZipInfo has a fixed date, so the same app gives the same bytes.
        for name, member in {_MEMBER: content.encode(), **parts}.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)


def read_app_file(path: Path) -> Definition:
    with _opened(path) as archive:
        content = json.loads(archive.read(_MEMBER))
        if content["format"] > FORMAT:
            raise AppError("a newer Purport built this file. Upgrade to read it.", Location(path))
        return _checked(decode(content["app"]))


def read_parts(path: Path) -> dict[str, bytes]:
    with _opened(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name != _MEMBER}


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_BYTES:
                raise ValueError
            yield archive
    except (
        zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError,
        LookupError, ValueError, TypeError, AttributeError,
    ) as error:  # fmt: skip
        message = "this is not a whole .purport file. Build it again with `purport build`."
        raise AppError(message, Location(path)) from error


def _checked(definition: Definition) -> Definition:
    """The search would not end on a cycle that gains score."""
    rules = definition.sentences.rules
    known = {LIST_PREFIX + name for name in definition.lists}
    for production in (production for rule in rules.values() for production in rule):
        uses = {s.name for s in production.symbols if isinstance(s, Ref) and s.name not in rules}
        if (
            not production.weight <= 0
            or not all(name in known or name.partition("|")[0] in known for name in uses)
            or definition.sentences.start not in rules
        ):
            raise ValueError(production)
    return definition

"""Changes to an app's file: shown as lines, tried on a copy, saved atomically, and undone."""

import os
import shutil
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from purport.app import App
from purport.authoring.additions import Addition, ListValue, writer_for
from purport.errors import Location, PurportError
from purport.files import allow_replacing, read_bytes, read_text, replacing

_BYTE_ORDER_MARK = "\ufeff"


class Lines(NamedTuple):
    """What a change writes, for a person to paste."""

    text: str
    first: int  # the number of its first line, from 1
    replaced: int  # how many old lines it takes the place of


@dataclass(frozen=True)
class Change:
    path: Path
    before: str
    after: str

    @property
    def lines(self) -> Lines:
        old, new = (text.replace("\r\n", "\n").split("\n") for text in (self.before, self.after))
        same = _shared(old, new)
        old, new = old[same:], new[same:]
        tail = _shared(old[::-1], new[::-1])
        return Lines("\n".join(new[: len(new) - tail]) + "\n", same + 1, len(old) - tail)


def change_for(path: Path, addition: Addition, given_lists: frozenset[str]) -> Change:
    """`given_lists` are those that the caller replaces, whatever the file says."""
    if not (writer := writer_for(path)):
        message = "only app.yaml and manifests (.jsonl) can be added to. Edit this one by hand."
        raise PurportError(message, Location(path))
    if (
        isinstance(addition, ListValue)
        and addition.list_name not in {*writer.lists(path)} - given_lists
    ):
        message = f"the values of {addition.list_name!r} are not written in this file."
        raise PurportError(message, Location(path))
    before = _exact_text(path)
    text = before.removeprefix(_BYTE_ORDER_MARK)
    mark = before[: len(before) - len(text)]
    return Change(path, before, mark + writer.adding(path, text, addition))


class Editor:
    """`load` loads an app from a path, with the caller's lists and options."""

    def __init__(self, load: Callable[[Path], App]) -> None:
        self._load = load
        self._saved: list[Change] = []
        self._writing = threading.Lock()

    def trial(self, app: App, change: Change) -> App:
        """The app as it would be, built from a copy of its files."""
        with tempfile.TemporaryDirectory() as folder:

            def mirrored(file: Path) -> Path:
                copy = Path(folder, *Path(os.path.normpath(file.absolute())).parts[1:])
                copy.parent.mkdir(parents=True, exist_ok=True)
                return copy

            for file in app.files:
                mirrored(file).write_bytes(read_bytes(file))
            (copy := mirrored(change.path)).write_bytes(change.after.encode())
            try:
                return self._load(copy)
            except PurportError as error:
                cause = str(error).replace(str(copy), change.path.name)
                raise PurportError(f"with this the app would not build: {cause}") from error

    def save(self, change: Change) -> int:
        """Gives the number by which to undo it."""
        with self._writing:
            _replace(change.path, change.before, change.after, "Try again.")
            self._saved.append(change)
            return len(self._saved) - 1

    def undo(self, number: int) -> None:
        with self._writing:
            if not 0 <= number < len(self._saved):
                raise PurportError("this server has saved no such change. Remove it by hand.")
            change = self._saved[number]
            advice = "Undo the later changes first, or remove the lines by hand."
            _replace(change.path, change.after, change.before, advice)


def _shared(old: list[str], new: list[str]) -> int:
    """How many lines both start with."""
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def _replace(path: Path, old: str, new: str, advice: str) -> None:
    """Never overwrites what someone else has written meanwhile."""
    allow_replacing(path)
    with replacing(path) as partial:
        partial.write_bytes(new.encode())
        shutil.copymode(path, partial)
        if _exact_text(path) != old:
            raise PurportError(f"the file has changed since. {advice}", Location(path))


def _exact_text(path: Path) -> str:
    read_text(path)  # refuses what is not UTF-8
    return read_bytes(path).decode()

"""Every error that a user can cause."""

import difflib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Location:
    """A place in a file that the user wrote. Lines and columns count from 1."""

    file: Path | str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


class PurportError(Exception):
    """The root of all errors. The message names the place, the cause and the fix."""

    def __init__(self, message: str, where: Location | None = None) -> None:
        super().__init__(f"{where}: {message}" if where else message)
        self.where = where


class AppError(PurportError):
    """An app, a list or a grammar cannot be read or built."""


class AudioError(PurportError):
    """A recording cannot be read, or is past a limit."""


class ModelError(PurportError):
    """A model cannot be fetched, or is not the expected one."""


UNUSABLE_HEAD = (
    "the app's head is damaged, or made for another version. Run `purport adapt` on the app's "
    "source again."
)


def suggest(name: str, known: Collection[str]) -> str:
    """How to mend an unknown name."""
    if close := difflib.get_close_matches(str(name), known, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Known: {', '.join([*known][:20]) or 'none'}."

"""Every result as soon as it is known, so that a killed comparison resumes."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from purport.errors import Location, PurportError

Record = dict[str, Any]  # a result, as `Result.as_json` gives it


class Journal:
    """A result's key is a digest of all that it depends on, so none is ever stale."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("PRAGMA synchronous = OFF")  # a kill loses nothing; only a power cut may
        database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, record TEXT)")

    def get(self, key: str) -> Record | None:
        found = self._database.execute("SELECT record FROM results WHERE key = ?", [key]).fetchone()
        return json.loads(found[0]) if found else None

    def add(self, records: Mapping[str, Record]) -> None:
        with self._database:
            rows = [(key, json.dumps(record)) for key, record in records.items()]
            self._database.executemany("REPLACE INTO results VALUES (?, ?)", rows)


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"cannot be written ({error.strerror}). Choose another place."
        raise PurportError(message, Location(path.parent)) from error
    try:
        with closing(sqlite3.connect(path)) as database:
            yield Journal(database)
    except sqlite3.DatabaseError as error:
        message = f"the results so far cannot be kept here ({error}). Delete it, and start again."
        raise PurportError(message, Location(path)) from error


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def file_version(path: Path | None) -> tuple[str, int, int] | None:
    try:
        status = path.stat() if path else None
    except OSError:
        return None  # reading it will give the message
    return (path.name, status.st_size, status.st_mtime_ns) if path and status else None

"""Reading what users wrote, and writing files so that a kill leaves nothing half done."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from purport.errors import Location, PurportError


def cache_folder() -> Path:
    """Where models and built apps are kept. `PURPORT_CACHE` overrides it."""
    return Path(os.environ.get("PURPORT_CACHE") or platformdirs.user_cache_dir("purport"))


def read_bytes(path: Path, megabytes: int = 1_024) -> bytes:
    with _reading(path, megabytes):
        return path.read_bytes()


def read_text(path: Path, megabytes: int = 1_024) -> str:
    """The text of a UTF-8 file, without a byte-order mark and with plain line ends."""
    with _reading(path, megabytes):
        return path.read_text(encoding="utf-8-sig")


@contextmanager
def _reading(path: Path, megabytes: int) -> Iterator[None]:
    try:
        if path.stat().st_size > megabytes << 20:
            message = f"such a file may have up to {megabytes:,} MB. Make it smaller."
            raise PurportError(message, Location(path))
        yield
    except OSError as error:
        raise PurportError(f"{error.strerror}. Check the path.", Location(path)) from error
    except UnicodeDecodeError as error:
        where = Location(path, error.object.count(b"\n", 0, error.start) + 1)
        raise PurportError("this is not UTF-8 text. Save the file as UTF-8.", where) from error
    except ValueError as error:
        raise PurportError(f"{str(path)!a} is no file name. Check the path.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of `path` once it is whole."""
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        message = f"cannot be written ({error.strerror}). Choose another place."
        raise PurportError(message, Location(path)) from error

"""Reading what users wrote, and writing files so that a kill leaves nothing half done."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import platformdirs

from purport.errors import Location, PurportError

# Within `keeping_inputs`: each file that was read or written, and whether it must be kept.
_used: ContextVar[dict[Path, bool] | None] = ContextVar("used", default=None)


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
    note_inputs(path)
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
def keeping_inputs() -> Iterator[None]:
    """Within this, `replacing` refuses a file that was read, by whatever path it is named."""
    outer = _used.get()
    token = _used.set({} if outer is None else outer)
    try:
        yield
    finally:
        _used.reset(token)


def note_inputs(*paths: Path | None) -> None:
    """For files that are read otherwise than through this module, or only after a write."""
    if (used := _used.get()) is not None:
        for path in filter(None, paths):
            used.setdefault(path, True)


def allow_replacing(path: Path) -> None:
    if (used := _used.get()) is not None:
        used[path] = False


def check_output(path: Path) -> None:
    """`replacing` checks this too, but a command should fail before its long work."""
    if not os.path.exists(path):  # noqa: PTH110 (pathlib raises on a long name)
        return
    if not path.is_file():
        raise PurportError("cannot be written, as it is no file. Choose a name.", Location(path))
    for used, is_kept in (_used.get() or {}).items():
        if is_kept and os.path.exists(used) and path.samefile(used):  # noqa: PTH110
            message = "the command reads this file, which would be lost. Choose another name."
            raise PurportError(message, Location(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of `path` once it is whole."""
    check_output(path)
    allow_replacing(path)  # it is no input, even if it is read back
    target = Path(os.path.realpath(path))  # a link stays a link
    partial = target.with_name(f".{target.name}.{uuid.uuid4().hex}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        message = f"cannot be written ({error.strerror}). Choose another place."
        raise PurportError(message, Location(path)) from error

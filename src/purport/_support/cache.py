"""Purport's cache. Each file has a checksum, so one that is damaged is made again, never used.

A model is a `cached_file`, which is read in place. What only saves time is an entry: bytes that
may be absent, and are dropped when they grow old.
"""

import contextlib
import json
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

from purport.errors import Location, PurportError
from purport.files import cache_folder, replacing

_CHECKSUMS = ".checksums"
_BLOCK_BYTES = 2**18


def cached_file(name: str, fill: Callable[[Path], object]) -> Path:
    """The path of a whole file, given its name within the cache.

    If it is missing or damaged, `fill` writes it into an empty folder, along with any others that
    belong beside it. Files that differ only in their suffix, as a graph and its weights do, are
    checked together.
    """
    path = cache_folder() / name
    if _is_whole(path):
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
            fill(Path(scratch))
            _move_files(Path(scratch), path.parent)
    except OSError as error:
        fix = "Set PURPORT_CACHE to a folder that can."
        message = f"the cache cannot be written ({error.strerror}). {fix}"
        raise PurportError(message, Location(path.parent)) from error
    return path


def read_entry(name: str) -> bytes | None:
    """What `write_entry` kept under this name, if it is still there and whole."""
    try:
        checksum, _, content = (cache_folder() / name).read_bytes().partition(b"\n")
    except OSError:
        return None
    return content if checksum == b"%08x" % zlib.crc32(content) else None


def write_entry(name: str, content: bytes, most: int) -> None:
    """Keep bytes, among the `most` newest entries of their folder and suffix."""
    path = cache_folder() / name
    with contextlib.suppress(PurportError, OSError):  # a read-only cache only costs time
        with replacing(path) as partial:
            partial.write_bytes(b"%08x\n" % zlib.crc32(content) + content)
        entries = sorted(path.parent.glob(f"*{path.suffix}"), key=lambda f: f.stat().st_mtime)
        for old in entries[:-most]:
            old.unlink()


def _is_whole(path: Path) -> bool:
    try:
        listed = dict(json.loads(path.with_suffix(_CHECKSUMS).read_bytes()))
        return path.name in listed and all(_crc(path.with_name(n)) == listed[n] for n in listed)
    except (OSError, TypeError, ValueError):
        return False


def _move_files(scratch: Path, folder: Path) -> None:
    """The checksums go last, so a kill leaves nothing that counts as whole and is not."""
    files = sorted(scratch.iterdir())
    listings: dict[Path, dict[str, int]] = {}
    for file in files:
        listings.setdefault(file.with_suffix(_CHECKSUMS), {})[file.name] = _crc(file)
    for listing, checksums in listings.items():
        listing.write_text(json.dumps(checksums), encoding="utf-8")
    for file in [*files, *listings]:
        file.replace(folder / file.name)


def _crc(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum

"""Unpacks ZIP and gzip data, but never to far more than any real file would give."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable

from purport.errors import Location, PurportError

_FREE_BYTES = 16 * 2**20
_MAX_RATIO = 100  # beyond those; real text packs about 10 to 1
_BLOCK = 2**20


def unzipped(
    content: bytes, megabytes: int, where: Location, wanted: Callable[[str], bool] = bool
) -> dict[str, bytes]:
    """The members whose names are wanted. ValueError means that the archive is damaged."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if any(member.comment for member in members):
                raise ValueError("a damaged length has made the next member a comment")
            _check(sum(member.file_size for member in members), content, megabytes, where)
            return {m.filename: _member(archive, m) for m in members if wanted(m.filename)}
    except (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError) as error:
        raise ValueError(error) from error


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """The declared size may be false, and zipfile bounds only a sized read of these two methods."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(member.compress_type)
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def gunzipped(content: bytes, megabytes: int, where: Location) -> bytes:
    """ValueError means that the data is damaged."""
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(content)) as file:
            while unpacked.write(file.read(_BLOCK)):
                _check(unpacked.tell(), content, megabytes, where)
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise ValueError(error) from error
    return unpacked.getvalue()


def _check(size: int, packed: bytes, megabytes: int, where: Location) -> None:
    if size > megabytes << 20:
        message = f"unpacked, such a file may have up to {megabytes:,} MB. Make it smaller."
        raise PurportError(message, where)
    if size > _FREE_BYTES + _MAX_RATIO * len(packed):
        message = f"this unpacks to over {_MAX_RATIO} times its size. Build it again, or smaller."
        raise PurportError(message, where)

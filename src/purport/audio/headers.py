"""Mends the length that a WAV or MP3 header states, where libsndfile would stop short of the end.

A recorder that is killed leaves a WAV header with an early length or none, and an MP3 file that was
written to a pipe states none, so that it would be guessed from the first frame.
"""

import io
import re
import struct
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

SLACK = 0.15  # seconds; a stated length may count the padding of a codec
STREAMED_SIZE = 0x7FFF_0000  # a writer that cannot seek back states at least this
_MOST_CHUNKS = 1_000  # before a WAV file's samples
_CHUNK_NAME = re.compile(rb"[A-Za-z_][\w ]{3}")
_MP3_FRAME = re.compile(rb"\0*(\xff[\xe2\xe3\xf2\xf3\xfa\xfb]..)", re.DOTALL)  # of layer III
_MP3_RATES = (44_100, 48_000, 32_000)
_OPENING_BYTES = 2**12


class CutShortError(Exception):
    """A file holds less than it says, or cannot be decoded to its end."""


class Patch(NamedTuple):
    """A file is to be read as `header`, followed by its own bytes from `resume` on."""

    header: bytes
    resume: int


def skip_tags(file: BinaryIO) -> bytes:
    """Go to the first byte after any ID3 tag, and give the bytes that start there."""
    file.seek(0)
    tag, size = file.read(10), 0
    for byte in tag[6:]:
        size = size << 7 | byte
    start = file.seek(len(tag) + size if tag.startswith(b"ID3") else 0)
    opening = file.read(_OPENING_BYTES)
    file.seek(start)
    return opening


def length_patch(file: BinaryIO) -> Patch | None:
    """None if the header can be trusted."""
    size = file.seek(0, io.SEEK_END)
    opening = skip_tags(file)
    if opening[:4] == b"RIFF" and opening[8:12] == b"WAVE":
        return _wav_patch(file, size)
    if frame := _MP3_FRAME.match(opening):
        start = file.tell() + frame.start(1)
        return _mp3_patch(opening[frame.start(1) :], start, size)
    return None


def _wav_patch(file: BinaryIO, size: int) -> Patch | None:
    first = file.tell()
    place = first + 12
    for _ in range(_MOST_CHUNKS):
        name, length = _chunk_at(file, place)
        start, place = place + 8, place + 8 + length + length % 2
        if name == b"data":
            break
    else:
        return None
    if size < start + length and length < STREAMED_SIZE:
        raise CutShortError
    # Some writers leave out the byte that pads a chunk to an even length.
    if size < place + 8 or any(_is_metadata(file, at, size) for at in (place, start + length)):
        return None
    file.seek(first + 8)
    unknown = b"\xff" * 4
    return Patch(b"RIFF" + unknown + file.read(start - 4 - file.tell()) + unknown, start)


def _chunk_at(file: BinaryIO, place: int) -> tuple[bytes, int]:
    file.seek(place)
    name, length = struct.unpack("<4sI", file.read(8).ljust(8, b"\0"))
    return name, length


def _is_metadata(file: BinaryIO, place: int, size: int) -> bool:
    name, length = _chunk_at(file, place)
    is_chunk = bool(_CHUNK_NAME.fullmatch(name)) and place + length <= size
    return is_chunk or name[:3] in (b"ID3", b"TAG")


def _mp3_patch(frame: bytes, start: int, size: int) -> Patch | None:
    """The length is in a first frame of silence, with a tag that Xing defined and LAME follows."""
    version, rate_index, is_mono = frame[1] >> 3 & 3, frame[2] >> 2 & 3, frame[3] >> 6 == 3
    if rate_index >= len(_MP3_RATES):
        return None
    side_bytes = (17 if is_mono else 32) if version == 3 else (9 if is_mono else 17)
    name, flags, _, stated = struct.unpack_from(">4sIII", frame.ljust(64, b"\0"), 4 + side_bytes)
    # A file that is larger than it states may be several, joined.
    if name in (b"Xing", b"Info") and flags & 3 == 3 and size - start <= stated + _OPENING_BYTES:
        return None
    rate = _MP3_RATES[rate_index] // {3: 1, 2: 2, 0: 4}[version]
    length = (144 * 128_000 if version == 3 else 72 * 80_000) // rate  # at bit rate number 9
    header = bytes([frame[0], frame[1] | 1, 9 << 4 | rate_index << 2, frame[3]])
    endless = header + bytes(side_bytes) + struct.pack(">4sII", b"Xing", 1, 2**31 - 1)
    return Patch(endless.ljust(length, b"\0"), start)


class PatchedFile(io.RawIOBase):
    """A view of a file with its header replaced."""

    def __init__(self, file: BinaryIO, patch: Patch) -> None:
        self._file, self._header = file, patch.header
        self._shift = patch.resume - len(patch.header)
        self._size = file.seek(0, io.SEEK_END) - self._shift
        self._place = 0

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = max(offset + (0, self._place, self._size)[whence], 0)
        return self._place

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._header[self._place : self._place + len(view)]
        if len(data) < len(view):
            self._file.seek(self._place + len(data) + self._shift)
            data += self._file.read(len(view) - len(data))
        view[: len(data)] = data
        self._place += len(data)
        return len(data)

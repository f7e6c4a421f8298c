"""Decodes an audio file, whole or not at all: a cut recording would be a shorter command."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

import soundfile

from purport.audio.headers import (
    SLACK,
    STREAMED_SIZE,
    CutShortError,
    Patch,
    PatchedFile,
    length_patch,
    skip_tags,
)
from purport.audio.samples import Decoded, Samples
from purport.errors import AudioError, Location
from purport.files import note_inputs

FORMATS = "WAV, FLAC, Ogg, MP3, M4A, AAC or WebM"

_BLOCK_SAMPLES = 2**19  # over all channels
_UNKNOWN_LENGTH = 2**60  # frames; libsndfile gives more than this for a stream
# libsndfile reads a cut file of these kinds as a shorter one, and says so only in its log.
_SHORT_DATA = re.compile(r"^ *(?:data|SSND) *: (\d+) \(should be \d+\)", re.MULTILINE)
_NO_LAST_PAGE = re.compile(
    "lacks an end-of-stream|without an End-Of-Stream|Junk after the last page"
)
# By their first bytes, with FFmpeg's names. It gets no other kind, such as a list of addresses.
_CONTAINERS = {
    "mp4": re.compile(rb"....(ftyp|moov|mdat|wide)", re.DOTALL),
    "matroska": re.compile(rb"\x1a\x45\xdf\xa3"),
    "aac": re.compile(rb"\xff[\xf0\xf1\xf8\xf9]"),
    "amr": re.compile(rb"#!AMR"),
}


@contextmanager
def decoded_file(source: Path | io.BytesIO) -> Iterator[Decoded]:
    where = Location(source) if isinstance(source, Path) else None
    try:
        with ExitStack() as stack:
            file = stack.enter_context(_opened(source)) if isinstance(source, Path) else source
            yield stack.enter_context(_decoder(source, file, where))
    except CutShortError as error:
        message = "the file is cut short or damaged. Copy or record it again."
        raise AudioError(message, where) from error


def _opened(path: Path) -> BinaryIO:
    if not os.path.exists(path) or path.is_dir():  # noqa: PTH110 (pathlib raises on a long name)
        raise AudioError("there is no such audio file. Check the path.", Location(path))
    note_inputs(path)
    try:
        return path.open("rb")
    except OSError as error:
        raise AudioError(f"{error.strerror}. Check the path.", Location(path)) from error


def _decoder(
    source: Path | io.BytesIO, file: BinaryIO, where: Location | None
) -> AbstractContextManager[Decoded]:
    if not file.seekable():
        return _by_libsndfile(os.dup(file.fileno()), where, states_length=False)
    if not file.seek(0, io.SEEK_END):
        raise AudioError(f"the file is empty, so not audio. Give a whole {FORMATS} file.", where)
    opening = skip_tags(file)
    for kind, signature in _CONTAINERS.items():
        if signature.match(opening):
            return _by_ffmpeg(file, kind, where)
    if patch := length_patch(file):
        return _by_libsndfile(PatchedFile(file, patch), where, states_length=False)
    # In a damaged file libsndfile may seek before the start, which a BytesIO would not bear.
    whole = source if isinstance(source, Path) else PatchedFile(file, Patch(b"", 0))
    return _by_libsndfile(whole, where, states_length=True)


def _by_ffmpeg(
    file: BinaryIO, kind: str, where: Location | None
) -> AbstractContextManager[Decoded]:
    try:
        from purport.audio.containers import decoded_container
    except ImportError as error:
        message = "M4A, AAC, WebM and AMR need an extra: pip install 'purport[codecs]'"
        raise AudioError(message, where) from error
    return decoded_container(file, kind, where)


class _ForwardFile(soundfile.SoundFile):  # type: ignore[misc]
    """soundfile seeks after each read, which spoils an MP3 frame and fails in a streamed FLAC."""

    def seekable(self) -> bool:
        return False


@contextmanager
def _by_libsndfile(
    source: Path | int | io.IOBase, where: Location | None, *, states_length: bool
) -> Iterator[Decoded]:
    try:
        file = _ForwardFile(source)
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a ".raw" file has no header
        message = f"this is not audio that can be read. Give a whole {FORMATS} file."
        raise AudioError(message, where) from error
    with file:
        short = _SHORT_DATA.search(file.extra_info)
        if (short and int(short[1]) < STREAMED_SIZE) or _NO_LAST_PAGE.search(file.extra_info):
            raise CutShortError
        stated = file.frames if states_length and file.frames < _UNKNOWN_LENGTH else 0
        yield Decoded(file.samplerate, file.channels, _blocks(file, stated))


def _blocks(file: soundfile.SoundFile, stated: int) -> Iterator[Samples]:
    total = 0
    try:
        while len(block := file.read(_BLOCK_SAMPLES // file.channels, "float32", always_2d=True)):
            total += len(block)
            yield block
    except soundfile.SoundFileError as error:
        raise CutShortError from error
    if total < stated - SLACK * file.samplerate:
        raise CutShortError

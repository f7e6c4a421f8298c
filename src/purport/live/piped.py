"""Audio from a pipe: raw samples, or a WAV file as recorders write it."""

import io
import os
import stat
import struct
from collections.abc import Iterator
from typing import IO, Any, cast

import numpy as np

from purport.errors import AudioError
from purport.live.intake import Chunk

_READ_BYTES = 2**16
_LONGEST_HEADER = 2**20
_CODED = (b"fLaC", b"OggS", b"ID3\x03", b"ID3\x04")
_PCM, _EXTENSIBLE = 1, 0xFFFE
_ADVICE = "Pipe 16-bit samples or a 16-bit WAV; for a file, use purport recognize --split."


def is_piped(file: IO[Any] | None) -> bool:
    """A terminal is not, and nor is the null device that a service gets."""
    return file is not None and not stat.S_ISCHR(os.fstat(file.fileno()).st_mode)


def piped_audio(pipe: IO[bytes], rate: int) -> tuple[int, Iterator[Chunk]]:
    """The sample rate, which a WAV header overrides, and chunks as soon as they arrive."""
    start, channels = pipe.read(4), 1
    if start in _CODED:
        raise AudioError(f"this audio is compressed. {_ADVICE}")
    if start == b"RIFF":
        start, (rate, channels) = b"", _wav_format(pipe)
    return rate, _frames(cast(io.BufferedReader, pipe), start, channels)


def _frames(pipe: io.BufferedReader, data: bytes, channels: int) -> Iterator[Chunk]:
    while more := pipe.read1(_READ_BYTES):
        data += more
        count = len(data) // (2 * channels) * channels
        yield np.frombuffer(data, "<i2", count).reshape(-1, channels)
        data = data[2 * count :]


def _wav_format(pipe: IO[bytes]) -> tuple[int, int]:
    """Reads up to the samples. The lengths in a header that was streamed mean nothing."""
    pipe.read(8)
    parts = {}
    try:
        while (part := struct.unpack("<4sI", pipe.read(8)))[0] != b"data":
            parts[part[0]] = pipe.read(min(part[1] + part[1] % 2, _LONGEST_HEADER))
        kind, channels, rate, _, _, bits = struct.unpack_from("<HHIIHH", parts[b"fmt "])
    except (struct.error, KeyError) as error:
        raise AudioError(f"the WAV header is damaged. {_ADVICE}") from error
    if kind not in (_PCM, _EXTENSIBLE) or bits != 16 or not channels:
        raise AudioError(f"the WAV has samples of {bits} bits. {_ADVICE}")
    return rate, channels

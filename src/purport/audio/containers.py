"""Decodes what phones and browsers record, with FFmpeg through PyAV."""

import io
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import av
import numpy as np

from purport.audio.headers import SLACK, CutShortError
from purport.audio.samples import Decoded, Samples
from purport.errors import AudioError, Location

_BLOCK_FRAMES = 2**15
_SEGMENT_AND_CLUSTER = (0x8538067, 0xF43B675)
_SPARE_ELEMENTS, _ELEMENTS_A_PACKET = 1_000, 8  # bound the walk of a file that is mostly padding
_NO_VIDEO = {"codec_whitelist": "aac,opus,vorbis"}  # opening a file decodes a little of each track


@contextmanager
def decoded_container(file: BinaryIO, kind: str, where: Location | None) -> Iterator[Decoded]:
    """The first sound track. `kind` is FFmpeg's name for the format."""
    try:
        with av.open(file, "r", kind, container_options=_NO_VIDEO) as container:
            frames = _frames(container, file) if container.streams.audio else iter(())
            # Only a frame has the true rate: that of HE-AAC is twice what its header says.
            if (first := next(frames, None)) is None:
                raise AudioError("the file has no sound, or is cut short. Record it again.", where)
            blocks = _blocks(itertools.chain([first], frames))
            yield Decoded(first.sample_rate, first.layout.nb_channels, blocks)
    except (av.FFmpegError, OSError) as error:
        raise CutShortError from error


def _frames(container: av.container.InputContainer, file: BinaryIO) -> Iterator[av.AudioFrame]:
    stream, end, packets = container.streams.audio[0], 0.0, 0
    for packet in container.demux(stream):
        packets += 1
        if packet.is_corrupt:
            raise CutShortError
        for frame in packet.decode():
            end = (end if frame.time is None else frame.time) + frame.samples / frame.sample_rate
            yield frame
    if end < _stated_seconds(container, stream) - SLACK:
        raise CutShortError
    if "matroska" in container.format.name:
        _check_elements(file, _SPARE_ELEMENTS + _ELEMENTS_A_PACKET * packets)


def _stated_seconds(container: av.container.InputContainer, stream: av.AudioStream) -> float:
    """0 if the file does not say, as when a browser wrote it while recording."""
    if container.format.name in ("aac", "amr"):
        return 0.0  # FFmpeg guesses their length from the bit rate
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return (container.duration or 0) / av.time_base if len(container.streams) == 1 else 0.0


def _blocks(frames: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    to_floats = av.AudioResampler("flt", frame_size=_BLOCK_FRAMES)
    try:
        for frame in itertools.chain(frames, [None]):
            for block in to_floats.resample(frame):
                yield np.asarray(block.to_ndarray(), np.float32).reshape(block.samples, -1)
    except ValueError as error:  # the rate or the channels changed midway
        raise CutShortError from error


def _check_elements(file: BinaryIO, most: int) -> None:
    """FFmpeg passes over a WebM file's half-written last element. The layout is RFC 8794's."""
    place, size = 0, file.seek(0, io.SEEK_END)
    for _ in range(most):
        if place >= size:
            break
        file.seek(place)
        name, length = _variable_integer(file), _variable_integer(file)
        # A recorder cannot know how long these two will be, so their parts are walked.
        place = file.tell() + (0 if name in _SEGMENT_AND_CLUSTER else length)
    if place > size:
        raise CutShortError


def _variable_integer(file: BinaryIO) -> int:
    """The first bit that is set gives the count of bytes, and is no part of the value."""
    first = file.read(1)
    count = 9 - int.from_bytes(first).bit_length()
    if count > 8 or len(content := first + file.read(count - 1)) < count:
        raise CutShortError
    return int.from_bytes(content) - (1 << 7 * count)

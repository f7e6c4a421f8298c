"""Files and arrays of any rate, depth and channel count, as 16 kHz mono."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import numpy.typing as npt
import soundfile
import soxr

from purport.audio.samples import SAMPLE_RATE, Samples
from purport.errors import AudioError, Location

Audio = str | os.PathLike[str] | npt.ArrayLike  # a file, or samples: (frame) or (frame, channel)

MAX_SECONDS = 30
_RATES = range(4_000, 768_001)
_MAX_CHANNELS = 64
_BLOCK_SECONDS = 10
_FORMATS = "Give a whole WAV, FLAC, Ogg or MP3 file."
# libsndfile reads a cut WAV or Ogg file as a shorter one, and says so only in its log.
_SHORT_DATA = re.compile(r"^ *(?:data|SSND) *: (\d+) \(should be \d+\)", re.MULTILINE)
_NO_LAST_PAGE = re.compile(
    "lacks an end-of-stream|without an End-Of-Stream|Junk after the last page"
)
_STREAMED_SIZE = 0x7FFF_0000  # a writer that cannot seek back declares at least this


def read_audio(audio: Audio, sample_rate: int | None = None) -> Samples:
    return _joined(read_blocks(audio, sample_rate))


def read_utterance(audio: Audio, sample_rate: int | None = None) -> Samples:
    """Like `read_audio`, but stops with an error as soon as 30 s are passed."""
    blocks = []
    for block in read_blocks(audio, sample_rate):
        blocks.append(block)
        if sum(map(len, blocks)) > (MAX_SECONDS + 0.1) * SAMPLE_RATE:  # codecs pad a little
            raise AudioError(
                f"the audio is longer than {MAX_SECONDS} s, the limit for one utterance. "
                "Use --split (in Python, recognize_all) to cut it at its pauses.",
                _location(audio),
            )
    return _joined(blocks)


def read_blocks(
    audio: Audio, sample_rate: int | None = None, channel: int | None = None
) -> Iterator[Samples]:
    """Audio of any length, in pieces: one channel (from 0), or the mean of all."""
    where = _location(audio)
    if isinstance(audio, str | os.PathLike):
        with open_file(Path(audio)) as file:
            yield from _converted(_file_blocks(file), file.samplerate, channel, where)
    else:
        if sample_rate is None:
            raise AudioError("samples need their rate. Pass it, as in sample_rate=16000.")
        yield from _converted(_array_blocks(audio), sample_rate, channel, where)


def open_file(path: Path) -> soundfile.SoundFile:
    where = Location(path)
    if not os.path.exists(path) or path.is_dir():  # noqa: PTH110 (pathlib raises on a long name)
        raise AudioError("there is no such audio file. Check the path.", where)
    if path.is_file() and path.stat().st_size == 0:
        raise AudioError(f"the file is empty. {_FORMATS}", where)
    try:
        file = soundfile.SoundFile(path)
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a ".raw" file has no header
        raise AudioError(f"this is not audio that can be read. {_FORMATS}", where) from error
    short = _SHORT_DATA.search(file.extra_info)
    if (short and int(short[1]) < _STREAMED_SIZE) or _NO_LAST_PAGE.search(file.extra_info):
        file.close()
        raise _cut_short(path)
    return file


def _location(audio: Audio) -> Location | None:
    return Location(Path(audio)) if isinstance(audio, str | os.PathLike) else None


def _cut_short(path: Path) -> AudioError:
    return AudioError("the file is cut short or damaged. Copy or record it again.", Location(path))


def _file_blocks(file: soundfile.SoundFile) -> Iterator[Samples]:
    size, total = _BLOCK_SECONDS * min(file.samplerate, 48_000), 0
    try:
        while len(block := file.read(size, "float32", always_2d=True)):
            total += len(block)
            yield block
    except soundfile.SoundFileError as error:
        raise _cut_short(Path(file.name)) from error
    if total < 0.95 * file.frames < 2**60:  # an MP3's length may be an estimate; a pipe has none
        raise _cut_short(Path(file.name))


def _array_blocks(audio: npt.ArrayLike) -> Iterator[Samples]:
    shape = "Give numbers, shaped (frames,) or (frames, channels)."
    try:
        array = np.asarray(audio)
    except ValueError as error:
        raise AudioError(f"these are not samples. {shape}") from error
    if array.dtype.kind not in "fiu" or array.ndim not in (1, 2):
        raise AudioError(f"these are not samples. {shape}")
    frames = array[:, None] if array.ndim == 1 else array
    if not 0 < frames.shape[1] <= _MAX_CHANNELS:
        raise AudioError(f"the samples have {frames.shape[1]} channels. {shape}")
    size = _BLOCK_SECONDS * SAMPLE_RATE
    for start in range(0, len(frames), size):
        yield frames[start : start + size].astype(np.float32)


def _converted(
    blocks: Iterable[Samples], rate: int, channel: int | None, where: Location | None
) -> Iterator[Samples]:
    if rate not in _RATES:
        raise AudioError(f"the sample rate is {rate!r}. Give one of 4000 to 768000 Hz.", where)
    resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1) if rate != SAMPLE_RATE else None
    for block in blocks:
        if not np.isfinite(block).all():
            raise AudioError("some samples are NaN or infinite. Mend their source.", where)
        is_mixed = channel is None and block.shape[1] > 1
        mono = block.mean(axis=1) if is_mixed else np.ascontiguousarray(block[:, channel or 0])
        yield resampler.resample_chunk(mono) if resampler else mono
    if resampler:
        yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _joined(blocks: Iterable[Samples]) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *blocks])

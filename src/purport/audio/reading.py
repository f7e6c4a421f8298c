"""Files and arrays of any rate, depth and channel count, as 16 kHz mono."""

import io
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import numpy as np
import numpy.typing as npt
import soxr

from purport.audio.decoding import decoded_file
from purport.audio.downmix import Downmix
from purport.audio.samples import SAMPLE_RATE, Decoded, Samples
from purport.errors import AudioError, Location

# A file, on disk or in memory, or samples: (frame) or (frame, channel).
Audio = str | os.PathLike[str] | io.BytesIO | npt.ArrayLike

MAX_SECONDS = 30
_RATES = range(4_000, 768_001)
_MAX_CHANNELS = 64
_BLOCK_FRAMES = 10 * SAMPLE_RATE


class TooLongError(AudioError):
    """Audio is longer than one utterance may be."""


def read_audio(audio: Audio, sample_rate: int | None = None) -> Samples:
    return _joined(read_blocks(audio, sample_rate))


def read_utterance(
    audio: Audio,
    sample_rate: int | None = None,
    most_samples: float = math.inf,
    advice: str = "Use --split (in Python, recognize_all) to cut it at its pauses.",
) -> Samples:
    """Like `read_audio`, but stops with an error once 30 s or `most_samples` are decoded."""
    blocks, total = [], 0
    with open_audio(audio, sample_rate) as sound:
        for block in _converted(sound, None, _location(audio)):
            blocks.append(block)
            total += len(block)
            seconds = min(MAX_SECONDS, most_samples / (sound.rate * sound.channels))
            if total > (seconds + 0.1) * SAMPLE_RATE:  # codecs pad a little
                raise TooLongError(
                    f"the audio is longer than {seconds:.0f} s, the limit for one utterance. "
                    + advice,
                    _location(audio),
                )
    return _joined(blocks)


def read_blocks(
    audio: Audio, sample_rate: int | None = None, channel: int | None = None
) -> Iterator[Samples]:
    """Audio of any length, in pieces: one channel (from 0), or the mix of all."""
    with open_audio(audio, sample_rate) as sound:
        yield from _converted(sound, channel, _location(audio))


def open_audio(audio: Audio, sample_rate: int | None = None) -> AbstractContextManager[Decoded]:
    """The audio at its own rate, with its channels apart."""
    if isinstance(audio, str | os.PathLike | io.BytesIO):
        return decoded_file(audio if isinstance(audio, io.BytesIO) else Path(audio))
    if sample_rate is None:
        raise AudioError("samples need their rate. Pass it, as in sample_rate=16000.")
    frames = as_frames(audio)
    starts = range(0, len(frames), _BLOCK_FRAMES)
    blocks = (frames[start : start + _BLOCK_FRAMES].astype(np.float32) for start in starts)
    return nullcontext(Decoded(sample_rate, frames.shape[1], blocks))


def as_frames(samples: npt.ArrayLike) -> np.ndarray:
    """Shaped (frame, channel)."""
    shape = "Give numbers, shaped (frames,) or (frames, channels)."
    try:
        array = np.asarray(samples)
    except ValueError as error:
        raise AudioError(f"these are not samples. {shape}") from error
    if array.dtype.kind not in "fiu" or array.ndim not in (1, 2):
        raise AudioError(f"these are not samples. {shape}")
    frames = array[:, None] if array.ndim == 1 else array
    if not 0 < frames.shape[1] <= _MAX_CHANNELS:
        raise AudioError(f"the samples have {frames.shape[1]} channels. {shape}")
    return frames


def finite(block: Samples, where: Location | None = None) -> Samples:
    if not np.isfinite(block).all():
        raise AudioError("some samples are NaN or infinite. Mend their source.", where)
    return block


def _location(audio: Audio) -> Location | None:
    return Location(Path(audio)) if isinstance(audio, str | os.PathLike) else None


def _converted(sound: Decoded, channel: int | None, where: Location | None) -> Iterator[Samples]:
    rate, downmix = sound.rate, Downmix()
    if rate not in _RATES:
        raise AudioError(f"the sample rate is {rate!r}. Give one of 4000 to 768000 Hz.", where)
    if sound.channels > _MAX_CHANNELS:
        raise AudioError(f"a file may have up to {_MAX_CHANNELS} channels. Mix them down.", where)
    resampler = soxr.ResampleStream(rate, SAMPLE_RATE, 1) if rate != SAMPLE_RATE else None
    for block in sound.blocks:
        mono = downmix(finite(block if channel is None else block[:, [channel]], where))
        yield resampler.resample_chunk(mono) if resampler else mono
    if resampler:
        yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _joined(blocks: Iterable[Samples]) -> Samples:
    return np.concatenate([np.zeros(0, np.float32), *blocks])

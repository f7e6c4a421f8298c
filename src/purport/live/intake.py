"""Turns chunks of any size, type and rate into the whole frames that the endpointer takes."""

import numpy as np
import numpy.typing as npt
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from purport.audio.downmix import Downmix
from purport.audio.reading import as_frames, finite, read_audio
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.audio.vad import CHUNK
from purport.errors import AudioError

Chunk = bytes | bytearray | memoryview | npt.ArrayLike  # bytes are 16-bit little-endian mono

_STEP = 2 * CHUNK  # samples; most of the detector's cost is in the call, not in its length
# The level follows the loudest sound of the last 10 s, fading by 3 dB a second. A quicker fade
# blows up the noise after each utterance; with a slower one, a bang hides faint speech.
_FADING = (10 ** (-3 / 20 * _STEP / SAMPLE_RATE * np.arange(160)[::-1])).astype(np.float32)


class Intake:
    """What comes out depends on the audio alone, not on how it was cut into chunks."""

    def __init__(self, sample_rate: int) -> None:
        read_audio([], sample_rate)  # checks the rate
        is_other = sample_rate != SAMPLE_RATE
        self._resampler = soxr.ResampleStream(sample_rate, SAMPLE_RATE, 1) if is_other else None
        self._downmix = Downmix()
        self._odd_byte = b""
        self._pending = np.zeros(0, np.float32)
        self._recent: Samples | None = None  # each step's spread

    def feed(self, chunk: Chunk, is_last: bool = False) -> tuple[Samples, Samples]:
        """Samples at 16 kHz, and a copy at the level that the speech detector expects."""
        samples = self._decoded(chunk)
        if self._resampler:
            samples = self._resampler.resample_chunk(samples, last=is_last)
        samples = np.concatenate([self._pending, samples])
        if is_last and len(samples):
            samples = np.pad(samples, (0, -len(samples) % _STEP), mode="edge")
        samples, self._pending = np.split(samples, [len(samples) // _STEP * _STEP])
        return samples, self._levelled(samples.reshape(-1, _STEP)) if len(samples) else samples

    def _decoded(self, chunk: Chunk) -> Samples:
        if isinstance(chunk, bytes | bytearray | memoryview):
            data = self._odd_byte + bytes(chunk)
            chunk = np.frombuffer(data, "<i2", len(data) // 2)
            self._odd_byte = data[chunk.nbytes :]
        elif isinstance(chunk, str) or hasattr(chunk, "__fspath__"):
            raise AudioError("a stream takes samples or bytes. For a file, use recognize_all.")
        samples = self._downmix(finite(as_frames(chunk).astype(np.float32)))
        return samples / np.float32(2**15) if np.asarray(chunk).dtype == np.int16 else samples

    def _levelled(self, steps: Samples) -> Samples:
        """Each step is centred, and scaled by the sound up to its own end."""
        new = np.ptp(steps, axis=1)
        recent = new[:1].repeat(len(_FADING) - 1) if self._recent is None else self._recent
        both = np.concatenate([recent, new])
        self._recent = both[len(steps) :].copy()
        spreads = sliding_window_view(both, len(_FADING))
        level = np.maximum((spreads * _FADING).max(axis=1), np.float32(1e-12))
        return np.asarray((steps - steps.mean(axis=1, keepdims=True)) / level[:, None]).ravel()

"""The one form that audio takes inside the package: mono float32 at 16 kHz."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

SAMPLE_RATE = 16_000
_PEAK = 0.5

Samples = npt.NDArray[np.float32]


class Decoded(NamedTuple):
    """Audio on its way to that form."""

    rate: int
    channels: int
    blocks: Iterator[Samples]  # each (frame, channel)


def peak_normalised(samples: Samples, peak: float = _PEAK) -> Samples:
    """Scale to a fixed peak, so that the recording level changes nothing."""
    return samples * _gain(samples, peak)


def levelled(samples: Samples) -> Samples:
    """Centred and scaled. An offset, as in unsigned samples, would hide how faint a sound is."""
    if not len(samples):
        return samples
    centred: Samples = samples - samples.mean()
    centred *= _gain(centred, _PEAK)
    return centred


def magnitudes(frames: Samples, out: Samples | None = None) -> npt.NDArray[np.float32]:
    """The spectrum of each frame, along the last axis, under a Hann window."""
    # Unless it has a factor to apply, numpy transforms in double precision, at twice the cost.
    return np.abs(np.fft.rfft(frames * _scaled_hann(frames.shape[-1]), norm="forward"), out=out)


def _gain(samples: Samples, peak: float) -> np.float32:
    loudest = float(max(samples.max(initial=0.0), -samples.min(initial=0.0)))
    return np.float32(peak / loudest if loudest > 1e-12 else 1)


@cache
def _scaled_hann(size: int) -> Samples:
    return (size * np.hanning(size + 1)[:-1]).astype(np.float32)

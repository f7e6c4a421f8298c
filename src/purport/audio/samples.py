"""The one form that audio takes inside the package: mono float32 at 16 kHz."""

from functools import cache

import numpy as np
import numpy.typing as npt

SAMPLE_RATE = 16_000

Samples = npt.NDArray[np.float32]


def peak_normalised(samples: Samples, peak: float = 0.5) -> Samples:
    """Scale to a fixed peak, so that the recording level changes nothing."""
    loudest = float(np.abs(samples).max(initial=0.0))
    return samples * np.float32(peak / loudest) if loudest > 1e-12 else samples


def levelled(samples: Samples) -> Samples:
    """Centred and scaled. An offset, as in unsigned samples, would hide how faint a sound is."""
    return peak_normalised(samples - samples.mean()) if len(samples) else samples


def magnitudes(frames: Samples) -> npt.NDArray[np.float32]:
    """The spectrum of each frame, along the last axis, under a Hann window."""
    # Unless it has a factor to apply, numpy transforms in double precision, at twice the cost.
    return np.abs(np.fft.rfft(frames * _scaled_hann(frames.shape[-1]), norm="forward"))


@cache
def _scaled_hann(size: int) -> Samples:
    return (size * np.hanning(size + 1)[:-1]).astype(np.float32)

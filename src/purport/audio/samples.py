"""The one form that audio takes inside the package: mono float32 at 16 kHz."""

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

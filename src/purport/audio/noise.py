"""Mixes noise into speech, as Picovoice's speech-to-intent benchmark does."""

import numpy as np

from purport.audio.samples import Samples, peak_normalised
from purport.errors import AudioError

_FRAME = 2048  # samples
_TRIES = 100


def mix(speech: Samples, noise: Samples, snr: float, rng: np.random.Generator) -> Samples:
    """Add a random stretch of the noise. `snr`, in dB, compares the loudest frames of the two."""
    if not noise.any():
        raise AudioError("the noise is silent. Give a recording of noise.")
    noise = np.resize(noise, len(speech)) if len(noise) < len(speech) else noise
    for _ in range(_TRIES):  # short sounds come padded with silence
        offset = rng.integers(len(noise) - len(speech) + 1)
        stretch = noise[offset : offset + len(speech)]
        if energy := _loudest_frame(stretch):
            gain = np.sqrt(_loudest_frame(speech) / (energy * 10 ** (snr / 10)))
            return peak_normalised(speech + np.float32(gain) * stretch)
    return peak_normalised(speech)


def _loudest_frame(samples: Samples) -> float:
    count = len(samples) // _FRAME
    frames = samples[: count * _FRAME].reshape(count, _FRAME) if count else samples[None]
    return float(np.square(frames).sum(axis=1).max())

"""Whisper's input: a log-mel spectrogram of 80 bands, 100 frames a second."""

from functools import cache

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

from purport.audio.samples import SAMPLE_RATE, Samples

HOP = 160  # samples
_WINDOW = 400
_BANDS = 80
_HANN = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)


def log_mel(samples: Samples) -> npt.NDArray[np.float32]:
    """(band, frame), for at least one window of samples."""
    padded = np.pad(samples, _WINDOW // 2, mode="reflect")
    spectrum = np.fft.rfft(sliding_window_view(padded, _WINDOW)[:-1:HOP] * _HANN)
    power = spectrum.real**2 + spectrum.imag**2
    # Not a matrix product: BLAS would start threads that the caller did not ask for.
    bins, weights, starts = _filters()
    bands = np.add.reduceat(power[:, bins] * weights, starts, axis=1)
    logs = np.log10(np.maximum(bands.T, 1e-10))
    return np.ascontiguousarray((np.maximum(logs, logs.max() - 8) + 4) / 4, np.float32)


@cache
def _filters() -> tuple[npt.NDArray[np.intp], npt.NDArray[np.float32], npt.NDArray[np.intp]]:
    """Slaney's triangles (linear to 1 kHz, then logarithmic) as bins, weights and band starts."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE)
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre))
    band, bins = np.nonzero(triangles > 0)
    weights = (triangles * 2 / (high - low))[band, bins].astype(np.float32)
    return bins, weights, np.searchsorted(band, np.arange(_BANDS))

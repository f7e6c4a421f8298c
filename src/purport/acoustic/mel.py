"""Whisper's input: a mel spectrogram of 80 bands, 100 frames a second.

The encoder's graph applies the filters: in numpy, BLAS would start threads that nobody asked for.
"""

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

from purport.audio.samples import SAMPLE_RATE, Samples, magnitudes

HOP = 160  # samples
_WINDOW = 400
_BANDS = 80


def power_spectra(samples: Samples) -> npt.NDArray[np.float32]:
    """(frame, bin), for at least one window of samples."""
    padded = np.pad(samples, _WINDOW // 2, mode="reflect")
    return np.square(magnitudes(sliding_window_view(padded, _WINDOW)[:-1:HOP]))


def mel_filters() -> npt.NDArray[np.float32]:
    """(bin, band): Slaney's triangles, linear to 1 kHz and then logarithmic."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE)
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), np.float32).T

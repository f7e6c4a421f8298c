"""Voice activity: the probability of speech in each 32 ms, by Silero VAD."""

from pathlib import Path

import numpy as np
import numpy.typing as npt
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view

from purport._support.cache import cached_file
from purport._support.once import shared
from purport._support.onnx_session import open_session
from purport.audio.samples import Samples, magnitudes

CHUNK = 512  # samples
_CONTEXT = 64
_FRAMES, _WINDOW = 4, 256  # of each chunk
_BINS, _PADDED_BINS = 129, 132  # the quick convolutions take a multiple of four
_STATE_SHAPE = (1, 1, 128)


class VoiceActivity:
    """Follows one stream of audio."""

    def __init__(self) -> None:
        self._pending = np.zeros(_CONTEXT, np.float32)
        self._hidden = self._cell = np.zeros(_STATE_SHAPE, np.float32)

    def feed(self, samples: Samples) -> npt.NDArray[np.float32]:
        """A probability for each chunk that these samples complete."""
        samples = np.concatenate([self._pending, samples])
        count = (len(samples) - _CONTEXT) // CHUNK
        self._pending = samples[count * CHUNK :]
        if not count:
            return np.zeros(0, np.float32)
        inputs = {"spectra": _spectra(samples, count), "hidden": self._hidden, "cell": self._cell}
        speech, self._hidden, self._cell = vad_session().run(None, inputs)
        return np.asarray(speech)


def _spectra(samples: Samples, count: int) -> npt.NDArray[np.float32]:
    """(frame, chunk, bin). A chunk's last frame ends in a reflection of its last samples."""
    chunks = sliding_window_view(samples, _CONTEXT + CHUNK)[::CHUNK]
    frames = [chunks[:, start : start + _WINDOW] for start in range(0, CHUNK, CHUNK // _FRAMES)]
    frames[-1] = np.concatenate([frames[-1], chunks[:, -2 : -2 - _CONTEXT : -1]], axis=1)
    spectra = np.zeros((_FRAMES, count, _PADDED_BINS), np.float32)
    for frame, spectrum in zip(frames, spectra, strict=True):
        magnitudes(frame, out=spectrum[:, :_BINS])
    return spectra


@shared
def vad_session() -> onnxruntime.InferenceSession:
    return open_session(cached_file("models/silero-vad-v3/vad.onnx", _export), threads=1)


def _export(folder: Path) -> None:
    from purport._support.onnx_graph import writing_graph  # onnx is slow to import
    from purport.audio.vad_export import export_vad

    with writing_graph(folder / "vad.onnx") as graph:
        export_vad(graph, _FRAMES, _PADDED_BINS)

"""Voice activity: the probability of speech in each 32 ms, by Silero VAD."""

import numpy as np
import numpy.typing as npt
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view

from purport.audio.samples import Samples, magnitudes
from purport.files import cache_folder
from purport.once import shared
from purport.onnx_session import open_session

CHUNK = 512  # samples
_CONTEXT = 64
_WINDOW = 256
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
        chunks = sliding_window_view(samples, _CONTEXT + CHUNK)[::CHUNK]
        padded = np.concatenate([chunks, chunks[:, -2 : -2 - _CONTEXT : -1]], axis=1)  # reflected
        frames = sliding_window_view(padded, _WINDOW, axis=1)[:, :: _WINDOW // 2]
        spectra = magnitudes(frames).reshape(count, -1)
        inputs = {"spectra": spectra, "hidden": self._hidden, "cell": self._cell}
        speech, self._hidden, self._cell = vad_session().run(None, inputs)
        return np.asarray(speech)


@shared
def vad_session() -> onnxruntime.InferenceSession:
    path = cache_folder() / "models" / "silero-vad-v2" / "vad.onnx"
    if not path.exists():
        from purport.audio.vad_export import export_vad
        from purport.onnx_graph import writing_graph  # onnx is slow to import

        with writing_graph(path) as graph:
            export_vad(graph)
    return open_session(path, threads=1)

"""Whisper's encoder, run on the speech alone rather than on a 30 s window."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from purport._support.onnx_session import open_session
from purport.acoustic.model_cache import encoder_graph
from purport.acoustic.profiles import WIDE, Profile, Window
from purport.acoustic.window import FRAME, heard_positions, window_inputs
from purport.audio.samples import Samples

_TRAILING_POSITIONS = 5  # a last phone may be placed just after the audio ends


@dataclass(frozen=True)
class Encoding:
    features: npt.NDArray[np.float32]  # (frame, 2 x width), for the phone head
    memory: npt.NDArray[np.float32]  # (frame, width), for the attention decoder
    pool: int  # how many of Whisper's positions, of 20 ms each, make a frame


class Encoder:
    def __init__(self, profile: Profile, threads: int = 1, changes: bytes = b"") -> None:
        self._session = open_session(encoder_graph(profile, changes), threads)

    def encode(self, samples: Samples, window: Window = WIDE) -> Encoding:
        """Encode up to 30 s."""
        features, memory = self._session.run(["features", "memory"], window_inputs(samples, window))
        frames = (len(samples) // FRAME + _TRAILING_POSITIONS) // window.pool
        heard = heard_positions(samples, window) // window.pool
        return Encoding(features[0, :frames], memory[0, :heard], window.pool)

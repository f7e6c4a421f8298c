"""The phone head: from the encoder's features to a score for each phone, 25 times a second."""

from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import numpy.typing as npt

from purport._support.onnx_session import open_session
from purport.acoustic.encoder import Encoding
from purport.acoustic.model_cache import derived_file, digest
from purport.acoustic.profiles import Profile
from purport.search.phone_graph import BLANK

FRAME_SECONDS = 0.04
HEADS = Path(__file__).parent / "heads"

# CTC falls back on blank when unsure, which would drop words in noise.
_BLANK_PENALTY = 2.5  # nats


class HeadFiles(NamedTuple):
    weights: bytes  # safetensors
    calibration: bytes  # JSON, as `meaning.confidence` reads it; empty until it is fitted

    @classmethod
    def read(cls, profile: Profile, folder: Path = HEADS) -> Self:
        weights, fitted = (folder / f"{profile.name}.{kind}" for kind in ("safetensors", "json"))
        return cls(weights.read_bytes(), fitted.read_bytes() if fitted.exists() else b"")

    def as_parts(self, profile: Profile, name: str) -> dict[str, bytes]:
        """As a built app stores a head."""
        stem = f"heads/{profile.name}/{name}"
        return {f"{stem}.safetensors": self.weights, f"{stem}.json": self.calibration}


class Head:
    def __init__(self, profile: Profile, threads: int, files: HeadFiles) -> None:
        weights, self.calibration = files
        name = f"head-{digest(weights)}.onnx"
        path = derived_file(profile, name, partial(_export, weights, profile))
        self._session = open_session(path, threads)

    def score(self, encoding: Encoding) -> npt.NDArray[np.float32]:
        """(frame, unit) log probabilities, less each frame's best.

        A path's score is thus its gap to the best phones of all, the free phone loop.
        """
        (logits,) = self._session.run(None, {"features": encoding.features[None]})
        scores = logits[0]
        scores[:, BLANK] -= _BLANK_PENALTY
        return np.asarray(scores - scores.max(axis=1, keepdims=True))


def _export(stored: bytes, profile: Profile, path: Path) -> None:
    from purport._support.onnx_graph import writing_graph  # onnx is slow to import
    from purport.acoustic.head_export import export_head, read_weights

    weights = read_weights(stored, like=HeadFiles.read(profile).weights)
    with writing_graph(path) as graph:
        export_head(graph, weights)

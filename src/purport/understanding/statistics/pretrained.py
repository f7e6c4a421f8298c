"""The pretrained text models, and the small changes that tune them for requests."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
from safetensors.numpy import load_file

from purport._support import hub

WEIGHTS = Path(__file__).parent.parent / "weights"


@dataclass(frozen=True)
class Pretrained:
    repository: str
    revision: str
    change: Path  # `NAME.up` times `NAME.down` is added to the matrix NAME

    @property
    def version(self) -> str:
        """Differs for each change."""
        return f"{Path(self.repository).name}-{zlib.crc32(self.change.read_bytes()):08x}"

    def file(self, name: str) -> Path:
        return hub.download(self.repository, self.revision, name)

    def tuned_weights(self) -> dict[str, npt.NDArray[Any]]:
        weights, factors = load_file(self.file("model.safetensors")), load_file(self.change)
        for name in {name.rpartition(".")[0] for name in factors}:
            up, down = (factors[f"{name}.{part}"].astype(np.float32) for part in ("up", "down"))
            weights[f"{name}.weight"] = weights[f"{name}.weight"] + up @ down
        return weights


ENCODER = Pretrained(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    WEIGHTS / "encoder.safetensors",
)
ENTAILMENT = Pretrained(
    "cross-encoder/nli-deberta-v3-xsmall",
    "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    WEIGHTS / "entailment.safetensors",
)

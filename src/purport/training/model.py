"""The phone head in torch. `acoustic.head_export` writes the same network as an ONNX graph."""

from typing import Self

import torch
from safetensors.numpy import load, save
from torch import Tensor, nn
from torch.nn.functional import gelu

from purport.acoustic.phones import UNITS

_WIDTH = 256
_BLOCKS = 4
_KERNEL = 7
_DROPOUT = 0.15


class PhoneHead(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.project = nn.Linear(features, _WIDTH)
        self.context = nn.Conv1d(_WIDTH, _WIDTH, 3, padding=1)
        self.dropout = nn.Dropout(_DROPOUT)
        self.blocks = nn.Sequential(*(_Block() for _ in range(_BLOCKS)))
        self.norm = nn.LayerNorm(_WIDTH)
        self.output = nn.Linear(_WIDTH, len(UNITS))

    @classmethod
    def read(cls, stored: bytes) -> Self:
        weights = {name: torch.tensor(value) for name, value in load(stored).items()}
        head = cls(weights["project.weight"].shape[1])
        head.load_state_dict(weights)
        return head

    def stored(self) -> bytes:
        """As safetensors, in half precision."""
        return save({name: value.half().numpy() for name, value in self.state_dict().items()})

    def forward(self, features: Tensor) -> Tensor:
        """(batch, frame, feature) to log probabilities (batch, frame, unit)."""
        x = gelu(self.context(self.project(features).mT)).mT
        return torch.log_softmax(self.output(self.norm(self.blocks(self.dropout(x)))), dim=-1)


class _Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Conv1d(_WIDTH, _WIDTH, _KERNEL, padding="same", groups=_WIDTH)
        self.norm = nn.LayerNorm(_WIDTH)
        self.widen = nn.Linear(_WIDTH, 2 * _WIDTH)
        self.narrow = nn.Linear(2 * _WIDTH, _WIDTH)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, x: Tensor) -> Tensor:
        change: Tensor = self.dropout(self.narrow(gelu(self.widen(self.norm(self.mix(x.mT).mT)))))
        return x + change

"""Whisper's encoder in torch, as `acoustic.whisper_export` writes it, with changes to be learned.

Whisper's own weights stay fixed. Each matrix gets a change of low rank (Hu et al. 2021, "LoRA"),
so that the changes are small enough to ship.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors import safe_open
from safetensors.numpy import save
from torch import Tensor
from torch.nn.functional import gelu, layer_norm, linear, pad, scaled_dot_product_attention

from purport.acoustic.mel import mel_filters
from purport.acoustic.profiles import Profile

_PREFIX = "model.encoder."
_RANK = 32


class TunableEncoder:
    def __init__(self, profile: Profile, weights_file: Path) -> None:
        self._profile = profile
        self._filters = torch.from_numpy(mel_filters())
        with safe_open(weights_file, "pt") as stored:
            names = [name for name in list(stored.keys()) if name.startswith(_PREFIX)]
            self._fixed: dict[str, Tensor] = {
                name.removeprefix(_PREFIX): stored.get_tensor(name) for name in names
            }
        self.changes: dict[str, Tensor] = {}
        for name, value in self._fixed.items():
            if value.ndim == 1:
                self.changes[name] = torch.zeros_like(value)
            elif not name.startswith("embed_positions"):
                outputs, inputs = value.flatten(1).shape
                self.changes[f"{name}.down"] = torch.randn(_RANK, inputs) / inputs**0.5
                self.changes[f"{name}.up"] = torch.zeros(outputs, _RANK)
        for change in self.changes.values():
            change.requires_grad_()

    def stored(self) -> bytes:
        """The changes as safetensors, in half precision."""
        return save({_PREFIX + k: v.detach().half().numpy() for k, v in self.changes.items()})

    def log_mel(self, power: Tensor) -> Tensor:
        logs = (power @ self._filters).clamp(min=1e-10).log10()
        return torch.maximum(logs, logs.amax(dim=(1, 2), keepdim=True) - 8) / 4 + 1

    def __call__(self, log_mel: Tensor, window: Mapping[str, np.ndarray]) -> tuple[Tensor, Tensor]:
        """The features and the memory of utterances of one length, which share `window_inputs`."""
        x = self._convolved(self._convolved(log_mel, "conv1", 1), "conv2", 2)
        x = x[:, window["frames"]] + self._fixed["embed_positions.weight"][window["positions"]]
        bias, outputs = window["attention_bias"], []
        for index in range(self._profile.layers):
            layer = f"layers.{index}"
            normed = self._norm(x, f"{layer}.self_attn_layer_norm")
            query, key, value = (self._linear(normed, f"{layer}.self_attn.{p}_proj") for p in "qkv")
            key_bias = torch.from_numpy(bias[:, :, :1])
            if index == self._profile.pooling_layer:
                x, query = (each[:, window["pools"]].mean(dim=1) for each in (x, query))
                bias = window["pooled_bias"]
            heard = self._attended([query, key, value], key_bias)
            x = x + self._linear(heard, f"{layer}.self_attn.out_proj")
            wide = gelu(self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
            x = x + self._linear(wide, f"{layer}.fc2")
            outputs.append(x)
        features = torch.cat([layer_norm(output, x.shape[2:]) for output in outputs[-2:]], dim=2)
        return features, self._norm(x, "layer_norm")

    def _attended(self, projected: Sequence[Tensor], bias: Tensor) -> Tensor:
        heads = self._profile.attention_heads
        query, key, value = (x.view(*x.shape[:2], heads, -1).transpose(1, 2) for x in projected)
        return scaled_dot_product_attention(query, key, value, bias).transpose(1, 2).flatten(2)

    def _convolved(self, x: Tensor, name: str, stride: int) -> Tensor:
        return gelu(self._linear(pad(x, (0, 0, 1, 1)).unfold(1, 3, stride).flatten(2), name))

    def _linear(self, x: Tensor, name: str) -> Tensor:
        weight, bias, rows = f"{name}.weight", f"{name}.bias", x.flatten(0, 1)
        offset = self._vector(bias) if bias in self._fixed else None
        fixed = linear(rows, self._fixed[weight].flatten(1), offset)
        low = linear(rows, self.changes[f"{weight}.down"])
        return fixed.addmm_(low, self.changes[f"{weight}.up"].T).view(*x.shape[:2], -1)

    def _norm(self, x: Tensor, name: str) -> Tensor:
        scale, offset = (self._vector(f"{name}.{leaf}") for leaf in ("weight", "bias"))
        return layer_norm(x, x.shape[2:], scale, offset)

    def _vector(self, name: str) -> Tensor:
        return self._fixed[name] + self.changes[name]

"""Turns Whisper's safetensors weights into int8 ONNX graphs, without torch.

Stock exports fix the window at 30 s and hide the inner layers that the phone head reads.
The architecture is that of Radford et al. 2022, "Robust Speech Recognition via Large-Scale
Weak Supervision".
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load

from purport._support.onnx_graph import Array, Graph, quantise, writing_graph
from purport.acoustic.mel import mel_filters
from purport.acoustic.profiles import Profile
from purport.acoustic.tokenizer import COMMON_TOKENS

_HEAD_WIDTH = 64
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class _Weights:
    """The tensors under one name. The file is opened anew for each, to keep memory low."""

    file: Path
    name: str
    changes: Mapping[str, Array]  # to be added: whole, or as the product of `up` and `down`

    def __truediv__(self, child: str | int) -> "_Weights":
        return _Weights(self.file, f"{self.name}.{child}", self.changes)

    def read(self, leaf: str) -> Array:
        name = f"{self.name}.{leaf}"
        with safe_open(self.file, "numpy") as tensors:
            weight = np.asarray(tensors.get_tensor(name))
        if f"{name}.up" not in self.changes:
            return np.asarray(weight + self.changes.get(name, 0))
        up, down = (self.changes[f"{name}.{factor}"] for factor in ("up", "down"))
        return np.asarray(weight + np.matmul(up, down, dtype=np.float32).reshape(weight.shape))

    @property
    def shape(self) -> tuple[int, ...]:
        with safe_open(self.file, "numpy") as tensors:
            return tuple(tensors.get_slice(f"{self.name}.weight").get_shape())

    def row_blocks(self, rows: int) -> Iterator[Array]:
        for start in range(0, rows, _ROWS_AT_ONCE):
            with safe_open(self.file, "numpy") as tensors:
                yield tensors.get_slice(f"{self.name}.weight")[
                    start : min(start + _ROWS_AT_ONCE, rows)
                ]

    @property
    def affine(self) -> tuple[Array, Array]:
        return self.read("weight"), self.read("bias")


def export_whisper(weights_file: Path, profile: Profile, folder: Path) -> None:
    decoder = _Weights(weights_file, "model.decoder", {})
    _write_embeddings(decoder / "embed_tokens", folder / "embeddings.npy")
    with writing_graph(folder / "vocabulary.onnx") as graph:
        _vocabulary(graph, decoder / "embed_tokens")
    with writing_graph(folder / "common.onnx") as graph:
        _common_total(graph, decoder / "embed_tokens")
    with writing_graph(folder / "cross.onnx") as graph:
        _cross_projections(graph, decoder, profile)
    with writing_graph(folder / "decoder.onnx") as graph:
        _decoder(graph, decoder, profile)
    export_encoder(weights_file, profile, b"", folder / "encoder.onnx")


def export_encoder(weights_file: Path, profile: Profile, changes: bytes, path: Path) -> None:
    """`changes` are safetensors, as `training.encoder_model` stores them, or empty."""
    weights = _Weights(weights_file, "model.encoder", load(changes) if changes else {})
    with writing_graph(path) as graph:
        _encoder(graph, weights, profile)


def _encoder(graph: Graph, weights: _Weights, profile: Profile) -> None:
    """Position `positions[i]` gets the frame `frames[i]`, so that a short window can span 30 s.

    In the profile's pooling layer, each column of `pools` becomes one position. Its attention still
    sees them all.
    """
    x = _log_mel(graph, graph.input("power"))
    x = graph.convolution_gelu(x, *(weights / "conv1").affine, stride=1)
    x = graph.convolution_gelu(x, *(weights / "conv2").affine, stride=2)
    x = graph.op("Gather", x, graph.indices("frames"), axis=1)
    x = _add_positions(graph, x, weights)
    bias = graph.input("attention_bias")
    outputs = []
    for index in range(profile.layers):
        layer = weights / "layers" / index
        (query, *rest), key_bias = _query_key_value(graph, x, layer), bias
        if index == profile.pooling_layer:
            pools, bias = graph.indices("pools"), graph.input("pooled_bias")
            x, query = (_pooled(graph, value, pools) for value in (x, query))
            key_bias = graph.op("Gather", key_bias, graph.op("Gather", pools, np.array(0)), axis=2)
        inputs = (query, *rest, "", "", key_bias)
        heard = graph.op("MultiHeadAttention", *inputs, num_heads=profile.attention_heads)
        x = graph.op("Add", x, graph.linear(heard, *(layer / "self_attn.out_proj").affine))
        x = _feed_forward(graph, x, layer)
        outputs.append(x)
    plain = np.ones(profile.width, np.float32)
    top_two = [graph.op("LayerNormalization", output, plain) for output in outputs[-2:]]
    graph.output("features", graph.op("Concat", *top_two, axis=2))
    graph.output("memory", _norm(graph, x, weights / "layer_norm"))


def _log_mel(graph: Graph, power: str) -> str:
    """Whisper's scale: 80 dB below the loudest is the floor, and 40 dB is one unit."""
    bands = graph.op("MatMul", power, mel_filters())
    floor = graph.op("Mul", graph.op("ReduceMax", bands, keepdims=0), 1e-8)
    logs = graph.op("Log", graph.op("Max", bands, graph.op("Max", floor, 1e-10)))
    return graph.op("Add", graph.op("Mul", logs, 0.25 / math.log(10)), 1.0)


def _pooled(graph: Graph, x: str, pools: str) -> str:
    return graph.op("ReduceMean", graph.op("Gather", x, pools, axis=1), [1], keepdims=0)


def _cross_projections(graph: Graph, weights: _Weights, profile: Profile) -> None:
    """The keys and values of the sound, which every decoder call on it shares."""
    memory = graph.input("memory")
    for index in range(profile.layers):
        attention = weights / "layers" / index / "encoder_attn"
        keys = graph.linear(memory, attention.read("k_proj.weight"))
        values = graph.linear(memory, *(attention / "v_proj").affine)
        graph.output(f"sound_keys{index}", _by_head(graph, keys))
        graph.output(f"sound_values{index}", _by_head(graph, values))


def _decoder(graph: Graph, weights: _Weights, profile: Profile) -> None:
    """`mask` says which tokens each new token sees, so that one call can cover a whole tree."""
    x = _add_positions(graph, graph.input("embedded"), weights)
    mask, sound_bias = graph.input("mask"), graph.input("sound_bias")
    for index in range(profile.layers):
        layer = weights / "layers" / index
        query, *new = _query_key_value(graph, x, layer)
        known = []
        for name, value in zip(("keys", "values"), new, strict=True):
            by_head = _by_head(graph, value)
            graph.output(f"new_{name}{index}", by_head)
            known.append(graph.op("Concat", graph.input(f"{name}{index}"), by_head, axis=1))
        read = _attend(graph, query, known[0], known[1], mask)
        x = graph.op("Add", x, graph.linear(read, *(layer / "self_attn.out_proj").affine))

        normed = _norm(graph, x, layer / "encoder_attn_layer_norm")
        query = graph.linear(normed, *(layer / "encoder_attn.q_proj").affine)
        keys, values = (graph.input(f"sound_{name}{index}") for name in ("keys", "values"))
        heard = _attend(graph, query, keys, values, sound_bias)
        x = graph.op("Add", x, graph.linear(heard, *(layer / "encoder_attn.out_proj").affine))
        x = _feed_forward(graph, x, layer)
    graph.output("states", _norm(graph, x, weights / "layer_norm"))


def _vocabulary(graph: Graph, embeddings: _Weights) -> None:
    graph.output("scores", graph.op("LogSoftmax", _logits(graph, embeddings, embeddings.shape[0])))


def _common_total(graph: Graph, embeddings: _Weights) -> None:
    """The log of the summed odds of the common tokens: any token's logit less its log share."""
    logits = _logits(graph, embeddings, COMMON_TOKENS)
    top, top_share = (
        graph.op("ReduceMax", values, [1], keepdims=0)
        for values in (logits, graph.op("LogSoftmax", logits))
    )
    graph.output("total", graph.op("Sub", top, top_share))  # ReduceLogSumExp is much slower


def _logits(graph: Graph, embeddings: _Weights, tokens: int) -> str:
    blocks = map(quantise, embeddings.row_blocks(tokens))
    table, scale = (np.concatenate(parts) for parts in zip(*blocks, strict=True))
    return graph.quantised_linear(graph.input("states"), table, scale, None)


def _write_embeddings(embeddings: _Weights, path: Path) -> None:
    header = {"descr": "<f2", "fortran_order": False, "shape": embeddings.shape}
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        blocks = embeddings.row_blocks(embeddings.shape[0])
        file.writelines(block.astype("<f2").tobytes() for block in blocks)


def _add_positions(graph: Graph, x: str, weights: _Weights) -> str:
    table = weights.read("embed_positions.weight")
    return graph.op("Add", x, graph.op("Gather", table, graph.indices("positions")))


def _norm(graph: Graph, x: str, weights: _Weights) -> str:
    return graph.op("LayerNormalization", x, *weights.affine)


def _query_key_value(graph: Graph, x: str, layer: _Weights) -> list[str]:
    attention = layer / "self_attn"
    weight = np.concatenate([attention.read(f"{part}_proj.weight") for part in "qkv"])
    query_bias, value_bias = attention.read("q_proj.bias"), attention.read("v_proj.bias")
    bias = np.concatenate([query_bias, np.zeros_like(query_bias), value_bias])
    joined = graph.linear(_norm(graph, x, layer / "self_attn_layer_norm"), weight, bias)
    return graph.ops(3, "Split", joined, axis=2, num_outputs=3)


def _feed_forward(graph: Graph, x: str, layer: _Weights) -> str:
    hidden = graph.linear_gelu(_norm(graph, x, layer / "final_layer_norm"), *(layer / "fc1").affine)
    return graph.op("Add", x, graph.linear(hidden, *(layer / "fc2").affine))


def _by_head(graph: Graph, x: str) -> str:
    """(1, time, width) to (head, time, 64)."""
    split = graph.op("Reshape", graph.op("Squeeze", x, [0]), [0, -1, _HEAD_WIDTH])
    return graph.op("Transpose", split, perm=[1, 0, 2])


def _attend(graph: Graph, query: str, keys: str, values: str, bias: str) -> str:
    scaled = graph.op("Mul", _by_head(graph, query), _HEAD_WIDTH**-0.5)
    scores = graph.op("MatMul", scaled, graph.op("Transpose", keys, perm=[0, 2, 1]))
    mixed = graph.op("MatMul", graph.op("Softmax", graph.op("Add", scores, bias)), values)
    joined = graph.op("Reshape", graph.op("Transpose", mixed, perm=[1, 0, 2]), [0, -1])
    return graph.op("Unsqueeze", joined, [0])

"""Turns MiniLM's safetensors weights into an int8 ONNX graph that shows its inner layers.

The architecture is that of Devlin et al. 2019, "BERT".
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from purport._support.onnx_graph import Array, Graph, writing_graph

_LAYERS = 6
_HEADS = 12
_EPSILON = 1e-12


def export_minilm(weights: Mapping[str, Array], word_layers: Sequence[int], path: Path) -> None:
    """`words` joins the outputs of `word_layers`, where 0 is the embeddings. `top` is the last."""
    with writing_graph(path) as graph:
        outputs = [_embeddings(graph, weights)]
        for index in range(_LAYERS):
            outputs.append(_layer(graph, outputs[-1], weights, f"encoder.layer.{index}"))
        graph.output("words", graph.op("Concat", *(outputs[i] for i in word_layers), axis=2))
        graph.output("top", outputs[-1])


def _embeddings(graph: Graph, weights: Mapping[str, Array]) -> str:
    pieces, positions, segments = (
        weights[f"embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    looked_up = graph.op("Gather", pieces.astype(np.float16), graph.indices("pieces"))
    placed = graph.op("Gather", positions + segments[0], graph.indices("positions"))
    widened = graph.op("CastLike", looked_up, placed)
    return sum_and_norm(graph, widened, placed, weights, "embeddings", _EPSILON)


def _layer(graph: Graph, x: str, weights: Mapping[str, Array], name: str) -> str:
    parts = [affine(weights, f"{name}.attention.self.{p}") for p in ("query", "key", "value")]
    joined = graph.linear(x, *map(np.concatenate, zip(*parts, strict=True)))
    projected = graph.ops(3, "Split", joined, axis=2, num_outputs=3)
    read = graph.op("MultiHeadAttention", *projected, num_heads=_HEADS)
    read = graph.linear(read, *affine(weights, f"{name}.attention.output.dense"))
    x = sum_and_norm(graph, x, read, weights, f"{name}.attention.output", _EPSILON)
    return feed_forward(graph, x, weights, name, _EPSILON)


def feed_forward(
    graph: Graph, x: str, weights: Mapping[str, Array], name: str, epsilon: float
) -> str:
    hidden = graph.linear_gelu(x, *affine(weights, f"{name}.intermediate.dense"))
    fed = graph.linear(hidden, *affine(weights, f"{name}.output.dense"))
    return sum_and_norm(graph, x, fed, weights, f"{name}.output", epsilon)


def sum_and_norm(
    graph: Graph, x: str, y: str, weights: Mapping[str, Array], name: str, epsilon: float
) -> str:
    norm = affine(weights, f"{name}.LayerNorm")
    return graph.op("LayerNormalization", graph.op("Add", x, y), *norm, epsilon=epsilon)


def affine(weights: Mapping[str, Array], name: str) -> tuple[Array, Array]:
    return weights[f"{name}.weight"], weights[f"{name}.bias"]

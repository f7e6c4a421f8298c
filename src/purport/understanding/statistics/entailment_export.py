"""Turns the entailment model's safetensors weights into an int8 ONNX graph.

The architecture is that of He et al. 2021, "DeBERTa": attention also depends on the distance
between two pieces, through one table of distances that every layer projects in its own way.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from purport._support.onnx_graph import Array, Graph, writing_graph
from purport.understanding.statistics.minilm_export import affine, feed_forward, sum_and_norm

_LAYERS, _HEADS, _HEAD_WIDTH = 12, 6, 64
_EPSILON = 1e-7


def export_entailment(
    weights: Mapping[str, Array], pieces: Sequence[int], longest: int, path: Path
) -> None:
    """The graph knows only `pieces`, numbered in that order, and rows of up to `longest` of them.

    Of the distances from `1 - longest` up it reads those from `first` to `last`, and `distances`
    gives the place among these for each pair of pieces.
    """
    table = weights["deberta.encoder.rel_embeddings.weight"]
    near = table[len(table) // 2 + 1 - longest : len(table) // 2 + longest]
    distances = _normed(near, *affine(weights, "deberta.encoder.LayerNorm"))
    embeddings = weights["deberta.embeddings.word_embeddings.weight"][list(pieces)]
    embeddings = _normed(embeddings, *affine(weights, "deberta.embeddings.LayerNorm"))
    with writing_graph(path) as graph:
        x = graph.op("Gather", embeddings.astype(np.float16), graph.indices("pieces"))
        x = graph.op("CastLike", x, 0.0)
        for name in ("first", "last", "distances"):
            graph.indices(name)
        for index in range(_LAYERS):
            name = f"deberta.encoder.layer.{index}"
            read = _attention(graph, x, distances, weights, f"{name}.attention.self")
            if index == _LAYERS - 1:  # only the first piece is classified
                x, read = (graph.op("Slice", each, [0], [1], [1]) for each in (x, read))
            read = graph.linear(read, *affine(weights, f"{name}.attention.output.dense"))
            x = sum_and_norm(graph, x, read, weights, f"{name}.attention.output", _EPSILON)
            x = feed_forward(graph, x, weights, name, _EPSILON)
        pooled = graph.linear_gelu(x, *affine(weights, "pooler.dense"))
        graph.output("logits", graph.linear(pooled, *affine(weights, "classifier")))


def _attention(graph: Graph, x: str, table: Array, weights: Mapping[str, Array], name: str) -> str:
    def heads(value: str) -> str:
        parted = graph.op("Reshape", value, [0, 0, _HEADS, _HEAD_WIDTH])
        return graph.op("Transpose", parted, perm=[0, 2, 1, 3])

    def by_distance(value: str, weight: Array, bias: Array, places: str) -> str:
        projected = (table @ weight.T + bias).reshape(-1, _HEADS, _HEAD_WIDTH).transpose(1, 2, 0)
        within = graph.op("Slice", projected * scale, "first", "last", [2])
        return graph.op("GatherElements", graph.op("MatMul", heads(value), within), places, axis=3)

    def flipped(value: str) -> str:
        return graph.op("Transpose", value, perm=[0, 1, 3, 2])

    scale = (3 * _HEAD_WIDTH) ** -0.5
    parts = [affine(weights, f"{name}.{part}_proj") for part in ("query", "key", "value")]
    joined = graph.linear(x, *map(np.concatenate, zip(*parts, strict=True)))
    query, key, value = graph.ops(3, "Split", joined, axis=2, num_outputs=3)
    of_query = by_distance(query, *parts[1], "distances")
    of_key = flipped(by_distance(key, *parts[0], flipped("distances")))
    bias = graph.op("Add", of_query, of_key)
    return graph.op(
        "MultiHeadAttention", query, key, value, "", "", bias, num_heads=_HEADS, scale=scale
    )


def _normed(rows: Array, weight: Array, bias: Array) -> Array:
    centred = rows - rows.mean(axis=1, keepdims=True)
    normed: Array = centred / np.sqrt(rows.var(axis=1, keepdims=True) + _EPSILON) * weight + bias
    return normed

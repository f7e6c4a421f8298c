"""Turns a phone head's weights into an int8 ONNX graph. `training.model` defines the network."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load

from purport._support.onnx_graph import Array, Graph
from purport.errors import UNUSABLE_HEAD, ModelError


def read_weights(stored: bytes, like: bytes) -> dict[str, Array]:
    """A built app may hold anything, so a head must have the shapes of the general one."""
    with suppress(SafetensorError, KeyError, TypeError):
        weights = load(stored)
        shapes = [{k: v.shape for k, v in each.items()} for each in (weights, load(like))]
        if shapes[0] == shapes[1] and all(np.isfinite(v).all() for v in weights.values()):
            return weights
    raise ModelError(UNUSABLE_HEAD)


def export_head(graph: Graph, weights: Mapping[str, Array]) -> None:
    def affine(name: str) -> tuple[Array, Array]:
        return weights[f"{name}.weight"].astype(np.float32), weights[f"{name}.bias"].astype(
            np.float32
        )

    x = graph.linear(graph.input("features"), *affine("project"))
    x = graph.convolution_gelu(x, *affine("context"), stride=1)
    for block in sorted(name.removesuffix(".mix.bias") for name in weights if ".mix.bias" in name):
        kernel, bias = affine(f"{block}.mix")
        # ONNX Runtime has a quick depthwise convolution only for two dimensions.
        image = graph.op("Unsqueeze", graph.op("Transpose", x, perm=[0, 2, 1]), [2])
        pads = [0, kernel.shape[2] // 2] * 2
        mixed = graph.op("Conv", image, kernel[:, :, None], bias, group=len(kernel), pads=pads)
        mixed = graph.op("Transpose", graph.op("Squeeze", mixed, [2]), perm=[0, 2, 1])
        normed = graph.op("LayerNormalization", mixed, *affine(f"{block}.norm"))
        wide = graph.linear_gelu(normed, *affine(f"{block}.widen"))
        x = graph.op("Add", x, graph.linear(wide, *affine(f"{block}.narrow")))
    x = graph.op("LayerNormalization", x, *affine("norm"))
    graph.output("logits", graph.linear(x, *affine("output")))

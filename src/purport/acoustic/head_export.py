"""Turns a phone head's weights into an int8 ONNX graph. `training.model` defines the network."""

from collections.abc import Mapping

import numpy as np

from purport.onnx_graph import Array, Graph


def export_head(graph: Graph, weights: Mapping[str, Array]) -> None:
    def affine(name: str) -> tuple[Array, Array]:
        return weights[f"{name}.weight"].astype(np.float32), weights[f"{name}.bias"].astype(
            np.float32
        )

    x = graph.linear(graph.input("features"), *affine("project"))
    x = graph.halving_convolution_gelu(x, *affine("halve"))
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

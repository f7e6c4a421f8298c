"""Silero VAD as a graph that takes many chunks in one call.

The published graph takes 32 ms a call, and would cost more than all the rest of recognition.
"""

from pathlib import Path

import numpy as np
import onnx

from purport._support.onnx_graph import Array, Graph, quantise

# Unchanged from silero-vad 6.2.1, whose package requires torch. Its licence lies beside it.
PUBLISHED_MODEL = Path(__file__).parent / "silero" / "silero_vad_16k_op15.onnx"
_STRIDES = (1, 2, 2, 1)
_LOUDEST_FEATURE = 10.0  # speech and noise stay under it


def export_vad(graph: Graph, frames: int, bins: int) -> None:
    """The input is magnitude spectra: (frame of the chunk, chunk, bin), with any spare bins."""
    tensors = onnx.load(PUBLISHED_MODEL).graph.initializer
    weights = {t.name.removeprefix("model."): onnx.numpy_helper.to_array(t) for t in tensors}
    # As an image with a column for each chunk, it gets ONNX Runtime's quickest convolutions.
    x = graph.op("Reshape", graph.input("spectra"), [1, frames, -1, bins])
    x, channels = graph.op("Transpose", x, perm=[0, 3, 1, 2]), bins
    for index, stride in enumerate(_STRIDES):
        kernel, bias = (
            weights[f"encoder.{index}.reparam_conv.{part}"] for part in ("weight", "bias")
        )
        kernel = _widened(kernel, channels)[..., None]
        x = graph.op("Conv", x, kernel, bias, strides=[stride, 1], pads=[1, 0, 1, 0])
        x, channels = graph.op("Relu", x), len(bias)
    x = graph.op("Reshape", graph.op("Transpose", x, perm=[0, 2, 3, 1]), [-1, 1, channels])
    x, hidden, cell = _recurrence(graph, x, weights)
    x = graph.op("Mul", graph.op("Relu", x), weights["decoder.decoder.2.weight"].ravel())
    x = graph.op("Add", graph.op("ReduceSum", x, [3]), weights["decoder.decoder.2.bias"])
    graph.output("speech", graph.op("Reshape", graph.op("Sigmoid", x), [-1]))
    graph.output("new_hidden", hidden)
    graph.output("new_cell", cell)


def _recurrence(graph: Graph, x: str, weights: dict[str, Array]) -> list[str]:
    """The LSTM, in integers."""
    parts = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
    incoming, recurrent, *biases = (_onnx_gates(weights[f"decoder.rnn.{part}"]) for part in parts)
    # The operator scales a call's inputs by the largest. One more input, with no weight and
    # always the largest, keeps the result the same however a stream is cut into calls.
    x = graph.op("Pad", graph.op("Min", x, _LOUDEST_FEATURE), [0, 0, 0, 0, 0, 1], _LOUDEST_FEATURE)
    incoming, incoming_scale = quantise(_widened(incoming, incoming.shape[1] + 1))
    recurrent, recurrent_scale = quantise(recurrent)
    no_offset = np.zeros((1, len(recurrent)), np.int8)
    inputs = (
        *(x, incoming.T[None], recurrent.T[None], np.concatenate(biases)[None], ""),
        *(graph.input("hidden"), graph.input("cell"), ""),
        *(incoming_scale[None], no_offset, recurrent_scale[None], no_offset),
    )
    return graph.ops(3, "DynamicQuantizeLSTM", *inputs, hidden_size=recurrent.shape[1])


def _widened(weight: Array, inputs: int) -> Array:
    """With zeros for the inputs that it lacks."""
    zeros = np.zeros((len(weight), inputs - weight.shape[1], *weight.shape[2:]), weight.dtype)
    return np.concatenate([weight, zeros], axis=1)


def _onnx_gates(values: Array) -> Array:
    """Torch orders an LSTM's gates input, forget, cell, output; ONNX has the output second."""
    gates = np.split(values, 4)
    return np.concatenate([gates[index] for index in (0, 3, 1, 2)])

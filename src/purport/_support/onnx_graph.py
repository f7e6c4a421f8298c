"""Writes ONNX graphs from plain weights, with int8 matrix products."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import numpy.typing as npt
import onnx
from onnx import helper

Array = npt.NDArray[Any]
_Constant = Array | list[int] | float

_CONTRIBUTED = {"DynamicQuantizeLSTM", "DynamicQuantizeMatMul", "FastGelu", "MultiHeadAttention"}
# Seven bits: without VNNI, x86 adds pairs of 8-bit products in 16 bits, which would saturate.
_LARGEST_WEIGHT = 63
_INLINE_BYTES = 1024
_PAGE_BYTES = 4096


class Graph:
    """Values are named by strings. An array given in place of a value becomes a constant."""

    def __init__(self, weights_file: BinaryIO, weights_name: str) -> None:
        self.proto = onnx.GraphProto(name="purport")
        self._weights_file = weights_file
        self._weights_name = weights_name

    def input(self, name: str, kind: int = onnx.TensorProto.FLOAT) -> str:
        self.proto.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def indices(self, name: str) -> str:
        return self.input(name, onnx.TensorProto.INT64)

    def output(self, name: str, value: str) -> None:
        self.proto.node.append(helper.make_node("Identity", [value], [name]))
        self.proto.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None))

    def op(self, kind: str, *inputs: str | _Constant, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, count: int, kind: str, *inputs: str | _Constant, **attributes: Any) -> list[str]:
        """Add an operator that has `count` results."""
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        results = [f"v{len(self.proto.node)}_{index}" for index in range(count)]
        domain = "com.microsoft" if kind in _CONTRIBUTED else None
        self.proto.node.append(helper.make_node(kind, names, results, domain=domain, **attributes))
        return results

    def linear(self, value: str, weight: Array, bias: Array | None = None) -> str:
        """`value @ weight.T + bias`, in integers."""
        return self.quantised_linear(value, *quantise(weight), bias)

    def quantised_linear(self, value: str, weight: Array, scale: Array, bias: Array | None) -> str:
        biases = () if bias is None else ("", bias)
        return self.op("DynamicQuantizeMatMul", value, weight.T, scale, *biases)

    def linear_gelu(self, value: str, weight: Array, bias: Array) -> str:
        return self.op("FastGelu", self.linear(value, weight), bias)

    def convolution_gelu(self, value: str, weight: Array, bias: Array, stride: int) -> str:
        """A convolution of width 3 over (1, time, channel), as one integer product."""
        padded = self.op("Pad", value, [0, 1, 0, 0, 1, 0])
        taps = [
            self.op("Slice", padded, [start], [stop], [1], [stride])
            for start, stop in ((0, -2), (1, -1), (2, np.iinfo(np.int64).max))
        ]
        flat = weight.transpose(0, 2, 1).reshape(len(weight), -1)
        return self.linear_gelu(self.op("Concat", *taps, axis=2), flat, bias)

    def _constant(self, values: _Constant) -> str:
        kind = np.int64 if isinstance(values, list) else np.float32
        array = values if isinstance(values, np.ndarray) else np.array(values, kind)
        tensor = self.proto.initializer.add(
            name=f"c{len(self.proto.initializer)}",
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
        )
        if array.nbytes <= _INLINE_BYTES:
            tensor.raw_data = array.tobytes()
            return str(tensor.name)
        # Weights beside the graph are mapped, not copied twice, which halves the peak memory.
        offset = self._weights_file.seek(-self._weights_file.tell() % _PAGE_BYTES, 1)
        self._weights_file.write(array.tobytes())
        tensor.data_location = onnx.TensorProto.EXTERNAL
        place = {"location": self._weights_name, "offset": offset, "length": array.nbytes}
        for key, entry in place.items():
            tensor.external_data.add(key=key, value=str(entry))
        return str(tensor.name)


def quantise(weight: Array) -> tuple[Array, Array]:
    """Integer weights, and the scale of each row."""
    scale = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(_LARGEST_WEIGHT)
    return np.rint(weight / scale[:, None]).astype(np.int8), scale


@contextmanager
def writing_graph(path: Path) -> Iterator[Graph]:
    """Writes the graph to `path`, and its large weights to a file beside it."""
    weights = path.with_suffix(".weights")
    with weights.open("wb") as file:
        graph = Graph(file, weights.name)
        yield graph
    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph.proto, opset_imports=opsets, ir_version=9)
    path.write_bytes(model.SerializeToString())

"""Runs ONNX graphs."""

from pathlib import Path
from typing import Any

import onnxruntime

from purport._support.stopping import stop_if_unwanted

onnxruntime.disable_telemetry_events()  # for a program that imported it before Purport


class _Session(onnxruntime.InferenceSession):  # type: ignore[misc]
    def run(self, *arguments: Any, **options: Any) -> Any:
        stop_if_unwanted()
        return super().run(*arguments, **options)


def open_session(graph: Path, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.inter_op_num_threads = 1
    options.log_severity_level = 4  # failures are raised; they need not be printed as well
    # Every utterance has its own length, so buffers kept for one are of no use to the next.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return _Session(graph, options, ["CPUExecutionProvider"])

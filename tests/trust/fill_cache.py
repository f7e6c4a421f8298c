"""Fills the cache with a tiny stand-in for Whisper, and stops before each file takes its place.

It prints the file's name and waits for a line, so that a test sets the order of events.
"""

import hashlib
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from purport._support.onnx_graph import writing_graph
from purport.acoustic import model_cache, whisper_export
from purport.acoustic.profiles import PROFILES

SOURCE = Path(__file__)
PROFILE = replace(PROFILES["fast"], weights_sha256=hashlib.sha256(SOURCE.read_bytes()).hexdigest())


def export(_weights, _profile, folder):
    with writing_graph(folder / "encoder.onnx") as graph:
        graph.output("memory", graph.op("Add", graph.input("x"), np.ones((1, 4096), np.float32)))


def fill(patch):
    patch(model_cache, "_download", lambda *_: SOURCE)
    patch(model_cache, "token_table", lambda _: b"tokens")
    patch(model_cache, "window_inputs", lambda *_: {"x": np.ones(1, np.float32)})
    patch(whisper_export, "export_whisper", export)
    names = ("encoder.onnx", "tokens.txt", "silence.npy")
    (folder,) = {model_cache.whisper_file(PROFILE, name).parent for name in names}
    return folder


def wait_at_renames(event, arguments):
    if event == "os.rename" and "models" in Path(arguments[1]).parts:
        print(Path(arguments[1]).name, flush=True)
        sys.stdin.readline()


if __name__ == "__main__":
    sys.addaudithook(wait_at_renames)
    fill(setattr)

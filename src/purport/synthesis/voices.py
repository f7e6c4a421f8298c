"""Synthetic voices: Piper (neural) and Flite (parametric)."""

import io
import json
import shutil
import subprocess
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
import soundfile
import soxr
from piper import PiperConfig, PiperVoice, SynthesisConfig

from purport._support.hub import download
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.errors import ModelError

_PIPER = ("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")


class Voice(Protocol):
    def speak(self, text: str, rng: np.random.Generator) -> Samples:
        """Say the text at 16 kHz, in a manner drawn from `rng`."""
        ...


class Piper:
    """A voice of rhasspy/piper-voices, such as `en_US-john-medium`."""

    def __init__(self, name: str) -> None:
        model, config = piper_files(name)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._voice = PiperVoice(
            onnxruntime.InferenceSession(model, options),
            PiperConfig.from_dict(json.loads(config.read_text(encoding="utf-8"))),
        )

    def speak(self, text: str, rng: np.random.Generator) -> Samples:
        manner = SynthesisConfig(
            length_scale=rng.uniform(0.72, 1.15),
            noise_scale=rng.uniform(0.5, 0.85),
            noise_w_scale=rng.uniform(0.6, 1.1),
        )
        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(text, manner)]
        rate = self._voice.config.sample_rate
        return np.asarray(soxr.resample(np.concatenate(chunks), rate, SAMPLE_RATE), np.float32)


class Flite:
    """A built-in voice of the `flite` program, such as `rms`."""

    def __init__(self, name: str) -> None:
        if shutil.which("flite") is None:
            raise ModelError("the flite program is missing. Install it (apt install flite).")
        self._name = name

    def speak(self, text: str, rng: np.random.Generator) -> Samples:
        command = ["flite", "-voice", self._name, "-t", text, "-o", "/dev/stdout"]
        command += ["--setf", f"duration_stretch={rng.uniform(0.8, 1.25):.2f}"]
        command += ["--setf", f"f0_shift={rng.uniform(0.8, 1.35):.2f}"]
        wave = subprocess.run(command, capture_output=True, check=True).stdout
        samples, rate = soundfile.read(io.BytesIO(wave), dtype="float32")
        return np.asarray(soxr.resample(samples, rate, SAMPLE_RATE), np.float32)


def piper_files(name: str) -> tuple[Path, Path]:
    """A voice's graph and its settings."""
    locale, speaker, quality = name.split("-")
    graph = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
    try:
        return download(*_PIPER, graph), download(*_PIPER, f"{graph}.json")
    except ModelError as error:  # its advice, `purport download`, would fetch no voice
        fix = "Check its name, and connect to the network once."
        raise ModelError(f"cannot download the voice {name} from huggingface.co. {fix}") from error


def load_voice(name: str) -> Voice:
    """Piper's names hold a hyphen; Flite's do not."""
    return Piper(name) if "-" in name else Flite(name)

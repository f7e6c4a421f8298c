"""Fetches Whisper once, and keeps it as ONNX graphs. A filled cache needs no network."""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from purport._support.cache import cached_file
from purport._support.hub import download
from purport._support.onnx_session import open_session
from purport.acoustic.profiles import WIDE, Profile
from purport.acoustic.tokenizer import token_table
from purport.acoustic.window import POSITIONS, window_inputs
from purport.errors import Location, ModelError

_GRAPH_VERSION = 6  # raise it whenever the exported graphs change
_log = logging.getLogger(__name__)


def whisper_file(profile: Profile, name: str) -> Path:
    """One of the profile's graphs and tables, which are all made at the first use of any."""
    return cached_file(f"{_folder(profile)}/{name}", lambda folder: _fill(folder, profile))


def derived_file(profile: Profile, name: str, write: Callable[[Path], None]) -> Path:
    """A further file in the profile's folder, such as a head's graph."""

    def fill(folder: Path) -> None:
        whisper_file(profile, "tokens.txt")  # so that no later utterance needs the network
        write(folder / name)

    return cached_file(f"{_folder(profile)}/{name}", fill)


def encoder_graph(profile: Profile, changes: bytes) -> Path:
    """Whisper's encoder with the changes that tuning made, if there are any."""
    if not changes:
        return whisper_file(profile, "encoder.onnx")

    def export(path: Path) -> None:
        from purport.acoustic.whisper_export import export_encoder

        export_encoder(weights_file(profile), profile, changes, path)

    return derived_file(profile, f"encoder-{digest(changes)}.onnx", export)


def digest(weights: bytes) -> str:
    return hashlib.sha256(weights).hexdigest()[:16]


def weights_file(profile: Profile) -> Path:
    weights = _download(profile, "model.safetensors")
    with weights.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != profile.weights_sha256:
            raise ModelError(
                f"these are not the weights of {profile.repository} that the phone head was "
                "trained on. Delete the file and run `purport download`.",
                Location(weights.resolve()),
            )
    return weights


def _folder(profile: Profile) -> str:
    return f"models/{Path(profile.repository).name}-v{_GRAPH_VERSION}"


def _fill(folder: Path, profile: Profile) -> None:
    from purport.acoustic.whisper_export import export_whisper  # onnx is slow to import

    _log.info("Preparing %s; this happens once.", profile.repository)
    weights = weights_file(profile)
    (folder / "tokens.txt").write_bytes(token_table(_download(profile, "tokenizer.json")))
    export_whisper(weights, profile, folder)
    silence = window_inputs(np.zeros(0, np.float32), replace(WIDE, fillers=POSITIONS))
    (memory,) = open_session(folder / "encoder.onnx", threads=1).run(["memory"], silence)
    np.save(folder / "silence.npy", memory[0])


def _download(profile: Profile, name: str) -> Path:
    return download(profile.repository, profile.revision, name)

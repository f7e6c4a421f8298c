"""Fetches Whisper once, and keeps it as ONNX graphs. A filled cache needs no network."""

import hashlib
import logging
from dataclasses import replace
from pathlib import Path

import numpy as np

from purport._support.hub import download
from purport._support.onnx_session import open_session
from purport.acoustic.profiles import WIDE, Profile
from purport.acoustic.tokenizer import token_table
from purport.acoustic.window import POSITIONS, window_inputs
from purport.errors import Location, ModelError
from purport.files import cache_folder, replacing

_GRAPH_VERSION = 6  # raise it whenever the exported graphs change
_log = logging.getLogger(__name__)


def whisper_folder(profile: Profile) -> Path:
    """The folder of the profile's graphs, which is filled on first use."""
    folder = cache_folder() / "models" / f"{Path(profile.repository).name}-v{_GRAPH_VERSION}"
    if not (folder / "silence.npy").exists():  # the last file to be written
        _fill(folder, profile)
    return folder


def encoder_graph(profile: Profile, changes: bytes) -> Path:
    """Whisper's encoder with the changes that tuning made, if there are any."""
    if not changes:
        return whisper_folder(profile) / "encoder.onnx"
    path = whisper_folder(profile) / f"encoder-{digest(changes)}.onnx"
    if not path.exists():
        from purport.acoustic.whisper_export import export_encoder

        export_encoder(weights_file(profile), profile, changes, path)
    return path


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


def _fill(folder: Path, profile: Profile) -> None:
    from purport.acoustic.whisper_export import export_whisper  # onnx is slow to import

    _log.info("Preparing %s; this happens once.", profile.repository)
    weights = weights_file(profile)
    tokens = token_table(_download(profile, "tokenizer.json"))
    with replacing(folder / "tokens.txt") as partial:
        partial.write_bytes(tokens)
    export_whisper(weights, profile, folder)
    silence = window_inputs(np.zeros(0, np.float32), replace(WIDE, fillers=POSITIONS))
    (memory,) = open_session(folder / "encoder.onnx", threads=1).run(["memory"], silence)
    with replacing(folder / "silence.npy") as partial, partial.open("wb") as file:
        np.save(file, memory[0])


def _download(profile: Profile, name: str) -> Path:
    return download(profile.repository, profile.revision, name)

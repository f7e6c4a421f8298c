"""Trains an app's statistical text models once, and keeps them in the cache."""

import contextlib
import hashlib
from pathlib import Path

from purport.building.compiled_app import CompiledApp, code_version, drop_old_entries
from purport.errors import PurportError
from purport.files import cache_folder, replacing

PART = "text-models"  # their name in a built file


def trained_text_models(app: CompiledApp) -> bytes:
    """Empty for an app that has no labelled examples."""
    if not app.examples_hash:
        return b""
    version = code_version(Path(__file__).parent.parent / "understanding" / "statistics")
    key = hashlib.sha256(f"{version} {app.examples_hash}".encode()).hexdigest()
    entry = cache_folder() / "apps" / f"{key}.models"
    with contextlib.suppress(OSError):
        digest, _, stored = entry.read_bytes().partition(b"\n")
        if digest == _digest(stored):
            return stored
    from purport.understanding.statistics import train

    definition = app.definition
    stored = train(definition.examples, definition.rejects, definition.lists)
    with contextlib.suppress(PurportError, OSError):  # a read-only cache only costs time
        with replacing(entry) as partial:
            partial.write_bytes(_digest(stored) + b"\n" + stored)
        drop_old_entries(entry)
    return stored


def _digest(stored: bytes) -> bytes:
    return hashlib.sha256(stored).hexdigest().encode()

"""Trains an app's statistical text models once, and keeps them in the cache."""

import hashlib
from pathlib import Path

from purport._support.cache import read_entry, write_entry
from purport.building.compiled_app import CACHED_APPS, CompiledApp, code_version

PART = "text-models"  # their name in a built file


def trained_text_models(app: CompiledApp) -> bytes:
    """Empty for an app that has no labelled examples."""
    if not app.examples_hash:
        return b""
    version = code_version(Path(__file__).parent.parent / "understanding" / "statistics")
    key = hashlib.sha256(f"{version} {app.examples_hash}".encode()).hexdigest()
    entry = f"apps/{key}.models"
    if stored := read_entry(entry):
        return stored
    from purport.understanding.statistics import train

    definition = app.definition
    stored = train(definition.examples, definition.rejects, definition.lists)
    write_entry(entry, stored, CACHED_APPS)
    return stored

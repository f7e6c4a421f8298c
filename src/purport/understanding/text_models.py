"""Trains an app's statistical text models once, and keeps them in the cache."""

import hashlib
from pathlib import Path

from purport._support.cache import read_entry, write_entry
from purport.building.compiled_app import CACHED_APPS, CompiledApp, code_version

PART = "text-models"  # their name in a built file


def trained_text_models(app: CompiledApp, built: bytes = b"") -> bytes:
    """Empty for an app that can have none. `built` are a file's own, which may be out of date."""
    if not app.intents or not app.resolved_language.has_text_models:
        return b""
    from purport.understanding.drawing import drawn_examples
    from purport.understanding.statistics import is_current, train
    from purport.understanding.statistics.minilm import shared_minilm

    if is_current(built):
        return built
    version = code_version(Path(__file__).parent / "statistics")
    key = hashlib.sha256(f"{version} {app.stored_definition}".encode()).hexdigest()
    if is_current(stored := read_entry(entry := f"apps/{key}.models") or b""):
        return stored
    definition = app.definition
    drawn = drawn_examples(definition, shared_minilm(1).vocabulary)
    stored = train([*definition.examples, *drawn], definition.rejects, definition.lists)
    write_entry(entry, stored, CACHED_APPS)
    return stored

"""Joins an app's files into the one document that Home Assistant gives to hassil, its matcher."""

from typing import Any

from hassil.util import merge_dict

from purport.formats.home_assistant.documents import Documents, PlacedBlock

ORIGIN = "origin"  # the key, in each block's metadata, of its `layout.Origin`


def merged(documents: Documents, language: str) -> dict[str, Any]:
    whole: dict[str, Any] = {"language": language, "intents": {}}
    for document in documents.by_file.values():
        shared = {"lists", "expansion_rules", "skip_words", "responses", "settings"}
        merge_dict(whole, document.model_dump(include=shared, exclude_none=True))
    for placed in documents.blocks():
        whole["intents"].setdefault(placed.intent, {"data": []})["data"].append(_block(placed))
    return whole


def _block(placed: PlacedBlock) -> dict[str, Any]:
    block = placed.block
    kept = {"sentences", "lists", "expansion_rules", "excludes_context", "response"}
    return {
        **block.model_dump(include=kept, exclude_none=True),
        "slots": block.fixed_slots,
        "requires_context": placed.conditions.written,
        "metadata": {ORIGIN: placed.origin},
    }

"""Purport turns a few example sentences into an offline recogniser of intents and slots."""

import importlib
import os
from typing import TYPE_CHECKING

from purport.errors import AppError, AudioError, ModelError, PurportError
from purport.options import CallOptions, Settings
from purport.result import Command, Hypothesis, Result, Span, Word

if TYPE_CHECKING:
    from purport.app import App, load
    from purport.audio.microphone import microphone
    from purport.dialogue.manager import Dialogue
    from purport.dialogue.state import Reply
    from purport.grammar.features import Form
    from purport.live.stream import Partial, Stream, Woken
    from purport.live.turns import Turn, turns

__all__ = [
    "App",
    "AppError",
    "AudioError",
    "CallOptions",
    "Command",
    "Dialogue",
    "Form",
    "Hypothesis",
    "ModelError",
    "Partial",
    "PurportError",
    "Reply",
    "Result",
    "Settings",
    "Span",
    "Stream",
    "Turn",
    "Woken",
    "Word",
    "load",
    "microphone",
    "turns",
]

# ONNX Runtime and the hub's client report to their makers, unless these are set at their import.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_LATE = {
    **dict.fromkeys(("App", "load"), "purport.app"),
    **dict.fromkeys(("Partial", "Stream", "Woken"), "purport.live.stream"),
    **dict.fromkeys(("Turn", "turns"), "purport.live.turns"),
    "Dialogue": "purport.dialogue.manager",
    "Reply": "purport.dialogue.state",
    "Form": "purport.grammar.features",
    "microphone": "purport.audio.microphone",
}


def __getattr__(name: str) -> object:
    """Import numpy only when an app is wanted, so that `purport --help` is quick."""
    if name in _LATE:
        return getattr(importlib.import_module(_LATE[name]), name)
    raise AttributeError(f"module 'purport' has no attribute {name!r}")

"""Purport turns a few example sentences into an offline recogniser of intents and slots."""

import importlib
from typing import TYPE_CHECKING

from purport.errors import AppError, AudioError, ModelError, PurportError
from purport.options import Settings
from purport.result import Command, Hypothesis, Result, Span, Word

if TYPE_CHECKING:
    from purport.app import App, load

__all__ = [
    "App",
    "AppError",
    "AudioError",
    "Command",
    "Hypothesis",
    "ModelError",
    "PurportError",
    "Result",
    "Settings",
    "Span",
    "Word",
    "load",
]


def __getattr__(name: str) -> object:
    """Import numpy only when an app is wanted, so that `purport --help` is quick."""
    if name in ("App", "load"):
        return getattr(importlib.import_module("purport.app"), name)
    raise AttributeError(f"module 'purport' has no attribute {name!r}")

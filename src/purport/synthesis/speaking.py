"""Synthetic recordings of test sentences, each spoken once and then kept."""

import functools
import hashlib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import soundfile

from purport._support.cache import cached_file
from purport.audio.samples import SAMPLE_RATE
from purport.errors import Location, PurportError
from purport.formats.manifest import Row

if TYPE_CHECKING:
    from purport.synthesis.voices import Voice

TEST_VOICE = "en_GB-cori-high"  # no head is trained or adapted on it


def spoken(text: str, voice: str = TEST_VOICE) -> Path:
    """A 16 kHz FLAC file of the text. The text alone decides the pace and manner."""
    _check_sayable(text)
    if not text.rstrip().endswith((".", "?", "!")):
        text = f"{text.rstrip()}."  # without a last mark, Piper swallows the last syllables
    digest = hashlib.sha256(text.encode()).hexdigest()[:32]

    def speak(folder: Path) -> None:
        samples = _voice(voice).speak(text, np.random.default_rng(int(digest, 16)))
        soundfile.write(folder / f"{digest}.flac", np.clip(samples, -1, 1), SAMPLE_RATE, "PCM_16")

    return cached_file(f"speech/{voice}/{digest}.flac", speak)


def with_audio(rows: Iterable[Row], voice: str = TEST_VOICE) -> list[Row]:
    """The rows, with a synthetic recording for each one that has only text."""
    return [row if row.audio else _with_speech(row, voice) for row in rows]


def _with_speech(row: Row, voice: str) -> Row:
    text = row.text or ""
    _check_sayable(text, row.where)
    return replace(row, audio=spoken(text, voice))


def _check_sayable(text: str, where: Location | None = None) -> None:
    if not any(character.isalnum() for character in text):
        raise PurportError("there is nothing to say. Give a text with a word in it.", where)


@functools.cache
def _voice(name: str) -> "Voice":
    try:
        from purport.synthesis.voices import load_voice  # kept recordings need no Piper
    except ImportError as error:
        message = "synthetic speech needs Piper. Install it (pip install piper-tts)."
        raise PurportError(message) from error
    return load_voice(name)

"""Speaks the replies, if Piper and a loudspeaker are there."""

import math
import re
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

import purport

from .dialogue import Reply

RATE = 16_000
_VOICE = "en_US-kristin-medium"  # trained on public-domain recordings
_ECHO_SECONDS = 0.3


class Voice:
    def __init__(self, speaker: Any, synthesise: Callable[[str], np.ndarray], folder: Path) -> None:
        """`speaker` is the module sounddevice, and `folder` holds the recorded notes."""
        self._speaker, self._synthesise, self._folder = speaker, synthesise, folder
        self._words: set[str] = set()
        self._quiet_at = -math.inf

    def say(self, replies: Sequence[Reply], volume: int) -> None:
        """Returns at once, and cuts off what was being said."""
        self._speaker.stop()
        self._quiet_at = min(self._quiet_at, time.monotonic() + _ECHO_SECONDS)
        if sounds := [self._sound(reply) for reply in replies]:
            samples = (
                np.concatenate(sounds) * (volume / 100) ** 2
            )  # nearer to how loudness is heard
            self._words = _words(" ".join(reply.text for reply in replies))
            self._quiet_at = time.monotonic() + len(samples) / RATE + _ECHO_SECONDS
            self._speaker.play(samples, RATE)

    def wait(self) -> None:
        self._speaker.wait()

    def is_speaking(self) -> bool:
        return time.monotonic() < self._quiet_at

    def is_own(self, turn: purport.Turn) -> bool:
        """Over the voice only "stop" and the like count, in words that it is not saying."""
        is_stop = turn.result.intent == "stopReading" and len(turn.result.commands) == 1
        return turn.is_overlap and not (
            is_stop and self._words.isdisjoint(_words(turn.result.text))
        )

    def _sound(self, reply: Reply) -> np.ndarray:
        if reply.audio and (file := self._folder / reply.audio).exists():
            return np.asarray(soundfile.read(file, dtype="float32")[0])
        return self._synthesise(reply.text.replace("_", "") or "The note is empty.")


def find_voice(folder: Path) -> Voice | None:
    try:
        import sounddevice

        from purport.synthesis.voices import Piper

        sounddevice.check_output_settings(samplerate=RATE)
        piper = Piper(_VOICE)
    except Exception as error:  # a package, PortAudio, the loudspeaker or the voice is missing
        advice = "To hear them: pip install piper-tts 'purport[mic]'"
        print(f"Replies are only printed ({error}). {advice}", file=sys.stderr)
        return None
    return Voice(sounddevice, lambda text: piper.speak(text, np.random.default_rng(6)), folder)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[\w']+", text.lower()))

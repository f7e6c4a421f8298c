"""Turns of the hearings, spoken by one synthetic voice in noise. Needs the `train` extra."""

import hashlib
import itertools
import json
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from purport.audio.noise import mix
from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.dictation.speakers import SpeakerTurn
from purport.ngram.corpus import Turn, written_words
from purport.synthesis.speaking import TEST_VOICE

if TYPE_CHECKING:
    from purport.synthesis.voices import Piper

SNR = 12
WORDS_A_DAY = 400
TUNING_DAYS = 3
SPEECH_CACHE = Path(tempfile.gettempdir()) / "purport-dictation"

Day = Sequence[Mapping[str, str]]


@dataclass(frozen=True)
class Recording:
    samples: Samples
    turns: Sequence[SpeakerTurn] = ()
    texts: Sequence[str] = ()  # one for each turn
    earlier: Sequence[Turn] = ()  # what was said that day before it


def read_days(path: Path) -> list[Day]:
    turns = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [list(day) for _, day in itertools.groupby(turns, lambda turn: turn["day"])]


def as_turns(day: Day) -> list[Turn]:
    return [Turn(" ".join(written_words(t["text"])), t["speaker"], t["role"]) for t in day]


@cache
def voice() -> "Piper":
    from purport.synthesis.voices import Piper

    return Piper(TEST_VOICE)


def speak(text: str) -> Samples:
    path = SPEECH_CACHE / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        SPEECH_CACHE.mkdir(exist_ok=True)
        np.save(path, voice().speak(text, np.random.default_rng(len(text))))
    samples: Samples = np.load(path)
    return samples


def record(day: Day, noises: Sequence[Path], rng: np.random.Generator, words: int) -> Recording:
    """From a quarter of the way in. Each turn gets its own noise, and names only a role."""
    pieces, turns, texts = list[Samples](), list[SpeakerTurn](), list[str]()
    first = len(day) // 4
    for turn in day[first:]:
        if sum(len(text.split()) for text in texts) >= words:
            break
        speech = np.pad(speak(turn["text"]), SAMPLE_RATE // 4)
        pieces.append(mix(speech, read_audio(noises[int(rng.integers(len(noises)))]), SNR, rng))
        start = turns[-1].end if turns else 0.0
        turns.append(SpeakerTurn(turn["role"], start, start + len(speech) / SAMPLE_RATE))
        texts.append(turn["text"])
    return Recording(np.concatenate(pieces), turns, texts, as_turns(day[:first]))


def prepare(
    data: Path, words: int = WORDS_A_DAY, *, tuning: bool = False
) -> tuple[list[Turn], list[Recording], list[Path]]:
    """The training turns, a recording of about so many words for each day, and their noises."""
    training, days = (read_days(data / "hearings" / f"{n}.jsonl") for n in ("train", "test"))
    if tuning:
        training, days = training[:-TUNING_DAYS], training[-TUNING_DAYS:]
    clips = sorted((data / "noise" / "audio").iterdir())
    noises = [clip for clip in clips if clip.name.startswith("3-") != tuning]
    rng = np.random.default_rng(0)
    recordings = [record(day, noises, rng, words) for day in days]
    return [turn for day in training for turn in as_turns(day)], recordings, noises

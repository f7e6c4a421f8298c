"""Word error of dictation on synthesised hearing turns in noise, with each language model.

    python benchmarks/dictation.py ../shared/data [--tune] [--profile fast]

A recording is a run of turns from the middle of a day, spoken by one synthetic voice.
`--tune` tries settings on the last training days, which are held back from the model, with noise
that the test does not use. Needs the `train` extra.
"""

import argparse
import hashlib
import itertools
import json
import tempfile
import time
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from purport.audio.noise import mix
from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE
from purport.dictation.options import Options
from purport.dictation.speakers import SpeakerTurn
from purport.dictation.transcriber import Transcriber
from purport.evaluation.words import WordErrors, word_errors
from purport.ngram.adaptive.fitting import train_adaptive
from purport.ngram.choices import Method
from purport.ngram.corpus import Turn, written_words
from purport.text.spoken import spoken_words

SNR = 12
WORDS_A_DAY = 400
TUNING_DAYS = 3
SPEECH_CACHE = Path(tempfile.gettempdir()) / "purport-dictation"
BEST_ALONE = {"token_bonus": 0}  # on the tuning days
PLAIN_TRIALS = {"beam": (1, 10), "token_bonus": (0.3, 0.6)}
FUSED_TRIALS = {"lm_weight": (0.2, 0.4), "word_penalty": (1, 3), "unknown_word": (-4, -6)}


@dataclass(frozen=True)
class Recording:
    samples: np.ndarray
    turns: list[SpeakerTurn]
    text: str


def read_days(path):
    turns = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [list(day) for _, day in itertools.groupby(turns, lambda turn: turn["day"])]


@cache
def voice():
    from purport.training.synthesis import Piper

    return Piper("en_GB-cori-high")


def speak(text):
    path = SPEECH_CACHE / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        SPEECH_CACHE.mkdir(exist_ok=True)
        np.save(path, voice().speak(text, np.random.default_rng(len(text))))
    return np.load(path)


def record(day, noises, rng):
    """Each turn gets its own noise, and names only the role of its speaker."""
    pieces, turns, texts = [], [], []
    for turn in day[len(day) // 2 :]:
        if sum(len(text.split()) for text in texts) >= WORDS_A_DAY:
            break
        speech = np.pad(speak(turn["text"]), SAMPLE_RATE // 4)
        pieces.append(mix(speech, read_audio(noises[rng.integers(len(noises))]), SNR, rng))
        start = turns[-1].end if turns else 0.0
        turns.append(SpeakerTurn(turn["role"], start, start + len(speech) / SAMPLE_RATE))
        texts.append(turn["text"])
    return Recording(np.concatenate(pieces), turns, " ".join(texts))


def prepare(data, tuning):
    """The model, and the recordings to try it on."""
    training, days = (read_days(data / "hearings" / f"{n}.jsonl") for n in ("train", "test"))
    if tuning:
        training, days = training[:-TUNING_DAYS], training[-TUNING_DAYS:]
    clips = sorted((data / "noise" / "audio").iterdir())
    noises = [clip for clip in clips if clip.name.startswith("3-") != tuning]
    rng = np.random.default_rng(0)
    recordings = [record(day, noises, rng) for day in days]
    turns = [
        Turn(" ".join(written_words(turn["text"])), turn["speaker"], turn["role"])
        for turn in itertools.chain(*training)
    ]
    return train_adaptive(turns), recordings


def normalised(text):
    return [word.text for word in spoken_words(text)]


def measure(name, transcriber, recordings):
    started = time.process_time()
    heard = [transcriber.transcribe(r.samples, SAMPLE_RATE, turns=r.turns).text for r in recordings]
    speed = sum(r.turns[-1].end for r in recordings) / (time.process_time() - started)
    pairs = zip(recordings, heard, strict=True)
    found = sum((word_errors(normalised(r.text), normalised(h)) for r, h in pairs), WordErrors())
    kinds = f"S {found.substitutions}, D {found.deletions}, I {found.insertions}"
    print(
        f"{name:32} {found.errors:4} of {found.words} = {found.rate:6.2%} ({kinds})",
        f"{speed:.1f} x real time",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--profile", default="accurate")
    arguments = parser.parse_args()
    model, recordings = prepare(arguments.data, arguments.tune)

    def run(name, lm=None, adapt=None, **changes):
        options = replace(Options(), **changes)
        transcriber = Transcriber(lm, adapt=adapt, profile=arguments.profile, options=options)
        measure(name, transcriber, recordings)

    run("no model", **BEST_ALONE)
    for method in [Method.NONE] if arguments.tune else Method:
        run(f"model, adapting: {method}", model, method)
    if arguments.tune:
        for lm, trials in ((None, PLAIN_TRIALS), (model.general, FUSED_TRIALS)):
            for option, values in trials.items():
                for value in values:
                    run(f"{'model' if lm else 'no model'}, {option} {value}", lm, **{option: value})


if __name__ == "__main__":
    main()

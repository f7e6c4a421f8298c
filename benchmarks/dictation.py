"""Dictation on synthesised hearing turns in noise: word error, invented text and speed.

    python benchmarks/dictation.py ../shared/data [errors] [noise] [speed] [--tune] [--profile fast]

A recording is a run of turns from a quarter of the way into a day, spoken by one synthetic voice.
`--tune` tries settings on the last training days, which are held back from the model, with noise
that the test does not use. Needs the `train` extra, and for `speed`, `faster-whisper`.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import peers
from hearings import Recording, prepare

from purport.audio.samples import SAMPLE_RATE
from purport.dictation.options import Options
from purport.dictation.transcriber import Transcriber
from purport.evaluation.words import WordErrors, word_errors
from purport.languages.english.spoken import usual_words
from purport.ngram.adaptive.fitting import train_adaptive
from purport.ngram.choices import Method

TRIALS = {
    "beam": (5, 12),
    "token_bonus": (0, 0.5),
    "lm_weight": (0.2, 0.3),
    "word_penalty": (1, 3),
    "unknown_word": (-5, -13),
}


def purport(profile, lm=None, adapt=None, **changes):
    options = replace(Options(), **changes)
    transcriber = Transcriber(lm, adapt=adapt, profile=profile, options=options)
    return lambda r: transcriber.transcribe(r.samples, SAMPLE_RATE, turns=r.turns).text


def faster_whisper(profile, beam):
    """The same weights in int8, on whole 30 s windows, and without retries at a temperature."""
    model = peers.faster_whisper_model(profile)
    settings = {"beam_size": beam, "temperature": 0, "condition_on_previous_text": False}
    return lambda r: "".join(s.text for s in model.transcribe(r.samples, "en", **settings)[0])


def measure(name, transcribe, recordings):
    started = time.process_time()
    heard = [*map(transcribe, recordings)]
    seconds = sum(len(r.samples) for r in recordings) / SAMPLE_RATE
    speed = seconds / (time.process_time() - started)
    pairs = zip((" ".join(r.texts) for r in recordings), heard, strict=True)
    found = sum((word_errors(usual_words(said), usual_words(h)) for said, h in pairs), WordErrors())
    kinds = f"S {found.substitutions}, D {found.deletions}, I {found.insertions}"
    print(
        f"{name:32} {found.errors:4} of {found.words} = {found.rate:6.2%} ({kinds})",
        f"{speed:.1f} x real time",
        flush=True,
    )


def invented_text(profile, model, clips):
    for name, lm in (("no model", None), ("trigram", model.general)):
        transcriber = Transcriber(lm, profile=profile)
        texts = [text for clip in clips if (text := transcriber.transcribe(clip).text)]
        print(f"{name}: text for {len(texts)} of {len(clips)} noises", texts, flush=True)


def speeds(profile, model, recording):
    """On the first turns, as one recording and as a recording each."""
    turns = [turn for turn in recording.turns if turn.start < 100]
    edges = [round(turn.end * SAMPLE_RATE) for turn in turns]
    pieces = np.split(recording.samples, edges)[:-1]
    systems = {
        "purport, trigram": purport(profile, model.general),
        "purport, greedy": purport(profile, beam=1),
        "faster-whisper, beam 5": faster_whisper(profile, 5),
        "faster-whisper, greedy": faster_whisper(profile, 1),
    }
    seconds = edges[-1] / SAMPLE_RATE
    print(f"{len(turns)} turns, {seconds:.0f} s: x real time as one recording; a recording each")
    for name, transcribe in systems.items():
        transcribe(Recording(pieces[0][: 3 * SAMPLE_RATE]))  # loads what is lazy
        rates = []
        for recordings in ([np.concatenate(pieces)], pieces):
            started = time.process_time()
            for samples in recordings:
                transcribe(Recording(samples))
            rates.append(seconds / (time.process_time() - started))
        print("{:32} {:5.1f}; {:5.1f}".format(name, *rates), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["errors", "noise", "speed"])
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--profile", default="accurate")
    arguments = parser.parse_args()
    training, recordings, noises = prepare(arguments.data, tuning=arguments.tune)
    model, profile = train_adaptive(training), arguments.profile
    if "errors" in arguments.parts:
        measure("no model", purport(profile), recordings)
        for method in [Method.NONE] if arguments.tune else Method:
            measure(f"model, adapting: {method}", purport(profile, model, method), recordings)
        for option, values in TRIALS.items() if arguments.tune else ():
            for value in values:
                changed = purport(profile, model.general, **{option: value})
                measure(f"model, {option} {value}", changed, recordings)
    if "noise" in arguments.parts:
        invented_text(profile, model, noises)
    if "speed" in arguments.parts:
        speeds(profile, model, recordings[0])


if __name__ == "__main__":
    main()

"""Build time and time per command as lists grow, beside the coffee app.

The speech is synthetic, in a voice that the heads were not trained on. Every app hears commands of
its own, so the times are also given for each second of speech. Names are drawn from the
dictionary's words; half are misspelt, so that their pronunciations must be guessed.
"""

import argparse
import json
import os
import random
import tempfile
import time
from itertools import islice
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

import purport
from purport.audio.samples import SAMPLE_RATE
from purport.grammar.generation import generate
from purport.languages.english.pronunciation.dictionary import lexicon_words
from purport.synthesis.voices import Piper
from purport.understanding.reading import read_spoken


def large_apps(folder: Path) -> dict[str, Path]:
    rng = random.Random(0)
    words = sorted(w for w in lexicon_words() if w.isascii() and w.isalpha() and 4 <= len(w) <= 8)
    names = [
        f"{rng.choice(words)} {rng.choice(words)}{rng.choice('ao') * (index % 2)}".title()
        for index in range(10_000)
    ]
    apps = {
        "10,000 names": ("[please] (call|message) {name} [at home|at work]", {"name": names}),
        "400 items x 1 to 1500": (
            "(add|remove) {count} [boxes of] {item} [please]",
            {"item": rng.sample(words, 400), "count": {"range": [1, 1500]}},
        ),
    }
    paths = {}
    for index, (title, (template, lists)) in enumerate(apps.items()):
        paths[title] = folder / f"{index}.yaml"
        app = {"lists": lists, "intents": {"go": {"templates": [template]}}, "reject": folder.name}
        paths[title].write_text(json.dumps(app))  # the folder's name keeps it out of the cache
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--commands", type=int, default=20)
    arguments = parser.parse_args()
    voice, rng = Piper("en_GB-cori-high"), np.random.default_rng(0)
    print("| App | Build, s | Profile | Right | ms a command | ms a second of speech |")
    print("| --- " * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        apps = {
            "coffee": arguments.data / "barista" / "coffee_maker.yaml",
            **large_apps(Path(folder)),
        }
        for title, path in apps.items():
            started = time.process_time()
            app = purport.load(path)
            build = time.process_time() - started
            sentences = islice(generate(app.grammar), arguments.commands)
            meant = [read_spoken(sentence.tags, sentence.words) for sentence in sentences]
            speech = [voice.speak(reading.text + ".", rng) for reading in meant]
            for profile in ("accurate", "fast"):
                app = purport.load(path, profile=profile)
                app.warm_up()
                for samples in speech[:5]:
                    app.recognize(samples[::2], SAMPLE_RATE // 2)
                started = time.process_time()
                results = [app.recognize(samples, SAMPLE_RATE) for samples in speech]
                spent = 1000 * (time.process_time() - started)
                right = sum(r.commands == m.commands for r, m in zip(results, meant, strict=True))
                per_second = spent * SAMPLE_RATE / sum(map(len, speech))
                cells = f"{right}/{len(speech)} | {spent / len(speech):.0f} | {per_second:.0f}"
                print(f"| {title} | {build:.1f} | {profile} | {cells} |", flush=True)


if __name__ == "__main__":
    main()

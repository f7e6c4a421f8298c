"""Strategy `auto` on loose orders and near misses, its calibration, and what it costs."""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import purport
from purport.audio.reading import read_audio
from purport.evaluation.testing import Noise, Trial, run_trial
from purport.formats.manifest import read_manifest
from purport.languages.english.pronunciation.dictionary import lexicon_words
from purport.synthesis.speaking import with_audio

SETS = Path(__file__).parent / "sets"
BINS = 10


def coffee(data: Path, profile: str, strategy: str = "auto") -> purport.App:
    lists = json.loads((data / "barista" / "values.json").read_text(encoding="utf-8"))
    app = purport.load(data / "barista" / "examples-50.jsonl", lists, profile, strategy)
    app.warm_up()
    return app


def loose(data: Path, profile: str) -> Iterator[str]:
    app = coffee(data, profile)
    for file in sorted(SETS.glob("*.jsonl")):
        name, rows = file.stem, read_manifest(file)
        typed, spoken = (
            sum(run_trial(app, row).verdict == "correct" for row in each)
            for each in (rows, with_audio(rows))
        )
        yield f"{name}: right, of {len(rows)}: {typed} typed, {spoken} spoken"


def calibration(data: Path, profile: str) -> Iterator[str]:
    """A confidence is borne out if the best hypothesis is the labelled command."""
    app, noise = coffee(data, profile), Noise(read_audio(data / "barista" / "kitchen.flac"), 6)
    orders = read_manifest(data / "barista" / "test.jsonl")
    trials = [run_trial(app, row, noise) for row in orders]
    yield f"orders at 6 dB: {sum(t.verdict == 'correct' for t in trials)} of {len(trials)} right"
    unrelated = read_manifest(data / "offtopic" / "test.jsonl")[::2]
    trials += [run_trial(app, row, noise) for row in unrelated]
    yield f"expected calibration error: {calibration_error(trials):.3f} on {len(trials)}"
    accepted = [trial for trial in trials if trial.result.accepted]
    yield f"on those accepted: {calibration_error(accepted):.3f} on {len(accepted)}"


def calibration_error(trials: list[Trial]) -> float:
    confidence = np.array([trial.result.confidence for trial in trials])
    is_right = [trial.result.accepted and trial.verdict == "correct" for trial in trials]
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - is_right)).sum() / len(trials))


def cost(data: Path, profile: str) -> Iterator[str]:
    apps = {name: coffee(data, profile, name) for name in ("grammar", "auto")}
    orders = [read_audio(row.audio) for row in read_manifest(data / "barista" / "test.jsonl")[::2]]
    spent = dict.fromkeys(apps, 0.0)
    for samples in orders:
        for name, app in apps.items():
            spent[name] += milliseconds(partial(app.recognize, samples, 16000)) / len(orders)
    yield f"ms a clean order: {spent['grammar']:.1f} under grammar, {spent['auto']:.1f} under auto"
    app, texts = apps["auto"], [row.text for row in read_manifest(SETS / "loose-orders-test.jsonl")]
    yield f"ms to parse a loose order: {median_ms([partial(app.parse, t) for t in texts]):.1f}"
    heard, rng = app.hear(orders[0], 16000), random.Random(0)
    words = sorted(word for word in lexicon_words() if word.isalpha() and len(word) > 3)

    def names(suffix: str) -> dict[str, list[str]]:
        return {"roast": [f"{rng.choice(words)} {rng.choice(words)}{suffix}" for _ in range(1000)]}

    for label, call, suffix in [
        ("typed", partial(app.parse, "get me a latte"), ""),
        ("spoken", partial(app.recognize, heard), ""),
        ("spoken, each with a guessed pronunciation", partial(app.recognize, heard), "sson"),
    ]:
        call(lists=names(suffix))
        swapped = median_ms([partial(call, lists=names(suffix)) for _ in range(9)])
        yield f"ms more with 1,000 new names, {label}: {swapped - milliseconds(call):.0f}"


def milliseconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return 1000 * (time.process_time() - start)


def median_ms(calls: list[Callable[[], object]]) -> float:
    return statistics.median(map(milliseconds, calls))


def main() -> None:
    parts = {part.__name__: part for part in (loose, calibration, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--profile", default="accurate")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    for name in options.parts:
        for line in parts[name](options.data, options.profile):
            print(line, flush=True)


if __name__ == "__main__":
    main()

"""Typed text, through `purport.load(manifest).parse`: intents on clinc, slots on snips, and time.

A rejected in-scope query counts as wrong, and as finding no slots. Times are CPU time on one
thread; a build that the cache already holds takes none.
"""

import argparse
import json
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import purport

FEW = 10


def read_rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def few_examples(manifest: Path, folder: Path, at_random: bool) -> Path:
    """A manifest with a few examples of each intent, and no rejects."""
    by_intent = defaultdict(list)
    for row in read_rows(manifest):
        if row["intent"]:
            by_intent[row["intent"]].append(json.dumps(row) + "\n")
    chance = random.Random(0)
    chosen = [chance.sample(own, FEW) if at_random else own[:FEW] for own in by_intent.values()]
    path = folder / f"{'random' if at_random else 'first'}-{FEW}.jsonl"
    path.write_text("".join(line for own in chosen for line in own), encoding="utf-8")
    return path


def measure(name: str, manifest: Path, test: list[dict]) -> None:
    start = time.process_time()
    app = purport.load(manifest)
    figures = [f"load {time.process_time() - start:.0f} s"]
    right, refused, times = [], [], []
    matched = spans = 0
    for row in test:
        start = time.process_time()
        result = app.parse(row["text"])
        times.append(1000 * (time.process_time() - start))
        if row["intent"] is None:
            refused.append(not result.accepted)
            continue
        right.append(result.intent == row["intent"])
        wanted, found = ({*map(tuple, each)} for each in (row.get("spans", ()), result.spans))
        matched += len(wanted & found)
        spans += len(wanted) + len(found)
    figures.append(f"in scope right {statistics.mean(right):.1%}")
    if refused:
        figures.append(f"out of scope rejected {statistics.mean(refused):.1%}")
    if spans:
        figures.append(f"slot F1 {2 * matched / spans:.3f}")
    slow = statistics.quantiles(times, n=20)[-1]
    figures.append(f"parse {statistics.median(times):.1f} ms (95% under {slow:.1f})")
    print(f"{name}: {', '.join(figures)}", flush=True)


def main() -> None:
    cases = ["clinc", "clinc-first-10", "clinc-random-10", "snips-70", "snips-full"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--only", nargs="+", choices=cases, default=cases)
    options = parser.parse_args()
    clinc, snips = options.data / "clinc", options.data / "snips"
    with tempfile.TemporaryDirectory() as folder:
        manifests = [
            clinc / "train.jsonl",
            few_examples(clinc / "train.jsonl", Path(folder), at_random=False),
            few_examples(clinc / "train.jsonl", Path(folder), at_random=True),
            snips / "train-70.jsonl",
            snips / "train-full.jsonl",
        ]
        for name, manifest in zip(cases, manifests, strict=True):
            if name in options.only:
                measure(name, manifest, read_rows(options.data / name.split("-")[0] / "test.jsonl"))


if __name__ == "__main__":
    main()

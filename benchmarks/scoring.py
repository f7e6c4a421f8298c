"""Scores 100,000 sentences with Purport and with jiwer, in memory and from files, in CPU time."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jiwer

from purport.evaluation.metrics import WordFigures
from purport.evaluation.words import as_spoken, count_errors
from purport.formats.manifest import read_manifest

# jiwer reads neither format, so it gets the quickest reader, which matches and checks nothing.
PEER = """
import json, sys, jiwer
def read(path):
    with open(path, encoding="utf-8") as lines:
        if path.endswith(".trn"):
            return [line.rpartition(" (")[0] for line in lines]
        return [json.loads(line)["text"] for line in lines]
split = jiwer.ReduceToListOfListOfWords()
print(jiwer.process_words(read(sys.argv[1]), read(sys.argv[2]), split, split).wer)
"""


def sentences(data: Path, count: int) -> tuple[list[str], list[str]]:
    """Typed queries, and copies with a word in six changed, dropped or added."""
    rows = read_manifest(data / "snips" / "train-full.jsonl")
    texts, rng = [" ".join(as_spoken(row.text).split()) for row in rows], random.Random(0)
    words = sorted({word for text in texts for word in text.split()})

    def misheard(word: str) -> list[str]:
        other = rng.choice(words)
        return rng.choices([[word], [other], [], [word, other]], [20, 2, 1, 1])[0]

    said = rng.choices(texts, k=count)
    return said, [" ".join(w for word in text.split() for w in misheard(word)) for text in said]


def seconds(work: Callable[[], object]) -> float:
    """The best of three, child processes included."""
    times = []
    for _ in range(3):
        start = sum(os.times()[:4])
        work()
        times.append(sum(os.times()[:4]) - start)
    return min(times)


def show(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    mine, peer = seconds(ours), seconds(theirs)
    print(f"| {name} | {mine:.2f} s | {peer:.2f} s | {peer / mine:.1f}x |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sentences", type=int, default=100_000)
    arguments = parser.parse_args()
    sides, split = sentences(arguments.data, arguments.sentences), jiwer.ReduceToListOfListOfWords()
    print("| | Purport | jiwer | Gain |\n| --- | --- | --- | --- |")
    peer = partial(jiwer.process_words, *sides, split, split)
    show("in memory", lambda: WordFigures.of_counts(count_errors(*sides)), peer)
    writers = {
        "trn": lambda number, text: f"{text} (u_{number})",
        "jsonl": lambda number, text: json.dumps({"id": f"u_{number}", "text": text}),
    }
    run = partial(subprocess.run, check=True, capture_output=True)
    with tempfile.TemporaryDirectory() as folder:
        for suffix, line in writers.items():
            files = [Path(folder) / f"{name}.{suffix}" for name in ("ref", "hyp")]
            for file, texts in zip(files, sides, strict=True):
                file.write_text("\n".join(map(line, range(len(texts)), texts)), encoding="utf-8")
            ours = partial(run, [sys.executable, "-m", "purport", "score", *files, "--json"])
            show(
                f"the command, on {suffix}",
                ours,
                partial(run, [sys.executable, "-c", PEER, *files]),
            )


if __name__ == "__main__":
    main()

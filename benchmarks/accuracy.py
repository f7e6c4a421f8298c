"""Rejection and accuracy on the recorded sets, for both profiles, with default settings."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import purport
from purport.evaluation.testing import run_trial, summary
from purport.formats.manifest import read_manifest

DIGITS = "zero one two three four five six seven eight nine".split()


def figures(data: Path, digits_app: Path, profile: str) -> Iterator[tuple[str, str]]:
    barista = data / "barista"
    coffee = purport.load(barista / "coffee_maker.yaml", profile=profile)
    digits = purport.load(digits_app, profile=profile)

    def tested(app: purport.App, name: str) -> dict[str, float]:
        return summary([run_trial(app, row) for row in read_manifest(data / name / "test.jsonl")])

    def accepted(app: purport.App, files: list[Path]) -> str:
        return f"{sum(app.recognize(file).accepted for file in files)} of {len(files)}"

    wake, an4 = (
        [r.audio for r in read_manifest(data / n / "test.jsonl")] for n in ("offtopic", "an4")
    )
    noises = sorted((data / "noise" / "audio").glob("3-*"))
    yield (
        "wake words, AN4 and noises accepted by the coffee app",
        accepted(coffee, wake + an4 + noises),
    )
    yield "wake words accepted by the digits app", accepted(digits, wake)
    yield "noises accepted by the digits app", accepted(digits, noises)
    yield "digits right", f"{1 - tested(digits, 'digits')['error_rate']:.1%}"
    lists = json.loads((barista / "values.json").read_text(encoding="utf-8"))
    learned = purport.load(barista / "examples-50.jsonl", lists, profile, strategy="grammar")
    yield (
        "barista right, learned from 50 examples",
        f"{1 - tested(learned, 'barista')['error_rate']:.1%}",
    )
    ngram = purport.load(data / "an4" / "train.jsonl", profile=profile, strategy="ngram")
    yield "AN4 word error, strategy ngram", f"{tested(ngram, 'an4')['word_error_rate']:.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as folder:
        digits_app = Path(folder) / "app.yaml"
        digits_app.write_text(
            json.dumps(
                {"intents": {"digit": {"templates": ["{digit}"]}}, "lists": {"digit": DIGITS}}
            )
        )
        accurate, fast = (dict(figures(data, digits_app, name)) for name in ("accurate", "fast"))
    print("| | `accurate` | `fast` |\n| --- | --- | --- |")
    for name in accurate:
        print(f"| {name} | {accurate[name]} | {fast[name]} |")


if __name__ == "__main__":
    main()

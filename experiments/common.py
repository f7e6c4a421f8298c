"""What the scripts share: their arguments, their noisy speech and their tables."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy.typing as npt

import purport
from purport.audio.reading import read_utterance
from purport.audio.samples import SAMPLE_RATE
from purport.evaluation.comparison.subsets import sampled
from purport.evaluation.significance import mcnemar
from purport.evaluation.testing import Noise, read_noise
from purport.formats.manifest import Row, read_manifest
from purport.recognition.hearing import Heard
from purport.synthesis.speaking import spoken

ROOT = Path(__file__).parent.parent
SNR = 6.0  # dB; on cleaner speech too few errors are left to compare
MIN_CONFIDENCE = 0.0  # the papers' interpreters act or refuse, and never ask


def arguments(description: str | None) -> argparse.ArgumentParser:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=description, formatter_class=formatter)
    parser.add_argument("data", type=Path, help="the folder of public test data")
    return parser


def kitchen(data: Path) -> Path:
    return data / "barista" / "kitchen.flac"


def rows_of(application: Path, sample: int | None) -> list[Row]:
    """The test lines of an example application: all, or always the same few."""
    rows = read_manifest(application / "test.jsonl")
    return sampled(rows, sample or len(rows))


def in_noise(app: purport.App, rows: Iterable[Row], data: Path) -> Iterator[tuple[Row, Heard]]:
    """Each line in the synthetic test voice, mixed as `purport compare` would."""
    noise = Noise(read_noise(kitchen(data)), SNR)
    for row in rows:
        samples = noise.added_to(read_utterance(spoken(row.text or "")), row.id)
        yield row, app.hear(samples, SAMPLE_RATE)


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


def paired(first: npt.ArrayLike, second: npt.ArrayLike) -> str:
    """From each utterance's errors: on how many each side did better, and the sign test."""
    test = mcnemar(first, second)
    return f"{test.first_better} : {test.second_better}, p = {test.p:.2g}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown. Each row shows as soon as it is known."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)

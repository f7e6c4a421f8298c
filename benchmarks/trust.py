"""Wrong actions, on typed text under default settings, in apps that nothing was fitted on.

A rejection counts against "right". Times are CPU time on one thread.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import yaml

import purport
from purport.evaluation.trials import Trial
from purport.formats.manifest import Row, read_manifest
from purport.result import Command

TEST_APPS = Path(__file__).parent / "apps" / "test"
BINS = 10


def trials_of(app: purport.App, rows: Sequence[Row]) -> list[Trial]:
    return [Trial(row, app.parse(row.text), is_spoken=False) for row in rows]


def rates(trials: Sequence[Trial]) -> dict[str, float]:
    wanted = [trial for trial in trials if trial.row.intent]
    unwanted = [trial for trial in trials if not trial.row.intent]
    accepted = [trial for trial in trials if trial.result.accepted]
    confidence = np.array([trial.result.confidence for trial in accepted])
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    gaps = np.bincount(bins, confidence - [not trial.is_error for trial in accepted])
    return {
        "right": statistics.fmean(not trial.is_error for trial in wanted),
        "right or guessed": statistics.fmean(map(is_right_or_guessed, wanted)),
        "wrong": statistics.fmean(trial.is_wrong_action for trial in wanted),
        "others accepted": statistics.fmean(trial.is_error for trial in unwanted),
        "wrong actions, of all": statistics.fmean(trial.is_wrong_action for trial in trials),
        "accuracy": statistics.fmean(not trial.is_error for trial in trials),
        "calibration error": float(np.abs(gaps).sum() / max(len(accepted), 1)),
    }


def is_right_or_guessed(trial: Trial) -> bool:
    if guess := trial.result.guess:
        trial = Trial(trial.row, purport.Result(commands=guess.commands, accepted=True))
    return not trial.is_error


def shown(name: str, trials: Sequence[Trial]) -> str:
    figures = ", ".join(f"{key} {value:.1%}" for key, value in rates(trials).items())
    return f"{name} ({len(trials)}): {figures}"


def trap_rows(path: Path) -> list[Row]:
    """A `note` such as "also lock back door" names a second command."""

    def whole(row: Row) -> Row:
        if not (note := row.fields.get("note")):
            return row
        _, intent, value = note.split(" ", 2)
        ((slot, first),) = row.slots.items()
        both = [Command(row.intent, {slot: [first]}), Command(intent, {slot: [value]})]
        return replace(row, commands=both)

    return [*map(whole, read_manifest(path))]


def strict_copy(app: Path, folder: Path) -> Path:
    written = yaml.safe_load(app.read_text(encoding="utf-8"))
    for intent in written["intents"].values():
        intent["strict"] = True
    (path := folder / f"{app.parent.name}.yaml").write_text(yaml.safe_dump(written))
    return path


def traps(shared: Path, is_strict: bool = False) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        for group in (shared / "cases" / "traps", TEST_APPS):
            together = []
            for test in sorted(group.glob("*/test.jsonl")):
                path = test.with_name("app.yaml")
                app = purport.load(strict_copy(path, Path(folder)) if is_strict else path)
                together += (trials := trials_of(app, trap_rows(test)))
                yield shown(test.parent.name, trials)
            yield shown("together", together)


def strict(shared: Path) -> Iterator[str]:
    return traps(shared, is_strict=True)


def of_intents(app: Path, test: Path) -> list[Trial]:
    """No list defines these sets' slots, so only the intent is judged."""
    return trials_of(purport.load(app), [replace(row, slots=None) for row in read_manifest(test)])


def requests(shared: Path) -> Iterator[str]:
    folder = shared / "data" / "requests"
    for name, count in ((n, c) for c in (10, 5) for n in ("office", "media")):
        app, test = folder / f"{name}-{count}.jsonl", folder / f"test-{name}.jsonl"
        yield shown(app.stem, of_intents(app, test))


def chatbots(shared: Path) -> Iterator[str]:
    folder = shared / "data" / "chatbots"
    for name in ("sofmattress", "powerplay11"):
        yield shown(name, of_intents(folder / f"train-{name}.jsonl", folder / f"test-{name}.jsonl"))


def clinc(shared: Path) -> Iterator[str]:
    folder = shared / "data" / "clinc"
    yield shown("clinc", of_intents(folder / "train.jsonl", folder / "test.jsonl"))


def speed(shared: Path) -> Iterator[str]:
    times: dict[str, list[float]] = {"spelled out": [], "other": []}
    for test in sorted(
        [*(shared / "cases/traps").glob("*/test.jsonl"), *TEST_APPS.glob("*/test.jsonl")]
    ):
        app = purport.load(test.with_name("app.yaml"))
        app.warm_up()
        for row in read_manifest(test):
            start = time.process_time()
            app.parse(row.text)
            spent = 1000 * (time.process_time() - start)
            is_own = any(each.source == "template" for each in app.candidates(row.text)[:1])
            times["spelled out" if is_own else "other"].append(spent)
    for kind, own in times.items():
        median, slow = np.percentile(own, (50, 95))
        yield f"{kind} ({len(own)}): median {median:.1f} ms, 95th percentile {slow:.1f} ms"


def main() -> None:
    parts = {part.__name__: part for part in (traps, strict, requests, chatbots, clinc, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    for name in options.parts:
        print(f"# {name}")
        for line in parts[name](options.shared):
            print(line, flush=True)


if __name__ == "__main__":
    main()

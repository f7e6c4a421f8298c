"""Accuracy, CPU time and peak memory on the barista recordings, beside the peers.

Each system runs in a process of its own, on one thread, on the same noisy samples. All use the
same endpointer, and its time counts for all. No system's set-up is timed, nor is reading a peer's
slots from its words.
"""

import argparse
import multiprocessing
import os
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import peers

import purport
from purport.audio.endpoints import find_speech
from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE
from purport.evaluation.testing import Noise
from purport.formats.manifest import read_manifest

POCKETSPHINX = {
    "pocketsphinx": {},
    "pocketsphinx-wide-beam": {"beam": 1e-80, "wbeam": 1e-60, "pbeam": 1e-80},
    "pocketsphinx-half-frames": {"ds": 2},
}
SYSTEMS = ("accurate", "fast", *POCKETSPHINX, "faster-whisper")
CONDITIONS = {"clean": None, "12": 12, "6": 6}  # dB


def recogniser(system: str, app_file: Path) -> Callable:
    if system in ("accurate", "fast"):
        app = purport.load(app_file, profile=system)
        app.warm_up()
        return lambda samples: app.recognize(samples, SAMPLE_RATE)
    app = purport.load(app_file)
    peer = (
        peers.PocketSphinx(app, **POCKETSPHINX[system])
        if system in POCKETSPHINX
        else peers.FasterWhisper(app)
    )
    return lambda samples: (
        peer.transcribe(speech.samples) if (speech := find_speech(samples)) else ""
    )


def measure(system: str, arguments: argparse.Namespace) -> str:
    folder, app_file = arguments.data / "barista", arguments.app
    rows = read_manifest(folder / "test.jsonl")[: arguments.limit]
    recognise, noise = recogniser(system, app_file), read_audio(folder / "kitchen.flac")
    recognise(Noise(noise, 0).added_to(read_audio(rows[0].audio), "warm-up"))
    app, accuracies, times = purport.load(app_file), [], []
    for level in map(CONDITIONS.get, arguments.conditions):
        right, seconds = 0, 0.0
        for row in rows:
            samples = read_audio(row.audio)
            samples = samples if level is None else Noise(noise, level).added_to(samples, row.id)
            started = time.process_time()
            heard = recognise(samples)
            seconds += time.process_time() - started
            found = (
                peers.match_phrases(app, heard)
                if isinstance(heard, str)
                else (heard.intent, heard.slots)
            )
            right += found == (row.intent, row.slots)
        accuracies.append(f"{100 * right / len(rows):.1f}")
        times.append(1000 * seconds / len(rows))
    cells = [
        system,
        *accuracies,
        *(f"{t:.0f}" for t in (*times, sum(times) / len(times))),
        peak_memory(),
    ]
    return "| " + " | ".join(cells) + " |"


def peak_memory() -> str:
    """In MB of 2**20 bytes. Unlike getrusage, this leaves out what the parent process held."""
    status = Path("/proc/self/status")
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(peak[1]) / 1024:.0f}" if peak else "-"


def prepare(arguments: argparse.Namespace) -> None:
    """Downloads, conversions and compilation happen once, and are not measured."""
    if "faster-whisper" in arguments.systems:
        peers.faster_whisper_folder("fast")
    for profile in {"accurate", "fast"} & {*arguments.systems}:
        purport.load(arguments.app, profile=profile).warm_up()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--conditions", nargs="+", choices=CONDITIONS, default=list(CONDITIONS))
    parser.add_argument("--limit", type=int, help="use only the first recordings")
    parser.add_argument("--app", type=Path, help="the coffee app as `purport adapt` wrote it")
    arguments = parser.parse_args()
    arguments.app = arguments.app or arguments.data / "barista" / "coffee_maker.yaml"
    names = [name if name == "clean" else f"{name} dB" for name in arguments.conditions]
    columns = ["System", *(f"{unit}, {name}" for unit in ("%", "ms") for name in names)]
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        pool.submit(prepare, arguments).result()
        print("| " + " | ".join([*columns, "Mean ms", "Peak MB"]) + " |")
        print("| --- " * (len(columns) + 2) + "|")
        for system in arguments.systems:
            print(pool.submit(measure, system, arguments).result(), flush=True)


if __name__ == "__main__":
    main()

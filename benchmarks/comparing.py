"""What a comparison costs beside one `recognize` run, and what a second worker gains.

Whole commands are timed on the barista recordings, with the app learned from 50 examples. The
gain is in wall time, so it needs two idle cores.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from purport.formats.manifest import read_manifest


def timed(*arguments: object) -> tuple[float, float]:
    """CPU and wall seconds of a command."""
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    command = [sys.executable, "-m", "purport", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return sum(os.times()[:4]) - cpu, time.perf_counter() - wall


def first_recordings(test: Path, count: int | None, copy: Path) -> Path:
    rows = read_manifest(test)[:count]
    lines = (json.dumps({**row.fields, "audio": str(row.audio.absolute())}) for row in rows)
    copy.write_text("\n".join(lines), encoding="utf-8")
    return copy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--recordings", type=int, help="use only the first so many")
    parser.add_argument("--profile", default="accurate")
    parser.add_argument("--one-core", action="store_true", help="leave out the second worker")
    given = parser.parse_args()
    barista = given.data / "barista"
    app = (barista / "examples-50.jsonl", "--lists", barista / "values.json")
    app += ("--profile", given.profile)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few = first_recordings(barista / "test.jsonl", 2, folder / "few.jsonl")
        test = first_recordings(barista / "test.jsonl", given.recordings, folder / "test.jsonl")
        timed("compare", *app, few, "-o", folder / "warm")  # builds the app, compiles the kernels

        def both(workers: int) -> dict[str, tuple[float, float]]:
            output = ("-o", folder / str(workers))
            return {
                "recognize": timed("recognize", *app, "--manifest", test, "--workers", workers),
                "compare": timed("compare", *app, test, *output, "--workers", workers),
            }

        one = both(1)
        single, six = one["recognize"][0], one["compare"][0]
        print(f"CPU: recognize {single:.1f} s, six configurations {six:.1f} s: {six / single:.2f}x")
        for command, (_, wall) in ({} if given.one_core else both(2)).items():
            alone = one[command][1]
            print(f"{command}: one worker {alone:.1f} s, two {wall:.1f} s: {alone / wall:.2f}x")


if __name__ == "__main__":
    main()

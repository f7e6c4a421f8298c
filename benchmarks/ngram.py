"""Perplexity and speed of the n-gram models on the hearings, beside KenLM and IRSTLM.

    python benchmarks/ngram.py ../shared/data [perplexity] [speed]

Speed needs Linux, the `kenlm` package and the `irstlm` program. Times are the least CPU time of
several runs.
"""

import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from purport.ngram.adaptive.fitting import train_adaptive
from purport.ngram.adaptive.model import AdaptiveModel
from purport.ngram.adaptive.settings import CACHE_SIZES
from purport.ngram.arpa_reader import read_arpa
from purport.ngram.choices import Method, Smoothing
from purport.ngram.corpus import read_turns
from purport.ngram.phrases import learn_phrases
from purport.ngram.training import train

PURPORT = [sys.executable, "-c", "from purport.cli import main; main()"]
# A child's peak memory starts at its parent's, so a small parent runs each command.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)"""
PHRASES = 50


def perplexities(training, test):
    lines, probes = ([turn.text for turn in turns] for turns in (training, test))
    for smoothing in Smoothing:
        found = train(lines, smoothing=smoothing).evaluate(probes)
        print(f"{smoothing:36} {found.perplexity:7.2f}   {found.unknown} of {found.tokens} unknown")
    phrased = train(lines, units=learn_phrases(lines, PHRASES)).evaluate(probes)
    print(f"{f'kneser-ney, {PHRASES} phrases':36} {phrased.perplexity:7.2f}")
    model = train_adaptive(training)
    fixed = model.general.evaluate(probes).perplexity
    hearings = {str(method): model.start(method) for method in Method}
    for method in (Method.SPEAKER, Method.HYBRID_1, Method.HYBRID_2):
        hearings[f"{method}, with cache"] = model.start(method, model.settings.cache_size)
    hearings |= {f"cache of {size}": model.start(Method.CACHE, size) for size in CACHE_SIZES}
    hearings["mixture, on the ARPA file alone"] = AdaptiveModel(model.general).start("mixture")
    for name, hearing in hearings.items():
        started, found = time.process_time(), hearing.evaluate(test)
        speed = found.tokens / (time.process_time() - started)
        change = found.perplexity / fixed - 1
        print(f"{name:36} {found.perplexity:7.2f} {change:+7.1%} {speed:10.0f} words/s", flush=True)


def tenfold(lines):
    """Copies that share only the hundred commonest words, so that most n-grams are new."""
    common = dict(Counter(" ".join(lines).split()).most_common(100))
    return [
        " ".join(word if word in common else f"{word}{copy}" for word in line.split())
        for copy in "abcdefghij"
        for line in lines
    ]


def run(command, folder, repeats):
    """CPU seconds and peak megabytes."""
    line = [sys.executable, "-c", MEASURE, *map(str, command)]
    # Python keeps its compiled modules, as in an ordinary install.
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    environment = {**os.environ, **bytecode, "OMP_NUM_THREADS": "1"}
    outputs = (subprocess.check_output(line, env=environment) for _ in range(repeats))
    return min(tuple(map(float, output.split())) for output in outputs)


def timed(function, repeats=7):
    times = []
    for _ in range(repeats):
        started, result = time.process_time(), function()
        times.append(time.process_time() - started)
    return min(times), result


def training_speed(lines, folder, repeats):
    text, marked, arpa = folder / "text.txt", folder / "marked.txt", folder / "ours.arpa"
    text.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    marked.write_text("".join(f"<s> {line} </s>\n" for line in lines), encoding="utf-8")
    ours = run([*PURPORT, "lm", "train", text, "-o", arpa], folder, repeats)
    tlm = ["irstlm", "tlm", f"-tr={marked}", "-n=3", "-lm=ikn", "-ps=no", f"-o={folder / 'i.arpa'}"]
    theirs = run(tlm, folder, repeats)
    print(
        f"train on {sum(len(line.split()) for line in lines)} words:",
        "purport {:.2f} s, {:.0f} MB; IRSTLM {:.2f} s, {:.0f} MB;".format(*ours, *theirs),
        f"{theirs[0] / ours[0]:.1f} x",
        flush=True,
    )
    return arpa


def scoring_speed(arpa, lines):
    import kenlm

    config = kenlm.Config()
    config.show_progress = False
    ours, theirs = read_arpa(arpa), kenlm.Model(str(arpa), config)
    our_time, our_total = timed(lambda: ours.score_lines(lines).sum() / math.log(10))
    encoded = [line.encode() for line in lines]  # spares kenlm the conversion
    their_time, their_total = timed(lambda: sum(map(theirs.score, encoded)))
    print(
        f"  score {len(lines)} lines: purport {our_time * 1e3:.1f} ms,",
        f"kenlm {their_time * 1e3:.1f} ms; {their_time / our_time:.1f} x;",
        f"totals differ by {abs(our_total / their_total - 1):.0e}",
        flush=True,
    )


def speeds(training, test):
    lines, probes = ([turn.text for turn in turns] for turns in (training, test))
    with tempfile.TemporaryDirectory() as name:
        training_speed(lines[: len(lines) // 10], Path(name), repeats=3)
        scoring_speed(training_speed(lines, Path(name), repeats=2), probes)
        scoring_speed(training_speed(tenfold(lines), Path(name), repeats=1), tenfold(probes))


def main():
    parts = {"perplexity": perplexities, "speed": speeds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    turns = [read_turns(arguments.data / "hearings" / f"{n}.jsonl") for n in ("train", "test")]
    for part in arguments.parts:
        parts[part](*turns)


if __name__ == "__main__":
    main()

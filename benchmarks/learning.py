"""Grammar learning: full parses, coverage of unseen sentences, shuffled ones, and build time.

No peer learns a grammar from examples, so coverage is set beside memorising the examples with
their slots left open. Times are CPU seconds on one thread.
"""

import argparse
import json
import multiprocessing
import os
import random
import resource
import tempfile
import time
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import purport
from purport.files import cache_folder
from purport.formats.reading import read_source
from purport.grammar.learning.treebank import Analyser, build_treebank
from purport.languages.english.grammar import english_grammar
from purport.languages.english.grammar.lexicon import EnglishLexicon
from purport.languages.english.spoken import usual_words

SHORT = 15  # words
LONG = 7

LEXICON = EnglishLexicon(english_grammar())


def rows(path: Path) -> list[dict]:
    """The lines of a manifest, without those that are out of domain."""
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [row for row in lines if row.get("intent", "") is not None]


def sampled(items: list, size: int) -> list:
    return random.Random(0).sample(items, min(size, len(items)))


def values_of(manifest: list[dict]) -> dict[str, list[str]]:
    values: dict[str, dict[str, None]] = {}
    for row in manifest:
        for start, end, slot in row.get("spans", ()):
            values.setdefault(slot, {})[row["text"][start:end]] = None
    return {slot: list(texts) for slot, texts in values.items()}


def full_parses(data: Path, size: int, forms: int) -> None:
    for name in ("clinc", "snips"):
        examples = read_source(data / name / "train.jsonl").examples
        short = sampled([each for each in examples if len(each.text.split()) <= SHORT], size)
        treebank = build_treebank(
            short, Analyser(english_grammar(), EnglishLexicon(english_grammar()))
        )
        parsed = [each for each in treebank if not each.failure]
        print(f"{name}: {len(parsed) / len(short):.1%} of {len(short):,} have a full parse")
        for each in random.Random(1).sample(parsed, forms):
            print(f"  {each.example.text}\n    {each.tree.meaning}")


def pattern(example) -> tuple[str, ...]:
    return tuple(token.text for token in LEXICON.tokenize(example.text, example.spans))


def coverage(name: str, train: Path, test: Path, lists: dict | None, size: int) -> None:
    app = purport.load(train, lists=lists, strategy="grammar")
    unseen = sampled(rows(test), size)
    results = [(row, app.parse(row["text"])) for row in unseen]
    accepted = [(row, result) for row, result in results if result.accepted]
    right = sum(
        result.intent == row.get("intent")
        and [span[2] for span in result.spans] == [span[2] for span in sorted(row.get("spans", ()))]
        for row, result in accepted
    )
    known = {pattern(example) for example in read_source(train).examples}
    patterns = {example.text: pattern(example) for example in read_source(test).examples}
    listed = {
        (slot, usual_words(value))
        for slot, values in (lists or values_of(rows(train))).items()
        for value in values
    }
    memorised = sum(
        patterns[row["text"]] in known
        and all((s, usual_words(row["text"][a:b])) in listed for a, b, s in row.get("spans", ()))
        for row in unseen
    )
    long = [words for row in unseen if len(words := row["text"].split()) >= LONG]
    shuffle = random.Random(0).sample
    shuffled = sum(app.parse(" ".join(shuffle(words, len(words)))).accepted for words in long)
    total = len(unseen)
    print(
        f"{name}: of {total}, memorised {memorised / total:.1%}, "
        f"covered {len(accepted) / total:.1%}, with right intent and slots {right / total:.1%}; "
        f"shuffled {shuffled / len(long):.1%} of {len(long)}"
    )


def all_coverage(data: Path, size: int) -> None:
    barista, snips = data / "barista", data / "snips"
    values = json.loads((barista / "values.json").read_text(encoding="utf-8"))
    coverage("barista", barista / "examples-50.jsonl", barista / "examples-432.jsonl", values, size)
    coverage("doctor", data / "doctor/train.jsonl", data / "doctor/test.jsonl", None, size)
    values = values_of(rows(snips / "train.jsonl") + rows(snips / "test.jsonl"))
    coverage("snips, all values listed", snips / "train.jsonl", snips / "test.jsonl", values, size)
    coverage("snips, no lists", snips / "train.jsonl", snips / "test.jsonl", None, size)
    coverage("clinc", data / "clinc/train.jsonl", data / "clinc/test.jsonl", None, size)


def build_times(data: Path, folder: Path) -> None:
    """Each build has a process of its own, so its imports count, and its memory is its own."""
    names = ("clinc/train.jsonl", "snips/train-full.jsonl", "snips/train.jsonl")
    names += ("doctor/train.jsonl", "barista/examples-432.jsonl")
    mixed = [row for name in names for row in rows(data / name)]
    cases = {
        "50 of barista": rows(data / "barista/examples-50.jsonl"),
        "770 of banking": rows(data / "banking/train-10.jsonl"),
        "2,500 of banking": sampled(rows(data / "banking/train.jsonl"), 2_500),
        "8,622 of banking": rows(data / "banking/train.jsonl"),
        f"{len(mixed):,} of barista, clinc, doctor and snips": mixed,
    }
    for name, examples in cases.items():
        path = folder / "examples.jsonl"
        path.write_text("\n".join(map(json.dumps, examples)), encoding="utf-8")
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            seconds, megabytes = pool.apply(build, [path])
        print(f"{name}: {seconds:.1f} s, {megabytes} MB", flush=True)


def build(path: Path) -> tuple[float, int]:
    purport.load(path, strategy="grammar")
    return time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("parses", "coverage", "time"))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--sample", type=int, default=10**6, help="at most this many sentences")
    parser.add_argument("--forms", type=int, default=0, help="logical forms to print for each set")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in ("models", "kernels"):
            Path(folder, part).symlink_to(cache_folder() / part)
        os.environ["PURPORT_CACHE"] = folder  # so that every build is a first one
        if options.part == "parses":
            full_parses(options.data, options.sample, options.forms)
        elif options.part == "coverage":
            all_coverage(options.data, options.sample)
        else:
            build_times(options.data, Path(folder))


if __name__ == "__main__":
    main()

"""Home Assistant's English test sentences: typed, beside hassil, and spoken, beside the coffee app.

The speech is synthetic, in a voice that the heads were not trained on. All times are CPU time.
"""

import argparse
import os
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import hassil
import yaml

import purport
from purport.audio.reading import read_audio
from purport.audio.samples import SAMPLE_RATE
from purport.formats.manifest import read_manifest
from purport.synthesis.speaking import spoken

FREE_TEXT = {"search_query", "item", "message", "conversation_command"}
ROUNDS = 3


@dataclass(frozen=True)
class Case:
    text: str
    intent: str
    slots: dict
    lists: dict  # of its own test file

    def is_met(self, intent: str | None, slots: dict) -> bool:
        """Many tests leave out the domain that their sentences imply."""
        stated = {k: v for k, v in slots.items() if k != "domain" or "domain" in self.slots}
        return (intent, stated) == (self.intent, self.slots)

    @property
    def has_free_text(self) -> bool:
        is_named_timer = "Timer" in self.intent and "name" in self.slots
        return is_named_timer or bool(FREE_TEXT & self.slots.keys())


def read_yaml(path: Path) -> dict:
    return yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)


def lists_of(home: dict) -> dict:
    def entry(entity: dict) -> dict:
        domain = entity.get("domain") or entity["id"].split(".")[0]
        return {"in": entity["name"], "out": entity["name"], "context": {"domain": domain}}

    places = {key: [item["name"] for item in home.get(key + "s", [])] for key in ("area", "floor")}
    return {"name": [entry(entity) for entity in home.get("entities", [])], **places}


def without_domains(lists: dict) -> dict:
    return lists | {"name": [entry["out"] for entry in lists["name"]]}


def read_cases(root: Path) -> list[Case]:
    cases = []
    for path in sorted(root.glob("tests/en/*/*.yaml")):
        file = read_yaml(path)
        lists = lists_of(file)
        for test in file["tests"]:
            slots = test.get("slots", {})
            cases += [Case(text, path.parent.name, slots, lists) for text in test["sentences"]]
    return cases


def whole_home(root: Path, cases: Sequence[Case]) -> dict:
    """The example home, with the entities and places that the tests expect, spelt their way."""
    home = lists_of(read_yaml(root / "tests/en/_fixtures.yaml"))
    for case in cases:
        for key, values in case.lists.items():
            for value in values:
                if name_of(value) == case.slots.get(key) and value not in home[key]:
                    others = [v for v in home[key] if letters_of(v) != letters_of(value)]
                    home[key] = [*others, value]
    return home


def name_of(value: dict | str) -> str:
    return value if isinstance(value, str) else value["out"]


def letters_of(value: dict | str) -> list[str]:
    return [*filter(str.isalnum, name_of(value).lower())]


def hassil_intents(root: Path, lists: dict) -> hassil.Intents:
    """The repository's files as one document. Blocks that only repeat others are left out."""
    catalogue, intents = read_yaml(root / "intents.yaml"), defaultdict(lambda: {"data": []})
    merged = read_yaml(root / "sentences/en/_common.yaml") | {"intents": intents}
    for pattern in ("lists/*.yaml", "lists/en/*.yaml", "rules/en/*.yaml"):
        for path in sorted(root.glob(pattern)):
            hassil.merge_dict(merged, read_yaml(path))
    merged["lists"] |= {name: {"values": values} for name, values in lists.items()}
    for path in sorted(root.glob("sentences/en/*/*.yaml")):
        combination = catalogue[path.parent.name]["slot_combinations"][path.stem]
        blocks = read_yaml(path)["data"]
        for block in [block for block in blocks if not block.get("speech_to_phrase")] or blocks:
            if domains := block.get("name_domains"):
                groups = combination.get("name_domain_groups", {})
                block["requires_context"] = {"domain": groups.get(str(domains), domains)}
            if domain := block.get("inferred_domain"):
                block["slots"] = {"domain": domain}
            intents[path.parent.name]["data"].append(block)
    return hassil.Intents.from_dict(merged)


def hassil_meaning(result: hassil.RecognizeResult | None) -> tuple[str | None, dict]:
    if result is None:
        return None, {}
    return result.intent.name, {name: entity.value for name, entity in result.entities.items()}


def purport_meaning(result: purport.Result) -> tuple[str | None, dict]:
    return result.intent, result.slots


def timed(run: Callable, inputs: Sequence) -> tuple[list, float]:
    """The results, and the milliseconds for each."""
    started = time.process_time()
    results = [run(item) for item in inputs]
    return results, 1000 * (time.process_time() - started) / len(inputs)


def score(cases: Sequence[Case], meanings: Sequence[tuple], show: bool) -> str:
    wrong = [(c, meant) for c, meant in zip(cases, meanings, strict=True) if not c.is_met(*meant)]
    for case, meant in wrong if show else ():
        print(f"  {case.text!r}: {meant}, not {case.intent} {case.slots}")
    return f"{len(cases) - len(wrong)}/{len(cases)} ({1 - len(wrong) / len(cases):.1%})"


def typed_accuracy(root: Path, cases: Sequence[Case], home: dict, show: bool) -> None:
    app = purport.load(root, lists=home)
    print("| Lists | With domains | Plain names |\n| --- | --- | --- |")
    for title, chosen in {
        "of each test file": lambda c: c.lists,
        "whole home": lambda _: home,
    }.items():
        cells = []
        for given in (dict, without_domains):
            results = [app.parse(case.text, lists=given(chosen(case))) for case in cases]
            cells.append(score(cases, [*map(purport_meaning, results)], show))
        print(f"| {title} | {' | '.join(cells)} |")


def typed_speed(root: Path, cases: Sequence[Case], home: dict) -> None:
    intents, texts = hassil_intents(root, home), [case.text for case in cases]
    strict, auto = (purport.load(root, lists=home, strategy=name) for name in ("grammar", "auto"))
    systems = {
        "Purport, `grammar`": lambda text: purport_meaning(strict.parse(text)),
        "Purport, `auto`": lambda text: purport_meaning(auto.parse(text)),
        "hassil, `recognize_best`": lambda text: hassil_meaning(
            hassil.recognize_best(text, intents, best_slot_name="name")
        ),
        "hassil, first match": lambda text: hassil_meaning(hassil.recognize(text, intents)),
    }
    print("\n| System | Right | ms a sentence |\n| --- | --- | --- |")
    for title, parse in systems.items():
        rounds = [timed(parse, texts) for _ in range(ROUNDS)]  # the first also warms it up
        meanings, spent = min(rounds, key=lambda pair: pair[1])
        print(f"| {title} | {score(cases, meanings, show=False)} | {spent:.2f} |")


def speech(data: Path, cases: Sequence[Case], home: dict, arguments: argparse.Namespace) -> None:
    cases = [case for case in cases if not case.has_free_text]
    random.Random(0).shuffle(cases)
    cases = cases[: arguments.limit]
    orders = read_manifest(data / "barista/test.jsonl")[: min(len(cases), 50)]
    recordings = [read_audio(spoken(case.text)) for case in cases]
    print("\n| Profile | Right | ms a command | Coffee app, ms |\n| --- | --- | --- | --- |")
    for profile in arguments.profiles:
        options = {"profile": profile, "strategy": arguments.strategy}
        coffee = purport.load(data / "barista/coffee_maker.yaml", **options)
        _, base = recognised(coffee, [read_audio(row.audio) for row in orders])
        results, spent = recognised(purport.load(data / "home", lists=home, **options), recordings)
        right = score(cases, [*map(purport_meaning, results)], arguments.show)
        print(f"| {profile} | {right} | {spent:.0f} | {base:.0f} |", flush=True)


def recognised(app: purport.App, recordings: Sequence) -> tuple[list, float]:
    app.warm_up()
    app.recognize(recordings[0][::2], SAMPLE_RATE // 2)
    return timed(lambda samples: app.recognize(samples, SAMPLE_RATE), recordings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", default=["accuracy", "speed", "speech"])
    parser.add_argument("--profiles", nargs="+", default=["accurate", "fast"])
    parser.add_argument("--strategy", default="auto", help="for speech")
    parser.add_argument("--limit", type=int, help="speak only a seeded sample")
    parser.add_argument("--show", action="store_true", help="list the wrong results")
    arguments = parser.parse_args()
    root = arguments.data / "home"
    cases = read_cases(root)
    home = whole_home(root, cases)
    if "accuracy" in arguments.parts:
        typed_accuracy(root, cases, home, arguments.show)
    if "speed" in arguments.parts:
        typed_speed(root, cases, home)
    if "speech" in arguments.parts:
        speech(arguments.data, cases, home, arguments)


if __name__ == "__main__":
    main()

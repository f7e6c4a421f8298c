"""Apps with labelled sentences, on which the decision is fitted. None is ever a test of it."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from purport.files import read_text
from purport.formats.manifest import Row, read_manifest
from purport.training.text.corpora import is_held_out, states_intent

Line = dict[str, Any]

_IN_SCOPE, _OTHERS = 130, 60  # lines, of each app that is drawn from public data
_FEW_INTENTS, _FEW_EXAMPLES = (1, 2, 3, 4), (1, 2, 3)
_OF_LISTS = ("unknown-value", "other-thing")  # kinds of trap that only a list can tell
# The set, its number of intents, examples of each, and rejects.
_DRAWN = (
    *(("clinc", intents, 5, 0) for intents in (3, 10, 20)),
    *(("clinc", intents, 10, rejects) for intents, rejects in ((1, 0), (8, 20), (16, 0))),
    *(("clinc", 25, examples, rejects) for examples, rejects in ((30, 0), (80, 60))),
    *(("banking", 12, examples, rejects) for examples, rejects in ((10, 0), (30, 20))),
    *(("snips", intents, examples, 0) for intents, examples in ((5, 5), (5, 10), (4, 40))),
    *(("snips", 7, examples, 0) for examples in (20, 70, 150)),
    *(("dialogues", 6, examples, 0) for examples in (5, 10)),
)


@dataclass(frozen=True)
class LabelledApp:
    name: str
    family: str  # each has the same weight in the fit
    path: Path
    rows: Sequence[Row]
    lists: Mapping[str, object] = field(default_factory=dict)


def _write_lines(lines: Sequence[Line], path: Path) -> Path:
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path


def read_lines(path: Path) -> list[Line]:
    return [json.loads(line) for line in read_text(path).splitlines() if line.strip()]


def written_apps(folder: Path) -> Iterator[LabelledApp]:
    """Each folder holds `test.jsonl`, and an app of commands or the examples of broad intents."""
    for own in sorted(path.parent for path in folder.glob("*/test.jsonl")):
        is_broad = (own / "examples.jsonl").exists()
        path = own / ("examples.jsonl" if is_broad else "app.yaml")
        family = "broad" if is_broad else "commands"
        yield LabelledApp(own.name, family, path, read_manifest(own / "test.jsonl"))


def altered_apps(apps: Iterable[LabelledApp], folder: Path) -> Iterator[LabelledApp]:
    """Each app of commands as a user might have begun it: with fewer intents, examples or lists."""
    chance = random.Random(0)
    for app in (app for app in apps if app.path.suffix == ".yaml"):
        for alter in (_with_few_intents, _with_few_examples, _without_lists):
            written = yaml.safe_load(read_text(app.path))
            if rows := alter(written, [row for row in app.rows if not row.commands], chance):
                path = folder / f"{app.name}{alter.__name__}.yaml"
                path.write_text(yaml.safe_dump(written), encoding="utf-8")
                yield replace(app, family="altered", path=path, rows=rows)


def _with_few_intents(app: Line, rows: list[Row], chance: random.Random) -> list[Row]:
    """The other intents' commands become near misses."""
    if len(app["intents"]) <= max(_FEW_INTENTS):
        return []
    kept = chance.sample([*app["intents"]], chance.choice(_FEW_INTENTS))
    app["intents"] = {name: app["intents"][name] for name in kept}
    own = [row for row in rows if row.intent in kept]
    others = chance.sample([row for row in rows if row.intent not in kept], len(own))
    return [*own, *(replace(row, intent=None, slots=None) for row in others)]


def _with_few_examples(app: Line, rows: list[Row], chance: random.Random) -> list[Row]:
    if any("templates" in intent for intent in app["intents"].values()):
        return []
    count = chance.choice(_FEW_EXAMPLES)
    for intent in app["intents"].values():
        intent["examples"] = sorted(intent["examples"], key=lambda s: -str(s).count("["))[:count]
        intent.pop("slots", None)
    return rows[::2]


def _without_lists(app: Line, rows: list[Row], _: random.Random) -> list[Row]:
    """Any value may then be right, so only the intent is judged."""
    if any("templates" in intent for intent in app["intents"].values()):
        return []
    lists = app.pop("lists", {})
    typed = [name for name, own in lists.items() if {"type", "range"} & {*map(str, own)}]
    # A name like that of another list would be taken for a slip.
    app["lists"] = {name: own for name, own in lists.items() if get_close_matches(name, typed)}
    named = re.compile(rf":(?:{'|'.join(lists.keys() - app['lists'].keys())})(?=[)=])")
    for intent in app["intents"].values():
        intent["examples"] = [named.sub("", str(text)) for text in intent["examples"]]
    judged = (row for row in rows[1::2] if row.fields["kind"] not in _OF_LISTS)
    return [replace(row, slots=None) for row in judged]


def coffee_app(data: Path, sets: Path) -> LabelledApp:
    lines = [line for file in sorted(sets.glob("*-dev.jsonl")) for line in read_manifest(file)]
    lists = json.loads(read_text(data / "barista" / "values.json"))
    return LabelledApp("coffee", "commands", data / "barista" / "examples-50.jsonl", lines, lists)


def drawn_apps(data: Path, folder: Path) -> Iterator[LabelledApp]:
    """Of intents that the encoder was not tuned on, where a set has enough. Others are unwanted."""
    chance = random.Random(0)
    strays = [line for line in read_lines(data / "clinc" / "train.jsonl") if not line["intent"]]
    for number, (name, count, examples, rejects) in enumerate(_DRAWN):
        by_intent = defaultdict(list)
        for line in read_lines(data / name / "train.jsonl"):
            if states_intent(line):
                by_intent[line["intent"]].append(line)
        unseen = [intent for intent in by_intent if intent and is_held_out(intent)]
        pool = unseen if len(unseen) > count else [intent for intent in by_intent if intent]
        chosen = chance.sample(pool, count)
        others = [
            {"text": line["text"], "intent": None}
            for intent in (*pool, None)
            if intent not in chosen
            for line in by_intent[intent]
        ]
        others = others or strays.copy()
        chance.shuffle(others)
        for intent in chosen:
            chance.shuffle(by_intent[intent])
        taught = [line for intent in chosen for line in by_intent[intent][:examples]]
        wanted = [line for intent in chosen for line in by_intent[intent][examples:]]
        path = _write_lines(
            [*taught, *others[_OTHERS:][:rejects]], folder / f"{name}-{number}.jsonl"
        )
        # Where no list defines a slot, its value is the tagger's best guess, and is not judged.
        lines = [
            {"text": line["text"], "intent": line["intent"]}
            for line in chance.sample(wanted, min(len(wanted), _IN_SCOPE))
        ]
        test = _write_lines([*lines, *others[:_OTHERS]], folder / "test.jsonl")
        yield LabelledApp(path.stem, "public", path, read_manifest(test))

"""A copy of an app with fewer examples, for learning curves."""

import hashlib
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from purport.building.compiled_app import app_path
from purport.errors import AppError, Location
from purport.files import read_text, replacing
from purport.formats.manifest import read_manifest
from purport.formats.manifest_table import has_header
from purport.formats.table import is_table
from purport.formats.yaml_file import YamlFile

_Item = TypeVar("_Item")


def sampled(items: Sequence[_Item], count: int) -> list[_Item]:
    """Always the same ones, in their order. A larger sample holds every smaller one."""
    places = list(range(len(items)))
    random.Random(0).shuffle(places)
    return [items[place] for place in sorted(places[:count])]


def with_fewer_examples(app: Path, count: int, folder: Path) -> Path:
    """Keeps `count` examples of each intent, and every template and reject."""
    path = app_path(app)
    writers = {".jsonl": _manifest, ".txt": _sentences, ".yaml": _yaml, ".yml": _yaml}
    suffix = path.suffix.lower()
    if is_table(path) or (suffix == ".txt" and has_header(read_text(path), path)):
        suffix = ".jsonl"
    write = writers.get(suffix)
    if not write or not (text := write(path, count)):
        message = "this has no examples to leave out. Give an app's source that has some."
        raise AppError(message, Location(path))
    copy = folder / f"{hashlib.sha256(text.encode()).hexdigest()[:16]}{suffix}"
    with replacing(copy) as partial:
        partial.write_text(text, encoding="utf-8")
    return copy


def _manifest(path: Path, count: int) -> str:
    rejects: list[str] = []
    intents: dict[str | None, list[str]] = {}
    for row in read_manifest(path):
        is_reject = row.is_labelled and row.intent is None
        (rejects if is_reject else intents.setdefault(row.intent, [])).append(
            json.dumps(row.fields)
        )
    return "\n".join(
        [*(line for lines in intents.values() for line in sampled(lines, count)), *rejects]
    )


def _sentences(path: Path, count: int) -> str:
    return "\n".join(sampled([line for line in read_text(path).split("\n") if line.strip()], count))


def _yaml(path: Path, count: int) -> str | None:
    app: Any = YamlFile(path).content
    if "nlu" in app:
        return _rasa(app, count)
    taught = [intent for intent in app.get("intents", {}).values() if intent.get("examples")]
    for intent in taught:
        if isinstance(intent["examples"], list):
            intent["examples"] = sampled(intent["examples"], count)
    if grammar := (app.get("learning") or {}).get("grammar"):
        app["learning"]["grammar"] = str(path.absolute().parent / grammar)
    return json.dumps(app, ensure_ascii=False, indent=1) if taught else None


def _rasa(app: Any, count: int) -> str:
    for block in app["nlu"]:
        if "intent" in block and (examples := block.get("examples")):
            if isinstance(examples, str):
                lines = (line.strip() for line in examples.split("\n"))
                examples = [line[1:] for line in lines if line.startswith("-")]
            block["examples"] = sampled(examples, count)
    return json.dumps(app, ensure_ascii=False, indent=1)

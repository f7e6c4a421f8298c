"""What can be added to an app, and how each kind of file writes it."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

from purport.authoring.yaml_splicing import with_item
from purport.errors import PurportError
from purport.formats.list_notation import read_list
from purport.formats.marked_text import write_marked
from purport.formats.reading import is_app_yaml
from purport.formats.yaml_file import YamlFile, plain_value
from purport.grammar.examples import Example
from purport.grammar.lists import Values
from purport.grammar.tags import Scalar

_TEMPLATE_SIGNS = re.compile("[()<>]")  # a reject with these would be read as a template


@dataclass(frozen=True)
class Reject:
    sentence: Example  # without an intent


@dataclass(frozen=True)
class ListValue:
    list_name: str
    words: str
    means: Scalar | None = None  # a value that the list has; None makes the words a new one


Addition = Example | Reject | ListValue


class Writer(Protocol):
    def lists(self, path: Path) -> list[str]:
        """Those whose values the file spells out."""

    def adding(self, path: Path, text: str, addition: Addition) -> str:
        """The file's text with the addition."""


def writer_for(path: Path) -> Writer | None:
    if path.is_file() and path.suffix.lower() == ".jsonl":
        return _Manifest()
    return _AppYaml() if is_app_yaml(path) else None


class _AppYaml:
    def lists(self, path: Path) -> list[str]:
        return list(self._written_lists(path))

    def adding(self, path: Path, text: str, addition: Addition) -> str:
        if isinstance(addition, ListValue):
            return self._adding_value(text, self._written_lists(path), addition)
        if isinstance(addition, Reject):
            words = _TEMPLATE_SIGNS.sub(" ", addition.sentence.text)
            marked = write_marked(words, addition.sentence.spans)
            return with_item(text, ["reject"], " ".join(marked.split()))
        keys = ["intents", addition.intent, "examples"] if addition.intent else ["sentences"]
        return with_item(text, keys, write_marked(addition.text, addition.spans))

    def _written_lists(self, path: Path) -> dict[str, Any]:
        content: Any = YamlFile(path).content
        return {
            str(name): written
            for name, written in (content.get("lists") or {}).items()
            if isinstance(read_list(name, written), Values)
        }

    def _adding_value(self, text: str, lists: Mapping[str, Any], new: ListValue) -> str:
        keys: list[Scalar] = ["lists", new.list_name]
        written, words = lists[new.list_name], plain_value(new.words) or new.words
        if isinstance(written, dict) and list(written) == ["values"]:
            keys, written = [*keys, "values"], written["values"]
        if not isinstance(written, dict):
            return with_item(text, keys, words if new.means is None else {new.means: [words]})
        if new.means is None:
            return with_item(text, [*keys, words], None)
        return with_item(text, [*keys, new.means], words)


class _Manifest:
    def lists(self, path: Path) -> list[str]:
        return []

    def adding(self, path: Path, text: str, addition: Addition) -> str:
        assert not isinstance(addition, ListValue)
        is_reject = isinstance(addition, Reject)
        example = replace(addition.sentence, spans=()) if isinstance(addition, Reject) else addition
        line: dict[str, object] = {"text": example.text}
        if example.intent or is_reject:
            line["intent"] = example.intent
        if any(span.list_name != span.slot for span in example.spans):
            raise PurportError("in a manifest, a slot has the list of its name. Write (slot).")
        if example.spans:
            line["slots"] = {
                s.slot: example.text[s.start : s.end] if s.value is None else s.value
                for s in reversed(example.spans)
            }
            line["spans"] = [[s.start, s.end, s.slot] for s in example.spans]
        newline = "\r\n" if "\r\n" in text else "\n"
        lines = text if text.endswith("\n") else text + newline
        return lines + json.dumps(line, ensure_ascii=False) + newline

"""YAML as people mean it: `on`, `no` and `007` stay text, and every value knows its line."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from purport.errors import AppError, Location
from purport.files import read_text

Key = str | int | float

_MAX_DEPTH = 32
_MAX_VALUES = 2_000_000  # counted with aliases written out
_VALUE_CHARACTERS = 64  # a longer text counts as several values
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}|-?(0|[1-9][0-9]{0,8})\.[0-9]{0,3}[1-9]")
_HINT = "Check the indentation, and put quotes around text that holds any of : # [ ] { }."


@dataclass(frozen=True)
class _Node:
    value: object
    line: int
    size: int = 1
    children: dict[object, "_Node"] = field(default_factory=dict)


class YamlFile:
    def __init__(self, path: Path, plain: Callable[[str], object] | None = None) -> None:
        """`plain` reads unquoted text, in place of `plain_value`."""
        self.path = path
        self._plain = plain or plain_value
        self._anchors: dict[str | None, _Node] = {}
        text = read_text(path, megabytes=64)
        try:
            events = yaml.parse(text, yaml.CSafeLoader)
            starts = (event for event in events if isinstance(event, yaml.NodeEvent))
            documents = (self._read(event, events, 0) for event in starts)
            filled = [node for node in documents if node.value is not None]
        except yaml.MarkedYAMLError as error:
            # An unclosed bracket or quote is found late, but its start is what needs mending.
            is_unclosed = error.context_mark and "block" not in (error.context or "block")
            mark = error.context_mark if is_unclosed else error.problem_mark
            where = Location(path, mark.line + 1, mark.column + 1) if mark else Location(path)
            problem = " ".join(filter(None, (error.problem, error.context)))
            raise AppError(f"invalid YAML: {problem}. {_advice(text)}", where) from error
        except yaml.reader.ReaderError as error:
            where = Location(path, text.encode().count(b"\n", 0, error.position) + 1)
            raise AppError("this line holds a control character. Remove it.", where) from error
        if len(filled) > 1:
            message = "a second YAML document starts here. Remove the `---` before it."
            raise AppError(message, Location(path, filled[1].line))
        self._root = filled[0] if filled else _Node(None, 1)
        self.content = self._root.value

    def locate(self, keys: Sequence[object]) -> Location:
        """The line of the value at a path of keys, or of as much of the path as exists."""
        node = self._root
        for key in keys:
            node = node.children.get(key, node)
        return Location(self.path, node.line)

    def _read(self, event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> _Node:
        where = Location(self.path, event.start_mark.line + 1 if event.start_mark else 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise AppError(f"no anchor &{event.anchor} comes before. {_HINT}", where)
            return self._anchors[event.anchor]
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style else self._plain(event.value)
            node = _Node(value, where.line or 1, 1 + len(event.value) // _VALUE_CHARACTERS)
        elif depth == _MAX_DEPTH:
            raise AppError(f"this is nested more than {_MAX_DEPTH} deep. Flatten it.", where)
        else:
            items = []
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                items.append(self._read(inner, events, depth + 1))
            node = self._collection(items, isinstance(event, yaml.MappingStartEvent), where)
        self._anchors[getattr(event, "anchor", None)] = node
        return node

    def _collection(self, items: list[_Node], is_mapping: bool, where: Location) -> _Node:
        size, line = 1 + sum(item.size for item in items), where.line or 1
        if size > _MAX_VALUES:
            raise AppError(f"this holds more than {_MAX_VALUES:,} values. Make it smaller.", where)
        if not is_mapping:
            return _Node([item.value for item in items], line, size, dict(enumerate(items)))
        children: dict[object, _Node] = {}
        for key, item in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key.value, Key):
                raise AppError(f"a name is expected here. {_HINT}", Location(self.path, key.line))
            if key.value in children:
                first = children[key.value].line
                message = f"{key.value!r} is already given on line {first}. Join the two."
                raise AppError(message, Location(self.path, key.line))
            children[key.value] = _Node(item.value, key.line, item.size, item.children)
        return _Node({key: item.value for key, item in children.items()}, line, size, children)


def _advice(text: str) -> str:
    """Text pasted from a web page brings faults that are hard to see."""
    if "```" in text:
        return "Remove the ``` lines of Markdown."
    if "\xa0" in text:
        line = text.count("\n", 0, text.index("\xa0")) + 1
        return f"Line {line} holds a no-break space; type a plain one. {_HINT}"
    return _HINT


def plain_value(text: str) -> Key | None:
    """Unquoted text. It is a number only if it would be written back the same."""
    if text in ("", "~", "null"):
        return None
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return text

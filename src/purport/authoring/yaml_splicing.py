"""Adds an item to YAML text by splicing it in, so that every other character stays as it is."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from purport.errors import PurportError
from purport.formats.yaml_file import plain_value
from purport.grammar.tags import Scalar

Item = Scalar | list["Item"] | dict[Scalar, "Item"]

_STEP = "  "
_PLAIN = re.compile(r"\w(?:[^:#\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]|:(?=\S))*(?<![\s:])")
_FLOW_SIGNS = re.compile(r"[][{},:?]")


@dataclass
class _Node:
    opening: Any  # the parser's event
    end: int  # just after its last character, not counting comments
    children: list["_Node"] = field(default_factory=list)  # of a mapping: keys and values in turn

    @property
    def start(self) -> int:
        return int(self.opening.start_mark.index)

    @property
    def is_flow(self) -> bool:
        return bool(getattr(self.opening, "flow_style", False))

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.opening, yaml.MappingStartEvent)

    def value_of(self, key: Scalar) -> "_Node | None":
        pairs = zip(self.children[::2], self.children[1::2], strict=True)
        return next((v for k, v in pairs if getattr(k.opening, "value", None) == str(key)), None)


def with_item(text: str, keys: Sequence[Scalar], item: Item | None) -> str:
    """The text, with the item at the end of the sequence under these keys, which is made if need
    be. Without an item, the last key gets an empty sequence."""
    root = _compose(text)
    start, end, added = _splice(text, root, root, keys, [] if item is None else [item])
    newline = "\r\n" if "\r\n" in text else "\n"
    edited = text[:start] + added.replace("\n", newline) + text[end:]
    if not _adds_only(text, edited, keys, item):
        raise PurportError(
            f"cannot add to {'.'.join(map(str, keys))} alone, as it is shared through an anchor "
            "or is no sequence. Add it by hand."
        )
    return edited


def _splice(
    text: str, parent: _Node, node: _Node, keys: Sequence[Scalar], items: list[Item]
) -> tuple[int, int, str]:
    """Where to cut the text, and what to put there."""
    if keys and node.is_mapping and (inner := node.value_of(keys[0])):
        return _splice(text, node, inner, keys[1:], items)
    new: Item = items
    for key in reversed(keys):
        new = {key: new}
    if isinstance(node.opening, yaml.CollectionStartEvent):
        if not node.is_flow:
            return _lines_after(text, node, _block(new, _indent(text, node.children[0])))
        place = node.children[-1].end if node.children else node.end - 1
        return place, place, ", " * bool(node.children) + _flow(new)[1:-1]
    if old := _scalar_of(node):  # one item may stand without its sequence
        return node.start, node.end, _flow([*old, *items])
    if parent.is_flow or node.end > node.start:
        return node.start, node.end, " " * (text[node.start - 1] != " ") + _flow(new)
    return _lines_after(text, node, _block(new, _indent(text, node) + _STEP))


def _scalar_of(node: _Node) -> list[Item]:
    written = getattr(node.opening, "value", "")
    value = written if getattr(node.opening, "style", None) else plain_value(written)
    return [] if value is None else [value]


def _lines_after(text: str, node: _Node, lines: Iterator[str]) -> tuple[int, int, str]:
    place = node.end + len(re.split("[\r\n]", text[node.end :], maxsplit=1)[0])
    return place, place, "".join(f"\n{line}" for line in lines)


def _indent(text: str, node: _Node) -> str:
    """That of the line on which the node starts."""
    line = text[text.rfind("\n", 0, node.start) + 1 : node.start]
    return " " * (len(line) - len(line.lstrip(" ")))


def _block(content: Item, indent: str) -> Iterator[str]:
    if isinstance(content, dict):
        for key, inner in content.items():
            yield f"{indent}{_scalar(key)}:{'' if inner else ' []'}"
            yield from _block(inner, indent + _STEP)
    elif isinstance(content, list):
        for item in content:
            yield f"{indent}- {_flow(item) if isinstance(item, dict | list) else _scalar(item)}"


def _flow(content: Item) -> str:
    if isinstance(content, dict):
        return "{" + ", ".join(f"{_flow(k)}: {_flow(v)}" for k, v in content.items()) + "}"
    if isinstance(content, list):
        return f"[{', '.join(map(_flow, content))}]"
    return _quoted(str(content)) if _FLOW_SIGNS.search(str(content)) else _scalar(content)


def _scalar(value: Scalar) -> str:
    if not isinstance(value, str):
        return str(value)
    return value if _PLAIN.fullmatch(value) and plain_value(value) == value else _quoted(value)


def _quoted(text: str) -> str:
    return str(yaml.dump(text, default_style='"', allow_unicode=True, width=2**30)).rstrip()


def _compose(text: str) -> _Node:
    """PyYAML's own nodes would give an alias the place of its anchor."""
    stack = [_Node(None, 0)]
    for event in yaml.parse(text, yaml.CSafeLoader):
        start, end = (getattr(mark, "index", 0) for mark in (event.start_mark, event.end_mark))
        if isinstance(event, yaml.CollectionEndEvent):
            closed = stack.pop()
            closed.end = end if closed.is_flow else closed.children[-1].end
        elif isinstance(event, yaml.NodeEvent):
            stack[-1].children.append(node := _Node(event, start + len(text[start:end].rstrip())))
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(node)
    return next(node for node in stack[0].children if node.is_mapping)


def _adds_only(before: str, after: str, keys: Sequence[Scalar], item: Item | None) -> bool:
    def content(text: str) -> Any:
        """With every scalar as text, and what anchors share as copies."""
        documents = yaml.load_all(text, yaml.CBaseLoader)
        return json.loads(json.dumps(next(d for d in documents if isinstance(d, dict))))

    place = expected = content(before)
    try:
        for key in map(str, keys):
            outer, is_empty = place, place.get(key, "") in ("", "~", "null")
            place = outer[key] = {} if is_empty else outer[key]
        old = [place] if isinstance(place, str) else list(place)
        outer[key] = old + content(f"new: {_flow([] if item is None else [item])}")["new"]
        return bool(content(after) == expected)
    except (yaml.YAMLError, AttributeError):
        return False

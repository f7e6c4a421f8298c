"""Reads the user's checklists and recipes from Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from purport.errors import Location, PurportError
from purport.files import read_text

_MARKDOWN = MarkdownIt().enable("table")
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.DOTALL)
_BOX = re.compile(r"\[[ xX]?\] *")
_CONDITION = re.compile(r"if (.+?)(?:[,:](?!\d)|,? then\b|\.?$)", re.IGNORECASE)
_VALUE = re.compile(r"_{3,}|^(?:record|write down|log)\b", re.IGNORECASE)
_GAPS = ("softbreak", "hardbreak", "html_inline")
_LISTS = ("ordered_list", "bullet_list")


@dataclass(frozen=True)
class Step:
    number: str  # "5", or "5.3" for a substep
    text: str

    @property
    def condition(self) -> str | None:
        """Of a step that starts with "If"."""
        match = _CONDITION.match(self.text)
        return match[1] if match else None

    @property
    def wants_value(self) -> bool:
        return bool(_VALUE.search(self.text))

    @property
    def challenge(self) -> str:
        """The step in brief: up to its first colon or full stop."""
        return re.split(r"[:.](?: |$)", self.text)[0]


@dataclass(frozen=True)
class Procedure:
    title: str
    preface: str  # all that is no step, such as the ingredients
    steps: list[Step]


def read_library(path: Path) -> dict[str, Procedure]:
    """From one file, or from the Markdown files of a folder that have steps."""
    files = sorted(path.glob("*.[mM][dD]")) if path.is_dir() else [path]
    library: dict[str, Procedure] = {}
    for file in files:
        if (procedure := read_procedure(file)).steps:
            if procedure.title.lower() in map(str.lower, library):
                message = f"another file has the title {procedure.title!r}. Change one of them."
                raise PurportError(message, Location(file))
            library[procedure.title] = procedure
    if not library:
        message = "there are no steps here. Write them as a list in a Markdown (.md) file."
        raise PurportError(message, Location(path))
    return library


def read_procedure(file: Path) -> Procedure:
    text = read_text(file).replace("\xa0", " ")  # as pasted from a web page
    blocks = SyntaxTreeNode(_MARKDOWN.parse(_FRONT_MATTER.sub("", text))).children
    heading = next((block for block in blocks if block.tag == "h1" and _text(block)), None)
    lists = [block for block in blocks if block.type in _LISTS]
    # Beside numbered steps or boxes to tick, plain bullets are ingredients or tools.
    numbered = [block for block in lists if block.type == "ordered_list"]
    lists = numbered or [block for block in lists if _BOX.match(_text(block))] or lists
    steps = []
    for number, item in enumerate((item for block in lists for item in block.children), start=1):
        own = (_text(part) for part in item.children if part.type not in _LISTS)
        substeps = (sub for part in item.children if part.type in _LISTS for sub in part.children)
        steps.append(_step(f"{number}", " ".join(own)))
        steps += [_step(f"{number}.{n}", _text(sub)) for n, sub in enumerate(substeps, start=1)]
    preface = " ".join(_sentences(b) for b in blocks if b is not heading and b not in lists)
    title = _text(heading) if heading else re.sub("[-_]", " ", file.stem)
    return Procedure(title, preface, steps)


def _step(number: str, text: str) -> Step:
    return Step(number, _closed(text[box.end() :] if (box := _BOX.match(text)) else text))


def _sentences(block: SyntaxTreeNode) -> str:
    return " ".join(_closed(_BOX.sub("", line)) for line in _lines(block) if line)


def _text(block: SyntaxTreeNode) -> str:
    return "; ".join(_lines(block))


def _lines(block: SyntaxTreeNode) -> Iterator[str]:
    for node in block.walk():
        if node.type == "inline":
            leaves = (leaf for leaf in node.walk() if leaf.token and not leaf.children)
            pieces = (" " if n.type in _GAPS else n.content for n in leaves)
            yield " ".join("".join(pieces).split())
        elif node.type in ("fence", "code_block"):
            yield " ".join(node.content.split())


def _closed(text: str) -> str:
    return text if text.endswith((".", "!", "?", ":")) else f"{text}."

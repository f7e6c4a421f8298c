"""Reads the user's checklists and recipes from Markdown. No text of a document is left out."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from purport.errors import Location, PurportError
from purport.files import read_text

from .procedure import Procedure, Step, closed

_MARKDOWN = MarkdownIt().enable("table")
_FRONT_MATTER = re.compile(r"\A--- *\n(.*?)\n(?:---|\.\.\.) *\n", re.DOTALL)
_BOX = re.compile(r"\[[ xX]?\] *")
_TAG = re.compile(r"<!--.*?-->|<[^>]*>", re.DOTALL)
_ALERT = re.compile(r"^\[!(\w+)\]")  # as GitHub writes "Warning:"
_CAUTION = re.compile(
    r"(?:^|(?<=[.!)] ))(?:⚠|(?:warning|caution|danger|important|attention)\s*(?:[:!.]|[-–—] |$))",
    re.IGNORECASE,
)
_SUPPLIES = re.compile(
    r"^(?:\w+ )?(?:ingredients|supplies|tools|materials|equipment|parts)(?: (?:and|&) \w+)?"
    r"(?: needed| required| list| for .*| \(.*)?:?$|\byou(?:'ll| will)? need\b",
    re.IGNORECASE,
)
_REMARKS = re.compile(r"(?:notes?|tips?|variations|nutrition|references|sources):?$", re.IGNORECASE)
_GAPS = ("softbreak", "hardbreak", "html_inline")
_LISTS = ("ordered_list", "bullet_list")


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
    blocks = Node(_MARKDOWN.parse(_FRONT_MATTER.sub("", text))).children
    headings = (_text(block) for block in blocks if block.tag == "h1")
    title = _stated_title(text) or next(filter(None, headings), re.sub("[-_]", " ", file.stem))
    blocks = [block for block in blocks if (block.tag, _text(block)) != ("h1", title)]
    stepping, supplying = _sorted_out(blocks)
    steps, prose, cautions = list[Step](), list[str](), list[str]()
    for block in blocks:
        for item in _items(block) if block in stepping else [block]:
            if _is_caution(item):
                cautions += _lines(item)
            elif block not in stepping:
                prose += _lines(item)
            else:
                number = 1 + sum("." not in step.number for step in steps)
                first, *substeps = _steps(f"{number}", item, cautions)
                steps += [replace(first, lead=_sentences(prose)), *substeps]
                prose, cautions = [], []
    if not steps:
        return Procedure(title, "", [], [], "")
    steps[-1] = replace(steps[-1], caution=_sentences([steps[-1].caution, *cautions]))
    preface, steps[0] = steps[0].lead, replace(steps[0], lead="")
    supplies = [closed(line) for block in supplying for line in _lines(block)]
    return Procedure(title, preface, _with_branches(steps), supplies, _sentences(prose))


def _stated_title(text: str) -> str:
    with suppress(yaml.YAMLError):
        matter = yaml.load(m[1], yaml.BaseLoader) if (m := _FRONT_MATTER.match(text)) else None
        if isinstance(matter, dict) and isinstance(title := matter.get("title"), str):
            return " ".join(title.split())
    return ""


def _sorted_out(blocks: Sequence[Node]) -> tuple[list[Node], list[Node]]:
    """The lists and tables that hold steps, and the blocks that name supplies."""
    headings: dict[str, str] = {}  # of the sections that a block is in, by their tags
    listing, supplying, before = [], [], ""
    for block in blocks:
        text, is_list = _text(block), block.type in (*_LISTS, "table")
        if block.type == "heading":
            headings = {tag: h for tag, h in headings.items() if tag < block.tag} | {
                block.tag: text
            }
        elif block.type == "ordered_list" and not _SUPPLIES.search(before):
            listing.append(block)
        elif any(map(_SUPPLIES.search, [*headings.values(), before if is_list else text])):
            supplying.append(block)
        elif is_list and not any(map(_REMARKS.match, headings.values())):
            listing.append(block)
        before = text if block.type == "heading" or text.endswith(":") else ""
    # Plain bullets and tables that come before numbered steps or boxes to tick are supplies too.
    marked = (b for b in listing if b.type == "ordered_list" or _BOX.match(_raw_text(b)))
    start = listing.index(first) if (first := next(marked, None)) else 0
    return listing[start:], sorted([*supplying, *listing[:start]], key=blocks.index)


def _items(block: Node) -> list[Node]:
    """Of a list, or the rows of a table."""
    bodies = block.children[1:] if block.type == "table" else [block]
    return [item for body in bodies for item in body.children]


def _steps(number: str, item: Node, cautions: Sequence[str]) -> Iterator[Step]:
    """An item and, unless it is a substep itself, its substeps."""
    parts, subitems, cautions = list[Node](), list[Node](), [*cautions]
    for part in item.children if item.type == "list_item" else [item]:
        is_nested = part.type in _LISTS and "." not in number
        for each in part.children if is_nested else [part]:
            if _is_caution(each):
                cautions += _lines(each)
            else:
                (subitems if is_nested else parts).append(each)
    text = _sentences(line for part in parts for line in _lines(part))
    cut = found.start() if (found := _CAUTION.search(text)) else len(text)
    yield Step(number, text[:cut].strip(), caution=_sentences([*cautions, text[cut:]]))
    for at, subitem in enumerate(subitems, start=1):
        yield from _steps(f"{number}.{at}", subitem, ())


def _with_branches(steps: Iterable[Step]) -> list[Step]:
    """Substeps apply on a yes to their step, and an "Otherwise" on a no to the "If" before it."""
    done: dict[str, Step] = {}
    for step in steps:
        above, _, own = step.number.rpartition(".")
        parent, sibling = done.get(above), done.get(f"{above}.{int(own) - 1}".lstrip("."))
        requires = {**parent.requires} if parent else {}
        if parent and parent.condition:
            requires[above] = not parent.branch(False).endswith(":")  # "... Otherwise do these:"
        if step.is_alternative:
            asked = [each.number for each in (sibling, parent) if each and each.condition]
            requires |= dict.fromkeys(asked[:1], False)
        done[step.number] = replace(step, requires=requires)
    return [*done.values()]


def _is_caution(node: Node) -> bool:
    """An item that has a list of its own is a step, whatever it starts with."""
    is_parent = node.type == "list_item" and any(part.type in _LISTS for part in node.children)
    return not is_parent and node.type not in _LISTS and bool(_CAUTION.match(_text(node)))


def _sentences(lines: Iterable[str]) -> str:
    return " ".join(map(closed, filter(None, lines)))


def _text(node: Node) -> str:
    return " ".join(_lines(node))


def _lines(node: Node) -> Iterator[str]:
    """One for each paragraph, item or row."""
    if node.type == "tr" and node.parent and (table := node.parent.parent):
        names = map(_text, table.children[0].children[0].children)
        (_, first), *others = zip(names, map(_text, node.children), strict=True)
        rest = ", ".join(f"{name} {cell}".strip() for name, cell in others if cell)
        yield ": ".join(filter(None, [first, rest]))
    elif node.type == "table":
        yield from map(_text, _items(node))
    elif node.type == "inline":
        text = _raw_text(node)
        text = text[box.end() :] if (box := _BOX.match(text)) else text
        yield _ALERT.sub(lambda alert: f"{alert[1].capitalize()}:", text)
    elif node.type == "html_block":
        yield " ".join(html.unescape(_TAG.sub(" ", node.content)).split())
    elif node.type in ("fence", "code_block"):
        yield " ".join(node.content.split())
    else:
        yield from (line for child in node.children for line in _lines(child))


def _raw_text(node: Node) -> str:
    leaves = (leaf for leaf in node.walk() if leaf.token and not leaf.children)
    return " ".join("".join(" " if n.type in _GAPS else n.content for n in leaves).split())

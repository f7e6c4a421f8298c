"""SRGS 1.0 in its XML form. No entity is expanded, and no DTD is fetched."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from xml.parsers import expat

from purport.errors import AppError, Location
from purport.formats.grammars.expressions import MAX_DEPTH, Expression, Rule, choice, series
from purport.formats.grammars.parsing import repeated, weight
from purport.formats.grammars.scripts import read_tag
from purport.formats.grammars.srgs_document import (
    SRGS_RULES,
    XML,
    Document,
    Header,
    document,
    reference,
)

NAMESPACE = "http://www.w3.org/2001/06/grammar"

_XML = "http://www.w3.org/XML/1998/namespace"
_IN_HEADER = ("meta", "metadata", "lexicon", "tag")


@dataclass
class _Element:
    name: str  # with its namespace, unless that is SRGS
    attributes: dict[str, str]
    where: Location
    content: list["_Element | str"] = field(default_factory=list)

    def elements(self) -> Iterator["_Element"]:
        """The content of an element that may hold no text."""
        for part in self.content:
            if isinstance(part, _Element):
                yield part
            elif part.strip():
                raise self.fault(
                    f"cannot hold the text {part.strip()!r}. Put it in a <rule> or <item>."
                )

    def text(self) -> str:
        texts = [part for part in self.content if isinstance(part, str)]
        if len(texts) < len(self.content):
            raise self.fault("may hold only text. Move the elements out of it.")
        return "".join(texts)

    def fault(self, problem: str) -> AppError:
        return AppError(f"<{self.name.rpartition(' ')[2]}> {problem}", self.where)


def read_grxml(path: Path, text: str) -> Document:
    root = _parse(path, text)
    given = root.attributes
    if root.name != "grammar" or given.get("version") != "1.0":
        raise root.fault(
            f'is not SRGS. Start with <grammar version="1.0" xmlns="{NAMESPACE}" ...>.'
        )
    metas = (part.attributes for part in root.elements() if part.name == "meta")
    base = next((meta.get("content") for meta in metas if meta.get("name") == "base"), None)
    header = Header(
        language=given.get(f"{_XML} lang"),
        mode=given.get("mode", "voice"),
        root=given.get("root"),
        tag_format=given.get("tag-format"),
        base=given.get(f"{_XML} base", base),
    )
    parts = (part for part in root.elements() if part.name not in _IN_HEADER)
    return document(path, header, [_rule(p, header) for p in parts if " " not in p.name], XML)


def _parse(path: Path, text: str) -> _Element:
    parser = expat.ParserCreate(namespace_separator=" ")
    opened = [_Element("", {}, Location(path))]

    def here() -> Location:
        return Location(path, parser.CurrentLineNumber)

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(opened) > MAX_DEPTH:
            raise AppError(f"this is nested more than {MAX_DEPTH} deep. Use rules.", here())
        name = name.removeprefix(f"{NAMESPACE} ") if " " in name else f" {name}"
        opened[-1].content.append(element := _Element(name, attributes, here()))
        opened.append(element)

    def entity(name: str, *_: object) -> None:
        raise AppError(f"entities are never expanded. Write out what {name!r} stands for.", here())

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: opened.pop()
    parser.CharacterDataHandler = lambda data: opened[-1].content.append(data)
    parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        advice = "Pair each tag and quote, and write & as &amp;."
        message = f"invalid XML: {expat.ErrorString(error.code)}. {advice}"
        raise AppError(message, Location(path, error.lineno, error.offset + 1)) from error
    return next(opened[0].elements())


def _rule(element: _Element, header: Header) -> Rule:
    if element.name != "rule":
        raise element.fault("cannot stand in <grammar>. Put it in a <rule>.")
    scope = element.attributes.get("scope", "private")
    if scope not in ("public", "private"):
        raise element.fault(f"has the scope {scope!r}. Use public or private.")
    if not (parts := list(_content(element, header))):
        raise element.fault('is empty. Give it words, or <ruleref special="NULL"/>.')
    return Rule(element.attributes.get("id", ""), series(parts), element.where, scope == "public")


def _content(element: _Element, header: Header) -> Iterator[Expression]:
    # The parser gives a text in pieces, which may end inside a word.
    for is_text, run in groupby(element.content, lambda part: isinstance(part, str)):
        parts = list(run)
        if not is_text:
            inner = (part for part in parts if isinstance(part, _Element))
            yield from (_expression(part, header) for part in inner if part.name != "example")
        elif (text := "".join(map(str, parts))).strip():
            yield header.tokens(text, element.where)


def _expression(element: _Element, header: Header) -> Expression:
    given, where = element.attributes, element.where
    match element.name:
        case "token":
            return header.tokens(element.text(), where)
        case "tag":
            return read_tag(element.text(), header.tag_format, where)
        case "item" if "repeat" in given:
            item = series(_content(element, header))
            return repeated(item, given["repeat"], given.get("repeat-prob"), where)
        case "item":
            return series(_content(element, header))
        case "one-of":
            items = list(element.elements())
            if not items or any(item.name != "item" for item in items):
                raise element.fault("must hold <item> elements, and nothing else.")
            weights = (weight(item.attributes.get("weight", "1"), item.where) for item in items)
            return choice(zip(weights, (_expression(item, header) for item in items), strict=True))
        case "ruleref" if "uri" in given and "special" not in given:
            return reference(given["uri"], given.get("type"), where)
        case "ruleref" if given.get("special") in SRGS_RULES and "uri" not in given:
            return SRGS_RULES[given["special"]]
        case "ruleref":
            raise element.fault('needs either a uri, or special="NULL", "VOID" or "GARBAGE".')
    raise element.fault("is no part of an SRGS rule. Use item, one-of, ruleref, token or tag.")

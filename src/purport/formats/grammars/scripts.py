"""Reads the tags of SRGS and JSGF. A script is never run: it is understood or refused."""

import dataclasses
import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import get_args

import lark
import pydantic

from purport.errors import AppError, Location
from purport.formats.grammars.expressions import (
    CURRENT,
    INTENT,
    LATEST,
    OUT,
    Assign,
    Expression,
    Fill,
    Fixed,
    Keys,
    Label,
    Operand,
    Structured,
    Sum,
    Variable,
    flattened,
    series,
)
from purport.formats.grammars.parsing import COMMENTS, Notation, decoded, unquoted
from purport.grammar.tags import Close, Intent, Open, Scalar, Tag

SCRIPTS = "semantics/1.0"
LITERALS = "semantics/1.0-literals"

_LOOKS_LIKE_SCRIPT = re.compile(r"=|\b(?:out|rules|purport)[.[]|\w\(|/\*purport ")
_ONLY_A_VALUE = re.compile(r'\s*out\s*=\s*"([^"\\\n]*)";?\s*')
_NATIVE = re.compile(r"\s*(\w+) (\[.*\])\s*", re.DOTALL)
_VALUE_TAGS = {kind.__name__: kind for kind in get_args(Tag) if kind not in (Intent, Open, Close)}
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_CALL = "()"


def read_tag(text: str, tag_format: str | None, where: Location) -> Expression:
    """Without a declared format, a tag is a script if it looks like one."""
    text = decoded(text, where)
    if tag_format != LITERALS and (value := _ONLY_A_VALUE.fullmatch(text)):
        return Assign((), value[1], where)  # as in each entry of a long list, where lark is slow
    if tag_format == SCRIPTS or (tag_format != LITERALS and _LOOKS_LIKE_SCRIPT.search(text)):
        script = _Script(where, allows_bare_words=tag_format != SCRIPTS)
        return series(part for parts in script.parse(text, where.line or 1) for part in parts)
    literal = text.strip()
    if quoted := re.fullmatch(r"""(["'])([^"']*)\1;?""", literal):
        literal = quoted[2]
    return series([Label(literal, where)] if literal else [])


def native_text(tag: Tag) -> str:
    """A tag that other engines have no words for, such as a step of a date: `Add [20]`."""
    kind: type = type(tag)
    fields = _adapter(kind).dump_python(tag, mode="json")
    values = [fields[name] for name in _field_names(kind)]
    return f"{kind.__name__} {json_text(values)}"


def read_native(text: str, where: Location) -> Fixed:
    try:
        name, values = _NATIVE.findall(text)[0]
        kind = _VALUE_TAGS[name]
        fields = dict(zip(_field_names(kind), json.loads(values), strict=True))
        return Fixed((_adapter(kind).validate_json(json.dumps(fields), strict=True),))
    except (LookupError, ValueError, RecursionError) as error:
        message = f"{text.strip()!r} is not a tag that Purport writes. Convert the app again."
        raise AppError(message, where) from error


def json_text(value: object) -> str:
    """JSON that closes no tag and no comment."""
    return re.sub(r"[{}*]", lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value))


def _field_names(kind: type) -> list[str]:
    return [field.name for field in dataclasses.fields(kind) if field.init]


@cache
def _adapter(kind: type) -> pydantic.TypeAdapter[Tag]:
    return pydantic.TypeAdapter(kind)


class _Script(Notation):
    SYNTAX = rf"""
    start: (_statement | ";")*
    _statement: assignment | increment | put | merge | native | unused
    increment: dotted "+=" _term ("+" _term)*
    assignment: dotted "=" _value
    put: _PUT "(" "out" "," STRING "," _value ")"
    merge: _MERGE "(" "out" "," dotted ")"
    native: NATIVE
    unused: STRING | NAME
    _value: string | number | variable | sum | record | empty
    sum: _term ("+" _term)+
    _term: string | number | term
    term: dotted
    string: STRING
    number: NUMBER
    variable: dotted
    record: "{{" (entry ("," entry)* ","?)? "}}"
    entry: (NAME | STRING) ":" _value
    empty: _NEW
    dotted: NAME ("." NAME | "[" STRING "]" | CALL)*
    CALL: "()"
    _PUT.2: "purport.put"
    _MERGE.2: "purport.merge"
    _NEW.2: /new\s+Object\b(\s*\(\s*\))?/
    NAME: /(?!\d)[\w$]+/
    NUMBER: /-?(0|[1-9][0-9]{{0,14}})(\.[0-9]+)?([eE][-+]?[0-9][0-9]?)?(?![\w.])/
    STRING: /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/
    NATIVE.2: /\/\*purport .*?\*\//
    {COMMENTS}"""
    ADVICE = (
        "Scripts are never run. Purport understands `out = value` and `out.slot = value`, "
        "where a value is a literal, `rules.name`, or several with + between them. "
        "Rewrite this tag that way, or remove it."
    )

    def __init__(self, where: Location, allows_bare_words: bool) -> None:
        super().__init__(Path(where.file))
        self._where = where
        self._allows_bare_words = allows_bare_words  # as in {color=red}

    def assignment(self, target: tuple[Keys, Location], value: Structured) -> Iterator[Assign]:
        keys, where = target
        if _CALL in keys or keys[0] in ("rules", "meta"):
            raise self._refusal(keys, where)
        is_bare = keys[0] not in ("out", "$")
        parts = flattened(keys if is_bare else keys[1:], value)
        return (Assign(*part, where, is_bare) for part in parts)

    def increment(self, target: tuple[Keys, Location], *terms: Operand) -> Iterator[Assign]:
        return self.assignment(target, self.sum(self.term(target), *terms))

    def sum(self, *terms: Operand) -> Sum:
        return Sum(terms, self._where)

    def term(self, path: tuple[Keys, Location]) -> Operand:
        """Only a sum may read the rule's own value."""
        keys, _ = path
        is_own = keys[0] in ("out", "$") and _CALL not in keys
        return Variable(OUT, keys[1:]) if is_own else self.variable(path)

    def put(self, slot: lark.Token, value: Structured) -> list[Expression]:
        if (name := self.string(slot)) == INTENT and isinstance(value, str | None):
            return [Fixed((Intent(value),))]
        if isinstance(value, dict):
            raise self._refusal((name,), self.at(slot))
        return [Fill(name, value, self.at(slot))]

    def merge(self, _: object) -> list[Expression]:
        """What `put` gives reaches the sentence without this."""
        return []

    unused = merge

    def native(self, token: lark.Token) -> list[Expression]:
        return [read_native(token.removeprefix("/*purport").removesuffix("*/"), self.at(token))]

    def string(self, token: lark.Token) -> str:
        return unquoted(token) if token.type == "STRING" else str(token)

    def number(self, token: lark.Token) -> Scalar:
        return int(token) if token.lstrip("-").isdigit() else float(token)

    def variable(self, path: tuple[Keys, Location]) -> Operand:
        keys, where = path
        match keys:
            case [name] if name in _CONSTANTS:
                return _CONSTANTS[name]
            case ["rules", "latest", "()", *rest] | ["$$", *rest] if _CALL not in rest:
                return Variable(LATEST, tuple(rest))
            case ["rules", name, *rest] if _CALL not in keys:
                return Variable(name, tuple(rest))
            case ["meta", "latest" | "current" as which, "()", "text"]:
                return Variable(LATEST if which == "latest" else CURRENT, is_text=True)
            case ["meta", name, "text"]:
                return Variable(name, is_text=True)
            case [name, *rest] if name.startswith("$") and name[1:] and _CALL not in rest:
                return Variable(name[1:], tuple(rest))  # from the standard's drafts
            case [name] if self._allows_bare_words and name not in ("out", "$"):
                return name
        raise self._refusal(keys, where)

    def record(self, *entries: tuple[str, Structured]) -> Structured:
        return dict(entries)

    empty = record

    def entry(self, key: lark.Token, value: Structured) -> tuple[str, Structured]:
        return self.string(key), value

    def dotted(self, *tokens: lark.Token) -> tuple[Keys, Location]:
        return tuple(map(self.string, tokens)), self.at(tokens[0])

    def _refusal(self, keys: Keys, where: Location) -> AppError:
        written = ".".join(keys).replace(f".{_CALL}", _CALL)
        return AppError(f"cannot follow `{written}` here. {self.ADVICE}", where)

"""What the readers share: a file's text, a lark parser that builds expressions, and numbers."""

import codecs
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import lark

from purport.errors import AppError, Location
from purport.files import read_bytes
from purport.formats.grammars.expressions import (
    MAX_REPEATS,
    Expression,
    Repeat,
    Rule,
    Words,
    choice,
    series,
)

MAX_MEGABYTES = 16
COMMENTS = r"""
%ignore /\s+/
%ignore /\/\/[^\n]*/
%ignore /\/\*.*?\*\//s
"""

_DECLARED = re.compile(
    rb"""\s*(?:\#(?:ABNF|JSGF)[ \t]+[\w.]+[ \t]+ | <\?xml[^>]*?encoding\s*=\s*["'])([\w.:-]+)""",
    re.VERBOSE,
)
_MARKED = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NUMBER = re.compile(r"\s*([0-9]{1,20}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?f?\s*")
_COUNTS = re.compile(r"\s*([0-9]{1,20})\s*(?:(-)\s*([0-9]{0,20})\s*)?")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)")
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_STAR, _POUND = ("*", "star"), ("#", "pound", "hash")
_KEYS = {key: (key,) for key in "0123456789ABCD"} | {
    name: names for names in (_STAR, _POUND) for name in names[:2]
}
_UNDECODED = "\ufffd"
_EXCERPT = 40  # characters on each side of a fault


def grammar_text(path: Path) -> str:
    """Decoded as its byte-order mark or header says. Bad bytes may stand in comments."""
    content = read_bytes(path, MAX_MEGABYTES)
    declared = _DECLARED.match(content)
    marked = (name for mark, name in _MARKED.items() if content.startswith(mark))
    encoding = next(marked, declared[1].decode() if declared else "utf-8")
    try:
        text = content.decode(encoding, errors="replace")
    except (LookupError, ValueError) as error:
        message = f"the encoding {encoding!r} is unknown. Save the file as UTF-8, and declare that."
        raise AppError(message, Location(path, 1)) from error
    return re.sub(r"\r\n?", "\n", text)


def decoded(text: str, where: Location) -> str:
    if _UNDECODED in text:
        message = f"{text.strip()!r} is not in the file's encoding. Save the file as UTF-8."
        raise AppError(message, where)
    return str(text)


def unquoted(literal: str) -> str:
    """A quoted string, with the escapes of ECMAScript."""

    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1][1:], 16)) if escape[1][1:] else _CONTROLS.get(escape[1], escape[1])

    units = _ESCAPE.sub(character, literal[1:-1])
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def dtmf_keys(text: str, where: Location) -> Expression:
    """The keys of a telephone, each typed or named."""
    if wrong := [token for token in text.split() if token not in _KEYS]:
        message = f"{wrong[0]!r} is not a DTMF key. Use 0 to 9, A to D, * and #, with spaces."
        raise AppError(message, where)
    return series(choice((1, Words(name)) for name in _KEYS[key]) for key in text.split())


def weight(text: str, where: Location) -> float:
    if not _NUMBER.fullmatch(text):
        raise AppError(f"{text!r} is not a weight. Give a number such as 2 or 0.5.", where)
    return float(text.strip().removesuffix("f"))


def probability(text: str, where: Location) -> float:
    if (number := weight(text, where)) > 1:
        raise AppError(f"the probability {text} is over 1. Give one from 0 to 1.", where)
    return number


def repeated(item: Expression, counts: str, chance: str | None, where: Location) -> Repeat:
    """`counts` is "2", "1-3" or "1-"."""
    if not (match := _COUNTS.fullmatch(counts)) or int(match[1]) > int(match[3] or match[1]):
        raise AppError(f"{counts!r} is not a count of repeats. Write 2, 1-3 or 1-.", where)
    least, last = int(match[1]), int(match[3] or match[1])
    if last > MAX_REPEATS:
        raise AppError(f"a repeat may count up to {MAX_REPEATS:,}. Leave its end open.", where)
    most = None if match[2] and not match[3] else last
    return Repeat(item, least, most, probability(chance or "0.5", where))


def by_name(rules: Iterable[Rule]) -> dict[str, Rule]:
    named: dict[str, Rule] = {}
    for rule in rules:
        if (first := named.setdefault(rule.name, rule)) is not rule:
            message = f"the rule {rule.name!r} is already defined on line {first.where.line}."
            raise AppError(f"{message} Join the two.", rule.where)
    return named


class Notation:
    """Reads one file. Each rule of `SYNTAX` is built by the method of its name, innermost first."""

    SYNTAX: ClassVar[str]
    ADVICE: ClassVar[str]

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines_before = 0

    def parse(self, text: str, first_line: int = 1) -> Any:
        self._lines_before = first_line - 1
        try:
            return self._built(_parser(self.SYNTAX).parse(text))
        except lark.UnexpectedInput as error:
            excerpt = error.get_context(text, _EXCERPT).rstrip()
            ends = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
            problem = "more must follow this" if ends else "cannot read this"
            where = Location(self.path, self._lines_before + max(error.line, 1))
            raise AppError(f"{problem}. {self.ADVICE}\n{excerpt}", where) from error

    def at(self, token: lark.Token) -> Location:
        return Location(self.path, self._lines_before + (token.line or 1))

    def _built(self, tree: lark.Tree[lark.Token]) -> Any:
        """Without recursion, as a file may nest without end."""
        top_down, pending = [], [tree]
        while pending:
            top_down.append(node := pending.pop())
            pending += [child for child in node.children if isinstance(child, lark.Tree)]
        built: dict[int, Any] = {}
        for node in reversed(top_down):
            parts = [built.pop(id(child), child) for child in node.children]
            built[id(node)] = getattr(self, node.data)(*parts)
        return built[id(tree)]

    def start(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    def words(self, token: lark.Token) -> Expression:
        return Words(decoded(token, self.at(token)).strip('"'))

    def series(self, *items: Expression) -> Expression:
        return series(items)

    def weighted(self, token: lark.Token | None, item: Expression) -> tuple[Any, Expression]:
        return (weight(token.strip("/~"), self.at(token)) if token else None), item

    def choice(self, *alternatives: tuple[float | None, Expression]) -> Expression:
        return choice(alternatives)

    def optional(self, item: Expression) -> Expression:
        return Repeat(item, 0, 1)


@cache
def _parser(syntax: str) -> lark.Lark:
    return lark.Lark(syntax, parser="lalr")

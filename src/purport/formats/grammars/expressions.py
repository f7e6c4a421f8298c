"""The expression tree that every notation is read into."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from purport.errors import AppError, Location
from purport.grammar.cfg import Symbols
from purport.grammar.tags import Scalar

MAX_DEPTH = 100
MAX_REPEATS = 1_000
_LEAST_SHARE = 1e-30  # of an alternative, so that products of several stay above zero

INTENT = "intent"  # the property or slot that names the intent

OUT = "<out>"  # the rule's own value
LATEST = "<latest>"  # the rule that was used last
CURRENT = "<current>"  # the rule's own words

Keys = tuple[str, ...]  # of properties, outermost first


@dataclass(frozen=True, eq=False)
class Words:
    text: str  # as written


@dataclass(frozen=True, eq=False)
class Fixed:
    """Symbols that go into the grammar as they are."""

    symbols: Symbols


@dataclass(frozen=True, eq=False)
class Use:
    """A reference to a rule, which its notation resolves."""

    name: str
    where: Location
    alias: str | None = None  # what tags call its value
    media_type: str | None = None


@dataclass(frozen=True, eq=False)
class Series:
    items: tuple["Expression", ...] = ()


@dataclass(frozen=True, eq=False)
class Choice:
    items: tuple["Expression", ...] = ()
    probabilities: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Repeat:
    item: "Expression"
    least: int
    most: int | None
    probability: float = 0.5  # of each further one


@dataclass(frozen=True)
class Variable:
    """The value of a rule that was used earlier, a property of that, or its words."""

    alias: str
    keys: Keys = ()
    is_text: bool = False


@dataclass(frozen=True)
class Sum:
    """Terms with `+` between them. `sums` replaces it by constants before a rule is lowered."""

    terms: tuple["Operand", ...]
    where: Location


Operand = Scalar | Variable | Sum | None  # None is no value
Structured = Operand | dict[str, Any]  # an object holds further such values


@dataclass(frozen=True, eq=False)
class Assign:
    """Sets the rule's value, or a property of it."""

    keys: Keys
    operand: Operand
    where: Location
    is_bare: bool = False  # as {size=large}, which counts even if no rule passes it on


@dataclass(frozen=True, eq=False)
class Fill:
    """Gives a slot of the whole sentence a value, from whatever rule."""

    slot: str
    operand: Operand
    where: Location


@dataclass(frozen=True, eq=False)
class Label:
    """A literal tag."""

    text: str
    where: Location


Statement = Assign | Fill | Label
Expression = Words | Fixed | Use | Series | Choice | Repeat | Statement

NULL = Series()
SPECIAL_RULES: dict[str, Expression] = {"NULL": NULL, "VOID": Choice()}


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    body: Expression
    where: Location
    is_public: bool = False

    def __post_init__(self) -> None:
        level = [self.body]
        for _ in range(MAX_DEPTH):
            level = [child for expression in level for child in children(expression)]
            if not level:
                return
        raise AppError(f"this is nested more than {MAX_DEPTH} deep. Use rules.", self.where)

    def uses(self) -> list[Use]:
        return [expression for expression in walk(self.body) if isinstance(expression, Use)]


def series(items: Iterable[Expression]) -> Expression:
    parts = tuple(items)
    return parts[0] if len(parts) == 1 else Series(parts)


def choice(weighted: Iterable[tuple[float | None, Expression]]) -> Expression:
    """A missing weight is 1. What weighs nothing cannot be said."""
    kept = [(weight or 1.0, item) for weight, item in weighted if weight != 0]
    if len(kept) == 1:
        return kept[0][1]
    total = math.fsum(weight for weight, _ in kept)
    shares = (max(weight / total, _LEAST_SHARE) for weight, _ in kept)
    return Choice(tuple(item for _, item in kept), tuple(shares))


def flattened(keys: Keys, value: Structured) -> Iterator[tuple[Keys, Operand]]:
    """An object is set by emptying its place, and then setting each property."""
    pending = [(keys, value)]
    while pending:
        keys, value = pending.pop()
        yield keys, None if isinstance(value, dict) else value
        if isinstance(value, dict) and len(keys) < MAX_DEPTH:
            pending += [((*keys, key), inner) for key, inner in reversed(value.items())]


def children(expression: Expression) -> tuple[Expression, ...]:
    if isinstance(expression, Series | Choice):
        return expression.items
    return (expression.item,) if isinstance(expression, Repeat) else ()


def walk(expression: Expression) -> Iterator[Expression]:
    """The expression and all its parts, in the order in which they are written."""
    pending = [expression]
    while pending:
        yield (current := pending.pop())
        pending += reversed(children(current))

"""Lists: what can fill a slot. Each is one rule, so that it can be replaced without the rest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from purport.grammar.cfg import Grammar, GrammarBuilder, Ref, Symbols
from purport.grammar.clock import clock_time
from purport.grammar.numbers import NumberRules
from purport.grammar.tags import Close, Open, Scalar, Value
from purport.text.spoken import Readings

LIST_PREFIX = "list:"


@dataclass(frozen=True)
class Entry:
    value: Scalar
    phrases: tuple[str, ...]  # as written


@dataclass(frozen=True)
class Values:
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Range:
    low: float
    high: float  # included
    step: float = 1


@dataclass(frozen=True)
class BuiltIn:
    type: str


SlotList = Values | Range | BuiltIn

BUILT_IN_TYPES: dict[str, Callable[[GrammarBuilder], Symbols]] = {
    "number": lambda builder: NumberRules(builder).any_number(),
    "time": clock_time,
}


def slot(name: str, list_name: str) -> Symbols:
    """A slot that any value of the list fills."""
    return (Open(name), Ref(LIST_PREFIX + list_name), Close())


def with_lists(grammar: Grammar, lists: Mapping[str, SlotList], readings: Readings) -> Grammar:
    """The grammar, with a rule for each list."""
    builder = GrammarBuilder(LIST_PREFIX, readings)
    for name, content in lists.items():
        builder.define(LIST_PREFIX + name, _alternatives(builder, content))
    return Grammar({**grammar.rules, **builder.rules}, grammar.start)


def _alternatives(builder: GrammarBuilder, content: SlotList) -> list[Symbols]:
    match content:
        case Values(entries):
            return [(*builder.phrase(p), Value(e.value)) for e in entries for p in e.phrases]
        case Range(low, high, step):
            return [NumberRules(builder).between(*(Fraction(str(n)) for n in (low, high, step)))]
        case BuiltIn(name):
            return [BUILT_IN_TYPES[name](builder)]

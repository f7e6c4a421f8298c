"""Lists: what can fill a slot. Each is one rule, so that it can be replaced without the rest."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from purport.grammar.cfg import Grammar, GrammarBuilder, Ref, Symbols
from purport.grammar.tags import Close, Open, Scalar, Value
from purport.grammar.types import BUILT_IN_TYPES
from purport.grammar.types.numbers import NumberRules
from purport.text.numbers import Words
from purport.text.spoken import ANY_WORD, Readings, usual_words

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
    further: tuple[Entry, ...] = ()  # from examples: "a couple"


@dataclass(frozen=True)
class BuiltIn:
    type: str
    further: tuple[Entry, ...] = ()


SlotList = Values | Range | BuiltIn


def slot(name: str, list_name: str) -> Symbols:
    """A slot that any value of the list fills."""
    return (Open(name), Ref(LIST_PREFIX + list_name), Close())


def with_lists(grammar: Grammar, lists: Mapping[str, SlotList], readings: Readings) -> Grammar:
    """The grammar, with a rule for each list."""
    builder = GrammarBuilder(LIST_PREFIX, readings)
    for name, content in lists.items():
        builder.define(LIST_PREFIX + name, _alternatives(builder, content))
    return Grammar({**grammar.rules, **builder.rules}, grammar.start)


def uncovered(content: Range | BuiltIn, entries: Iterable[Entry]) -> list[Entry]:
    """Those entries that the list's own rules cannot say."""
    if not (entries := list(entries)):
        return []
    builder = GrammarBuilder()
    (symbols,) = _alternatives(builder, replace(content, further=()))

    def rests(symbols: Symbols, words: Words) -> set[Words]:
        """What can be left of the words after the symbols. These rules have no left recursion."""
        left = {words}
        for symbol in symbols:
            if isinstance(symbol, str):
                left = {rest[1:] for rest in left if rest and symbol in (rest[0], ANY_WORD)}
            elif isinstance(symbol, Ref):
                left = {after for rest in left for after in after_rule(symbol.name, rest)}
        return left

    @cache
    def after_rule(name: str, words: Words) -> set[Words]:
        return {rest for rule in builder.rules[name] for rest in rests(rule.symbols, words)}

    return [e for e in entries if any(() not in rests(symbols, usual_words(p)) for p in e.phrases)]


def _alternatives(builder: GrammarBuilder, content: SlotList) -> list[Symbols]:
    match content:
        case Values(entries):
            return [(*builder.phrase(p), Value(e.value)) for e in entries for p in e.phrases]
        case Range(low, high, step):
            own = NumberRules(builder).between(*(Fraction(str(n)) for n in (low, high, step)))
        case BuiltIn(name):
            own = BUILT_IN_TYPES[name](builder)
    return [own, *_alternatives(builder, Values(content.further))]

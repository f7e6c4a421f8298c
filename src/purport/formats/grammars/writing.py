"""Prepares an app's grammar for any notation: rules with probabilities and with commands."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from purport.errors import AppError
from purport.formats.grammars.expressions import INTENT
from purport.formats.grammars.weights import normalised, rule_groups, used_rules
from purport.grammar.cfg import Grammar, Production, Ref, Symbol, Symbols
from purport.grammar.tags import Close, Intent, Open, Scalar, Tag, Value


@dataclass(frozen=True)
class Call:
    rule: str
    has_slots: bool = False  # or an intent, which the caller must take over
    value_to: str | None = None  # the slot that its value fills
    words_to: str | None = None  # the slot that its words fill
    is_returned: bool = False  # its value is also the caller's


@dataclass(frozen=True)
class Put:
    """Fills a slot, or names the intent. No intent is a sentence to reject."""

    slot: str
    value: Scalar | None


@dataclass(frozen=True)
class Return:
    value: Scalar


@dataclass(frozen=True)
class Native:
    """A step towards a typed value. Only Purport reads it."""

    tag: Tag


Part = str | Call | Put | Return | Native


class Alternative(NamedTuple):
    probability: float
    parts: Sequence[Part]


Rules = dict[str, list[Alternative]]  # the first is the start


class _Role(NamedTuple):
    """What becomes of the values in a rule. By default they stay native tags."""

    returns: bool = False
    fills: str | None = None


class _Slot(NamedTuple):
    name: str
    content: Symbols


class _Traits(NamedTuple):
    has_slots: bool
    values: int | None  # how many a sentence of the rule gives; None if that varies, or is typed


def export(grammar: Grammar, prefix: str = "") -> Rules:
    """The prefix is for the rules' names."""
    return _Export(normalised(grammar), prefix).rules


def all_parts(rules: Rules) -> Iterator[Part]:
    return (part for ways in rules.values() for _, parts in ways for part in parts)


class _Export:
    def __init__(self, grammar: Grammar, prefix: str) -> None:
        self._prefix = prefix
        self._productions = dict(grammar.rules)
        self._traits: dict[str, _Traits] = {}
        for group in rule_groups(grammar):
            self._find_traits(group)
        self._names: dict[tuple[str, _Role], str] = {}
        self._contents: dict[Symbols, str] = {}
        self._unwritten: list[tuple[str, _Role]] = []
        self._counts: dict[str, int] = {}
        self.rules: Rules = {}
        self._name(grammar.start, _Role())
        for name, role in self._unwritten:  # which grows
            self.rules[self._names[name, role]] = [
                Alternative(math.exp(production.weight), self._parts(production.symbols, role))
                for production in self._productions[name]
            ]

    def _find_traits(self, group: list[str]) -> None:
        """Rules that use one another share their traits, and give no single value."""
        self._traits.update(dict.fromkeys(group, _Traits(False, 0)))
        productions = [production for name in group for production in self._productions[name]]
        found = [self._traits_of(production.symbols) for production in productions]
        counts = {traits.values for traits in found}
        is_recursive = not set(group).isdisjoint(used_rules(productions))
        is_fixed = counts == {0} or (len(counts) == 1 and not is_recursive)
        traits = _Traits(any(t.has_slots for t in found), counts.pop() if is_fixed else None)
        self._traits.update(dict.fromkeys(group, traits))

    def _traits_of(self, symbols: Symbols) -> _Traits:
        has_slots, counts = False, list[int | None]()
        for part in _with_slots(symbols):
            if isinstance(part, Ref):
                has_slots |= self._traits[part.name].has_slots
                counts.append(self._traits[part.name].values)
            elif isinstance(part, _Slot | Intent):
                has_slots = True
            elif not isinstance(part, str):
                counts.append(1 if isinstance(part, Value) else None)
        return _Traits(has_slots, None if None in counts else sum(filter(None, counts)))

    def _parts(self, symbols: Symbols, role: _Role) -> list[Part]:
        return [part for symbol in _with_slots(symbols) for part in self._part(symbol, role)]

    def _part(self, symbol: Symbol | _Slot, role: _Role) -> list[Part]:
        match symbol:
            case str():
                return [symbol]
            case Ref(name):
                has_slots, values = self._traits[name]
                role = role if values != 0 else _Role()
                return [Call(self._name(name, role), has_slots, is_returned=role.returns)]
            case Intent(name):
                return [Put(INTENT, name)]
            case _Slot():
                return self._slot(symbol)
            case Value(value) if role.returns:
                return [Return(value)]
            case Value(value) if role.fills is not None:
                return [Put(role.fills, value)]
        return [Native(symbol)]

    def _slot(self, slot: _Slot) -> list[Part]:
        if slot.name == INTENT:
            raise AppError(f"a slot named {INTENT!r} would be read as the intent. Rename it.")
        has_slots, values = self._traits_of(slot.content)
        if values == 1 and (has_slots or all(isinstance(s, Value) for s in slot.content)):
            return self._parts(slot.content, _Role(fills=slot.name))
        rule = self._name(self._content_rule(slot), _Role(returns=values == 1))
        if values == 1:
            return [Call(rule, value_to=slot.name)]
        return [Call(rule, has_slots, words_to=slot.name)]

    def _content_rule(self, slot: _Slot) -> str:
        if len(slot.content) == 1 and isinstance(slot.content[0], Ref):
            return slot.content[0].name
        name = self._contents.setdefault(slot.content, f"slot {slot.name}#{len(self._contents)}")
        self._productions[name] = [Production(slot.content)]
        return name

    def _name(self, name: str, role: _Role) -> str:
        """Capitalised, as GSL requires, and so no keyword of a notation or of ECMAScript."""
        if (name, role) not in self._names:
            words = re.findall(r"[A-Za-z][A-Za-z0-9]*", name.removeprefix("rule:")) or ["part"]
            stem = (self._prefix + "_".join(words)[:40].rstrip("_")).capitalize()
            count = self._counts[stem] = self._counts.get(stem, 0) + 1
            self._names[name, role] = stem if count == 1 else f"{stem}_{count}"
            self._unwritten.append((name, role))
        return self._names[name, role]


def _with_slots(symbols: Symbols) -> Iterator[Symbol | _Slot]:
    """The symbols, with each outermost slot as one."""
    opened: list[tuple[int, str]] = []
    for index, symbol in enumerate(symbols):
        if isinstance(symbol, Open):
            opened.append((index, symbol.slot))
        elif isinstance(symbol, Close):
            start, name = opened.pop()
            if not opened:
                yield _Slot(name, symbols[start + 1 : index])
        elif not opened:
            yield symbol
    assert not opened, "a slot is closed in the production that opens it"

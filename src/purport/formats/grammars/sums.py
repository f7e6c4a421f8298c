"""Works out the tags that use `+`, by spelling out the rules whose values they add or join.

Each way through such a rule becomes an alternative of its own, in which the sum is a constant.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from purport.errors import AppError
from purport.formats.grammars.expressions import (
    CURRENT,
    LATEST,
    OUT,
    Assign,
    Choice,
    Expression,
    Fill,
    Label,
    Operand,
    Repeat,
    Rule,
    Series,
    Sum,
    Use,
    Variable,
    Words,
    choice,
    series,
    walk,
)
from purport.formats.grammars.linking import Linked, link
from purport.grammar.tags import Scalar

MAX_WAYS = 20_000  # through one rule

_Values = Mapping[Variable, Scalar]


class _Way(NamedTuple):
    """One way through a rule, as far as it has been followed."""

    items: tuple[Expression, ...] = ()
    probability: float = 1.0
    values: _Values = {}
    text: str = ""
    is_tagged: bool = False


def without_sums(linked: Linked) -> Linked:
    """The same sentences and meanings, with a constant in the place of each sum."""
    if not any(_sums(rule.body) for rule in linked.uses):
        return linked
    speller = _Speller(linked)
    rules = {rule: speller.summed(rule) for rule in linked.uses}
    targets = speller.targets
    return link([rules[r] for r in linked.starts], lambda u: rules.get(targets[u], targets[u]))


def _sums(expression: Expression) -> list[Sum]:
    operands = (part.operand for part in walk(expression) if isinstance(part, Assign | Fill))
    return [operand for operand in operands if isinstance(operand, Sum)]


class _Speller:
    def __init__(self, linked: Linked) -> None:
        self.targets = dict(linked.targets)
        self._spelled: dict[Rule, list[tuple[Rule, _Way]]] = {}

    def summed(self, rule: Rule) -> Rule:
        if not (sums := _sums(rule.body)):
            return rule
        read = {term.alias for each in sums for term in each.terms if isinstance(term, Variable)}
        try:
            ways = self._ways(rule.body, [_Way()], None if read & {OUT, LATEST, CURRENT} else read)
        except (OverflowError, RecursionError):
            message = (
                f"`+` is worked out only for rules with up to {MAX_WAYS:,} phrases. "
                "Give each part a slot of its own, and join them in your program."
            )
            raise AppError(message, sums[0].where) from None
        return replace(rule, body=choice((way.probability, series(way.items)) for way in ways))

    def _ways(self, expression: Expression, ways: list[_Way], read: set[str] | None) -> list[_Way]:
        """Continue each way. Only the rules that are `read` are spelled out; with None, all."""
        if read is not None and not _sums(expression):
            uses = (part for part in walk(expression) if isinstance(part, Use))
            if read.isdisjoint(use.alias for use in uses):
                return [way._replace(items=(*way.items, expression)) for way in ways]
        match expression:
            case Series(items):
                for item in items:
                    ways = self._ways(item, ways, read)
                return ways
            case Choice(items, probabilities):
                return _counted(
                    way
                    for item, probability in zip(items, probabilities, strict=True)
                    for way in self._ways(item, _weighed(ways, probability), read)
                )
            case Repeat():
                return _counted(self._repeated(expression, ways, read))
            case Use():
                return _counted(self._used(expression, ways))
        return [_after(expression, way) for way in ways]

    def _repeated(self, repeat: Repeat, ways: list[_Way], read: set[str] | None) -> Iterator[_Way]:
        if repeat.most is None:
            raise OverflowError
        for count in range(repeat.most):
            if count >= repeat.least:
                yield from _weighed(ways, 1 - repeat.probability)
                ways = _weighed(ways, repeat.probability)
            ways = self._ways(repeat.item, ways, read)
        yield from ways

    def _used(self, use: Use, ways: list[_Way]) -> Iterator[_Way]:
        rule, aliases = self.targets[use], (use.alias or LATEST, LATEST)
        if rule not in self._spelled:
            found = self._ways(rule.body, [_Way()], None)
            self._spelled[rule] = [(replace(rule, body=series(w.items)), w) for w in found]
        for target, inner in self._spelled[rule]:
            self.targets[own := replace(use)] = target
            given = {replace(v, alias=a): x for v, x in _result(inner).items() for a in aliases}
            for way in ways:
                kept = {v: x for v, x in way.values.items() if v.alias not in aliases}
                yield way._replace(
                    items=(*way.items, own),
                    probability=way.probability * inner.probability,
                    values=kept | given,
                    text=f"{way.text} {inner.text}".strip(),
                )


def _counted(ways: Iterator[_Way]) -> list[_Way]:
    if len(taken := list(islice(ways, MAX_WAYS + 1))) > MAX_WAYS:
        raise OverflowError
    return taken


def _weighed(ways: list[_Way], probability: float) -> list[_Way]:
    # A floor, since an alternative that weighs nothing cannot be said.
    return [way._replace(probability=max(way.probability * probability, 1e-30)) for way in ways]


def _result(way: _Way) -> _Values:
    """A rule's value and words. Without tags, it has those of its last rule, or else its words."""
    source = OUT if way.is_tagged else LATEST
    own = {v: x for v, x in way.values.items() if v.alias == source and not v.is_text}
    default = {} if way.is_tagged or own else {Variable(OUT): way.text}
    return {**default, **own, Variable(OUT, is_text=True): way.text}


def _after(item: Expression, way: _Way) -> _Way:
    if isinstance(item, Assign | Fill) and isinstance(item.operand, Sum):
        item = replace(item, operand=_total(item.operand, way))
    way = way._replace(items=(*way.items, item))
    match item:
        case Words(text):
            return way._replace(text=f"{way.text} {text}".strip())
        case Label(text):
            return _assigned(way, (), text)
        case Assign(keys, operand):
            return _assigned(way, keys, operand)
    return way


def _assigned(way: _Way, keys: tuple[str, ...], operand: Operand) -> _Way:
    values = {v: x for v, x in way.values.items() if v.alias != OUT or v.keys[: len(keys)] != keys}
    if isinstance(operand, Variable) and not operand.is_text:  # it may have properties
        depth = len(operand.keys)
        for variable, value in way.values.items():
            if replace(variable, keys=variable.keys[:depth]) == operand:
                values[Variable(OUT, keys + variable.keys[depth:])] = value
    elif (constant := _value(operand, way)) is not None:
        values[Variable(OUT, keys)] = constant
    return way._replace(values=values, is_tagged=True)


def _value(operand: Operand, way: _Way) -> Scalar | None:
    if isinstance(operand, Sum):
        return _total(operand, way)
    if isinstance(operand, Variable):
        return way.text if operand.alias == CURRENT else way.values.get(operand)
    return operand


def _total(terms: Sum, way: _Way) -> Scalar | None:
    """As in ECMAScript, from left to right. With a term that has no value, there is none."""
    total, *others = (_value(term, way) for term in terms.terms)
    for term in others:
        if total is None or term is None:
            return None
        if isinstance(total, str) or isinstance(term, str):
            total = _text(total) + _text(term)
        else:
            total += term
    return total


def _text(value: Scalar) -> str:
    return value if isinstance(value, str) else str(value).lower().removesuffix(".0")

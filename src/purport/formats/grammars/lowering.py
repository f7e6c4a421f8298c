"""Lowers linked expression trees to the one grammar type.

A rule is read backwards (see `semantics`), once for each set of needs that its callers have.
Repeats become chains and loops of rules, so that they are never multiplied out.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass, field
from functools import cache
from itertools import count

from purport.errors import AppError
from purport.formats.grammars.expressions import (
    Choice,
    Expression,
    Fixed,
    Repeat,
    Rule,
    Series,
    Use,
    Words,
    walk,
)
from purport.formats.grammars.linking import Linked
from purport.formats.grammars.semantics import Need, Semantics, State, check_aliases, spanned
from purport.formats.grammars.sums import without_sums
from purport.formats.grammars.weights import normalised
from purport.formats.source import Source
from purport.grammar.cfg import Grammar, GrammarBuilder, Production, Ref, Symbols
from purport.grammar.tags import Intent

_MAX_STATES = 1_024  # at one point of a rule
_MAX_SPARE_STEPS = 200_000  # beyond a few passes over the grammar
_PASSES = 50
_LONGEST_TAIL = 64  # symbols; copying longer ones would take quadratic time
_LEAST_PROBABILITY = 1e-6  # so that a repeat's probability never changes what can be said

_Found = tuple[State, Production]
_Ways = dict[State, Symbols]  # for each state before an expression, what leads on from it


@dataclass(eq=False)
class _Reading:
    """A rule as it is read for some needs."""

    rule: Rule
    needs: frozenset[Need]
    refs: dict[str | None, Ref] = field(default_factory=dict)  # by the intent that each gives
    callers: dict["_Reading", None] = field(default_factory=dict)


def lower(linked: Linked, source: Source) -> Source:
    """Adds the sentences of the start rules to a source."""
    check_aliases(linked)
    grammar = normalised(_Lowering(without_sums(linked), source.builder).grammar())
    source.builder.rules = dict(grammar.rules)
    top = grammar.rules[grammar.start]
    is_even = all(math.isclose(production.weight, top[0].weight) for production in top)
    source.sentences += [p.symbols for p in top] if is_even else [(Ref(grammar.start),)]
    return source


class _Lowering:
    def __init__(self, linked: Linked, builder: GrammarBuilder) -> None:
        self._linked = linked
        self._builder = builder
        self._phrase = cache(builder.phrase)
        self._semantics = Semantics(linked)
        self._readings: dict[tuple[Rule, frozenset[Need]], _Reading] = {}
        self._unread: list[_Reading] = []
        self._stale: OrderedDict[_Reading, None] = OrderedDict()
        self._groups: dict[tuple[Production, ...], Ref] = {}
        self._numbers = count()
        size = sum(1 for rule in linked.uses for _ in walk(rule.body))
        self._steps_left = _PASSES * size + _MAX_SPARE_STEPS
        self._current: _Reading

    def grammar(self) -> Grammar:
        linked = self._linked
        for rule in linked.bottom_up():  # so that one pass is enough, but for recursion
            self._reading(rule, frozenset())
            self._settle()
        needs = self._semantics.sentence_needs(linked.starts[0])
        starts = [self._reading(rule, needs) for rule in linked.starts]
        self._settle()
        sentences: list[Symbols] = [
            (ref,) if intent is None else (Intent(intent), ref)
            for start in starts
            for intent, ref in start.refs.items()
        ]
        if not sentences:
            message = "no sentence can match this rule. Look for VOID, or recursion without an end."
            raise AppError(message, linked.starts[0].where)
        return self._builder.build(self._builder.define("start", sentences))

    def _reading(self, rule: Rule, needs: frozenset[Need]) -> _Reading:
        if (rule, needs) not in self._readings:
            self._readings[rule, needs] = _Reading(rule, needs)
            self._unread.append(self._readings[rule, needs])
        return self._readings[rule, needs]

    def _settle(self) -> None:
        """A rule is read again when one that it uses turns out to have a further outcome."""
        while self._unread or self._stale:
            reading = self._unread.pop() if self._unread else self._stale.popitem(last=False)[0]
            self._current = reading
            productions: dict[str | None, list[Production]] = {}
            for end in self._semantics.ends(reading.rule, reading.needs):
                for state, production in self._productions(reading.rule.body, end):
                    if (symbols := self._semantics.begun(state, production.symbols)) is not None:
                        made = Production(symbols, production.weight)
                        productions.setdefault(state.intent, []).append(made)
            for intent, made_all in productions.items():
                if intent not in reading.refs:
                    reading.refs[intent] = self._fresh(reading.rule.name)
                    self._stale.update(reading.callers)
                self._builder.rules[reading.refs[intent].name] = made_all

    def _productions(self, expression: Expression, after: State) -> list[_Found]:
        choice = expression if isinstance(expression, Choice) else Choice((expression,), (1.0,))
        return [
            (state, Production(symbols, math.log(probability)))
            for item, probability in zip(choice.items, choice.probabilities, strict=True)
            for state, symbols in self._ways(item, after).items()
        ]

    def _ways(self, expression: Expression, after: State) -> _Ways:
        self._spend()
        match expression:
            case Words(text):
                return {after: self._phrase(text)}
            case Fixed(symbols):
                return {after: symbols}
            case Use():
                return self._use(expression, after)
            case Series(items):
                return self._series(items, after)
            case Choice():
                return self._merged(self._productions(expression, after))
            case Repeat():
                return self._repeat(expression, after)
        step = self._semantics.before(expression, self._current.rule, after)
        return dict([step] if step else [])

    def _use(self, use: Use, after: State) -> _Ways:
        before, needs, texts = self._semantics.use(use, after)
        reading = self._reading(self._linked.targets[use], needs)
        reading.callers[self._current] = None
        return self._merged(
            (
                before._replace(intent=intent) if before.intent is None else before,
                Production(spanned(texts, (ref,))),
            )
            for intent, ref in reading.refs.items()
        )

    def _series(self, items: Sequence[Expression], after: State) -> _Ways:
        rest: _Ways = {after: ()}
        for index, item in enumerate(reversed(items), start=1):
            if index % _LONGEST_TAIL == 0:
                rest = {state: self._short(tail) for state, tail in rest.items()}
            rest = self._merged(
                (before, Production(symbols + tail))
                for state, tail in rest.items()
                for before, symbols in self._ways(item, state).items()
            )
        return rest

    def _repeat(self, repeat: Repeat, after: State) -> _Ways:
        least, most = repeat.least, repeat.most
        if most != 1 and not any(isinstance(p, Words | Use | Fixed) for p in walk(repeat.item)):
            least, most = min(least, 1), 0 if most == 0 else 1  # repeated tags count once
        chance = min(max(repeat.probability, _LEAST_PROBABILITY), 1 - _LEAST_PROBABILITY)
        stop = (after, Production((), math.log(1 - chance)))
        known: dict[State, _Ways] = {}

        def once_more(rest: _Ways, weight: float) -> list[_Found]:
            for state in rest:
                if state not in known:
                    known[state] = self._ways(repeat.item, state)
                self._spend(len(known[state]))
            return [
                (before, Production(self._short(symbols) + tail, weight))
                for state, tail in rest.items()
                for before, symbols in known[state].items()
            ]

        ways: _Ways = {after: ()}
        if most is None:
            ways = self._loop(stop, lambda rest: once_more(rest, math.log(chance)))
        else:
            for _ in range(most - least):
                ways = self._merged([*once_more(ways, math.log(chance)), stop])
        for _ in range(least):
            ways = self._merged(once_more(ways, 0.0))
        return ways

    def _loop(self, stop: _Found, once_more: Callable[[_Ways], list[_Found]]) -> _Ways:
        """A right-recursive rule for each state that the repeats can reach."""
        ways: _Ways = {}
        productions: dict[State, list[Production]] = {}
        found = [stop]
        while found:
            new: _Ways = {}
            for state, production in found:
                if state not in ways:
                    ref = self._fresh("repeat")
                    ways[state] = new[state] = (ref,)
                    self._builder.rules[ref.name] = productions[state] = []
                productions[state].append(production)
            self._check(ways)
            found = once_more(new)
        return ways

    def _merged(self, found: Iterable[_Found]) -> _Ways:
        grouped: dict[State, list[Production]] = {}
        for state, production in found:
            grouped.setdefault(state, []).append(production)
        self._check(grouped)
        return {
            state: self._group(group) if group[1:] or group[0].weight else group[0].symbols
            for state, group in grouped.items()
        }

    def _short(self, symbols: Symbols) -> Symbols:
        return self._group([Production(symbols)]) if len(symbols) > 1 else symbols

    def _group(self, productions: Sequence[Production]) -> Symbols:
        if (key := tuple(productions)) not in self._groups:
            self._groups[key] = self._fresh("")
            self._builder.rules[self._groups[key].name] = key
        return (self._groups[key],)

    def _fresh(self, name: str) -> Ref:
        return Ref(f"rule:{name}#{next(self._numbers)}")

    def _check(self, states: Sized) -> None:
        if len(states) > _MAX_STATES:
            self._spend(self._steps_left + 1)

    def _spend(self, steps: int = 1) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            message = "this rule has too many cases of repeats or overwritten slots. Simplify it."
            raise AppError(message, self._current.rule.where)

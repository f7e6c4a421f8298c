"""Turns assignments into the tags of the one grammar type, by reading a rule backwards.

A script builds its result from the inside out, while tags are read from left to right. So the
reader starts at a rule's end with what its caller needs ("`out` is the slot `size`"), and each
assignment on the way back meets a need or passes it on ("then `rules.small` is"). What is
overwritten or never used meets no need, and leaves no tag.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from purport.errors import AppError, Location, suggest
from purport.formats.grammars.expressions import (
    CURRENT,
    INTENT,
    LATEST,
    OUT,
    Assign,
    Choice,
    Expression,
    Fill,
    Keys,
    Operand,
    Repeat,
    Rule,
    Series,
    Statement,
    Sum,
    Use,
    Variable,
    walk,
)
from purport.formats.grammars.linking import Linked
from purport.grammar.cfg import Symbols
from purport.grammar.tags import Close, Open, Scalar, Value

_UNNAMED_SLOT = "value"
_MAX_KEYS = 5


@dataclass(frozen=True)
class Need:
    """A value that is still to be found, and its place in the sentence's result."""

    variable: Variable
    place: Keys
    where: Location = field(compare=False)
    taken: frozenset[Keys] = frozenset()  # places that later assignments fill


class Tags(Enum):
    """A rule's value has a default on paths without tags, so the two kinds are read apart."""

    FREE = auto()
    AWAITED = auto()
    BARRED = auto()


class State(NamedTuple):
    """What is known at a point of a rule, from all that follows it."""

    needs: frozenset[Need] = frozenset()
    intent: str | None = None
    slot: str | None = None  # that a value was given for, and that the rule's words will span
    tags: Tags = Tags.FREE


Step = tuple[State, Symbols]


class Semantics:
    def __init__(self, linked: Linked) -> None:
        self._linked = linked
        self._statements = {
            rule: [part for part in walk(rule.body) if isinstance(part, Statement)]
            for rule in linked.uses
        }
        self._assigns = any(isinstance(s, Assign) for v in self._statements.values() for s in v)
        self._whole_sentences = _whole_sentences(linked)
        self._overwriting: set[Assign] = set()
        for rule, statements in self._statements.items():
            if statements:
                self._find_overwriting(rule.body, frozenset())

    def sentence_needs(self, rule: Rule) -> frozenset[Need]:
        return frozenset([Need(Variable(OUT), (), rule.where)] if self._assigns else [])

    def ends(self, rule: Rule, needs: frozenset[Need]) -> list[State]:
        """The states to read a rule from. Its default is the last rule used, or else its words."""
        if not needs and any(isinstance(s, Assign) and s.is_bare for s in self._statements[rule]):
            needs = self.sentence_needs(rule)
        if not needs:
            return [State()]
        defaults = (replace(need, variable=Variable(LATEST, need.variable.keys)) for need in needs)
        untagged = State(frozenset(defaults), tags=Tags.BARRED)
        return [State(needs, tags=Tags.AWAITED), untagged] if self._statements[rule] else [untagged]

    def begun(self, state: State, symbols: Symbols) -> Symbols | None:
        """A rule's symbols, once it is read back to its start."""
        if state.tags is Tags.AWAITED:
            return None
        if state.slot is not None:
            symbols = (Open(state.slot), *symbols, Close())
        own = Variable(LATEST) if state.tags is Tags.BARRED else Variable(CURRENT, is_text=True)
        return spanned([need for need in state.needs if need.variable == own], symbols)

    def use(self, use: Use, state: State) -> tuple[State, frozenset[Need], list[Need]]:
        """The state before a reference, what its rule must give, and what its words must."""
        if not (met := {n for n in state.needs if n.variable.alias in (use.alias, LATEST)}):
            return state, frozenset(), []
        rule = self._linked.targets[use]
        is_plain = not self._statements[rule] and not self._linked.uses[rule]
        texts = {n for n in met if n.variable.is_text or (is_plain and not n.variable.keys)}
        inner = (replace(n, variable=Variable(OUT, n.variable.keys)) for n in met - texts)
        return state._replace(needs=state.needs - met), frozenset(inner), list(texts)

    def before(self, statement: Statement, rule: Rule, state: State) -> Step | None:
        if state.tags is Tags.BARRED:
            return None
        state = state._replace(tags=Tags.FREE)
        match statement:
            case Assign():
                return self._assign(statement, state)
            case Fill(slot, operand, where):
                return _give(operand, Need(Variable(OUT), (slot,), where), state, spans=False)
        if any(need.variable == Variable(OUT) and need.place for need in state.needs):
            return self._assign(Assign((), statement.text, statement.where), state)
        if rule in self._whole_sentences and state.intent is None:
            return state._replace(intent=statement.text), ()
        return _give_slot(rule.name, statement.text, state, spans=True)

    def _assign(self, assign: Assign, state: State) -> Step:
        symbols: Symbols = ()
        own = sorted((n for n in state.needs if n.variable.alias == OUT), key=lambda n: n.place)
        for need in own:
            wanted, given = need.variable.keys, assign.keys
            if not _overlap(wanted, given):
                continue
            part = replace(
                need,
                variable=Variable(OUT, wanted[len(given) :]),
                place=need.place + given[len(wanted) :],
                where=assign.where,
            )
            state = state._replace(needs=state.needs - {need})
            if len(given) > len(wanted):  # the other properties are still to be found
                taken = need.taken | {part.place} if assign in self._overwriting else need.taken
                state = state._replace(needs=state.needs | {replace(need, taken=taken)})
            state, more = _give(assign.operand, part, state, spans=not given)
            symbols += more
        return state, symbols

    def _find_overwriting(self, expression: Expression, set_: frozenset[Keys]) -> frozenset[Keys]:
        """Only these assignments need remembering, which keeps the states few."""
        match expression:
            case Assign(keys, operand):
                if keys and any(_overlap(keys, earlier) for earlier in set_):
                    self._overwriting.add(expression)
                return set_ if operand is None else set_ | {keys}
            case Series(items):
                for item in items:
                    set_ = self._find_overwriting(item, set_)
            case Choice(items):
                return set_.union(*(self._find_overwriting(item, set_) for item in items))
            case Repeat(item, _, most):
                if most != 1:
                    set_ |= {part.keys for part in walk(item) if isinstance(part, Assign)}
                return self._find_overwriting(item, set_)
        return set_


def spanned(needs: list[Need], symbols: Symbols) -> Symbols:
    """Symbols whose words are the value that each of the needs asks for."""
    for need in sorted(needs, key=lambda need: need.place):
        if need.place == (INTENT,):
            message = 'an intent needs a fixed name, not a rule\'s words. Add tags as {out="name"}.'
            raise AppError(message, need.where)
        if need.place:
            symbols = (Open(".".join(need.place)), *symbols, Close())
    return symbols


def _give(operand: Operand, need: Need, state: State, spans: bool) -> Step:
    place, keys = need.place, need.variable.keys
    if operand is None or any(place[: len(taken)] == taken for taken in need.taken):
        return state, ()
    if isinstance(operand, Variable):
        if max(len(place), len(operand.keys + keys)) > _MAX_KEYS:
            raise AppError(f"values nest more than {_MAX_KEYS} deep. Flatten them.", need.where)
        if operand.is_text and keys:
            return state, ()
        variable = Variable(operand.alias, operand.keys + keys, operand.is_text)
        # Of the places taken, only those inside this one still matter.
        taken = frozenset(taken for taken in need.taken if _overlap(taken, place))
        return state._replace(needs=state.needs | {Need(variable, place, need.where, taken)}), ()
    assert not isinstance(operand, Sum)
    if keys:  # a literal has no properties
        return state, ()
    if place == (INTENT,) or (not place and isinstance(operand, str)):
        return (state._replace(intent=str(operand)) if state.intent is None else state), ()
    return _give_slot(".".join(place) or _UNNAMED_SLOT, operand, state, spans)


def _give_slot(name: str, value: Scalar, state: State, spans: bool) -> Step:
    if spans and state.slot is None:
        return state._replace(slot=name), (Value(value),)
    return state, (Open(name), Value(value), Close())


def _overlap(first: Keys, second: Keys) -> bool:
    return first[: len(second)] == second[: len(first)]


def check_aliases(linked: Linked) -> None:
    """A tag may read only the rules that its own rule uses."""
    for rule, uses in linked.uses.items():
        aliases = {use.alias for use in uses if use.alias}
        known = {*aliases, LATEST, CURRENT, OUT}
        for part in walk(rule.body):
            if not isinstance(part, Assign | Fill):
                continue
            for term in part.operand.terms if isinstance(part.operand, Sum) else [part.operand]:
                if isinstance(term, Variable) and term.alias not in known:
                    message = f"a tag reads {term.alias!r}, which this rule does not use."
                    advice = suggest(term.alias, sorted(aliases))
                    raise AppError(f"{message} {advice}", part.where)


def _whole_sentences(linked: Linked) -> set[Rule]:
    """The rules that are never a mere part of a sentence."""
    parts: list[Rule] = []
    for rule, uses in linked.uses.items():
        whole = set(_alternatives(rule.body))
        parts += [linked.targets[use] for use in uses if use not in whole]
    rules = set(linked.uses)
    while parts:
        if (part := parts.pop()) in rules:
            rules.remove(part)
            parts += [linked.targets[use] for use in linked.uses[part]]
    return rules


def _alternatives(expression: Expression) -> Iterator[Expression]:
    if isinstance(expression, Choice):
        for item in expression.items:
            yield from _alternatives(item)
    else:
        yield expression

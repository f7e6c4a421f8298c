"""Compiles a grammar to a word network whose size follows the grammar's, not its language's.

Each rule becomes a minimal automaton. Rules are then copied into their users, which gives the
first pass the exact automaton, as far as a budget allows. Recursive and large rules are called.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from purport._support.collector import collector_paused
from purport.grammar.cfg import Grammar, Production, Ref
from purport.grammar.recursion import components, without_left_recursion
from purport.grammar.tags import Tag, Value
from purport.search.network import NetworkBuilder, WordNetwork

_SPARE_ARCS = 4_000  # that copying may add, beyond doubling the size
_COPY_LIMITS = (math.inf, 1_000, 200, 40, 8, 0)  # arcs in a rule that is copied


class _Step(NamedTuple):
    """A word with the tags after it, a rule, or tags alone."""

    symbol: str | Ref | None
    tags: tuple[Tag, ...] = ()


_Automaton = list[
    tuple[tuple[_Step, float, int], ...]
]  # each state's arcs; 0 ends, the last starts


@dataclass(slots=True)
class _Trie:
    children: dict[_Step, "_Trie"] = field(default_factory=dict)
    best: float = -math.inf  # the weight of the best production through here
    ending: float = -math.inf


@collector_paused()
def compile_network(grammar: Grammar) -> WordNetwork[Tag]:
    builder = NetworkBuilder[Tag]()
    NetworkCompiler(grammar, builder).add(Ref(grammar.start), builder.START, builder.END)
    return builder.build()


@collector_paused()
def compile_list(grammar: Grammar) -> WordNetwork[Tag]:
    """Quicker, for a start rule of many short phrases: each is a chain, and nothing is shared."""
    builder = NetworkBuilder[Tag]()
    others = []
    for production in grammar.rules[grammar.start]:
        symbols, state, weight = production.symbols, builder.START, production.weight
        if (
            len(symbols) < 2
            or type(symbols[-1]) is not Value
            or {*map(type, symbols[:-1])} != {str}
        ):
            others.append(production)
            continue
        *words, last, tag = cast(tuple[Any, ...], symbols)
        for word in words:
            builder.arc(state, state := builder.state(), weight, word=word)
            weight = 0.0
        builder.arc(state, builder.END, weight, word=last, tags=(tag,))
    rest = Grammar({**grammar.rules, grammar.start: others}, grammar.start)
    NetworkCompiler(rest, builder).add(Ref(grammar.start), builder.START, builder.END)
    return builder.build()


class NetworkCompiler:
    """Adds the rules that a grammar's start reaches to a network."""

    def __init__(self, grammar: Grammar, builder: NetworkBuilder[Tag]) -> None:
        self._builder = builder
        self._rules = without_left_recursion(grammar).rules
        self._automata: dict[str, _Automaton] = {}
        self._called = self._rules_to_call(grammar.start)
        self._sub_networks: dict[str, int] = {}
        self._copies: dict[tuple[str, int], int] = {}  # (rule, the state after it) -> its entry
        self._unwritten: list[tuple[str, int, int]] = []

    def add(self, rule: Ref, source: int, target: int, weight: float = 0.0) -> None:
        """Connect two states by the sentences of a rule."""
        self._use(rule.name, source, target, weight)
        while self._unwritten:
            self._write(*self._unwritten.pop())

    def _use(self, name: str, source: int, target: int, weight: float) -> None:
        builder = self._builder
        if name in self._called:
            if name not in self._sub_networks:
                entry, final = builder.sub_network()
                self._sub_networks[name] = self._copies[name, final] = entry
                self._unwritten.append((name, entry, final))
            if (name, target) not in self._copies:  # else it ends itself, and a jump will do
                builder.arc(source, target, weight, call=self._sub_networks[name])
                return
        elif (name, target) not in self._copies:
            self._copies[name, target] = builder.state()
            self._unwritten.append((name, self._copies[name, target], target))
        builder.arc(source, self._copies[name, target], weight)

    def _write(self, name: str, entry: int, final: int) -> None:
        automaton = self._automata[name]
        states = [final, *(self._builder.state() for _ in automaton[2:]), entry]
        for source, arcs in zip(states, automaton, strict=True):
            for (symbol, tags), weight, target in arcs:
                if isinstance(symbol, Ref):
                    self._use(symbol.name, source, states[target], weight)
                else:
                    self._builder.arc(source, states[target], weight, word=symbol, tags=tags)

    def _uses(self, name: str) -> set[tuple[str, int]]:
        """The rules that a rule uses, each with the state that follows it."""
        if name not in self._automata:
            self._automata[name] = _minimal_automaton(self._rules[name])
        arcs = (arc for state in self._automata[name] for arc in state)
        return {
            (step.symbol.name, after) for step, _, after in arcs if isinstance(step.symbol, Ref)
        }

    def _rules_to_call(self, start: str) -> set[str]:
        groups = list(
            components([start], lambda name: sorted(used for used, _ in self._uses(name)))
        )
        uses = {name: self._uses(name) for name in self._automata}
        own = {name: sum(map(len, automaton)) for name, automaton in self._automata.items()}
        # A rule that comes back only as its own last symbol is a loop, and needs no call.
        recursive = {name for group in groups if len(group) > 1 for name in group}
        recursive |= {name for name in uses for used, after in uses[name] if used == name and after}
        for limit in _COPY_LIMITS:
            called, sizes = set(recursive), dict[str, int]()
            for name in (name for group in groups for name in group):
                copied = (used for used, _ in uses[name] if used != name and used not in called)
                sizes[name] = own[name] + sum(sizes[used] for used in copied)
                if sizes[name] > limit and name != start:
                    called.add(name)
            total = sum(sizes[name] for name in called | {start})
            if total <= 2 * sum(own.values()) + _SPARE_ARCS:
                break
        return called


def _minimal_automaton(productions: Sequence[Production]) -> _Automaton:
    """Share the productions' beginnings in a trie, then their endings (Revuz 1992).

    Weights move as early as they can, which also lets more endings agree.
    """
    root = _Trie(best=0.0)
    nodes = [root]
    for production in productions:
        node = root
        for step in _steps(production):
            if step not in node.children:
                nodes.append(node.children.setdefault(step, _Trie()))
            node = node.children[step]
            node.best = max(node.best, production.weight)
        node.ending = max(node.ending, production.weight)
    states: dict[tuple[tuple[_Step, float, int], ...], int] = {(): 0}
    state_of: dict[int, int] = {}
    for node in reversed(nodes):  # children come after their parents
        arcs = tuple(
            (step, round(child.best - node.best, 6), state_of[id(child)])
            for step, child in node.children.items()
        )
        if node.ending > -math.inf and (arcs or node is root):
            arcs += ((_Step(None), round(node.ending - node.best, 6), 0),)
        if node is not root:
            state_of[id(node)] = states.setdefault(arcs, len(states))
    return [*states, arcs]


def _steps(production: Production) -> list[_Step]:
    steps: list[_Step] = []
    for symbol in production.symbols:
        if isinstance(symbol, str | Ref):
            steps.append(_Step(symbol))
        elif steps and not isinstance(steps[-1].symbol, Ref):
            steps[-1] = _Step(steps[-1].symbol, (*steps[-1].tags, symbol))
        else:
            steps.append(_Step(None, (symbol,)))
    return steps

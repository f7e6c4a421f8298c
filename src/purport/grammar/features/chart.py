"""A chart parser with left-corner filtering, a packed forest and a statistical agenda.

It reads from left to right. At each position the agenda hands out the cheapest constituent first
(R. Bobrow's statistical agenda, as in BBN's DELPHI), so an edge's first derivation is its best.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from purport.grammar.features.automaton import Automaton, Node, State
from purport.grammar.features.rules import Category, FeatureGrammar, Rule, word_pattern
from purport.grammar.features.trees import Leaf, Tree

BUDGET = 40_000  # edges for one sentence
_LONGEST_FRAGMENT = 8
_DISTANCE_COST = 0.05  # for each word that a daughter reaches over, so that phrases attach low
_FRAGMENT_COST = 4.0
_BARE_WORD_COST = 7.0
_TRAINED_WEIGHT = 0.12  # of the trained costs, beside those that the grammar states
_WORD = Rule(word_pattern(""), (), (), 0)  # marks the edge of a bare word


class Entry(NamedTuple):
    """A lexical entry that holds for one word of one sentence."""

    leaf: Leaf
    rule: Rule
    cost: float


class Lattice(NamedTuple):
    leaves: Sequence[Leaf]
    entries: Sequence[Entry] = ()

    @property
    def length(self) -> int:
        return max((leaf.end for leaf in self.leaves), default=0)


@dataclass(eq=False, slots=True)
class _Edge:
    """All derivations of a `Node` or a `State` over one stretch, the best one first."""

    label: Any
    start: int
    end: int
    cost: float
    ways: "list[tuple[Rule, _Edge | None, _Edge | Leaf]]"  # rule, earlier daughters, last one


@dataclass(frozen=True)
class Forest:
    """Every parse of a sentence, packed."""

    _roots: Sequence[_Edge]
    reached: int  # the position up to which some sentence of the grammar starts like this one
    over_budget: bool

    @property
    def best(self) -> Tree | None:
        return _best_tree(self._roots[0]) if self._roots else None

    def trees(self) -> Iterator[Tree]:
        """All parses, one by one, starting with the best."""
        for root in self._roots:
            yield from _trees(root, ())


class Parser:
    def __init__(self, grammar: FeatureGrammar) -> None:
        self.grammar = grammar
        self._automaton = Automaton(grammar.rules)
        self._costs = {rule: rule.cost for rule in self._automaton.rules}

    def train(self, trees: Iterable[Tree]) -> None:
        """Make the rules that these trees use cheaper than their rivals."""
        counts = Counter(node.rule for tree in trees for node in tree.walk())
        most: Counter[str] = Counter()
        for rule in self._costs:
            most[rule.mother.name] = max(most[rule.mother.name], counts[rule])
        for rule in self._costs:
            surprise = math.log((most[rule.mother.name] + 1) / (counts[rule] + 1))
            self._costs[rule] = rule.cost + (0 if rule.words else _TRAINED_WEIGHT * surprise)

    def parse(self, lattice: Lattice, budget: int = BUDGET) -> Forest:
        start = self._automaton.goal(self.grammar.default_category(self.grammar.start))
        chart = _Chart(self._automaton, self._costs, lattice, budget)
        chart.wanted[0] = start.corners
        chart.fill(lattice.length)
        roots = [e for e in chart.found[-1] if e.start == 0 and e.label.fits & start.bit]
        reached = max((end for end, edges in enumerate(chart.found) if edges), default=0)
        return Forest(roots, reached, chart.budget < 0)

    def phrases(self, lattice: Lattice, names: Iterable[str]) -> list[tuple[Tree, float]]:
        """The short phrases of these categories anywhere in the input, with their costs."""
        found = self._phrases(lattice, names)
        return [(_best_tree(edge), edge.cost) for edges in found for edge in edges]

    def fragments(self, lattice: Lattice, names: Iterable[str]) -> list[Tree | Leaf]:
        """The cheapest row of short phrases and bare words that covers the input."""
        steps: list[list[tuple[_Edge | Leaf, float]]] = [
            [(edge, edge.cost + _FRAGMENT_COST) for edge in edges]
            for edges in self._phrases(lattice, names)
        ]
        for leaf in lattice.leaves:
            steps[leaf.end].append((leaf, _BARE_WORD_COST))
        totals, last = [0.0], []
        for ending in steps[1:]:
            step, cost = min(ending, key=lambda option: totals[option[0].start] + option[1])
            totals.append(totals[step.start] + cost)
            last.append(step)
        row: list[Tree | Leaf] = []
        while position := row[-1].start if row else len(last):
            step = last[position - 1]
            row.append(step if isinstance(step, Leaf) else _best_tree(step))
        return row[::-1]

    def _phrases(self, lattice: Lattice, names: Iterable[str]) -> list[list[_Edge]]:
        corners = goals = 0
        for name in self.grammar.categories.keys() & names:
            goal = self._automaton.goal(self.grammar.default_category(name))
            corners, goals = corners | goal.corners, goals | goal.bit
        chart = _Chart(self._automaton, self._costs, lattice, BUDGET + 1000 * lattice.length)
        chart.wanted = [corners] * len(chart.wanted)
        chart.fill(_LONGEST_FRAGMENT)
        return [[edge for edge in edges if edge.label.fits & goals] for edges in chart.found]


class _Chart:
    def __init__(
        self, automaton: Automaton, costs: dict[Rule, float], lattice: Lattice, budget: int
    ) -> None:
        self.budget = budget
        self._automaton, self._costs = automaton, costs
        positions = range(lattice.length + 1)
        self.wanted = [0 for _ in positions]  # the goals that may start at each position
        self.found: list[list[_Edge]] = [[] for _ in positions]  # by their end, cheapest first
        self._waiting: list[dict[str, list[_Edge]]] = [{} for _ in positions]
        self._inputs: list[list[_Edge]] = [[] for _ in positions]  # by their end
        self._first_nodes: list[list[Node]] = [[] for _ in positions]  # by their start
        for leaf in lattice.leaves:
            word = word_pattern(leaf.text)
            self._add_input(Category(word.name), Entry(leaf, _WORD, 0.0))
        for entry in lattice.entries:
            self._add_input(entry.rule.category, entry)

    def _add_input(self, category: Category, entry: Entry) -> None:
        leaf, rule, cost = entry
        node = self._automaton.node(category)
        self._inputs[leaf.end].append(_Edge(node, leaf.start, leaf.end, cost, [(rule, None, leaf)]))
        self._first_nodes[leaf.start].append(node)

    def fill(self, widest: int) -> None:
        for end in range(1, len(self.found)):
            if self.budget >= 0:
                self._fill_position(end, end - widest)

    def _lookahead(self, position: int) -> int:
        """The goals that the next word meets. Instantiating a rule may add some."""
        goals = 0
        for node in self._first_nodes[position]:
            goals |= node.fits
        return goals

    def _fill_position(self, end: int, earliest: int) -> None:
        # The hot loop of every build, hence the local names and the one long function.
        wanted, costs, automaton, found = self.wanted, self._costs, self._automaton, self.found[end]
        push, pop = heapq.heappush, heapq.heappop
        edges: dict[tuple[Node | State, int], _Edge] = {}
        inputs = [edge for edge in self._inputs[end] if edge.label.fits & wanted[edge.start]]
        agenda = sorted((edge.cost, -order, edge) for order, edge in enumerate(inputs))
        ahead = self._lookahead(end)
        count = 0
        while agenda and count <= self.budget:
            cost, _, edge = pop(agenda)
            if cost > edge.cost:
                continue
            found.append(edge)
            node, start = edge.label, edge.start
            if node.starts is None:
                automaton.starts(node)
                ahead = self._lookahead(end)
            goals = wanted[start]
            steps: list[tuple[State, _Edge | None]] = [
                (state, None)
                for state in node.starts
                if state.mother.fits & goals and (not state.need or state.need.corners & ahead)
            ]
            for active in self._waiting[start].get(node.category.name, ()):
                if node.fits & active.label.need.bit and active.start >= earliest:
                    state = active.label.moves.get(node)
                    if state is None:
                        state = automaton.move(active.label, node)
                        ahead = self._lookahead(end)
                    fits = state and state.mother.fits & wanted[active.start]
                    if fits and (not state.need or state.need.corners & ahead):
                        steps.append((state, active))
            reach = 0.0 if edge.ways[0][0] is _WORD else _DISTANCE_COST
            for state, before in steps:
                count += 1
                origin = before.start if before else start
                total = cost + (before.cost if before else costs[state.rule])
                total += reach * (start - origin)
                label = state if state.need else state.mother
                way = (state.rule, before, edge)
                packed = edges.get((label, origin))
                if packed is None:
                    packed = edges[label, origin] = _Edge(label, origin, end, total, [way])
                elif total < packed.cost:
                    packed.cost = total
                    packed.ways.insert(0, way)
                else:
                    packed.ways.append(way)
                    continue
                if not state.need:
                    push(agenda, (total, count, packed))
        self.budget -= count
        for edge in edges.values():
            if isinstance(edge.label, State) and (need := edge.label.need):
                self._waiting[end].setdefault(need.category.name, []).append(edge)
                wanted[end] |= need.corners


def _best_tree(edge: _Edge) -> Tree:
    rule, before, last = edge.ways[0]
    children = [_best_child(last)]
    while before:
        _, before, last = before.ways[0]
        children.append(_best_child(last))
    return Tree(edge.label.category, rule, tuple(children[::-1]), edge.start, edge.end)


def _best_child(last: _Edge | Leaf) -> Tree | Leaf:
    if isinstance(last, Leaf):
        return last
    rule, _, inner = last.ways[0]
    return _best_child(inner) if rule is _WORD else _best_tree(last)


def _trees(edge: _Edge, above: tuple[_Edge, ...]) -> Iterator[Tree]:
    if edge not in above:  # rules with one daughter may form a cycle
        for rule, children in _rows(edge, (*above, edge)):
            yield Tree(edge.label.category, rule, children, edge.start, edge.end)


def _rows(edge: _Edge, above: tuple[_Edge, ...]) -> Iterator[tuple[Rule, tuple[Tree | Leaf, ...]]]:
    for rule, before, last in edge.ways:
        for _, row in _rows(before, above) if before else [(rule, ())]:
            if isinstance(last, Leaf) or last.ways[0][0] is _WORD:
                yield rule, (*row, _best_child(last))
            else:
                yield from ((rule, (*row, tree)) for tree in _trees(last, above))

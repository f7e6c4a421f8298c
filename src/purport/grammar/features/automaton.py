"""A feature grammar, instantiated on demand, so that each unification is done only once.

Categories become `Node`s and partly matched rules `State`s. Each category that some rule waits
for is a goal and has a bit, so the left-corner filter is one `&` that respects all features.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from purport.grammar.features.rules import Category, Cells, Rule, collapse


@dataclass(eq=False, slots=True)
class Node:
    category: Category
    fits: int = 0  # the goals that this category unifies with
    bit: int = 0  # its own bit, once it is a goal
    corners: int = 0  # the goals that this goal can start with, itself included
    first_daughters: "list[Node] | None" = None
    starts: "list[State] | None" = None  # the rules that start with it, after that daughter


@dataclass(eq=False, slots=True)
class State:
    rule: Rule
    dot: int
    cells: Cells
    mother: Node
    need: Node | None  # None once the rule is complete
    moves: "dict[Node, State | None]" = field(default_factory=dict)


class Automaton:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = _without_gaps(rules)
        self._by_mother: dict[str, list[Rule]] = defaultdict(list)
        self._by_first: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.rules:
            self._by_mother[rule.mother.name].append(rule)
            self._by_first[rule.daughters[0].name].append(rule)
        self._nodes: dict[str, dict[Cells, Node]] = defaultdict(dict)
        self._states: dict[tuple[Rule, int, Cells], State] = {}
        self._goals = 0

    def node(self, category: Category) -> Node:
        namesakes = self._nodes[category.name]
        if category.values not in namesakes:
            fits = sum(n.bit for n in namesakes.values() if n.bit and n.category.overlaps(category))
            namesakes[category.values] = Node(category, fits)
        return namesakes[category.values]

    def goal(self, category: Category) -> Node:
        """The category's node, with its left corners worked out."""
        goal = self.node(category)
        pending = [] if goal.corners else [goal]
        corners = goal.corners
        while pending:
            node = pending.pop()
            if node.corners:
                corners |= node.corners
            elif not corners & self._bit(node):
                corners |= node.bit
                pending += self._first_daughters(node)
        goal.corners = corners
        return goal

    def starts(self, node: Node) -> list[State]:
        rules = self._by_first.get(node.category.name, ())
        states = (self._advance(rule, 0, rule.cells, node) for rule in rules)
        node.starts = [state for state in states if state]
        return node.starts

    def move(self, state: State, node: Node) -> State | None:
        state.moves[node] = self._advance(state.rule, state.dot, state.cells, node)
        return state.moves[node]

    def _bit(self, goal: Node) -> int:
        if not goal.bit:
            goal.bit = 1 << self._goals
            self._goals += 1
            for node in self._nodes[goal.category.name].values():
                if node.category.overlaps(goal.category):
                    node.fits |= goal.bit
        return goal.bit

    def _first_daughters(self, goal: Node) -> list[Node]:
        if goal.first_daughters is None:
            categories = dict.fromkeys(
                rule.daughters[0].read(cells)
                for rule in self._by_mother.get(goal.category.name, ())
                if (cells := rule.mother.unify(rule.cells, goal.category.values)) is not None
            )
            goal.first_daughters = [self.node(category) for category in categories]
        return goal.first_daughters

    def _advance(self, rule: Rule, dot: int, before: Cells, node: Node) -> State | None:
        narrowed = rule.daughters[dot].unify(before, node.category.values)
        if narrowed is None:
            return None
        rest = rule.daughters[dot + 1 :]
        # Forgetting the cells that are no longer read lets more edges be packed together.
        live = {cell for pattern in (rule.mother, *rest) for cell in pattern.cells}
        cells = tuple(mask if cell in live else 0 for cell, mask in enumerate(narrowed))
        key = (rule, dot + 1, cells)
        if key not in self._states:
            need = self.goal(rest[0].read(cells)) if rest else None
            self._states[key] = State(*key, self.node(rule.mother.read(cells)), need)
        return self._states[key]


def _without_gaps(rules: Sequence[Rule]) -> list[Rule]:
    """Equivalent rules with no empty one: each gap is folded into the rules that can hold it."""
    gaps: dict[Category, Rule] = {}
    while True:
        names = {category.name for category in gaps}
        variants = []
        for rule in rules:
            if names.isdisjoint(daughter.name for daughter in rule.daughters):
                variants.append(rule)
                continue
            choices = [
                [None, *(gap for gap in gaps.values() if gap.mother.name == daughter.name)]
                for daughter in rule.daughters
            ]
            folded = (collapse(rule, parts) for parts in itertools.product(*choices))
            variants += filter(None, folded)
        found = {rule.category: rule for rule in variants if not rule.daughters}
        if found.keys() <= gaps.keys():
            return [rule for rule in variants if rule.daughters]
        gaps = found | gaps

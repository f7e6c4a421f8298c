"""Turns feature rules into context-free ones, making only the instances that can be used.

Expanding every value of every feature and filtering afterwards is exponential in the features.
Here the two are interleaved. Going down from the start finds the values that are asked for and
the features on which nothing depends. Going up from the words joins only categories that exist.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from purport.grammar.features.rules import Category, Cells, Rule

Group = tuple[Category, ...]  # categories that are interchangeable as one daughter of one rule


class Instance(NamedTuple):
    rule: Rule
    mother: Category
    daughters: tuple[Group, ...]  # the daughters that are not words


def instantiate(rules: Sequence[Rule], start: Category) -> dict[Category, list[Instance]]:
    """The instances of each category that can be reached from the start and can end in words."""
    demand = _Demand(rules, start)
    users: dict[str, dict[Rule, None]] = defaultdict(dict)
    for rule in demand.cells:
        for daughter in rule.phrases:
            users[daughter.name][rule] = None
    found: dict[str, dict[Category, None]] = defaultdict(dict)
    instances: dict[Rule, list[Instance]] = {}
    pending = dict.fromkeys(demand.cells)
    while pending:
        grown: dict[str, None] = {}
        for rule in pending:
            instances[rule] = list(_instances(rule, demand, found))
            for _, mother, _ in instances[rule]:
                if mother not in found[mother.name]:
                    found[mother.name][mother] = grown[mother.name] = None
        pending = {rule: None for name in grown for rule in users[name]}
    by_mother: dict[Category, list[Instance]] = defaultdict(list)
    for rule in rules:
        for instance in instances.get(rule, ()):
            by_mother[instance.mother].append(instance)
    return _reachable(by_mother, list(found[start.name]))


class _Demand:
    """What the rules above ask of each category name."""

    def __init__(self, rules: Sequence[Rule], start: Category) -> None:
        self._rules: dict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._rules[rule.mother.name].append(rule)
        self.allowed = {start.name: start.values}  # every value that some use accepts
        self.cells: dict[Rule, Cells] = {}  # of each reachable rule, narrowed to those values
        self._spread_values(start.name)
        self.relevant: dict[str, set[int]] = {name: set() for name in self.allowed}
        self._spread_relevance()

    def linked(self, rule: Rule) -> set[int]:
        """The cells of a rule that carry a value from one of its categories to another."""
        uses = Counter(cell for daughter in rule.daughters for cell in daughter.cells)
        upward = {rule.mother.cells[feature] for feature in self.relevant[rule.mother.name]}
        return upward | {cell for cell, count in uses.items() if count > 1}

    def _spread_values(self, start: str) -> None:
        pending = {start: None}
        while pending:
            name, _ = pending.popitem()
            for rule in self._rules[name]:
                cells = rule.mother.unify(rule.cells, self.allowed[name])
                if cells is None or self.cells.get(rule) == cells:
                    continue
                self.cells[rule] = cells
                for used, values in (daughter.read(cells) for daughter in rule.phrases):
                    before = self.allowed.get(used)
                    self.allowed[used] = tuple(map(int.__or__, before or values, values))
                    if self.allowed[used] != before:
                        pending[used] = None

    def _spread_relevance(self) -> None:
        pending = dict.fromkeys(self.allowed)
        while pending:
            name, _ = pending.popitem()
            for rule in self._rules[name]:
                if rule not in self.cells or rule.words:
                    continue
                cells, linked = self.cells[rule], self.linked(rule)
                for used, places in rule.phrases:
                    for feature, cell in enumerate(places):
                        matters = cell in linked or cells[cell] != self.allowed[used][feature]
                        if matters and feature not in self.relevant[used]:
                            self.relevant[used].add(feature)
                            pending[used] = None


def _instances(
    rule: Rule, demand: _Demand, found: dict[str, dict[Category, None]]
) -> Iterator[Instance]:
    phrases = rule.phrases
    if not all(found[daughter.name] for daughter in phrases):
        return
    linked = demand.linked(rule) if phrases else set()
    rows: list[tuple[Cells, tuple[Group, ...]]] = [(demand.cells[rule], ())]
    for daughter in phrases:
        groups: dict[Cells, Group] = defaultdict(tuple)
        for category in found[daughter.name]:
            if (cells := daughter.unify(demand.cells[rule], category.values)) is not None:
                passed = tuple(cells[cell] if cell in linked else -1 for cell in daughter.cells)
                groups[passed] += (category,)
        rows = [
            (narrowed, (*row, group))
            for cells, row in rows
            for values, group in groups.items()
            if (narrowed := daughter.unify(cells, values)) is not None
        ]
    name = rule.mother.name
    for cells, row in rows:
        values = tuple(
            cells[cell] if feature in demand.relevant[name] else demand.allowed[name][feature]
            for feature, cell in enumerate(rule.mother.cells)
        )
        yield Instance(rule, Category(name, values), row)


def _reachable(
    instances: dict[Category, list[Instance]], pending: list[Category]
) -> dict[Category, list[Instance]]:
    kept: dict[Category, list[Instance]] = {}
    while pending:
        category = pending.pop()
        if category not in kept:
            kept[category] = instances[category]
            pending += (c for each in kept[category] for group in each.daughters for c in group)
    return kept

"""Typed feature grammars. A feature's value is a bit mask over its finite value space."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from purport.grammar.features.forms import Template, substitute

Cells = tuple[int, ...]


class Feature(NamedTuple):
    name: str
    space: tuple[str, ...]
    default: int  # the mask that a rule means when it does not mention the feature


class Category(NamedTuple):
    """A name, with one mask for each of its features."""

    name: str
    values: Cells = ()

    def overlaps(self, other: "Category") -> bool:
        return all(map(int.__and__, self.values, other.values))


class Pattern(NamedTuple):
    """A category in a rule. Each feature points at a cell, and a shared cell is a variable."""

    name: str
    cells: tuple[int, ...] = ()

    @property
    def is_word(self) -> bool:
        return self.name.startswith('"')

    def read(self, cells: Cells) -> Category:
        return Category(self.name, tuple([cells[index] for index in self.cells]))

    def unify(self, cells: Cells, values: Cells) -> Cells | None:
        """The cells narrowed by a category's values, or None if they clash."""
        narrowed = list(cells)
        for index, value in zip(self.cells, values, strict=True):
            narrowed[index] &= value
            if not narrowed[index]:
                return None
        return tuple(narrowed)


def word_pattern(word: str) -> Pattern:
    return Pattern(f'"{word}"')


@dataclass(frozen=True, eq=False)
class Rule:
    """Rules are compared by identity, which is quick; `content` compares them by value."""

    mother: Pattern  # no cell occurs in it twice
    daughters: tuple[Pattern, ...]
    cells: Cells
    meaning: Template
    cost: float = 0.0  # in nats, before any training

    @property
    def content(self) -> tuple[object, ...]:
        return self.mother, self.daughters, self.cells, self.meaning

    @property
    def category(self) -> Category:
        return self.mother.read(self.cells)

    @cached_property
    def phrases(self) -> tuple[Pattern, ...]:
        """The daughters that are not words."""
        return tuple(daughter for daughter in self.daughters if not daughter.is_word)

    @property
    def words(self) -> tuple[str, ...]:
        """The words of a lexical entry; nothing for any other rule."""
        lexical = all(daughter.is_word for daughter in self.daughters)
        return tuple(daughter.name[1:-1] for daughter in self.daughters) if lexical else ()


def lexical_entry(category: Category, word: str, meaning: Template, cost: float = 0.0) -> Rule:
    mother = Pattern(category.name, tuple(range(len(category.values))))
    return Rule(mother, (word_pattern(word),), category.values, meaning, cost)


def collapse(rule: Rule, parts: Sequence[Rule | None]) -> Rule | None:
    """One rule that does the work of `rule` with `parts` expanding its daughters.

    A daughter whose part is None stays. The result is None if the features clash.
    """
    cells = list(rule.cells)
    daughters: list[Pattern] = []
    meanings: list[Template] = []
    for daughter, part in zip(rule.daughters, parts, strict=True):
        first = len(daughters)
        if part is None:
            daughters.append(daughter)
            meanings.append(first)
            continue
        places = dict(zip(part.mother.cells, daughter.cells, strict=True))
        for index, mask in enumerate(part.cells):
            if places.setdefault(index, len(cells)) == len(cells):
                cells.append(mask)
            cells[places[index]] &= mask
        daughters += [_moved(pattern, places) for pattern in part.daughters]
        meanings.append(substitute(part.meaning, range(first, len(daughters))))
    if not all(cells):
        return None
    used = dict.fromkeys(cell for pattern in (rule.mother, *daughters) for cell in pattern.cells)
    places = {cell: place for place, cell in enumerate(used)}
    return Rule(
        _moved(rule.mother, places),
        tuple(_moved(daughter, places) for daughter in daughters),
        tuple(cells[cell] for cell in used),
        substitute(rule.meaning, meanings),
        rule.cost + sum(part.cost for part in parts if part),
    )


def _moved(pattern: Pattern, places: Mapping[int, int]) -> Pattern:
    return Pattern(pattern.name, tuple([places[cell] for cell in pattern.cells]))


@dataclass(frozen=True)
class FeatureGrammar:
    categories: Mapping[str, tuple[Feature, ...]]
    rules: Sequence[Rule]
    start: str

    @cached_property
    def lexicon(self) -> Mapping[tuple[str, ...], Sequence[Rule]]:
        """The lexical entries, by their words."""
        entries: dict[tuple[str, ...], list[Rule]] = {}
        for rule in self.rules:
            if words := rule.words:
                entries.setdefault(words, []).append(rule)
        return entries

    def default_category(self, name: str) -> Category:
        return Category(name, tuple(feature.default for feature in self.categories[name]))

    def describe(self, category: Category) -> str:
        """The category in the notation, without the features that have their default."""
        features = self.categories.get(category.name, ())
        constraints = ", ".join(
            f"{name}=" + "|".join(value for bit, value in enumerate(space) if mask >> bit & 1)
            for (name, space, default), mask in zip(features, category.values, strict=True)
            if mask != default
        )
        return f"{category.name}[{constraints}]" if constraints else category.name

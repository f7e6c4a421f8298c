"""Parse trees."""

from collections.abc import Iterator
from typing import NamedTuple

from purport.grammar.features.forms import Form, evaluate
from purport.grammar.features.rules import Category, FeatureGrammar, Rule


class Leaf(NamedTuple):
    """A word of the parser's input, between two positions. Several may overlap."""

    text: str
    start: int
    end: int
    meaning: Form


class Tree(NamedTuple):
    category: Category
    rule: Rule
    children: tuple["Tree | Leaf", ...]
    start: int
    end: int

    @property
    def meaning(self) -> Form:
        """The logical form."""
        return evaluate(self.rule.meaning, [child.meaning for child in self.children])

    def walk(self) -> Iterator["Tree"]:
        """This tree and every tree inside it."""
        yield self
        for child in self.children:
            if isinstance(child, Tree):
                yield from child.walk()


def outline(node: Tree | Leaf, grammar: FeatureGrammar) -> str:
    """A tree as indented text. A chain of single daughters stays on one line."""
    if isinstance(node, Leaf):
        return f'"{node.text}"'
    label = grammar.describe(node.category)
    children = [outline(child, grammar) for child in node.children]
    if len(children) == 1 or node.rule.words:
        return f"{label} {' '.join(children)}"
    return "\n".join([label, *children]).replace("\n", "\n  ")

"""The parts of a specialised grammar."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from purport.grammar.features.rules import Rule
from purport.grammar.tags import Scalar


class Label(NamedTuple):
    """A category of the general grammar, split by where the examples use it."""

    category: str
    sort: str = ""
    context: str = ""  # "negated"; or the kind of main clause that a verb phrase heads, or "inner"
    intent: str | None = None  # None if all intents share it, or the examples have no intent

    @property
    def short(self) -> str:
        return (
            self.category
            + f":{self.sort}" * bool(self.sort)
            + f"/{self.context}" * bool(self.context)
        )

    @property
    def name(self) -> str:
        return self.short if self.intent is None else f"{self.short}@{self.intent}"


class Filled(NamedTuple):
    """A slot, with any value of its list."""

    slot: str
    list_name: str


class Fixed(NamedTuple):
    """Slots whose spans cut a word ("[Sam]'s"), so that only these values are known to fit."""

    values: tuple[tuple[str, Scalar], ...]
    words: tuple[str, ...]


Said = str | Filled | Fixed
Surface = tuple[Said | int, ...]  # a number counts the rule's daughters that are not words


@dataclass(eq=False)
class Piece:
    """A subtree, collapsed to one rule."""

    label: Label
    rule: Rule  # its categories are named by their labels
    surface: Surface
    example: str  # the words that it covered when it was first seen
    frequency: int = 0


class Derivation(NamedTuple):
    piece: Piece
    children: tuple["Derivation", ...]

    def said(self) -> Iterator[Said]:
        for item in self.piece.surface:
            yield from self.children[item].said() if isinstance(item, int) else (item,)

"""Semantic tags. A grammar places them among its words; read in order, they spell the meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

Scalar = str | int | float | bool


@dataclass(frozen=True)
class Intent:
    """Starts a command. `None` marks a sentence that must be rejected."""

    name: str | None


@dataclass(frozen=True)
class Open:
    """Starts a slot. With no tag before `Close`, its value is the text in between."""

    slot: str


@dataclass(frozen=True)
class Close:
    """Ends the slot that was opened last."""


@dataclass(frozen=True)
class Value:
    """Gives the open slot its value."""

    value: Scalar
    # Python holds 1, 1.0 and True equal, but they are different values of a slot.
    _type: type = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_type", type(self.value))


@dataclass(frozen=True)
class Add:
    """Adds to the number being read: "twenty" 20, "one" 1."""

    amount: int


@dataclass(frozen=True)
class Scale:
    """Multiplies what was added since the last thousand, million or billion."""

    factor: int


@dataclass(frozen=True)
class Decimal:
    """Appends a digit after the point."""

    digit: int


@dataclass(frozen=True)
class Negate:
    """Makes the number negative."""


@dataclass(frozen=True)
class Clock:
    """Makes the number, in minutes after midnight, a time: "19:30"."""


@dataclass(frozen=True)
class Part:
    """Adds a fraction to the number being read."""

    numerator: int
    denominator: int


@dataclass(frozen=True)
class Unit:
    """Ends the number being read, and says what it counts: "hour", "ml".

    With no number before it, it is a fact of its own: "friday".
    """

    name: str


@dataclass(frozen=True)
class Spell:
    """Appends characters to a code."""

    characters: str


@dataclass(frozen=True)
class Shape:
    """Comes first in a code, which must then have this shape: "AA999"."""

    shape: str


@dataclass(frozen=True)
class As:
    """Comes last, and names the kind of value that the tags before it make."""

    kind: Literal["decimal", "duration", "date", "quantity", "code"]


@dataclass(frozen=True)
class Join:
    """Ends one piece of a slot's value. The pieces' values are joined with spaces."""


NumberTag = Add | Scale | Decimal | Negate | Part
Tag = Intent | Open | Close | Value | NumberTag | Clock | Unit | Spell | Shape | As | Join


def joined(values: Sequence[Scalar]) -> Scalar:
    """Several values as one text. A single value keeps its type."""
    return values[0] if len(values) == 1 else " ".join(map(str, values))


def pieces(inner: Sequence[Tag]) -> list[list[Tag]]:
    """The tags inside a slot, cut at each `Join`."""
    runs = groupby(inner, lambda tag: isinstance(tag, Join))
    return [list(run) for is_join, run in runs if not is_join]

"""Views of a list: those of its entries that fit one place in a sentence.

A view is the rule `list:NAME|VIEW`. Its name holds all that is needed to build it again from
another list.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Self

from purport.grammar.tags import Scalar

VIEW_MARK = "|"

_UNHINTED, _MISHINTED = 1.5, 4.0  # nats

Context = tuple[tuple[str, Scalar], ...]


@dataclass(frozen=True)
class View:
    """An entry is left out only if its context contradicts the view."""

    requires: Mapping[str, list[str]] = field(default_factory=dict)  # each key's possible values
    excludes: Mapping[str, list[str]] = field(default_factory=dict)
    copies: Mapping[str, str] = field(default_factory=dict)  # key -> the slot that gets its value
    hints: list[str] = field(default_factory=list)  # nouns of entries that fit; "" for no noun
    prefix: str = ""  # letters joined to the entry, as in "l'{name}"
    suffix: str = ""
    unsaid: str = ""  # if set, nothing is said: the list's first value is this key of the context

    @classmethod
    def read(cls, written: str) -> Self:
        return cls(**json.loads(written))

    def __str__(self) -> str:
        return json.dumps({key: value for key, value in asdict(self).items() if value})

    def weight(self, context: Context, noun: str) -> float:
        """`noun` is the entry's last word that any view has as a hint, or ""."""
        known = {key: str(value) for key, value in context}
        if any(known.get(key, values[0]) not in values for key, values in self.requires.items()):
            return -math.inf
        if any(known.get(key) in values for key, values in self.excludes.items()):
            return -math.inf
        if self.requires.keys() <= known.keys() or not self.hints or noun in self.hints:
            return 0.0
        return -_MISHINTED if noun else -_UNHINTED

"""Example sentences, as grammars are learned from them."""

from dataclasses import dataclass

from purport.errors import Location
from purport.grammar.tags import Scalar


@dataclass(frozen=True)
class SlotSpan:
    """A stretch of an example's text, in code points, that fills a slot from a list."""

    start: int
    end: int
    slot: str
    list_name: str
    value: Scalar | None = None  # None when the text is the value, or the list gives it


@dataclass(frozen=True)
class Example:
    text: str
    intent: str | None = None  # None when the sentence is unlabelled
    spans: tuple[SlotSpan, ...] = ()
    where: Location | None = None

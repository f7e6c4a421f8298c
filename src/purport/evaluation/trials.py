"""A labelled utterance with what a recogniser made of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

from purport.evaluation.words import as_spoken
from purport.formats.manifest import Row, folded
from purport.result import Command, Hypothesis, Result

Verdict = Literal["correct", "wrong", "rejected", "falsely accepted"]


@dataclass(frozen=True)
class Trial:
    row: Row
    result: Result
    is_spoken: bool = True

    @property
    def is_out_of_domain(self) -> bool:
        return self.row.is_labelled and self.row.intent is None

    @property
    def has_words(self) -> bool:
        """Word errors are counted in spoken commands that have a transcript."""
        return self.is_spoken and bool(self.row.text) and not self.is_out_of_domain

    @cached_property
    def verdict(self) -> Verdict:
        if self.is_out_of_domain:
            return "falsely accepted" if self.result.accepted else "correct"
        if not self.result.accepted:
            return "rejected"
        return "correct" if self._means(self.result) else "wrong"

    @property
    def is_error(self) -> bool:
        return self.verdict != "correct"

    @property
    def is_wrong_action(self) -> bool:
        return self.is_error and self.result.accepted

    @cached_property
    def rank(self) -> int | None:
        """The place of the right meaning among the result and its rivals, from 1."""
        if not self.is_error:
            return 1
        listed = enumerate(self.result.nbest, start=1)
        return next((place for place, hypothesis in listed if self._means(hypothesis)), None)

    @cached_property
    def slot_counts(self) -> tuple[int, int, int]:
        """How many slots are labelled, found, and both."""
        if not self.is_out_of_domain and self.row.slots is None:
            return 0, 0, 0
        expected, found = self.row.slots or {}, self.result.slots
        return len(expected), len(found), _shared_slots(expected, found)

    def _means(self, found: Hypothesis | Result) -> bool:
        row = self.row
        if not row.is_labelled:
            return as_spoken(found.text).split() == as_spoken(row.text or "").split()
        if row.commands is not None:
            return same_commands(row.commands, found.commands)
        is_intent = len(found.commands) == 1 and folded(found.intent) == folded(row.intent)
        return is_intent and (row.slots is None or same_slots(row.slots, found.slots))


def same_commands(expected: Sequence[Command], found: Sequence[Command]) -> bool:
    """A command with two values of a slot is the same as two commands with one each."""
    ours, theirs = [*_one_value_each(expected)], [*_one_value_each(found)]
    return len(ours) == len(theirs) and all(
        intent == other and same_slots(slots, others)
        for (intent, slots), (other, others) in zip(ours, theirs, strict=True)
    )


def _one_value_each(commands: Sequence[Command]) -> Iterator[tuple[str, dict[str, object]]]:
    for command in commands:
        for values in product(*command.slots.values()):
            yield folded(command.intent), dict(zip(command.slots, values, strict=True))


def same_slots(expected: Mapping[str, object], found: Mapping[str, object]) -> bool:
    return len(expected) == len(found) == _shared_slots(expected, found)


def _shared_slots(expected: Mapping[str, object], found: Mapping[str, object]) -> int:
    """Labels are often the text as typed, so 12, "12" and "Twelve" are one value."""
    return sum(
        value == found[name] or as_spoken(str(value)).split() == as_spoken(str(found[name])).split()
        for name, value in expected.items()
        if name in found
    )

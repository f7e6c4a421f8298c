"""What came of one task, in a form that can travel between processes."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

_Item = TypeVar("_Item")
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Outcome(Generic[_Value]):
    value: _Value | None = None
    error: Exception | None = None
    trace: str = ""  # pickling drops an error's own

    @staticmethod
    def of(function: Callable[[_Item], _Value], item: _Item) -> "Outcome[_Value]":
        try:
            return Outcome(function(item))
        except Exception as error:
            return Outcome(error=error, trace=traceback.format_exc())

    def result(self) -> _Value:
        if self.error is None:
            return cast(_Value, self.value)
        if self.error.__traceback__ is None:
            self.error.add_note(f"In a worker:\n{self.trace}")
        raise self.error

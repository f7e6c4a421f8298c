"""Substitutions and Rhasspy's built-in converters, which turn an item's words into values."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from purport.errors import AppError, Location
from purport.grammar.tags import Scalar, joined


class Property(NamedTuple):
    """A fact about a value, from `!kind` or `!unit`."""

    name: str
    value: str


Output = Scalar | Property


def _finite(value: Scalar) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError(value)
    return number


_OF_EACH_WORD: dict[str, Callable[[Scalar], Scalar]] = {
    "int": int,
    "float": _finite,
    "bool": lambda value: str(value).lower() not in ("false", "0", "0.0"),
    "lower": lambda value: str(value).lower(),
    "upper": lambda value: str(value).upper(),
}
_PROPERTIES = ("kind", "unit")
_CONVERTERS = (*_OF_EACH_WORD, "object", *_PROPERTIES, "datetime")


class Converter(NamedTuple):
    name: str
    argument: str = ""

    def applied(self, values: Sequence[Scalar]) -> list[Scalar]:
        if self.name in _OF_EACH_WORD:
            return [_OF_EACH_WORD[self.name](value) for value in values]
        if self.name == "datetime" and values:
            return [datetime.strptime(str(joined(values)), self.argument).isoformat()]
        return list(values)  # a slot holds an object's value, and its properties stand beside it


def read_converter(text: str, where: Location) -> Converter:
    name, _, argument = text.strip().partition(",")
    if name not in _CONVERTERS:
        message = f"the converter !{name} is a program, and none is run."
        raise AppError(f"{message} Use one of: {', '.join(_CONVERTERS)}.", where)
    if name in (*_PROPERTIES, "datetime") and not argument:
        raise AppError(f"!{name} needs an argument. Write it after a comma.", where)
    return Converter(name, argument)


@dataclass(frozen=True)
class Change:
    """What an item puts into the intent, if not its own words: `:other!int`."""

    output: str | None = None
    converters: tuple[Converter, ...] = ()

    def __bool__(self) -> bool:
        return self.output is not None or bool(self.converters)

    @property
    def properties(self) -> tuple[Property, ...]:
        return tuple(Property(*each) for each in self.converters if each.name in _PROPERTIES)

    @property
    def of_each_word(self) -> tuple[Converter, ...]:
        return tuple(each for each in self.converters if each.name in _OF_EACH_WORD)

    @property
    def needs_whole_phrase(self) -> bool:
        return self.output is not None or any(each.name == "datetime" for each in self.converters)

    def applied(self, outputs: Sequence[Output], where: Location) -> list[Output]:
        values, properties = separated(outputs)
        if self.output is not None:
            values = [self.output] if self.output else []
        for converter in self.converters:
            try:
                values = converter.applied(values)
            except ValueError as error:
                message = f"!{converter.name} cannot convert {joined(values)!r}."
                raise AppError(f"{message} Substitute, as in `one:1`.", where) from error
        return [*values, *properties, *self.properties]


def separated(outputs: Sequence[Output]) -> tuple[list[Scalar], list[Property]]:
    values = [output for output in outputs if not isinstance(output, Property)]
    return values, [output for output in outputs if isinstance(output, Property)]

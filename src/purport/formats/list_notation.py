"""Lists as users write them, in an app, in a JSON file or in Python."""

import json
import math
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

from purport.errors import AppError, Location
from purport.files import read_text
from purport.grammar.lists import BuiltIn, Entry, Range, SlotList, Values
from purport.grammar.tags import Scalar
from purport.grammar.types import BUILT_IN_TYPES
from purport.text.numbers import LARGEST
from purport.text.spoken import spoken_words

_MAX_VALUES = 200_000
_MAX_UNEVEN_RANGE = 10_000  # values, when the step is too large for them to share rules
_COLLECTIONS = (list, tuple, set, frozenset)


def read_lists_file(path: Path) -> dict[str, object]:
    try:
        content = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        where = Location(path, error.lineno, error.colno)
        advice = "JSON needs double quotes, and allows no comments or trailing commas."
        raise AppError(f"invalid JSON: {error.msg}. {advice}", where) from error
    if not isinstance(content, dict):
        raise AppError('expected lists by name, as in {"size": ["small"]}.', Location(path))
    for name, written in content.items():
        read_list(name, written, Location(path))  # so that a fault is blamed on this file
    return content


def read_lists(lists: Mapping[str, object] | None) -> dict[str, SlotList]:
    if not isinstance(lists, Mapping | None):
        raise AppError('`lists` must give lists by name, as in {"size": ["small"]}.')
    return {name: read_list(name, written) for name, written in (lists or {}).items()}


def read_list(name: str, written: object, where: Location | None = None) -> SlotList:
    try:
        return _list(written)
    except ValueError as error:
        raise AppError(f"in the list {name!r}, {error}", where) from error


def _list(written: object) -> SlotList:
    if isinstance(written, Mapping):
        if isinstance(kind := written.get("type"), str) and len(written) == 1:
            if kind not in BUILT_IN_TYPES:
                raise ValueError(
                    f"the type {kind!r} is unknown. Use {' or '.join(BUILT_IN_TYPES)}."
                )
            return BuiltIn(kind)
        if "range" in written and written.keys() <= {"range", "step"}:
            return _range(written["range"], written.get("step", 1))
        written = [written]
    if not isinstance(written, _COLLECTIONS):
        raise ValueError("expected values in brackets, {range: [LOW, HIGH]} or {type: NAME}.")
    items = sorted(written, key=str) if isinstance(written, set | frozenset) else written
    pairs = [
        p for item in items for p in (item.items() if isinstance(item, Mapping) else [(item, ())])
    ]
    if len(pairs) > _MAX_VALUES:
        raise ValueError(f"there are more than {_MAX_VALUES:,} values. Shorten it.")
    return Values(tuple(_entry(value, others) for value, others in pairs))


def _entry(value: object, others: object) -> Entry:
    ways = [
        value,
        *(others if isinstance(others, _COLLECTIONS) else [others] * (others is not None)),
    ]
    if not isinstance(value, Scalar) or not all(isinstance(way, Scalar) for way in ways):
        raise ValueError(f"{value!r} must be text or a number, and so must the ways to say it.")
    phrases = tuple(str(way) for way in ways if spoken_words(str(way)))
    if not phrases:
        raise ValueError(f"{value!r} has no word to say. Remove it, or add a way to say it.")
    return Entry(value, phrases)


def _range(bounds: object, step: object) -> Range:
    if not isinstance(bounds, list | tuple) or len(bounds) != 2:
        raise ValueError("a range needs two numbers, as in {range: [0, 100], step: 5}.")
    low, high, size = map(_number, (*bounds, step))
    if low > high or size <= 0:
        raise ValueError("a range must run from low to high, by a step above 0.")
    if size > 100 and (high - low) / size > _MAX_UNEVEN_RANGE:
        raise ValueError(f"a step above 100 allows {_MAX_UNEVEN_RANGE:,} values. Narrow the range.")
    return Range(low, high, size)


def _number(written: object) -> float:
    try:
        number = float(str(written))
    except ValueError:
        number = math.nan
    if not abs(number) <= LARGEST or 100 % Fraction(str(number)).denominator:
        raise ValueError(f"{written!r} must be a number below 10^12, with at most two decimals.")
    return number

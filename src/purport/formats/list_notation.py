"""Lists as users write them, in an app, in a JSON file or in Python."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from pathlib import Path

from purport._support.json_text import parse_json
from purport.errors import AppError, Location
from purport.files import read_text
from purport.formats.list_options import check_no_entry, check_no_options
from purport.formats.list_table import read_list_table
from purport.formats.table import is_table
from purport.grammar.codes import LONGEST_SHAPE, is_shape
from purport.grammar.counts import LARGEST
from purport.grammar.lists import (
    MAX_LISTED_NUMBERS,
    BuiltIn,
    Entry,
    Range,
    SlotList,
    Values,
    is_coarse,
    numbers_of,
)
from purport.grammar.tags import Scalar
from purport.grammar.views import Context
from purport.languages import DEFAULT, TYPE_NAMES

_MAX_VALUES = 200_000
_MAX_WAYS = 500_000  # to say them, in all
_MAX_CHARACTERS = 2_000  # of one way
_MAX_SHAPES = 32
_COLLECTIONS = (list, tuple, set, frozenset)
_VALUE_KEYS = {"in", "out", "context", "metadata"}
_RANGE_KEYS = set("from to step fractions multiplier type digits words words_language".split())
_FRACTIONS = {None: 1, "halves": 2, "tenths": 10}
_TEMPLATE = re.compile(r"[][(){}<>|]")
_OPTIONAL_LETTERS = re.compile(r"\w\[")
_PLAIN_WORD = re.compile(r"[A-Za-z0-9]")

Rules = Mapping[str, str] | None  # for the templates in a Home Assistant file's values


def read_lists_file(path: Path) -> dict[str, object]:
    """JSON, or a table."""
    text = read_text(path, megabytes=64)
    if is_table(path) or (path.suffix.lower() == ".txt" and not text.lstrip().startswith("{")):
        content: object = read_list_table(text, path)
    else:
        advice = "JSON needs double quotes, and allows no comments or trailing commas."
        content = parse_json(text, Location(path), advice)
    if not isinstance(content, dict):
        raise AppError('expected lists by name, as in {"size": ["small"]}.', Location(path))
    for name, written in content.items():
        read_list(name, written, Location(path))  # so that a fault is blamed on this file
    return content


def read_lists(lists: Mapping[str, object] | None) -> dict[str, SlotList]:
    if not isinstance(lists, Mapping | None):
        raise AppError('`lists` must give lists by name, as in {"size": ["small"]}.')
    return {str(name): read_list(name, written) for name, written in (lists or {}).items()}


def read_list(
    name: str, written: object, where: Location | None = None, rules: Rules = None
) -> SlotList:
    try:
        return _list(written, rules)
    except (ValueError, AppError) as error:
        raise AppError(f"in the list {name!r}, {error}", where) from error


def _list(written: object, rules: Rules) -> SlotList:
    if isinstance(written, Mapping):
        if written.get("type") == "code" and written.keys() <= {"type", "shape"}:
            return BuiltIn("alphanumeric", shapes=_shapes(written.get("shape")))
        if isinstance(kind := written.get("type"), str) and len(written) == 1:
            if kind not in TYPE_NAMES:
                raise ValueError(f"the type {kind!r} is unknown. Use {' or '.join(TYPE_NAMES)}.")
            return BuiltIn(kind)
        if isinstance(bounds := written.get("range"), Mapping) and len(written) == 1:
            return _hassil_range(bounds)
        if "range" in written and written.keys() <= {"range", "step"}:
            return _range(written["range"], written.get("step", 1))
        if written.keys() == {"wildcard"} and str(written["wildcard"]).lower() == "true":
            return BuiltIn("text")
        if written.keys() != {"values"} or not isinstance(written["values"], _COLLECTIONS):
            check_no_options(written)
            return _values(_entry(value, others) for value, others in written.items())
        written = written["values"]
    if not isinstance(written, _COLLECTIONS):
        raise ValueError("expected values in brackets, {range: [LOW, HIGH]} or {type: NAME}.")
    items = sorted(written, key=str) if isinstance(written, set | frozenset) else written
    return _values(entry for item in items for entry in _entries(item, rules))


def _shapes(written: object) -> tuple[str, ...]:
    given = written if isinstance(written, list | tuple) else [written]
    shapes = tuple(dict.fromkeys(str(shape).strip().upper() for shape in given))
    if not 0 < len(shapes) <= _MAX_SHAPES or not all(map(is_shape, shapes)):
        raise ValueError(
            f"a code needs a `shape` such as AA-999, or a list of up to {_MAX_SHAPES}. Write A for "
            f"a letter and 9 for a digit, in up to {LONGEST_SHAPE} characters."
        )
    return shapes


def _values(entries: Iterable[Entry]) -> Values:
    if len(taken := tuple(islice(entries, _MAX_VALUES + 1))) > _MAX_VALUES:
        raise ValueError(f"there are more than {_MAX_VALUES:,} values. Shorten it.")
    if sum(len(entry.phrases) for entry in taken) > _MAX_WAYS:
        raise ValueError(f"there are more than {_MAX_WAYS:,} ways to say its values. Shorten it.")
    return Values(taken)


def _entries(item: object, rules: Rules) -> Iterator[Entry]:
    if not isinstance(item, Mapping):
        if rules is not None:
            yield from _hassil_entries({"in": item}, rules)
        elif isinstance(item, str) and _OPTIONAL_LETTERS.search(item):  # "Joe[']s", "lamp[s]"
            yield _entry(item, _phrases(item, None))
        else:
            yield _entry(item, ())
    elif isinstance(item.get("in"), Scalar) and item.keys() <= _VALUE_KEYS:
        yield from _hassil_entries(item, rules)
    elif rules is None:
        check_no_entry(item)
        yield from (_entry(value, others) for value, others in item.items())
    else:
        raise ValueError(f"{item!r} needs text under `in`, and may have `out` and `context`.")


def _entry(value: object, others: object) -> Entry:
    ways = others if isinstance(others, _COLLECTIONS) else [others] * (others is not None)
    return _said(value, [value, *ways])


def _said(value: object, ways: Sequence[object], context: Context = ()) -> Entry:
    if not isinstance(value, Scalar) or not all(isinstance(way, Scalar) for way in ways):
        raise ValueError(f"{value!r} must be text or a number, and so must the ways to say it.")
    phrases = tuple(phrase for way in ways for phrase in _sayable(str(way)))
    if not phrases:
        raise ValueError(f"{value!r} has no word to say. Remove it, or add a way to say it.")
    if len(longest := max(phrases, key=len)) > _MAX_CHARACTERS:
        raise ValueError(f"{longest[:30]!r}... has over {_MAX_CHARACTERS:,} characters. Split it.")
    return Entry(value, phrases, context)


def _sayable(text: str) -> Sequence[str]:
    has_words = _PLAIN_WORD.search(text) or DEFAULT.spoken.spoken_words(text)
    return [text] if has_words else DEFAULT.spoken.mark_names(text)


def _hassil_entries(item: Mapping[str, object], rules: Rules) -> list[Entry]:
    """`in` is a template. Without `out`, the value is what was said."""
    facts = item.get("context") or {}
    if not isinstance(facts, Mapping):
        raise ValueError(f"the context of {item['in']!r} must be like {{domain: light}}.")
    context = tuple((str(key), fact) for key, fact in facts.items() if isinstance(fact, Scalar))
    written = item["in"]
    ways = _phrases(written, rules) if isinstance(written, str) else [written]
    if item.get("out") is not None:
        return [_said(item["out"], ways, context)]
    return [_said(way, [way], context) for way in ways if way != "" or len(ways) == 1]


def _phrases(text: str, rules: Rules) -> list[str]:
    if not _TEMPLATE.search(text):
        return [text]
    from purport.formats.templates import expansions  # hassil is slow to import

    try:
        return expansions(text, rules or {})
    except AppError:
        if rules is not None:
            raise
        return [text]  # a caller's names may hold any character: "Lamp :)"


def _hassil_range(written: Mapping[str, object]) -> SlotList:
    if not {"from", "to"} <= written.keys() <= _RANGE_KEYS:
        raise ValueError(
            "a range needs `from` and `to`, and may have `step`, `fractions` and `multiplier`."
        )
    kind = written.get("fractions")
    if not isinstance(kind, str | None) or kind not in _FRACTIONS:
        raise ValueError(f"`fractions` is {kind!r}. Use halves or tenths.")
    wholes, parts = (
        _range([written["from"], written["to"]], written.get("step", 1)),
        _FRACTIONS[kind],
    )
    multiplier = _float(written.get("multiplier", 1))
    if not abs(multiplier) <= LARGEST:
        raise ValueError(f"the multiplier {written['multiplier']!r} must be a number.")
    is_even = wholes.step == 1 or parts == 1
    every = replace(wholes, step=wholes.step if parts == 1 else 1 / parts, multiplier=multiplier)
    shares_rules = is_even and (multiplier == 1 or (multiplier == -1 and every.low >= 0))
    if not shares_rules and (every.high - every.low) / every.step > MAX_LISTED_NUMBERS:
        raise ValueError(f"such a range may have {MAX_LISTED_NUMBERS:,} values. Narrow it.")
    if is_even:
        return every
    kept = {number for number, _ in numbers_of(wholes)}
    numbers = ((n, value) for n, value in numbers_of(every) if math.floor(n) in kept)
    return Values(tuple(Entry(value, (f"{float(n):.12g}",)) for n, value in numbers))


def _range(bounds: object, step: object) -> Range:
    if not isinstance(bounds, list | tuple) or len(bounds) != 2:
        raise ValueError("a range needs two numbers, as in {range: [0, 100], step: 5}.")
    low, high, size = map(_number, (*bounds, step))
    if low > high or size <= 0:
        raise ValueError("a range must run from low to high, by a step above 0.")
    if is_coarse(size) and (high - low) / size > MAX_LISTED_NUMBERS:
        raise ValueError(f"this step allows {MAX_LISTED_NUMBERS:,} values. Narrow the range.")
    return Range(low, high, size)


def _number(written: object) -> float:
    number = _float(written)
    if not abs(number) <= LARGEST or 100 % Fraction(str(number)).denominator:
        raise ValueError(f"{written!r} must be a number below 10^12, with at most two decimals.")
    return number


def _float(written: object) -> float:
    try:
        return float(str(written))
    except ValueError:
        return math.nan

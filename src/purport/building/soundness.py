"""Checks that a stored definition is one that a build could have made."""

import dataclasses
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from purport.definition.definition import Definition
from purport.definition.patterns import Pattern, form_pattern, surface_matcher
from purport.grammar.cfg import Ref, Symbol
from purport.grammar.codes import is_shape
from purport.grammar.counts import LARGEST
from purport.grammar.lists import (
    LIST_PREFIX,
    MAX_LISTED_NUMBERS,
    BuiltIn,
    Range,
    SlotList,
    is_coarse,
)
from purport.grammar.tags import Part
from purport.grammar.views import VIEW_MARK, View
from purport.languages import Language


def checked_definition(definition: Any) -> Definition:
    """Raises ValueError or TypeError for anything else."""
    if not (_type_test(Definition)(definition) and _is_sound(definition)):
        raise ValueError("no build makes this definition")
    checked: Definition = definition
    return checked


@cache
def _type_test(kind: Any) -> Callable[[Any], bool]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return lambda value: value in arguments
    tests = [_type_test(argument) for argument in arguments if argument is not ...]
    if origin in (Union, UnionType):
        by_type = dict(zip(arguments, tests, strict=True))
        return lambda value: type(value) in by_type and by_type[type(value)](value)
    if origin is Mapping:
        return lambda value: type(value) is dict and all(map(tests[1], value.values()))
    if origin is Sequence or ... in arguments:
        return lambda value: type(value) is tuple and all(map(tests[0], value))
    if origin is list:
        return lambda value: type(value) is list and all(map(tests[0], value))
    if origin is tuple:
        return lambda value: (
            type(value) is tuple and all(test(v) for test, v in zip(tests, value, strict=True))
        )
    if dataclasses.is_dataclass(kind):
        hints = get_type_hints(kind)
        fields = [(f.name, _type_test(hints[f.name])) for f in dataclasses.fields(kind) if f.init]
        return lambda value: (
            type(value) is kind and all(test(getattr(value, name)) for name, test in fields)
        )
    if kind is float:
        return lambda value: type(value) in (int, float) and math.isfinite(value)
    if kind is str:  # half a surrogate pair cannot be encoded
        return lambda value: type(value) is str and (value.isascii() or bool(value.encode()))
    return lambda value: type(value) is kind


def _is_sound(definition: Definition) -> bool:
    rules, language = definition.sentences.rules, definition.resolved_language
    lists = {LIST_PREFIX + name for name in definition.lists}
    productions = [production for rule in rules.values() for production in rule]
    views = (name[name.index(VIEW_MARK + "{") + 1 :] for name in rules if VIEW_MARK + "{" in name)

    def is_sound(symbol: Symbol) -> bool:
        if isinstance(symbol, Ref):
            return symbol.name in rules or symbol.name in lists
        return symbol.denominator > 0 if isinstance(symbol, Part) else symbol != ""

    return (
        {definition.sentences.start, *definition.phrases} <= rules.keys() | lists
        and definition.learned_start in ("", *rules)
        # The search would not end on a cycle that gains score.
        and all(production.weight <= 0 for production in productions)
        and all(is_sound(symbol) for production in productions for symbol in production.symbols)
        and all(_type_test(View)(View.read(view)) for view in views)
        and all(_is_sound_list(content, language) for content in definition.lists.values())
        and all(_is_readable(pattern, language) for pattern in definition.patterns)
        and all(
            0 <= span.start < span.end <= len(example.text) and span.list_name in definition.lists
            for example in definition.examples
            for span in example.spans
        )
    )


def _is_sound_list(content: SlotList, language: Language) -> bool:
    if isinstance(content, Range):
        low, high, step = content.low, content.high, content.step
        shares_rules = not is_coarse(step) and content.multiplier in ((1, -1) if low >= 0 else (1,))
        return (
            -LARGEST <= low <= high <= LARGEST
            and step > 0
            and all(round(number, 2) == number for number in (low, high, step))
            and (shares_rules or (high - low) / step <= MAX_LISTED_NUMBERS)
        )
    return not isinstance(content, BuiltIn) or (
        content.type in language.slot_types.built_in and all(map(is_shape, content.shapes))
    )


def _is_readable(pattern: Pattern, language: Language) -> bool:
    if pattern.words:
        return callable(surface_matcher(pattern.words, language.spoken))
    return bool(form_pattern(pattern.form or "").heads)

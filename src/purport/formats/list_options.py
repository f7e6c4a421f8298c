"""Tells a list's mistyped options from its values, as both are written as a mapping."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from purport.languages import TYPE_NAMES

_BOUNDS = set("min max minimum maximum from to low high start end step length size".split())
_ENTRY_KEYS = ["in", "out", "context", "metadata"]
_FORMS = (
    "Write {type: NAME}, {range: [LOW, HIGH], step: 1} or the values in brackets. "
    "If it is a value, write it as [{in: WORDS, out: VALUE}]."
)


def check_no_options(written: Mapping[object, object]) -> None:
    """Raises ValueError if what is about to be read as values looks like options."""
    for key, value in written.items():
        if _is_option(str(key).lower(), value, written):
            shown = ", ".join(map(str, list(written)[:5]))
            raise ValueError(f"{{{shown}}} looks like options, but a list has none such. {_FORMS}")


def check_no_entry(item: Mapping[object, object]) -> None:
    """The same for an item of a list, which may be a mistyped `{in: ..., out: ...}`."""
    keys = {str(key).lower() for key in item}
    if len(keys) > 1 and ({"in", "out"} & keys or {"synonyms", "aliases"} & keys):
        shown = ", ".join(map(str, list(item)[:5]))
        raise ValueError(
            f"{{{shown}}} is no value. Write VALUE: [OTHER WAYS], or text under `in`, with only "
            f"{', '.join(_ENTRY_KEYS[1:])} beside it."
        )
    check_no_options(item)


def _is_option(key: str, value: object, written: Mapping[object, object]) -> bool:
    """A value may be any word, so the key and what follows it must both fit an option."""
    if isinstance(value, str) and (key == "kind" or _is_near(key, "type")):
        is_type = get_close_matches(
            value.lower(), [*TYPE_NAMES, "code", "int", "integer", "float"], 1, 0.8
        )
        return bool(is_type)
    if _is_near(key, "range"):
        bounds = list(value.values()) if isinstance(value, Mapping) else value
        if isinstance(bounds, list | tuple):
            return sum(map(_is_number, bounds)) > 1
        return bool(re.fullmatch(r"-?[\d.]+\D{1,4}[\d.]+", str(value)))
    if _is_near(key, "wildcard"):
        return str(value).lower() in ("true", "false", "yes", "no")
    if _is_near(key, "values") and isinstance(value, list | tuple):
        is_among_values = all(isinstance(ways, list | tuple) for ways in written.values())
        return len(written) == 1 or (key == "values" and not is_among_values)
    if key in ("file", "path"):
        return bool(re.search(r"\.(csv|tsv|txt|json|ya?ml)$", str(value), re.IGNORECASE))
    if key in _BOUNDS and _is_number(value):
        return all(str(other).lower() in {*_BOUNDS, "type"} for other in written) and (
            not {"low", "high", "start", "end", "size"}.issuperset(map(str, written))
        )
    return False


def _is_near(key: str, option: str) -> bool:
    """With letters swapped, or one left out or added. A changed letter makes "valves"."""
    short, long = sorted((key, option), key=len)
    return sorted(key) == sorted(option) or any(
        long[:at] + long[at + 1 :] == short for at in range(len(long) if len(long) < 12 else 0)
    )


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) or bool(re.fullmatch(r"-?[\d.]+", str(value)))

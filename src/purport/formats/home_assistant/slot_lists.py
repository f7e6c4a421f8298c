"""Home Assistant's lists, and the numbers of languages other than English."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from hassil.numbers import get_rbnf_engine

from purport.errors import AppError, Location
from purport.formats.list_notation import read_list
from purport.grammar.lists import MAX_LISTED_NUMBERS, BuiltIn, Entry, Range, SlotList, numbers_of


def read_slot_list(
    name: str, written: Mapping[str, Any], where: Location, rules: Mapping[str, str], language: str
) -> SlotList:
    match written:
        case {"values": list() | None as values}:
            return read_list(name, [*chain(*map(_one_each, values or []))], where, rules)
        case {"range": dict() as bounds}:
            content = read_list(name, {"range": bounds}, where)
            language = str(bounds.get("words_language") or language)
            return _with_words(content, language) if isinstance(content, Range) else content
        case {"wildcard": wildcard} if str(wildcard).lower() in ("true", "yes"):
            return BuiltIn("text")
    forms = "`values: [...]`, `range: {from: 0, to: 100}` or `wildcard: true`"
    raise AppError(f"the list {name!r} needs {forms}.", where)


def _one_each(value: object) -> list[object]:
    """Words that give several values, such as blinds and shades, are an entry for each."""
    if isinstance(value, dict) and isinstance(value.get("out"), list):
        return [value | {"out": out} for out in value["out"]]
    return [value]


def _with_words(content: Range, language: str) -> Range:
    """Digits and English words are a range's own. Other languages' words are listed."""
    if language.lower().replace("_", "-").split("-")[0] == "en":
        return content
    try:
        engine = get_rbnf_engine(language)
        engine.format_number(0)
    except ValueError:  # no rules are known for it, so its numbers are written in digits
        return content
    entries = []
    for number, value in islice(numbers_of(content), MAX_LISTED_NUMBERS):
        said = engine.format_number(int(number) if number.denominator == 1 else float(number))
        entries.append(Entry(value, tuple(dict.fromkeys(said.text_by_ruleset.values()))))
    return replace(content, further=tuple(entries))

"""Picovoice Rhino contexts: [one, of], (optional, ones), $type:slot and @macro."""

import string
from functools import cache

import lark

from purport.errors import AppError, Location, suggest
from purport.formats.list_notation import read_list
from purport.formats.schema import Section, Texts, checked
from purport.formats.source import Source
from purport.formats.yaml_file import YamlFile
from purport.grammar.cfg import Ref, Symbols
from purport.grammar.lists import Entry, Range, SlotList, Values
from purport.grammar.tags import Intent
from purport.languages.english.numbers import ordinal

_NOTATION = r"""
sequence: (choice | optional | slot | macro | words)+
choice: "[" sequence ("," sequence)* "]"
optional: "(" sequence ("," sequence)* ")"
slot: "$" NAME ":" NAME
macro: "@" NAME
words: WORDS
NAME: /\w+([.-]\w+)*/
WORDS: /[^][(),$@\s][^][(),$@]*/
%ignore /\s+/
"""
_MACRO_PREFIX = "macro:"


def _ordinals(last: int) -> Values:
    return Values(tuple(Entry(n, (" ".join(ordinal(n)),)) for n in range(1, last + 1)))


def _characters(characters: str) -> Values:
    return Values(tuple(Entry(character, (character,)) for character in characters))


_BUILT_IN: dict[str, SlotList] = {
    "pv.Alphabetic": _characters(string.ascii_lowercase),
    "pv.Alphanumeric": _characters(string.ascii_lowercase + string.digits),
    "pv.Percent": Values(tuple(Entry(n, (f"{n}%",)) for n in range(101))),
    "pv.SingleDigitInteger": Range(0, 9),
    "pv.SingleDigitOrdinal": _ordinals(9),
    "pv.TwoDigitInteger": Range(0, 99),
    "pv.TwoDigitOrdinal": _ordinals(99),
}


class _Context(Section):
    expressions: dict[str, Texts]
    slots: dict[str, Texts] = {}
    macros: dict[str, Texts] = {}


class _File(Section):
    context: _Context


def read_rhino(file: YamlFile, source: Source) -> Source:
    context = checked(_File, file.content, file.locate).context

    def read(section: str, name: str, texts: list[str]) -> list[Symbols]:
        places = (file.locate(["context", section, name, index]) for index in range(len(texts)))
        return [_Reader(source, context, w).read(t) for t, w in zip(texts, places, strict=True)]

    for name, values in context.slots.items():
        source.lists[name] = read_list(name, values, file.locate(["context", "slots", name]))
    for name, texts in context.macros.items():
        source.builder.define(_MACRO_PREFIX + name, read("macros", name, texts))
    for name, texts in context.expressions.items():
        source.sentences += [(Intent(name), *s) for s in read("expressions", name, texts)]
    return source


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_NOTATION, start="sequence", parser="lalr")


class _Reader(lark.visitors.Transformer_NonRecursive[lark.Token, Symbols]):
    def __init__(self, source: Source, context: _Context, where: Location) -> None:
        super().__init__()
        self._source = source
        self._macros = context.macros
        self._where = where

    def read(self, text: str) -> Symbols:
        try:
            return self.transform(_parser().parse(text))
        except lark.UnexpectedInput as error:
            raise AppError(
                "cannot read this expression. Pair its brackets, and write slots as $type:name.\n"
                + error.get_context(text).rstrip(),
                self._where,
            ) from error
        except lark.exceptions.VisitError as error:
            raise error.orig_exc from None

    def sequence(self, parts: list[Symbols]) -> Symbols:
        return tuple(symbol for part in parts for symbol in part)

    def choice(self, alternatives: list[Symbols]) -> Symbols:
        return self._source.builder.choice(alternatives)

    def optional(self, alternatives: list[Symbols]) -> Symbols:
        return self._source.builder.choice([*alternatives, ()])

    def words(self, tokens: list[lark.Token]) -> Symbols:
        return self._source.builder.phrase(tokens[0])

    def slot(self, tokens: list[lark.Token]) -> Symbols:
        list_name, name = map(str, tokens)
        if list_name in _BUILT_IN:
            self._source.lists[list_name] = _BUILT_IN[list_name]
        return self._source.slot(name, list_name, self._where)

    def macro(self, tokens: list[lark.Token]) -> Symbols:
        if tokens[0] not in self._macros:
            advice = suggest(tokens[0], list(self._macros))
            raise AppError(f"@{tokens[0]} is not defined under `macros`. {advice}", self._where)
        return (Ref(_MACRO_PREFIX + tokens[0]),)

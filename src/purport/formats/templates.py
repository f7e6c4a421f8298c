"""Sentence templates in hassil's syntax: (a|b), [optional], (any;order), {list:slot}, <rule>."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from hassil import expression as syntax
from hassil.parse_expression import parse_sentence
from hassil.parser import ParseError

from purport.errors import AppError, Location
from purport.formats.list_notation import read_list
from purport.formats.schema import suggest
from purport.formats.source import Source
from purport.grammar.cfg import Ref, Symbols

RULE_PREFIX = "rule:"

_BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_MAX_DEPTH = 32
_MAX_PERMUTED = 10
_MAX_WORD_FORMS = 500
_WORD_START = re.compile(r"[\w'’]")
_LAST_WORD = re.compile(r"[\w'’]*$")

# A word can run across brackets, as in "light[s]". This maps each word that an expression can
# leave unfinished ("" for none) to the symbols that come before it.
_Endings = dict[str, Symbols]


def read_template(text: str, source: Source, rules: Collection[str], where: Location) -> Symbols:
    _check_brackets(text, where)
    try:
        sentence = parse_sentence(text)
    except (ParseError, AssertionError, ValueError) as error:  # hassil raises all three
        message = f"cannot read the template {text!r}. Look for empty brackets, or | beside ;."
        raise AppError(message, where) from error
    return _Reader(source, rules, where).read(sentence.expression)


def _check_brackets(text: str, where: Location) -> None:
    """hassil passes over some unmatched brackets, and does not place the others."""

    def fault(index: int, problem: str) -> AppError:
        return AppError(f"{problem}\n  {text}\n  {' ' * index}^", where)

    opened: list[int] = []
    for match in re.finditer(r"\\.|[][(){}<>]", text):
        if match[0] in _BRACKETS:
            opened.append(match.start())
            if len(opened) > _MAX_DEPTH:
                raise fault(match.start(), f"brackets nest more than {_MAX_DEPTH} deep. Use rules.")
        elif len(match[0]) == 1 and (not opened or _BRACKETS[text[opened.pop()]] != match[0]):
            raise fault(match.start(), f"this {match[0]} matches no bracket. Pair it or remove it.")
    if opened:
        bracket = text[opened[-1]]
        raise fault(opened[-1], f"this {bracket} is never closed. Add {_BRACKETS[bracket]}.")


class _Reader:
    def __init__(self, source: Source, rules: Collection[str], where: Location) -> None:
        self._source = source
        self._builder = source.builder
        self._rules = rules
        self._where = where

    def read(self, expression: syntax.Expression) -> Symbols:
        return self._expand(expression, "", runs_on=False)[""]

    def _expand(self, expression: syntax.Expression, begun: str, runs_on: bool) -> _Endings:
        """`begun` is the unfinished word before; `runs_on` says that a letter may come next."""
        match expression:
            case syntax.TextChunk():
                text = begun + expression.original_text
                last = _LAST_WORD.search(text) if runs_on else None
                cut = last.start() if last else len(text)
                return {text[cut:]: self._builder.phrase(text[:cut])}
            case syntax.Alternative():
                return self._merge(
                    [self._expand(item, begun, runs_on) for item in expression.items]
                )
            case syntax.Sequence():
                return self._sequence(expression.items, begun, runs_on)
        return {"": (*self._builder.phrase(begun), *self._whole_words(expression))}

    def _sequence(self, items: Sequence[syntax.Expression], begun: str, runs_on: bool) -> _Endings:
        follows = [runs_on]
        for item in reversed(items[1:]):
            follows.append(_starts_with_letter(item, follows[-1]))
        endings: _Endings = {begun: ()}
        for item in items:
            letter_next = follows.pop()
            endings = self._merge(
                [
                    {
                        end: (*before, *more)
                        for end, more in self._expand(item, word, letter_next).items()
                    }
                    for word, before in endings.items()
                ]
            )
        return endings if items else self._expand(syntax.TextChunk(), begun, runs_on)

    def _merge(self, alternatives: Sequence[_Endings]) -> _Endings:
        words = dict.fromkeys(word for endings in alternatives for word in endings)
        if len(words) > _MAX_WORD_FORMS:
            message = f"one word has over {_MAX_WORD_FORMS} forms. Put spaces between its brackets."
            raise AppError(message, self._where)
        return {w: self._builder.choice(e[w] for e in alternatives if w in e) for w in words}

    def _whole_words(self, expression: syntax.Expression) -> Symbols:
        match expression:
            case syntax.Permutation(items=items):
                return self._any_order([self.read(item) for item in items])
            case syntax.RuleReference(rule_name=name) if name in self._rules:
                return (Ref(RULE_PREFIX + name),)
            case syntax.RuleReference(rule_name=name):
                advice = suggest(name, list(self._rules))
                raise AppError(f"<{name}> is not defined under `rules`. {advice}", self._where)
            case syntax.ListReference():
                name = expression.list_name.strip()
                if bounds := expression.get_inline_range():
                    written = {"range": bounds[:2], "step": bounds[2]}
                    self._source.lists[name] = read_list(name, written, self._where)
                return self._source.slot(expression.slot_name.strip(), name, self._where)
        raise TypeError(expression)

    def _any_order(self, parts: Sequence[Symbols]) -> Symbols:
        if len(parts) > _MAX_PERMUTED:
            message = f"more than {_MAX_PERMUTED} parts are in any order. Split the template."
            raise AppError(message, self._where)

        @cache
        def remaining(indices: frozenset[int]) -> Symbols:
            ways = [(*parts[index], *remaining(indices - {index})) for index in sorted(indices)]
            return self._builder.choice(ways or [()])

        return remaining(frozenset(range(len(parts))))


def _starts_with_letter(expression: syntax.Expression, next_does: bool) -> bool:
    match expression:
        case syntax.TextChunk(original_text=text):
            return bool(_WORD_START.match(text)) if text else next_does
        case syntax.Alternative(items=items):
            return any(_starts_with_letter(item, next_does) for item in items)
        case syntax.Sequence(items=items):
            for item in reversed(items):
                next_does = _starts_with_letter(item, next_does)
            return next_does
    return False

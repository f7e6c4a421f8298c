"""Sentence templates in hassil's syntax: (a|b), [optional], (any;order), {list:slot}, <rule>."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice, permutations, product
from typing import NamedTuple

from hassil import expression as syntax
from hassil.parse_expression import parse_sentence
from hassil.parser import ParseError

from purport.errors import AppError, Location, suggest
from purport.formats.list_notation import read_list
from purport.formats.source import Source
from purport.grammar.cfg import Ref, Symbols
from purport.grammar.lists import LIST_PREFIX, viewed
from purport.grammar.tags import Close, Open
from purport.grammar.views import View
from purport.words import APOSTROPHES

RULE_PREFIX = "rule:"

_BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_MAX_DEPTH = 32
_MAX_PERMUTED = 10
_MAX_WORD_FORMS = 500
_MAX_PHRASES = 5_000  # of one value of a list
_MAX_JOINED_RULES = 1_000  # written out in one template, because letters touch them
_FIRST_WORD = re.compile(rf"[\w{APOSTROPHES}]*")
_LAST_WORD = re.compile(rf"(?<![\w{APOSTROPHES}])[\w{APOSTROPHES}]*+$")


class _Begun(NamedTuple):
    """An unfinished word: its letters, and perhaps a list with more letters after it."""

    letters: str = ""
    list_name: str | None = None
    slot: str | None = None
    suffix: str = ""


_NO_WORD = _Begun()

# A word can run across brackets, as in "light[s]" or "{name}'s". This maps each word that an
# expression can leave unfinished to the symbols that come before it.
_Endings = dict[_Begun, Symbols]


class Scope:
    """What the names of rules and lists stand for."""

    rules_key = "rules"  # where the user defines them

    def __init__(self, source: Source, rules: Mapping[str, str]) -> None:
        self.source = source
        self.rules = rules

    def read(self, text: str, where: Location) -> Symbols:
        try:
            return _Reader(self, where).read(parse_template(text, where))
        except RecursionError as error:
            message = "its rules nest too deeply, or one that touches letters uses itself."
            raise AppError(f"cannot read {text!r}: {message} Simplify them.", where) from error

    def rule(self, name: str) -> Symbols:
        return (Ref(RULE_PREFIX + name),)

    def view(self, list_name: str) -> tuple[str, View | None]:
        """The list that a name means here, and the part of it that fits."""
        return list_name, None


def read_template(text: str, source: Source, rules: Mapping[str, str], where: Location) -> Symbols:
    return Scope(source, rules).read(text, where)


def parse_template(text: str, where: Location | None) -> syntax.Expression:
    _check_brackets(text, where)
    try:
        return _parsed(text)
    except (ParseError, AssertionError, ValueError) as error:  # hassil raises all three
        message = f"cannot read the template {text!r}. Look for empty brackets, or | beside ;."
        raise AppError(message, where) from error


def expansions(text: str, rules: Mapping[str, str]) -> list[str]:
    """Every text that a list's value stands for: "lamp[s]" is "lamps" and "lamp"."""

    def few(texts: Iterable[str]) -> list[str]:
        if len(taken := list(islice(texts, _MAX_PHRASES + 1))) > _MAX_PHRASES:
            raise AppError(f"{text!r} stands for over {_MAX_PHRASES:,} phrases. Shorten it.")
        return taken

    def joined(parts: Sequence[list[str]]) -> Iterable[str]:
        return map("".join, product(*parts))

    def of(expression: syntax.Expression, used: frozenset[str]) -> list[str]:
        match expression:
            case syntax.TextChunk():
                return [expression.original_text]
            case syntax.Alternative(items=items):
                return few(way for item in items for way in of(item, used))
            case syntax.Sequence(items=items):
                return few(joined([of(item, used) for item in items]))
            case syntax.Permutation(items=items):
                orders = permutations([of(item, used) for item in items])
                return few(way for order in orders for way in joined(order))
            case syntax.RuleReference(rule_name=name) if name in rules and name not in used:
                return of(parse_template(rules[name], None), used | {name})
        raise AppError(f"{text!r} uses a list, or an undefined or recursive rule. Write it out.")

    ways = of(parse_template(text, None), frozenset())
    return list(dict.fromkeys(" ".join(way.split()) for way in ways))


@lru_cache(maxsize=4096)
def _parsed(text: str) -> syntax.Expression:
    return parse_sentence(text).expression


def _check_brackets(text: str, where: Location | None) -> None:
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
    def __init__(self, scope: Scope, where: Location) -> None:
        self._scope = scope
        self._builder = scope.source.builder
        self._where = where
        self._joined_rules = 0

    def read(self, expression: syntax.Expression) -> Symbols:
        return self._expand(expression, _NO_WORD, runs_on=False)[_NO_WORD]

    def _expand(self, expression: syntax.Expression, begun: _Begun, runs_on: bool) -> _Endings:
        """`begun` is the unfinished word before; `runs_on` says that a letter may come next."""
        match expression:
            case syntax.TextChunk():
                return self._text(expression.original_text, begun, runs_on)
            case syntax.Alternative():
                return self._merge(
                    [self._expand(item, begun, runs_on) for item in expression.items]
                )
            case syntax.Sequence():
                return self._sequence(expression.items, begun, runs_on)
            case syntax.Permutation(items=items):
                parts = [self.read(item) for item in items]
                return {_NO_WORD: (*self._finished(begun), *self._any_order(parts))}
            case syntax.RuleReference(rule_name=name):
                return self._rule(name, begun, runs_on)
            case syntax.ListReference():
                return self._list(expression, begun, runs_on)
        raise TypeError(expression)

    def _text(self, text: str, begun: _Begun, runs_on: bool) -> _Endings:
        before: Symbols = ()
        if begun.list_name is None:
            text = begun.letters + text
        else:
            rest = _FIRST_WORD.sub("", text, count=1)
            begun = begun._replace(suffix=begun.suffix + text[: len(text) - len(rest)])
            if runs_on and not rest:
                return {begun: ()}
            before, text = self._finished(begun), rest
        last = _LAST_WORD.search(text) if runs_on else None
        cut = last.start() if last else len(text)
        return {_Begun(text[cut:]): (*before, *self._builder.phrase(text[:cut]))}

    def _sequence(
        self, items: Sequence[syntax.Expression], begun: _Begun, runs_on: bool
    ) -> _Endings:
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
        return endings if items else self._text("", begun, runs_on)

    def _merge(self, alternatives: Sequence[_Endings]) -> _Endings:
        if len(alternatives) == 1:
            return alternatives[0]
        words = dict.fromkeys(word for endings in alternatives for word in endings)
        if len(words) > _MAX_WORD_FORMS:
            message = f"one word has over {_MAX_WORD_FORMS} forms. Put spaces between its brackets."
            raise AppError(message, self._where)
        return {w: self._builder.choice(e[w] for e in alternatives if w in e) for w in words}

    def _rule(self, name: str, begun: _Begun, runs_on: bool) -> _Endings:
        rules = self._scope.rules
        if name not in rules:
            problem = f"<{name}> is not defined under `{self._scope.rules_key}`."
            raise AppError(f"{problem} {suggest(name, list(rules))}", self._where)
        if begun == _NO_WORD and not runs_on:
            return {_NO_WORD: self._scope.rule(name)}
        self._joined_rules += 1
        if self._joined_rules > _MAX_JOINED_RULES:
            message = f"<{name}> touches too many other rules. Put spaces between them."
            raise AppError(message, self._where)
        return self._expand(parse_template(rules[name], self._where), begun, runs_on)

    def _list(self, reference: syntax.ListReference, begun: _Begun, runs_on: bool) -> _Endings:
        name = reference.list_name.strip()
        try:
            bounds = reference.get_inline_range()
        except ValueError as error:
            raise AppError("a range's numbers must be below 10^12.", self._where) from error
        if bounds:
            written = {"range": bounds[:2], "step": bounds[2]}
            self._scope.source.lists[name] = read_list(name, written, self._where)
        slot = None if reference.is_capture else reference.slot_name.strip()
        follows_list = begun.list_name is not None  # two lists are always two words
        before = self._finished(begun) if follows_list else ()
        word = _Begun("" if follows_list else begun.letters, name, slot)
        return {word: before} if runs_on else {_NO_WORD: (*before, *self._finished(word))}

    def _finished(self, word: _Begun) -> Symbols:
        """Letters that touch a list are part of its entry's word, or words of their own: "5k"."""
        builder = self._builder
        if word.list_name is None:
            return builder.phrase(word.letters)
        name, view = self._scope.view(word.list_name)
        self._scope.source.list_uses.setdefault(name, self._where)

        def filled(view: View | None) -> Symbols:
            entries = viewed(builder, name, view) if view else Ref(LIST_PREFIX + name)
            return (Open(word.slot), entries, Close()) if word.slot else (entries,)

        apart = (*builder.phrase(word.letters), *filled(view), *builder.phrase(word.suffix))
        if not word.letters and not word.suffix:
            return apart
        joined = replace(view or View(), prefix=word.letters, suffix=word.suffix)
        return builder.choice([apart, filled(joined)])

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
    """Whether it may. A rule or a list is taken to."""
    match expression:
        case syntax.TextChunk(original_text=text):
            return _FIRST_WORD.sub("", text, count=1) != text if text else next_does
        case syntax.Alternative(items=items):
            return any(_starts_with_letter(item, next_does) for item in items)
        case syntax.Sequence(items=items):
            for item in reversed(items):
                next_does = _starts_with_letter(item, next_does)
            return next_does
    return not isinstance(expression, syntax.Permutation)

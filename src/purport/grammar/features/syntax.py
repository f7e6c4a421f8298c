"""The syntax of the feature grammar notation (docs/feature-grammars.md)."""

from dataclasses import replace
from functools import cache

import lark

from purport.errors import AppError, Location

Syntax = lark.Tree[lark.Token]

_NOTATION = r"""
file: _statement*
_statement: include | feature | category | start | macro | call ";" | rule
include: "include" (STRING | NAME) ";"
feature: "feature" names ":" space ["default" NAME] ";"
category: "category" names [":" names] ";"
start: "start" NAME ";"
macro: "macro" NAME ["(" names ")"] (constraints ";" | block)
block: "{" (rule | call ";")* "}"
call: "@" NAME ["(" _atom ("," _atom)* ")"]
names: NAME ("," NAME)*
space: NAME ("|" NAME)*

rule: pattern "->" alternatives ["=>" form] ["~" NUMBER] ";"
alternatives: sequence ("|" sequence)*
sequence: (pattern | words | optional)+ | "(" ")"
optional: words "?"
words: STRING | "(" STRING ("|" STRING)* ")"
pattern: NAME [constraints]
constraints: "[" (constraint | call) ("," (constraint | call))* "]"
constraint: NAME "=" (VARIABLE | ANY | space | negation)
negation: "!" (NAME | "(" NAME ("|" NAME)* ")")

?form: term | form "/" term -> fill
term: (_atom | DAUGHTER) ["(" argument ("," argument)* ")"]
argument: [NAME "="] form
_atom: NAME | STRING | NUMBER

ANY: "*"
NAME: /[a-z][a-z0-9_]*/
VARIABLE: /[A-Z][A-Za-z0-9_]*/
DAUGHTER: /\$[0-9]{1,3}(?![0-9])/
NUMBER: /[0-9]{1,15}(\.[0-9]+)?(?![0-9])/
STRING: /["\u201c][^"\u201c\u201d\n]+["\u201d]/
%ignore /\s+|#[^\n]*/
"""
_DESCRIPTIONS = {
    "NAME": "a lower-case name",
    "VARIABLE": "a variable",
    "DAUGHTER": "$1",
    "NUMBER": "a number",
    "STRING": "words in quotes",
    "$END": "the end",
}


@cache
def _parser() -> lark.Lark:
    return lark.Lark(_NOTATION, parser="lalr", start=["file", "pattern"])


def parse_syntax(text: str, start: str, origin: Location) -> Syntax:
    """The syntax tree of a `file` or of one `pattern`."""
    try:
        return _parser().parse(text, start=start)
    except (lark.UnexpectedCharacters, lark.UnexpectedToken) as error:
        if isinstance(error, lark.UnexpectedCharacters):
            found, expected = error.char, error.allowed
        else:
            found, expected = str(error.token), error.accepts or error.expected
        options = " or ".join(sorted(map(_describe, expected)))
        message = f"expected {options}, but found {repr(found) if found else 'the end'}."
        raise AppError(message, locate(origin, error.line, error.column)) from error


def locate(origin: Location, line: int | None, column: int | None) -> Location:
    """A place in a grammar file. Text that is embedded in another file keeps its own place."""
    return origin if origin.line else replace(origin, line=line, column=column)


def _describe(terminal: str) -> str:
    return _DESCRIPTIONS.get(terminal) or repr(_parser().get_terminal(terminal).pattern.value)

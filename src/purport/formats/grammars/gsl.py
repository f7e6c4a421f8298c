"""Nuance's Grammar Specification Language: (a series), [a choice], ?optional, *any and +some."""

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import lark

from purport.errors import AppError, Location
from purport.formats.grammars.expressions import (
    INTENT,
    SPECIAL_RULES,
    Assign,
    Expression,
    Fill,
    Fixed,
    Repeat,
    Rule,
    Series,
    Structured,
    Use,
    Variable,
    flattened,
    series,
)
from purport.formats.grammars.linking import Files, link, rule_named
from purport.formats.grammars.lowering import lower
from purport.formats.grammars.parsing import (
    Notation,
    by_name,
    decoded,
    dtmf_keys,
    grammar_text,
    probability,
    repeated,
    unquoted,
)
from purport.formats.grammars.scripts import read_native
from purport.formats.source import Source
from purport.grammar.tags import Intent

STRING = "string"  # the variable that holds the words of the construct before a command

_COUNTS = {"?": "0-1", "*": "0-", "+": "1-"}
_LANGUAGE = re.compile(r"^; language: ([\w-]+)$", re.MULTILINE)
_TYPED = re.compile(r"true|false|null|-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?(e-?[0-9][0-9]?)?")

_Commands = tuple[Assign | Fill, ...]


class _Item(NamedTuple):
    construct: Expression
    chance: lark.Token | None
    commands: _Commands


def read_gsl(path: Path, source: Source) -> Source:
    """What can be said is any rule marked `.Name` or `Name:public`, or else the first rule."""
    files = Files(path, lambda file: _Gsl(file).read())
    parts = [files.main]
    for part in parts:  # which grows
        for include in part.includes:
            if (other := files.open(part.path.parent / include.name, include.where)) not in parts:
                parts.append(other)
    if not (rules := [rule for part in parts for rule in part.rules]):
        raise AppError("the grammar has no rules. Write one as .Name (words).", Location(path))
    named = by_name([*rules, *(rule for part in parts for rule in part.constructs)])
    starts = [rule for rule in rules if rule.is_public] or rules[:1]
    source.state_language(files.main.language)
    source.files = files.further()
    return lower(link(starts, lambda use: rule_named(use.name, named, use.where)), source)


class _Gsl(Notation):
    SYNTAX = r"""
    start: (rule | include)* | bare
    include: "#include" (QUOTED | ANGLED)
    rule: [DOT] NAME [VARIABLE] item
    bare: (conjunction | disjunction) [commands]
    item: _construct [commands] [PROBABILITY [commands]]
    _construct: words | use | conjunction | disjunction | prefixed | native
    prefixed: PREFIX _construct
    conjunction: "(" item+ ")"
    disjunction: "[" item+ "]"
    words: WORD | QUOTED
    use: NAME [VARIABLE]
    native: NATIVE
    commands: ("{" (fill | give)* "}")+
    fill: "<" KEY _value ">"
    give: RETURN "(" _value ")"
    _value: literal | variable | structure
    literal: KEY | QUOTED
    variable: "$" KEY
    structure: "[" field* "]"
    field: "<" KEY _value ">"
    DOT: "."
    RETURN: "return"
    PREFIX: "?" | "*" | "+"
    NAME.2: /(?=[\w'@-]*[A-Z])\w[\w'@-]*(?:\.\w[\w'@-]*)*/
    WORD: /\w[\w'@.-]*|'\w+/
    KEY: /[\w'@.-]+/
    QUOTED: /"(?:[^"\\\n]|\\.)*"/
    ANGLED: /<[^<>\n]+>/
    VARIABLE: /:[\w-]+/
    PROBABILITY: /~[\d.]+(?:[eE]-?\d+)?/
    NATIVE.3: /;purport [^\n]*/
    %ignore /\s+/
    %ignore /;[^\n]*/
    """
    ADVICE = (
        "Pair the brackets, and write words in lower case. Commands may be `<slot value>` and "
        "`return(value)`, where a value is a literal, a $variable or a [<key value>] structure."
    )

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.language: str | None = None
        self.rules: list[Rule] = []
        self.includes: list[Use] = []
        self.constructs: list[Rule] = []  # rules made of those whose words a command reads

    def read(self) -> "_Gsl":
        text = grammar_text(self.path)
        self.language = declared[1] if (declared := _LANGUAGE.search(text)) else None
        self.parse(text)
        return self

    def include(self, name: lark.Token) -> None:
        self.includes.append(Use(name[1:-1], self.at(name)))

    def rule(self, dot: str | None, name: lark.Token, kind: str | None, item: _Item) -> None:
        is_public = bool(dot) or kind == ":public"
        self.rules.append(Rule(str(name), self._alone(item), self.at(name), is_public))

    def bare(self, construct: Expression, commands: _Commands | None) -> None:
        body = self._alone(_Item(construct, None, commands or ()))
        self.rules.append(Rule("Main", body, Location(self.path)))

    def item(
        self,
        construct: Expression,
        before: _Commands | None,
        chance: lark.Token | None,
        after: _Commands | None,
    ) -> _Item:
        return _Item(construct, chance, (*(before or ()), *(after or ())))

    def prefixed(self, operator: lark.Token, construct: Expression) -> Expression:
        return repeated(construct, _COUNTS[operator], None, self.at(operator))

    def conjunction(self, *items: _Item) -> Expression:
        return Series(tuple(map(self._alone, items)))

    def disjunction(self, *items: _Item) -> Expression:
        return self.choice(*(self.weighted(i.chance, self._commanded(i)) for i in items))

    def words(self, token: lark.Token) -> Expression:
        if token.startswith("dtmf-"):
            return dtmf_keys(token.removeprefix("dtmf-"), self.at(token))
        return super().words(token)

    def use(self, name: lark.Token, variable: lark.Token | None) -> Expression:
        alias = variable[1:] if variable else None
        return SPECIAL_RULES.get(name) or Use(str(name), self.at(name), alias)

    def native(self, token: lark.Token) -> Expression:
        return read_native(token.removeprefix(";purport"), self.at(token))

    def commands(self, *groups: _Commands) -> _Commands:
        return tuple(command for group in groups for command in group)

    def fill(self, slot: lark.Token, value: Structured) -> _Commands:
        parts = flattened((str(slot),), value)
        return tuple(Fill(".".join(keys), operand, self.at(slot)) for keys, operand in parts)

    def give(self, keyword: lark.Token, value: Structured) -> _Commands:
        return tuple(Assign(*part, self.at(keyword)) for part in flattened((), value))

    def literal(self, token: lark.Token) -> Structured:
        if token.type == "QUOTED":
            return unquoted(decoded(token, self.at(token)))
        return json.loads(token) if _TYPED.fullmatch(token) else str(token)

    def variable(self, token: lark.Token) -> Structured:
        alias, *keys = token.split(".")
        return Variable(alias, tuple(keys), is_text=alias == STRING)

    def structure(self, *fields: tuple[str, Structured]) -> Structured:
        return dict(fields)

    def field(self, key: lark.Token, value: Structured) -> tuple[str, Structured]:
        return str(key), value

    def _alone(self, item: _Item) -> Expression:
        """Outside a choice, a probability is that of ?, * or +."""
        construct, token = item.construct, item.chance
        if token and isinstance(construct, Repeat):
            likely = replace(construct, probability=probability(token[1:], self.at(token)))
            item = item._replace(construct=likely)
        return self._commanded(item)

    def _commanded(self, item: _Item) -> Expression:
        construct = item.construct
        for command in item.commands:
            if isinstance(command, Fill) and (command.slot, command.operand) == (INTENT, None):
                return series([Fixed((Intent(None),)), construct])
        for command in item.commands:
            if command.operand == Variable(STRING, is_text=True):
                name = f"construct {len(self.constructs)} of {self.path}"
                self.constructs.append(Rule(name, construct, command.where))
                return series([Use(name, command.where, STRING), *item.commands])
        return series([construct, *item.commands])

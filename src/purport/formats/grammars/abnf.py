"""SRGS 1.0 in its ABNF form."""

import re
from pathlib import Path

import lark

from purport.errors import AppError, Location
from purport.formats.grammars.expressions import NULL, Expression, Rule
from purport.formats.grammars.parsing import COMMENTS, Notation, repeated
from purport.formats.grammars.scripts import read_tag
from purport.formats.grammars.srgs_document import (
    ABNF,
    SRGS_RULES,
    Document,
    Header,
    document,
    reference,
)

_FIRST_LINE = re.compile(r"#ABNF 1\.0(?: [\w.:-]+)?;[ \t]*(?=\n|$)")


def read_abnf(path: Path, text: str) -> Document:
    if not (first_line := _FIRST_LINE.match(text)):
        message = "the first line must be `#ABNF 1.0;` (SRGS) or `#JSGF V1.0;`, and hold no more."
        raise AppError(message, Location(path, 1))
    reader = _Abnf(path)
    rules = [part for part in reader.parse(text[first_line.end() :]) if part]
    return document(path, reader.header, rules, ABNF)


class _Abnf(Notation):
    SYNTAX = rf"""
    start: ((setting | meta | ignored) ";")* rule*
    !setting: ("language" | "mode") WORD | "root" NAME | ("tag-format" | "base") URI
    meta: "meta" STRING "is" STRING
    ignored: "http-equiv" STRING "is" STRING | "lexicon" URI [MEDIA] | TAG
    rule: [SCOPE] NAME "=" choice ";"
    choice: weighted ("|" weighted)*
    weighted: [WEIGHT] series
    ?series: _item+
    _item: repeat | _sayable _LANGUAGE? | tag
    _sayable: words | local | external | optional | "(" choice ")" | empty
    repeat: _item REPEAT
    words: WORD | QUOTED
    local: NAME
    external: EXTERNAL [MEDIA]
    optional: "[" choice "]"
    empty: "(" ")" | "[" "]"
    tag: TAG
    SCOPE: "public" | "private"
    WORD: /[^][\s;=|*+?<>(){{}}\/"$!~]+/
    QUOTED: /"[^"]*"/
    STRING: /"[^"]*"|'[^']*'/
    NAME: /\$[\w.:-]+/
    URI: /<[^<>\n]*>/
    EXTERNAL: "$" URI
    MEDIA: "~" URI
    REPEAT: /<[^<>]*>/
    WEIGHT: /\/[^\/*\n]+\//
    TAG: /\{{!\{{.*?\}}!\}}|\{{(?!!\{{)[^}}]*\}}/s
    _LANGUAGE: /![A-Za-z][\w-]*/
    {COMMENTS}"""
    ADVICE = (
        "Put declarations first, end each rule with ;, pair the brackets, "
        "write repeats as <1->, and put quotes around symbols."
    )

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.header = Header()
        self._declared: set[str] = set()

    def setting(self, key: lark.Token, value: lark.Token) -> None:
        if key in self._declared:
            raise AppError(f"`{key}` is declared twice. Remove one.", self.at(key))
        self._declared.add(key)
        setattr(self.header, key.replace("-", "_"), value.strip("<>").removeprefix("$"))

    def meta(self, name: lark.Token, content: lark.Token) -> None:
        if name[1:-1] == "base" and "base" not in self._declared:
            self.header.base = content[1:-1]

    def ignored(self, *_: object) -> None:
        """Nothing is fetched, and no script is run."""

    def rule(self, scope: lark.Token | None, name: lark.Token, body: Expression) -> Rule:
        return Rule(name[1:], body, self.at(name), is_public=scope == "public")

    def repeat(self, item: Expression, operator: lark.Token) -> Expression:
        counts, _, chance = operator[1:-1].partition("/")
        return repeated(item, counts, chance.strip().removesuffix("/") or None, self.at(operator))

    def words(self, token: lark.Token) -> Expression:
        return self.header.tokens(token, self.at(token))

    def local(self, name: lark.Token) -> Expression:
        return SRGS_RULES.get(name[1:]) or reference(f"#{name[1:]}", None, self.at(name))

    def external(self, uri: lark.Token, media: lark.Token | None) -> Expression:
        return reference(uri[2:-1], media[2:-1] if media else None, self.at(uri))

    def empty(self) -> Expression:
        return NULL

    def tag(self, token: lark.Token) -> Expression:
        text = token[3:-3] if token.startswith("{!{") else token[1:-1]
        return read_tag(text, self.header.tag_format, self.at(token))

"""One SRGS 1.0 file, and the checks that its two forms share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from purport.errors import AppError, Location
from purport.formats.grammars.expressions import (
    SPECIAL_RULES,
    Expression,
    Fixed,
    Repeat,
    Rule,
    Use,
    Words,
)
from purport.formats.grammars.linking import rule_named
from purport.formats.grammars.parsing import by_name, decoded, dtmf_keys
from purport.words import ANY_WORD

ABNF = "application/srgs"
XML = "application/srgs+xml"
KEYPAD = "en-x-dtmf"  # the language of a DTMF grammar, whose keys are said in English
ONE_WORD = "Purport_any_word"  # a rule of GARBAGE that Purport writes for exactly one word

SRGS_RULES = {**SPECIAL_RULES, "GARBAGE": Repeat(Fixed((ANY_WORD,)), 0, None)}
_RULE_NAME = re.compile(r"(?!\d)\w+")


@dataclass
class Header:
    language: str | None = None
    mode: str = "voice"
    root: str | None = None
    tag_format: str | None = None
    base: str | None = None

    def tokens(self, text: str, where: Location) -> Expression:
        text = decoded(text, where).replace('"', " ").strip()
        return dtmf_keys(text, where) if self.mode == "dtmf" else Words(text)


@dataclass(frozen=True)
class Document:
    header: Header
    rules: Mapping[str, Rule]
    media_type: str


def reference(uri: str, media_type: str | None, where: Location) -> Use:
    return Use(uri, where, alias=uri.partition("#")[2] or None, media_type=media_type)


def document(path: Path, header: Header, rules: Sequence[Rule], media_type: str) -> Document:
    if header.mode not in ("voice", "dtmf"):
        raise AppError(f"the mode {header.mode!r} is unknown. Use voice or dtmf.", Location(path))
    if header.mode == "voice" and not header.language:
        example = 'xml:lang="en-US"' if media_type == XML else "language en-US;"
        raise AppError(f"SRGS requires a language. Declare it, as in {example}", Location(path))
    named = by_name(rules)
    for rule in rules:
        if rule.name in SRGS_RULES or not _RULE_NAME.fullmatch(rule.name):
            advice = "Use letters, digits and _, and none of NULL, VOID and GARBAGE."
            raise AppError(f"a rule cannot be named {rule.name!r}. {advice}", rule.where)
        for use in rule.uses():
            if use.name.startswith("#"):
                rule_named(use.name[1:], named, use.where)
    if header.root is not None:
        rule_named(header.root, named, Location(path))
    if ONE_WORD in named:
        named[ONE_WORD] = Rule(ONE_WORD, Fixed((ANY_WORD,)), named[ONE_WORD].where)
    return Document(header, named, media_type)

"""JSGF 1.0, with imports from local files."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import lark

from purport.errors import AppError, Location
from purport.formats.grammars.expressions import SPECIAL_RULES, Expression, Repeat, Rule, Use
from purport.formats.grammars.linking import (
    Files,
    exported,
    is_file,
    link,
    public_rules,
    rule_named,
)
from purport.formats.grammars.lowering import lower
from purport.formats.grammars.parsing import COMMENTS, Notation, grammar_text
from purport.formats.grammars.scripts import read_tag
from purport.formats.source import Source

EXACT = "Purport_exact"  # a rule that Purport writes if the public one must be wider

# PocketSphinx takes comments before it, and any version.
_HEADER = re.compile(
    r"(?:\s|//.*\n|/\*(?s:.*?)\*/|#(?!JSGF).*\n)*+"
    r"#JSGF(?:\s+[Vv]?[\d.]+(?:\s+[\w.:-]+(?:\s+([\w-]+))?)?)?\s*;"
)
_SUFFIXES = (".gram", ".jsgf")

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Document:
    name: str  # with its package
    language: str | None
    imports: Sequence[Use]
    rules: Mapping[str, Rule]


def has_jsgf_header(text: str) -> bool:
    return text.lstrip().startswith("#JSGF") or bool(_HEADER.match(text))


def read_jsgf(path: Path, source: Source) -> Source:
    """What can be said is any public rule of the file itself."""
    files = Files(path, _read)
    rules = files.main.rules
    starts = [rules[EXACT]] if EXACT in rules else public_rules(rules.values(), path)
    linked = link(starts, lambda use: _resolve(use, files))
    source.state_language(files.main.language)
    source.files = files.further()
    return lower(linked, source)


def _read(path: Path) -> _Document:
    text = grammar_text(path)
    if not (header := _HEADER.match(text)):
        raise AppError("the first line must be `#JSGF V1.0;`. Add or mend it.", Location(path, 1))
    name, *parts = _Jsgf(path).parse(text[header.end() :], header[0].count("\n") + 1)
    imports = [part for part in parts if isinstance(part, Use)]
    rules: dict[str, Rule] = {}
    for rule in parts[len(imports) :]:
        if (first := rules.setdefault(rule.name, rule)) is not rule:  # as in PocketSphinx
            message = "%s: <%s> is defined again. The definition on line %s counts."
            _log.warning(message, rule.where, rule.name, first.where.line)
    return _Document(str(name), header[1], imports, rules)


def _resolve(use: Use, files: Files[_Document]) -> Rule:
    own = files[use.where]
    grammar, _, name = use.name.rpartition(".")
    if _is_named(own.name, grammar) and (grammar or name in own.rules):
        return rule_named(name, own.rules, use.where)
    found: dict[Rule, str] = {}
    for each in own.imports:
        origin, _, imported = each.name.rpartition(".")
        if imported in (name, "*") and _is_named(origin, grammar):
            rules = _imported(origin, files, each.where).rules
            if imported == name or (name in rules and rules[name].is_public):
                found[exported(rule_named(name, rules, each.where), each.where)] = origin
    if len(found) > 1:
        names = " or ".join(f"<{origin}.{name}>" for origin in found.values())
        raise AppError(f"<{use.name}> is imported more than once. Write {names}.", use.where)
    if found:
        return next(iter(found))
    rules = _imported(grammar, files, use.where).rules if grammar else own.rules
    return exported(rule_named(name, rules, use.where), use.where)


def _is_named(grammar: str, qualifier: str) -> bool:
    return qualifier in ("", grammar, grammar.rpartition(".")[2])


def _imported(grammar: str, files: Files[_Document], where: Location) -> _Document:
    """The grammar `a.b` is a/b.gram under this folder or its package's root, or lies beside."""
    folder, parts = Path(where.file).parent, grammar.split(".")
    root = folder.joinpath(*[".."] * files[where].name.count("."))
    stems = [folder.joinpath(*parts), root.joinpath(*parts), folder / grammar, folder / parts[-1]]
    paths = [Path(f"{stem}{suffix}") for stem in stems for suffix in _SUFFIXES]
    return files.open(next(filter(is_file, paths), paths[0]), where)


class _Jsgf(Notation):
    SYNTAX = rf"""
    start: _REMARK* "grammar" WORD _end imported* rule*
    imported: "import" NAME _end
    rule: [SCOPE] NAME "=" choice _end
    _end: ";" (";" | _REMARK)*
    choice: weighted ("|" weighted)*
    weighted: [WEIGHT] series
    ?series: _item (_item | late)*
    late: WEIGHT _item
    _item: words | use | optional | "(" choice ")" | repeat | tag
    repeat: _item REPEAT
    words: WORD | QUOTED
    use: NAME
    optional: "[" choice "]"
    tag: TAG
    SCOPE: "public" | "private"
    _REMARK: /#[^\n]*/
    WORD: /[^][\s;=|*+<>(){{}}\/"]+/
    QUOTED: /"(?:[^"\\]|\\.)*"/
    NAME: /<[^<>\n;=]+>/
    REPEAT: "*" | "+"
    WEIGHT: /\/[^\/*\n]+\//
    TAG: /\{{(?:[^}}\\]|\\.)*\}}/s
    {COMMENTS}"""
    ADVICE = (
        "Start with `grammar name;` and any imports, end each rule with ;, "
        "pair the brackets, and put quotes around symbols."
    )

    def imported(self, token: lark.Token) -> Use:
        if "." not in token:
            message = f"{token} names no grammar. Write <grammar.rule> or <grammar.*>."
            raise AppError(message, self.at(token))
        return Use(token[1:-1], self.at(token))

    def late(self, _weight: lark.Token, item: Expression) -> Expression:
        """PocketSphinx allows a weight inside a sequence, where it has no alternative to beat."""
        return item

    def rule(self, scope: lark.Token | None, name: lark.Token, body: Expression) -> Rule:
        if name[1:-1] in SPECIAL_RULES:
            raise AppError(f"{name} is built in. Give the rule another name.", self.at(name))
        return Rule(name[1:-1].rpartition(".")[2], body, self.at(name), is_public=scope == "public")

    def repeat(self, item: Expression, operator: lark.Token) -> Expression:
        return Repeat(item, int(operator == "+"), None)

    def use(self, token: lark.Token) -> Expression:
        name = token[1:-1]
        return SPECIAL_RULES.get(name) or Use(name, self.at(token), name.rpartition(".")[2])

    def tag(self, token: lark.Token) -> Expression:
        return read_tag(re.sub(r"\\([\\{}])", r"\1", token[1:-1]), None, self.at(token))

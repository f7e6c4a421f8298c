"""Spells exported rules in each notation."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from decimal import Decimal
from xml.sax.saxutils import escape, quoteattr

from purport.errors import AppError
from purport.formats.grammars.grxml import NAMESPACE
from purport.formats.grammars.gsl import STRING
from purport.formats.grammars.jsgf import EXACT
from purport.formats.grammars.scripts import SCRIPTS, json_text, native_text
from purport.formats.grammars.srgs_document import ONE_WORD
from purport.formats.grammars.widening import embedding_rules, widened
from purport.formats.grammars.writing import (
    Alternative,
    Call,
    Native,
    Part,
    Put,
    Return,
    Rules,
    all_parts,
    export,
)
from purport.grammar.cfg import Grammar
from purport.grammar.recursion import without_left_recursion
from purport.words import ANY_WORD

# A slot that is filled again becomes a list of its values.
_HELPERS = """
  var purport = {
    put: function (out, name, value) {
      out[name] = name in out ? [].concat(out[name], value) : value;
    },
    merge: function (out, part) {
      if (typeof part == "object") for (var name in part) this.put(out, name, part[name]);
    }
  };
"""
_PLAIN_WORD = re.compile(r"\w[\w']*")


class Dialect(ABC):
    NAME: str

    def rules(self, grammar: Grammar, is_learned: bool) -> Rules:
        """The same sentences, by rules that the notation allows."""
        return export(grammar)

    @abstractmethod
    def lines(self, rules: Rules, language: str) -> Iterator[str]: ...

    def _no_free_text(self) -> AppError:
        advice = "Write SRGS (.grxml or .gram), or give that list its values with --lists."
        return AppError(f"{self.NAME} cannot express free text. {advice}")


class _Scripted(Dialect):
    """Carries meaning in the script tags of W3C's Semantic Interpretation."""

    NULL: str

    @abstractmethod
    def _reference(self, rule: str) -> str: ...

    def _word(self, word: str) -> str:
        return word if _PLAIN_WORD.fullmatch(word) else '"' + word.replace('"', "") + '"'

    def _tag(self, script: str) -> str:
        return "{" + script + "}"

    def _items(self, parts: Sequence[Part]) -> list[str]:
        items = []
        for part in parts:
            if isinstance(part, str):
                items.append(self._reference(ONE_WORD) if part == ANY_WORD else self._word(part))
                continue
            items += [self._reference(part.rule)] if isinstance(part, Call) else []
            items += map(self._tag, _scripts(part))
        return items or [self.NULL]

    def _body(self, alternatives: Sequence[Alternative]) -> str:
        if len(alternatives) == 1:
            return " ".join(self._items(alternatives[0].parts))
        ways = (f"/{_number(p)}/ {' '.join(self._items(parts))}" for p, parts in alternatives)
        return "\n  | ".join(ways)


class Abnf(_Scripted):
    NAME = "SRGS"
    NULL = "$NULL"

    def lines(self, rules: Rules, language: str) -> Iterator[str]:
        start = next(iter(rules))
        yield from ["#ABNF 1.0 UTF-8;", f"language {language};", "mode voice;", f"root ${start};"]
        if _has_tags(rules):
            yield from [f"tag-format <{SCRIPTS}>;", "{!{" + _HELPERS + "}!};"]
        for name, alternatives in rules.items():
            yield f"\n{'public ' * (name == start)}${name} =\n    {self._body(alternatives)};"
        if _has_free_text(rules):
            yield f"\n${ONE_WORD} = $GARBAGE;"

    def _reference(self, rule: str) -> str:
        return f"${rule}"


class Grxml(_Scripted):
    NAME = "SRGS"
    NULL = '<ruleref special="NULL"/>'

    def lines(self, rules: Rules, language: str) -> Iterator[str]:
        start = next(iter(rules))
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield f'<grammar xmlns="{NAMESPACE}" version="1.0" mode="voice"'
        opening = f'    xml:lang={quoteattr(language)} root="{start}"'
        if _has_tags(rules):
            yield from [f'{opening} tag-format="{SCRIPTS}">', f"  {self._tag(_HELPERS)}"]
        else:
            yield f"{opening}>"
        for name, alternatives in rules.items():
            scope = ' scope="public"' * (name == start)
            yield f'  <rule id="{name}"{scope}>\n    {self._body(alternatives)}\n  </rule>'
        if _has_free_text(rules):
            yield f'  <rule id="{ONE_WORD}"><ruleref special="GARBAGE"/></rule>'
        yield "</grammar>"

    def _body(self, alternatives: Sequence[Alternative]) -> str:
        if len(alternatives) == 1:
            return super()._body(alternatives)
        items = (
            f'  <item weight="{_number(p)}">{" ".join(self._items(parts))}</item>'
            for p, parts in alternatives
        )
        return "\n    ".join(["<one-of>", *items, "</one-of>"])

    def _reference(self, rule: str) -> str:
        return f'<ruleref uri="#{rule}"/>'

    def _word(self, word: str) -> str:
        return escape(super()._word(word))

    def _tag(self, script: str) -> str:
        return f"<tag>{escape(script)}</tag>"


class Jsgf(_Scripted):
    NAME = "JSGF"
    NULL = "<NULL>"

    def rules(self, grammar: Grammar, is_learned: bool) -> Rules:
        """JSGF allows recursion only at a rule's end. What was learned may be generalised more."""
        if not embedding_rules(turned := without_left_recursion(grammar)):
            return export(turned)
        if not is_learned:
            advice = "Write SRGS (.grxml or .gram) or GSL, or use a repeat instead."
            raise AppError(f"JSGF cannot express a rule that recurs before its end. {advice}")
        prefix, start = EXACT.split("_")
        exact = Grammar({**grammar.rules, start: grammar.rules[grammar.start]}, start)
        return export(widened(turned)) | export(exact, f"{prefix}_")

    def lines(self, rules: Rules, language: str) -> Iterator[str]:
        if _has_free_text(rules):
            raise self._no_free_text()
        start = next(iter(rules))
        yield from [f"#JSGF V1.0 UTF-8 {language};", "grammar app;"]
        for name, alternatives in rules.items():
            if name == EXACT:
                yield "\n// Purport reads this exact grammar in place of the wider public rule."
            yield f"\n{'public ' * (name == start)}<{name}> =\n    {self._body(alternatives)};"

    def _items(self, parts: Sequence[Part]) -> list[str]:
        items = super()._items(parts)
        return [self.NULL, *items] if items[0].startswith("{") else items  # a tag follows an item

    def _reference(self, rule: str) -> str:
        return f"<{rule}>"

    def _tag(self, script: str) -> str:
        return super()._tag(script.replace("\\", "\\\\"))


class Gsl(Dialect):
    NAME = "GSL"

    def rules(self, grammar: Grammar, is_learned: bool) -> Rules:
        return export(without_left_recursion(grammar))

    def lines(self, rules: Rules, language: str) -> Iterator[str]:
        if _has_free_text(rules):
            raise self._no_free_text()
        yield from [";GSL2.0", f"; language: {language}"]
        for index, (name, alternatives) in enumerate(rules.items()):
            yield f"\n{'.' * (index == 0)}{name} {self._body(alternatives)}"

    def _body(self, alternatives: Sequence[Alternative]) -> str:
        """An empty alternative makes the others optional."""
        said = [alternative for alternative in alternatives if alternative.parts] or alternatives
        total = sum(probability for probability, _ in said)
        ways = [f"  {self._series(parts, _number(p / total))}" for p, parts in said]
        body = "\n".join(["[", *ways, "]"])
        return f"(?{body}~{_number(total)})" if len(said) < len(alternatives) else body

    def _series(self, parts: Sequence[Part], probability: str) -> str:
        items, commands = [], []
        for index, part in enumerate(parts):
            match part:
                case str():
                    is_plain = _PLAIN_WORD.fullmatch(part)
                    items.append(part.lower() if is_plain else _literal(part.lower()))
                case Call(rule, words_to=str(slot)):
                    items.append(f"{rule} {{<{_slot(slot)} ${STRING}>}}")
                case Call(rule, value_to=str(slot)):
                    items.append(f"{rule}:v{index}")
                    commands.append(f"<{_slot(slot)} $v{index}>")
                case Call(rule, is_returned=True):
                    items.append(f"{rule}:v{index}")
                    commands.append(f"return($v{index})")
                case Call(rule):
                    items.append(rule)
                case Put(slot, value):
                    commands.append(f"<{_slot(slot)} {_literal(value)}>")
                case Return(value):
                    commands.append(f"return({_literal(value)})")
                case Native(tag):
                    items.append(f";purport {native_text(tag)}\n   ")
        if not any(isinstance(part, str | Call) for part in parts):
            items.append("NULL")
        return f"({' '.join(items)})~{probability}" + f" {{{' '.join(commands)}}}" * bool(commands)


def _scripts(part: Call | Put | Return | Native) -> Iterator[str]:
    match part:
        case Call(rule, has_slots, value_to, words_to, is_returned):
            if has_slots:
                yield f"purport.merge(out, rules.{rule})"
            if value_to is not None:
                yield f"purport.put(out, {json_text(value_to)}, rules.{rule})"
            if words_to is not None:
                yield f"purport.put(out, {json_text(words_to)}, meta.{rule}.text)"
            if is_returned:
                yield f"out = rules.{rule}"
        case Put(slot, value):
            yield f"purport.put(out, {json_text(slot)}, {json_text(value)})"
        case Return(value):
            yield f"out = {json_text(value)}"
        case Native(tag):
            yield f"/*purport {native_text(tag)}*/"


def _has_free_text(rules: Rules) -> bool:
    return ANY_WORD in all_parts(rules)


def _has_tags(rules: Rules) -> bool:
    return any(any(_scripts(part)) for part in all_parts(rules) if not isinstance(part, str))


def _number(probability: float) -> str:
    """Without an exponent, which SRGS does not allow."""
    return format(Decimal(f"{probability:.6g}"), "f")


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _slot(name: str) -> str:
    if not re.fullmatch(r"[\w'@.-]+", name):
        raise AppError(f"GSL cannot name a slot {name!r}. Use letters, digits, _ and -.")
    return name

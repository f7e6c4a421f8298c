"""The syntax of Rhasspy's templates."""

import re
from dataclasses import dataclass

import lark

from purport.errors import Location
from purport.formats.grammars.parsing import Notation
from purport.formats.grammars.rhasspy_converters import Change, read_converter

_PLAIN = re.compile(r"[^\W\d][\w' -]*")


@dataclass(frozen=True)
class Group:
    alternatives: tuple[tuple["Item", ...], ...]


@dataclass(frozen=True)
class RuleName:
    name: str


@dataclass(frozen=True)
class SlotName:
    name: str


@dataclass(frozen=True)
class Numbers:
    low: int
    high: int
    step: int


@dataclass(frozen=True)
class Item:
    core: str | Group | RuleName | SlotName | Numbers
    change: Change
    tag: str | None
    tag_change: Change
    where: Location


class Templates(Notation):
    SYNTAX = r"""
    start: group
    group: sequence ("|" sequence)*
    sequence: (item | unsaid)*
    item: (word | rule | slot | numbers | "(" group ")" | omissible) [CHANGE] [TAG]
    unsaid: ADDED [TAG]
    omissible: "[" group "]"
    word: WORD
    rule: RULE
    slot: SLOT
    numbers: NUMBERS
    NUMBERS.3: /(\$rhasspy\/number,-?\d{1,15},|-?\d{1,15}\.\.)-?\d{1,15}(,\d{1,15})?(?![\w.,])/
    WORD: /(?:[^][\s(){}<>|:!$]|!(?!\w))(?:[^][\s(){}<>|:!]|!(?!\w))*/
    RULE: /<[^<>]+>/
    SLOT: /\$[^][\s(){}<>|:!]+/
    CHANGE.2: /(?<![\s(\[|])/ (ADDED | CONVERTER+)
    ADDED: /:(?:\([^()]*\)|[^][\s(){}<>|!]*)/ CONVERTER*
    CONVERTER: /![\w\/-]+(?:,[^][\s(){}<>|!]*)?/
    TAG: /\{[^{}:!\s][^{}]*\}/
    %ignore /\s+/
    """
    ADVICE = "Pair the brackets, and put a {tag} or a :substitution right after its words."

    def line(self, text: str, number: int) -> Item:
        self._where = Location(self.path, number)
        is_plain = _PLAIN.fullmatch(text)  # as most lines of a long list are
        core = " ".join(text.split()) if is_plain else self.parse(text, number)[0]
        return self.item(core, None, None)

    def group(self, *alternatives: tuple[Item, ...]) -> Group:
        return Group(alternatives)

    def sequence(self, *items: Item) -> tuple[Item, ...]:
        return items

    def item(
        self, core: str | Group | RuleName | SlotName | Numbers, change: str | None, tag: str | None
    ) -> Item:
        name, tag_change = self._split(tag[1:-1]) if tag else (None, Change())
        return Item(core, self._split(change or "")[1], name, tag_change, self._where)

    def unsaid(self, change: str, tag: str | None) -> Item:
        return self.item("", change, tag)

    def omissible(self, group: Group) -> Group:
        return Group((*group.alternatives, ()))

    def word(self, token: lark.Token) -> str:
        return token.strip('"')

    def rule(self, token: lark.Token) -> RuleName:
        return RuleName(token[1:-1].strip())

    def slot(self, token: lark.Token) -> SlotName:
        return SlotName(token[1:])

    def numbers(self, token: lark.Token) -> Numbers:
        bounds = token.removeprefix("$rhasspy/number,").replace("..", ",").split(",")
        return Numbers(*map(int, [*bounds, "1"][:3]))

    def _split(self, text: str) -> tuple[str, Change]:
        """Read `name:output!converter!converter`."""
        named, *converters = text.split("!")
        name, colon, output = named.partition(":")
        read = tuple(read_converter(converter, self._where) for converter in converters)
        return name.strip(), Change(output.strip('()" ') if colon else None, read)

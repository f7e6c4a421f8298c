"""Rhasspy's sentences.ini, with the `slots` and `intents` folders beside it."""

import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from math import prod
from pathlib import Path
from typing import NamedTuple

from purport.errors import AppError, Location, suggest
from purport.files import read_text
from purport.formats.grammars.expressions import Expression, Fixed, Rule, Use, Words, choice, series
from purport.formats.grammars.linking import is_file, link
from purport.formats.grammars.lowering import lower
from purport.formats.grammars.parsing import MAX_MEGABYTES
from purport.formats.grammars.rhasspy_converters import (
    Change,
    Converter,
    Output,
    Property,
    separated,
)
from purport.formats.grammars.rhasspy_templates import (
    Group,
    Item,
    Numbers,
    RuleName,
    SlotName,
    Templates,
)
from purport.formats.list_notation import read_list
from purport.formats.source import Source
from purport.grammar.cfg import Ref
from purport.grammar.lists import LIST_PREFIX, Entry, Values, constant
from purport.grammar.tags import Close, Intent, Join, Open, Value, joined

_MAX_PHRASES = 200_000  # in all, that are spelled out to find their values
_SECTION = re.compile(r"\[([^][]+)\]")
_DEFINITION = re.compile(r"([^][(){}<>|=$:]+?)\s*=(.*)")
_COMMENT = re.compile(r"\s[#;](\s.*|$)")
_INTEGER = re.compile(r"-?(0|[1-9][0-9]{0,14})")
_BUILT_IN = {
    "rhasspy/days": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "rhasspy/months": "January February March April May June July August September October "
    "November December",
}

_log = logging.getLogger(__name__)


class _Phrase(NamedTuple):
    """One way through a template."""

    said: tuple[Expression, ...]
    values: tuple[Output, ...]


def read_rhasspy(path: Path, source: Source) -> Source:
    folder = path.parent / "intents"
    more = sorted(folder.glob("*.ini")) if path.name == "sentences.ini" else []
    source.files += [folder, path.parent / "slots", *more]  # a new file in them changes the app
    profile = _Profile(path.parent, source)
    for file in [path, *more]:
        profile.read(file)
    try:
        return profile.lowered(Location(path))
    except RecursionError:
        message = "brackets or rules nest too deep, or a tagged rule uses itself. Flatten them."
        raise AppError(message, Location(path)) from None


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(read_text(path, MAX_MEGABYTES).split("\n"), start=1):
        if (text := line.strip()) and not text.startswith(("#", ";")):
            yield number, line.rstrip()


def _statements(path: Path) -> Iterator[tuple[int, str]]:
    """A rule that is unfinished goes on in the lines that are indented further than it."""
    statements: list[tuple[int, list[str]]] = []
    depth: int | None = None  # of the rule that may go on
    brackets, is_open = 0, False
    for number, line in _lines(path):
        text, indent = _COMMENT.sub("", line.strip()).rstrip(), len(line) - len(line.lstrip())
        if depth is not None and indent > depth and (is_open or text.startswith("|")):
            statements[-1][1].append(text)
        else:
            statements.append((number, [text]))
            depth, brackets = indent if _DEFINITION.fullmatch(text) else None, 0
        brackets += sum(map(text.count, "([")) - sum(map(text.count, ")]"))
        is_open = brackets > 0 or text.endswith(("|", "="))
    return ((number, " ".join(texts)) for number, texts in statements)


class _Profile:
    def __init__(self, folder: Path, source: Source) -> None:
        self._folder = folder
        self._source = source
        self._sentences: dict[str, list[Item]] = {}
        self._templates: dict[str, Item] = {}  # of rules, as "Intent.rule", and slots, as "$slot"
        self._bodies: dict[str, str] = {}  # of rules, as written
        self._intent_at: dict[Location, str] = {}
        self._rules: dict[str, Rule] = {}
        self._phrases_left = _MAX_PHRASES

    def read(self, path: Path) -> None:
        intent, templates = None, Templates(path)
        for number, text in _statements(path):
            where = Location(path, number)
            if section := _SECTION.fullmatch(text):
                intent = section[1].strip()
            elif intent is None:
                raise AppError("this line is in no intent. Put [IntentName] above it.", where)
            elif definition := _DEFINITION.fullmatch(text):
                name, body = f"{intent}.{definition[1]}", definition[2].strip().replace("\\[", "[")
                if self._bodies.setdefault(name, body) != body:  # as in Rhasspy
                    _log.warning("%s: <%s> is defined again. This definition counts.", where, name)
                self._templates[name] = templates.line(body, number)
            else:
                sentence = templates.line(text.replace("\\[", "["), number)
                self._sentences.setdefault(intent, []).append(sentence)
            self._intent_at[where] = intent

    def lowered(self, where: Location) -> Source:
        if not self._sentences:
            raise AppError("there are no sentences. Write some under an [IntentName].", where)
        starts = [
            Rule(intent, series([Fixed((Intent(intent),)), self._spoken(item)]), item.where)
            for intent, items in self._sentences.items()
            for item in items
        ]
        return lower(link(starts, self._rule), self._source)

    def _rule(self, use: Use) -> Rule:
        if use.name not in self._rules:
            item = self._templates[use.name]
            self._rules[use.name] = Rule(use.name, self._spoken(item), item.where)
        return self._rules[use.name]

    def _spoken(self, item: Item) -> Expression:
        """An item outside any tag, where only its words and its own tags count."""
        if item.tag is not None:
            return self._tagged(replace(item, tag=None), item.tag, item.tag_change)
        match item.core:
            case str(word):
                return Words(word)
            case Group(alternatives):
                return choice((1, series(map(self._spoken, items))) for items in alternatives)
        if name := self._list(item):
            return Fixed((Ref(LIST_PREFIX + name),))
        return Use(self._name(item), item.where)

    def _tagged(self, item: Item, tag: str, change: Change) -> Expression:
        """Lists and ranges stay whole where they can. The rest is spelled out with its values."""
        if change.output is not None:
            values = change.applied([], item.where)
            return _slot(tag, _Phrase((self._spoken(item),), tuple(values)))
        core = None if item.change or item.tag else item.core
        if isinstance(core, RuleName):
            self._spend(1, item.where)
            return self._tagged(self._templates[self._name(item)], tag, change)
        if isinstance(core, Group) and (core.alternatives[1:] or len(core.alternatives[0]) == 1):
            parts = (_as_one(items, item) for items in core.alternatives)
            return choice((1, self._tagged(part, tag, change)) for part in parts)
        if not change.needs_whole_phrase and self._has_list(item):
            facts = _facts(tag, change.properties)
            if core and (name := self._unchanged_list(item, change.of_each_word)):
                return series([Fixed(self._source.slot(tag, name, item.where)), *facts])
            use = Use(f"{{{tag}}} {len(self._rules)}", item.where)
            self._rules[use.name] = Rule(use.name, series([]), item.where)  # holds the name
            body = self._pieces(item, tag, change.of_each_word)
            self._rules[use.name] = Rule(use.name, body, item.where)
            return series([Fixed((Open(tag),)), use, Fixed((Close(),)), *facts])
        phrases = (_changed(phrase, change, item.where) for phrase in self._phrases(item))
        return choice((1, _slot(tag, phrase)) for phrase in phrases)

    def _has_list(self, item: Item) -> bool:
        self._spend(1, item.where)
        if isinstance(item.core, Group):
            return any(self._has_list(part) for part in chain(*item.core.alternatives))
        if isinstance(item.core, RuleName):
            return self._has_list(self._templates[self._name(item)])
        return isinstance(item.core, Numbers | SlotName)

    def _unchanged_list(self, item: Item, converters: Sequence[Converter]) -> str | None:
        """The item's list, if the converters leave its values as they are."""
        harmless = {Converter("int")} if isinstance(item.core, Numbers) else set()
        return self._list(item) if harmless.issuperset(converters) else None

    def _pieces(self, item: Item, tag: str, outer: tuple[Converter, ...]) -> Expression:
        """An item within a tag, as pieces of its value, so that lists are not multiplied out."""
        if item.tag is None and not item.change.needs_whole_phrase and self._has_list(item):
            converters = item.change.of_each_word + outer
            facts = _facts(tag, item.change.properties)
            if isinstance(item.core, Group):
                ways = (
                    series(self._pieces(part, tag, converters) for part in items)
                    for items in item.core.alternatives
                )
                return series([choice((1, way) for way in ways), *facts])
            if name := self._unchanged_list(item, converters):
                return series([Fixed((Ref(LIST_PREFIX + name), Join())), *facts])
            if not isinstance(item.core, Numbers):
                template = self._templates[self._name(item)]
                return series([self._pieces(template, tag, converters), *facts])
        phrases = (_changed(each, Change(None, outer), item.where) for each in self._phrases(item))
        return choice((1, _piece(tag, phrase)) for phrase in phrases)

    def _phrases(self, item: Item) -> list[_Phrase]:
        phrases = [_changed(phrase, item.change, item.where) for phrase in self._plain(item)]
        if item.tag is None:
            return phrases
        phrases = [_changed(phrase, item.tag_change, item.where) for phrase in phrases]
        return [_Phrase((_slot(item.tag, phrase),), phrase.values) for phrase in phrases]

    def _plain(self, item: Item) -> Iterator[_Phrase]:
        """The phrases of an item, before its own substitution and tag."""
        match item.core:
            case str(word):
                value = int(word) if _INTEGER.fullmatch(word) else word
                yield _Phrase((Words(word),), (value,)) if word else _Phrase((), ())
            case Numbers(low, high, step):
                self._list(item)  # which checks it
                self._spend(len(numbers := range(low, high + 1, step)), item.where)
                yield from (_Phrase((Words(str(number)),), (number,)) for number in numbers)
            case Group(alternatives):
                for items in alternatives:
                    parts = [self._phrases(part) for part in items]
                    self._spend(prod(map(len, parts)) - 1, item.where)
                    for way in product(*parts):
                        said, values = (phrase.said for phrase in way), (p.values for p in way)
                        yield _Phrase(tuple(chain(*said)), tuple(chain(*values)))
            case _:
                self._spend(1, item.where)
                yield from self._phrases(self._templates[self._name(item)])

    def _list(self, item: Item) -> str | None:
        """The list that an item stands for, which a caller may define or replace."""
        lists, core = self._source.lists, item.core
        if isinstance(core, Numbers):
            name = f"{core.low}..{core.high},{core.step}".removesuffix(",1")
            written = {"range": [core.low, core.high], "step": core.step}
            lists[name] = read_list(name, written, item.where)
        elif not isinstance(core, SlotName):
            return None
        elif (name := core.name) not in lists and (template := self._slot_file(name, item.where)):
            entries = []
            for said, outputs in self._phrases(template):
                values, properties = separated(outputs)
                texts = [part.text for part in said if isinstance(part, Words)]
                if len(texts) < len(said) or properties or not texts or not values:
                    return None  # it has tags of its own, or may be left out
                entries.append(Entry(joined(values), (" ".join(texts),)))
            lists[name] = Values(tuple(entries))
        self._source.list_uses.setdefault(name, item.where)
        return name

    def _slot_file(self, name: str, where: Location) -> Item | None:
        path = self._folder / "slots" / name
        if f"${name}" not in self._templates:
            if ".." not in Path(name).parts and not Path(name).anchor and is_file(path):
                self._source.files.append(path)
                lines = list(_lines(path))
            elif name in _BUILT_IN:
                lines = list(enumerate(_BUILT_IN[name].split()))
            else:
                return None
            templates = Templates(path)
            items = tuple((templates.line(text.strip(), number),) for number, text in lines)
            self._templates[f"${name}"] = Item(Group(items), Change(), None, Change(), where)
        return self._templates[f"${name}"]

    def _name(self, item: Item) -> str:
        """Of the rule or slot file that an item refers to."""
        assert isinstance(item.core, RuleName | SlotName)
        name = item.core.name
        if isinstance(item.core, SlotName):
            if not self._slot_file(name, item.where):
                message = f"${name} has no file. Put its values in slots/{name}, one a line."
                raise AppError(message, item.where)
            return f"${name}"
        full = name if "." in name else f"{self._intent_at.get(item.where, '')}.{name}"
        if item.where not in self._intent_at:  # a slot file may use the one rule of that name
            namesakes = [rule for rule in self._bodies if rule.endswith(f".{name}")]
            full = namesakes[0] if len(namesakes) == 1 else full
        if full not in self._templates:
            advice = suggest(full, list(self._templates))
            raise AppError(f"the rule <{name}> is not defined. {advice}", item.where)
        return full

    def _spend(self, phrases: int, where: Location) -> None:
        self._phrases_left -= phrases
        if self._phrases_left < 0:
            message = f"the tagged groups make over {_MAX_PHRASES:,} values. Tag smaller parts."
            raise AppError(message, where)


def _as_one(items: Sequence[Item], like: Item) -> Item:
    return items[0] if len(items) == 1 else replace(like, core=Group((tuple(items),)))


def _changed(phrase: _Phrase, change: Change, where: Location) -> _Phrase:
    return _Phrase(phrase.said, tuple(change.applied(phrase.values, where))) if change else phrase


def _slot(name: str, phrase: _Phrase) -> Expression:
    values, properties = separated(phrase.values)
    if not values:
        return series(phrase.said)
    closing = Fixed((Value(joined(values)), Close()))
    return series([Fixed((Open(name),)), series(phrase.said), closing, *_facts(name, properties)])


def _piece(name: str, phrase: _Phrase) -> Expression:
    values, properties = separated(phrase.values)
    ending = [Fixed((Value(joined(values)), Join()))] if values else []
    return series([*phrase.said, *ending, *_facts(name, properties)])


def _facts(name: str, properties: Sequence[Property]) -> list[Expression]:
    return [Fixed(constant(f"{name}.{key}", value)) for key, value in properties]

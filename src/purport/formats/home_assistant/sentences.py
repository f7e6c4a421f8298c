"""Turns Home Assistant's files into one grammar."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from purport.errors import AppError, Location
from purport.formats.home_assistant.context import NAMES, PLACES
from purport.formats.home_assistant.defaults import reached, with_default
from purport.formats.home_assistant.documents import Documents, Keys, PlacedBlock
from purport.formats.home_assistant.layout import Origin
from purport.formats.home_assistant.packaged import is_packaged
from purport.formats.home_assistant.shapes import Document
from purport.formats.home_assistant.slot_lists import read_slot_list
from purport.formats.source import Source
from purport.formats.templates import RULE_PREFIX, Scope, parse_template
from purport.formats.yaml_file import YamlFile
from purport.grammar.cfg import Production, Ref, Symbols
from purport.grammar.lists import LIST_PREFIX, SlotList, Values, constant, viewed
from purport.grammar.tags import Intent, Open, Scalar
from purport.grammar.views import VIEW_MARK, View

FURTHER = "further sentences"  # the rule of those that Home Assistant itself does not take
_CONTEXT_PREFIX = "context_"  # of the lists by which a caller gives the context: `context_area`

# Home Assistant prefers a template's own words to a list's: "all lights off" asks for no state.
_LISTED, _LISTED_COST = Ref("listed"), 2.5  # nats
_STOCK, _STOCK_COST = Ref("stock sentences"), 2.5  # nats

_Rules = dict[str, tuple[str, Location]]


@dataclass
class _Shared:
    """What the files have in common."""

    source: Source
    rules: _Rules = field(default_factory=dict)
    defined: dict[tuple[str, Symbols], Ref] = field(default_factory=dict)
    scopes: int = 0


def read_home_assistant(path: Path, source: Source) -> Source:
    documents = Documents(path, source.language.code)
    layout = documents.layout
    source.state_language(_language(documents.by_file))
    source.files = [*layout.files, *layout.folders, *filter(None, [layout.catalogue])]
    shared = _shared(documents.by_file, source)
    rows: dict[Origin, list[Symbols]] = {"custom": [], "stock": [], "further": []}
    for placed in documents.blocks():
        try:
            rows[placed.origin] += list(_BlockScope(shared, placed).sentences(placed.intent))
        except AppError:
            if not is_packaged(placed.file.path):  # which no user can mend; hassil still takes it
                raise
    custom, stock, further = rows.values()
    if further:
        stock.append((source.builder.define(FURTHER, further),))
    if custom and stock:  # which then lose to any of the user's own with the same words
        source.builder.rules[_STOCK.name] = [Production(source.builder.choice(stock), -_STOCK_COST)]
        stock = [(_STOCK,)]
    source.sentences = custom + stock
    return source


def _shared(documents: Mapping[YamlFile, Document], source: Source) -> _Shared:
    """A later file's rule replaces an earlier one, but its list's values are added."""
    shared = _Shared(source)
    source.builder.rules[_LISTED.name] = [Production((), -_LISTED_COST)]
    source.skip_words = list(dict.fromkeys(w for d in documents.values() for w in d.skip_words))
    for file, document in documents.items():
        shared.rules |= _located(document.expansion_rules, file, ())
    for file, document in documents.items():
        for name, content in _lists(document.lists, file, (), shared.rules, source).items():
            earlier = source.lists.get(name)
            if isinstance(earlier, Values) and isinstance(content, Values):
                content = Values((*earlier.entries, *content.entries))
            source.lists[name] = content
    return shared


def _language(documents: Mapping[YamlFile, Document]) -> str | None:
    stated = [(d.language, file) for file, d in documents.items() if d.language]
    if not stated:
        return None
    first, first_file = stated[0]
    for language, file in stated:
        if language.lower()[:2] != first.lower()[:2]:
            problem = f"this is in {language!r}, but {first_file.path.name} is in {first!r}."
            raise AppError(f"{problem} Give each language a folder.", file.locate(["language"]))
    return first


def _located(rules: Mapping[str, str], file: YamlFile, keys: Keys) -> _Rules:
    found = {n: (text, file.locate([*keys, "expansion_rules", n])) for n, text in rules.items()}
    for text, where in found.values():
        parse_template(text, where)  # so that a fault is blamed on the rule, not on its user
    return found


def _lists(
    lists: Mapping[str, Mapping[str, Any]],
    file: YamlFile,
    keys: Keys,
    rules: _Rules,
    source: Source,
) -> dict[str, SlotList]:
    texts = {name: text for name, (text, _) in rules.items()}
    return {
        name: read_slot_list(
            name, item, file.locate([*keys, "lists", name]), texts, source.language.code
        )
        for name, item in lists.items()
    }


class _BlockScope(Scope):
    """A block may have rules and lists of its own, and its conditions reach into every rule."""

    rules_key = "expansion_rules"

    def __init__(self, shared: _Shared, placed: PlacedBlock) -> None:
        source, (_, block, conditions, _, file, keys) = shared.source, placed
        self._nouns = source.language.home.hints if source.language.home else {}
        self._located = shared.rules | _located(block.expansion_rules, file, keys)
        super().__init__(source, {name: text for name, (text, _) in self._located.items()})
        self._shared, self._block, self._conditions = shared, block, conditions
        self._file, self._keys = file, keys
        shared.scopes += 1
        self._mark = f"@{shared.scopes}"
        self._read: dict[str, Symbols] = {}
        self._own_lists = _lists(block.lists, file, keys, self._located, source)
        source.lists |= {name + self._mark: content for name, content in self._own_lists.items()}
        self._supplied: dict[str, set[str]] = {}  # by each list, the keys of the context

    def sentences(self, intent: str) -> Iterator[Symbols]:
        builder, fixed = self.source.builder, self._fixed_slots()
        for index, text in enumerate(self._block.sentences):
            where = self._file.locate([*self._keys, "sentences", index])
            symbols = self.read(text, where)
            used = reached(builder, symbols)
            lists = {s.name.partition(VIEW_MARK)[0] for s in used if isinstance(s, Ref)}
            names = [name for name in self._supplied if LIST_PREFIX + name in lists]
            unsaid = {**self._given_context(names, where), **fixed}
            for slot in (slot for slot in unsaid if Open(slot) in used):
                symbols = with_default(builder, symbols, slot, unsaid[slot])
            first = (s for slot, row in unsaid.items() if Open(slot) not in used for s in row)
            has_values = any(isinstance(self.source.lists.get(n), Values) for n in names)
            yield (Intent(intent), *first, *[_LISTED] * has_values, *symbols)

    def rule(self, name: str) -> Symbols:
        """Blocks for which a rule comes out the same share it."""
        if name not in self._read:
            own = Ref(RULE_PREFIX + name + self._mark)
            self._read[name] = (own,)  # for a rule that uses itself
            symbols = self.read(*self._located[name])
            if own not in reached(self.source.builder, symbols):
                is_first = RULE_PREFIX + name not in self.source.builder.rules
                own = Ref(RULE_PREFIX + name) if is_first else own
                own = self._shared.defined.setdefault((name, symbols), own)
            self._read[name] = (self.source.builder.define(own.name, [symbols]),)
        return self._read[name]

    def view(self, list_name: str) -> tuple[str, View | None]:
        name = list_name + self._mark if list_name in self._own_lists else list_name
        if name not in self._supplied:
            content = self.source.lists.get(name)
            entries = content.entries if isinstance(content, Values) else ()
            keys = {key for entry in entries for key, _ in entry.context}
            if list_name == NAMES:
                keys |= set(self._conditions.keys) - set(PLACES)
            self._supplied[name] = keys & set(self._conditions.keys)
        keys = self._supplied[name]
        return name, self._conditions.view(
            keys, self._nouns
        ) if keys or list_name == NAMES else None

    def _given_context(self, lists: Iterable[str], where: Location) -> dict[str, Symbols]:
        """For each key that no list of the sentence gives, what the caller may: by its slot."""
        supplied = (self._supplied[name] for name in lists)
        given: dict[str, Symbols] = {}
        for key in sorted(set(self._conditions.keys).difference(*supplied)):
            name = _CONTEXT_PREFIX + key
            self.source.lists.setdefault(name, Values(()))
            self.source.list_uses.setdefault(name, where)
            view = self._conditions.view([key], {}, unsaid=key)
            given[view.copies.get(key, name)] = (viewed(self.source.builder, name, view),)
        return given

    def _fixed_slots(self) -> dict[str, Symbols]:
        fixed: dict[str, Symbols] = {}
        for name, written in self._block.fixed_slots.items():
            values = written if isinstance(written, list) else [written] * (written is not None)
            if not all(isinstance(value, Scalar) for value in values):
                message = f"the slot {name!r} must be text, a number, or a list of those."
                raise AppError(message, self._file.locate([*self._keys, "slots", name]))
            if values:
                fixed[name] = tuple(tag for value in values for tag in constant(name, value))
        return fixed

"""Lists: what can fill a slot. Each is one rule, so that it can be replaced without the rest."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from purport.grammar.cfg import Grammar, GrammarBuilder, Production, Ref, Symbols
from purport.grammar.codes import is_catalogue, is_code
from purport.grammar.tags import Close, Negate, Open, Scalar, Value
from purport.grammar.views import VIEW_MARK, Context, View
from purport.words import ANY_WORD, Readings, SpokenForms, Words

if TYPE_CHECKING:
    from purport.languages import Language

LIST_PREFIX = "list:"
MAX_LISTED_NUMBERS = 10_000  # in a range whose numbers cannot share their rules

# Nats off the cost of an entry in a view, for each of its words. So "bedroom lamp" is the entry
# of that name rather than an area and a lamp, while one short word among many entries stays dear.
_WORD_REBATE = 2.0


@dataclass(frozen=True)
class Entry:
    value: Scalar
    phrases: tuple[str, ...]  # as written
    context: Context = ()  # facts about it, by which views choose


@dataclass(frozen=True)
class Values:
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Range:
    low: float
    high: float  # included
    step: float = 1
    further: tuple[Entry, ...] = ()  # from examples: "a couple"
    multiplier: float = 1  # the value is the number said, times this


@dataclass(frozen=True)
class BuiltIn:
    type: str
    further: tuple[Entry, ...] = ()
    shapes: tuple[str, ...] = ()  # of a code, which has one of them


SlotList = Values | Range | BuiltIn

_TEXT = BuiltIn("text")


def slot(name: str, list_name: str) -> Symbols:
    """A slot that any value of the list fills."""
    return (Open(name), Ref(LIST_PREFIX + list_name), Close())


def named_as(lists: Mapping[str, SlotList], names: Collection[str]) -> dict[str, SlotList]:
    """The lists under an app's own names, where only capitals differ, as in a table's header."""
    own = {name.casefold(): name for name in names if name not in lists}
    return {n if n in names else own.get(n.casefold(), n): content for n, content in lists.items()}


def is_free_text(content: SlotList) -> bool:
    return isinstance(content, BuiltIn) and content.type == _TEXT.type


def is_code_list(content: SlotList) -> bool:
    """Whether it holds codes of some shapes, or a catalogue of them."""
    if isinstance(content, Values):
        return is_catalogue([entry.phrases[0] for entry in content.entries])
    return isinstance(content, BuiltIn) and bool(content.shapes)


def constant(name: str, value: Scalar) -> Symbols:
    """A slot that no word says."""
    return (Open(name), Value(value), Close())


def viewed(builder: GrammarBuilder, list_name: str, view: View) -> Ref:
    """A view's rule. Until `with_lists` builds it, it stands for the whole list."""
    whole = Ref(LIST_PREFIX + list_name)
    return builder.define(f"{whole.name}{VIEW_MARK}{view}", [() if view.unsaid else (whole,)])


def with_lists(
    grammar: Grammar,
    lists: Mapping[str, SlotList],
    language: "Language",
    readings: Readings | None = None,
) -> Grammar:
    """The grammar, with a rule for each list, and for each view of it that the grammar has."""
    builder = GrammarBuilder(language.spoken, LIST_PREFIX, readings)
    marked = [rule for rule in grammar.rules if VIEW_MARK + "{" in rule]
    for name, written in lists.items():
        whole, content = LIST_PREFIX + name, _with_further_phrases(written, language.spoken)
        alternatives = _alternatives(builder, content, language)
        builder.define(whole, alternatives)
        views = {
            rule: View.read(rule[len(whole) + 1 :])
            for rule in marked
            if rule.startswith(whole + VIEW_MARK)
        }
        if views:
            _add_views(builder, whole, content, alternatives, views)
    return Grammar({**grammar.rules, **builder.rules}, grammar.start)


def with_synonyms(content: SlotList, synonyms: Iterable[Entry], language: "Language") -> SlotList:
    """Add further phrases to those values that the list has."""
    if not isinstance(content, Values):
        further = dict.fromkeys([*content.further, *uncovered(content, synonyms, language)])
        return replace(content, further=tuple(further))
    ways: dict[str, list[str]] = {}
    for synonym in synonyms:
        ways.setdefault(str(synonym.value), []).extend(synonym.phrases)
    entries = (
        Entry(e.value, tuple(dict.fromkeys([*e.phrases, *ways.get(str(e.value), ())])), e.context)
        for e in content.entries
    )
    return Values(tuple(entries))


def is_coarse(step: float) -> bool:
    """Whether a range with this step repeats too seldom for its numbers to share their rules."""
    return Fraction(str(step)).numerator > 100


def numbers_of(content: Range) -> Iterator[tuple[Fraction, int | float]]:
    """Each number that can be said, with its value."""
    low, high, step, times = _exact(content.low, content.high, content.step, content.multiplier)
    for number in (low + index * step for index in range((high - low) // step + 1)):
        value = number * times
        yield number, int(value) if value.denominator == 1 else float(value)


def uncovered(
    content: Range | BuiltIn, entries: Iterable[Entry], language: "Language"
) -> list[Entry]:
    """Those entries that the list's own rules cannot say."""
    if not (entries := list(entries)):
        return []
    builder = GrammarBuilder(language.spoken)
    (symbols,) = _alternatives(builder, replace(content, further=()), language)

    def rests(symbols: Symbols, words: Words) -> set[Words]:
        """What can be left of the words after the symbols. These rules have no left recursion."""
        left = {words}
        for symbol in symbols:
            if isinstance(symbol, str):
                left = {rest[1:] for rest in left if rest and symbol in (rest[0], ANY_WORD)}
            elif isinstance(symbol, Ref):
                left = {after for rest in left for after in after_rule(symbol.name, rest)}
        return left

    @cache
    def after_rule(name: str, words: Words) -> set[Words]:
        return {rest for rule in builder.rules[name] for rest in rests(rule.symbols, words)}

    usual_words = language.spoken.usual_words
    return [e for e in entries if any(() not in rests(symbols, usual_words(p)) for p in e.phrases)]


def _with_further_phrases(content: SlotList, spoken: SpokenForms) -> SlotList:
    entries = content.entries if isinstance(content, Values) else ()
    if not (further := spoken.further_phrases([p for entry in entries for p in entry.phrases])):
        return content
    ways = ([way for p in entry.phrases for way in (p, *further.get(p, ()))] for entry in entries)
    return Values(tuple(replace(e, phrases=tuple(w)) for e, w in zip(entries, ways, strict=True)))


def _alternatives(
    builder: GrammarBuilder, content: SlotList, language: "Language"
) -> list[Symbols]:
    match content:
        case Values(entries):
            spell, has_codes = language.slot_types.spelled, is_code_list(content)
            return [
                (
                    *(spell(builder, p) if has_codes and is_code(p) else builder.phrase(p)),
                    Value(e.value),
                )
                for e in entries
                for p in e.phrases
            ]
        case Range():
            own = _range(builder, content, language)
        case BuiltIn(_, _, shapes) if shapes:
            own = builder.choice(language.slot_types.shaped(builder, shape) for shape in shapes)
        case BuiltIn(name):
            own = language.slot_types.built_in[name](builder)
    return [own, *_alternatives(builder, Values(content.further), language)]


def _range(builder: GrammarBuilder, content: Range, language: "Language") -> Symbols:
    between, bounds = language.slot_types.between, _exact(content.low, content.high, content.step)
    if content.multiplier == 1:
        return between(builder, *bounds)
    if content.multiplier == -1 and content.low >= 0:
        return (*between(builder, *bounds), Negate())
    return builder.choice(
        (*between(builder, number, number, Fraction(1)), Value(value))
        for number, value in numbers_of(content)
    )


def _exact(*numbers: float) -> list[Fraction]:
    return [Fraction(str(number)) for number in numbers]


def _add_views(
    builder: GrammarBuilder,
    whole: str,
    content: SlotList,
    alternatives: Sequence[Symbols],
    views: Mapping[str, View],
) -> None:
    entries = content.entries if isinstance(content, Values) else content.further
    own = [] if isinstance(content, Values) else [Production(alternatives[0])]
    by_letters: dict[tuple[str, str], dict[str, View]] = {}
    for rule, view in views.items():
        if view.unsaid:
            builder.rules[rule] = _unsaid(view, entries)
        else:
            by_letters.setdefault((view.prefix, view.suffix), {})[rule] = view
    for (prefix, suffix), alike in by_letters.items():
        is_joined = bool(prefix or suffix)
        members = [*entries, *_joined_numbers(content, prefix, suffix, builder.spoken)]
        said = [(entry, phrase) for entry in members for phrase in entry.phrases]
        if is_joined:
            ways = [(*builder.phrase(prefix + p + suffix), Value(e.value)) for e, p in said]
        else:
            ways = list(alternatives[len(own) :])
        # Free text cannot tell where the letters start, so it keeps them.
        builder.rules.update(dict.fromkeys(alike, [] if is_joined and content != _TEXT else own))
        contexts = (entry.context for entry, _ in said)
        _add_groups(builder, f"{whole}{VIEW_MARK}{prefix}#{suffix}", contexts, ways, alike)


def _joined_numbers(
    content: SlotList, prefix: str, suffix: str, spoken: SpokenForms
) -> list[Entry]:
    """A range's numbers, if the letters change how they are said, as in "5th"."""
    joined, apart = map(spoken.usual_words, [f"{prefix}5{suffix}", f"{prefix} 5 {suffix}"])
    if joined == apart or not isinstance(content, Range):
        return []
    numbers = islice(numbers_of(content), MAX_LISTED_NUMBERS)
    return [Entry(value, (str(number),)) for number, value in numbers if number.denominator == 1]


def _add_groups(
    builder: GrammarBuilder,
    name: str,
    contexts: Iterable[Context],
    ways: Sequence[Symbols],
    views: Mapping[str, View],
) -> None:
    """Entries that every view treats alike are one rule, so that no entry is stored twice."""
    nouns = {noun for view in views.values() for noun in view.hints}
    kinds: dict[tuple[Context, str], list[Symbols]] = {}
    for context, way in zip(contexts, ways, strict=True):
        found = [word for word in way if isinstance(word, str) and word in nouns]
        kinds.setdefault((context, found[-1] if found else ""), []).append(way)
    groups: dict[tuple[bool, tuple[tuple[float, Symbols], ...]], list[Symbols]] = {}
    for (context, noun), members in kinds.items():
        uses = tuple((v.weight(context, noun), _copied(v, context)) for v in views.values())
        groups.setdefault((bool(context), uses), []).extend(members)
    for index, ((has_context, uses), members) in enumerate(groups.items()):
        cost, group = math.log(len(members if has_context else ways)), Ref(f"{name}{index}")
        builder.rules[group.name] = [
            Production(way, min(0.0, _WORD_REBATE * (len(way) - 1) - cost)) for way in members
        ]
        for rule, (weight, copies) in zip(views, uses, strict=True):
            if weight > -math.inf:
                builder.rules[rule] = [*builder.rules[rule], Production((group, *copies), weight)]


def _unsaid(view: View, entries: Sequence[Entry]) -> list[Production]:
    context = tuple((view.unsaid, entry.value) for entry in entries[:1])
    fits = view.weight(context, "") == 0 if context else not view.requires
    return [Production(_copied(view, context))] if fits else []


def _copied(view: View, context: Context) -> Symbols:
    wanted = ((view.copies[key], value) for key, value in context if key in view.copies)
    return tuple(tag for name, value in wanted for tag in constant(name, value))

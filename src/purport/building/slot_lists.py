"""Settles what each list holds, from the app, the caller, the built-in types and the examples."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from purport.errors import AppError, Location, suggest
from purport.formats.manifest import folded
from purport.formats.source import Source
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.lists import (
    BuiltIn,
    Entry,
    SlotList,
    Values,
    named_as,
    uncovered,
    with_synonyms,
)
from purport.words import SpokenForms

_Labelled = list[tuple[Example, SlotSpan]]


@dataclass(frozen=True)
class SettledLists:
    lists: dict[str, SlotList]
    synonyms: dict[str, list[Entry]]


def settle_lists(source: Source, given: Mapping[str, SlotList]) -> SettledLists:
    """Only lists that are used. Those `given` by the caller gain no values from the examples."""
    uses: dict[str, Location | None] = dict(source.list_uses)
    spans: dict[str, _Labelled] = {}
    for example in source.examples:
        for span in example.spans:
            uses.setdefault(span.list_name, example.where)
            spans.setdefault(span.list_name, []).append((example, span))
    settled, given = SettledLists({}, {}), named_as(given, uses)
    for name, where in uses.items():
        labelled = spans.get(name, [])
        content = (
            given.get(name) or source.lists.get(name) or _implied(name, source, labelled, where)
        )
        labelled_entries = _entries(labelled, content, source.language.spoken)
        said = list(dict.fromkeys([*labelled_entries, *source.further_entries.get(name, ())]))
        settled.synonyms[name] = said
        if isinstance(content, Values) and name not in given:
            known = {str(entry.value) for entry in content.entries}
            new = {str(entry.value): entry for entry in said if str(entry.value) not in known}
            content = Values((*content.entries, *new.values()))
        settled.lists[name] = with_synonyms(content, said, source.language)
    return settled


def _implied(name: str, source: Source, spans: _Labelled, where: Location | None) -> SlotList:
    """A slot that examples label takes its values from them, unless its name looks like a slip."""
    types = source.language.slot_types.built_in
    if name in types and not source.is_manifest and _means_type(name, source, spans):
        return BuiltIn(name)
    is_slip = get_close_matches(name, list(source.lists), n=1, cutoff=0.75)
    is_labelled = name in source.further_entries or any(span.slot == name for _, span in spans)
    if is_labelled and not is_slip:
        return Values(())
    advice = suggest(name, [*source.lists, *types])
    raise AppError(
        f"the list {name!r} is not defined. Add it to the app, or pass it with --lists or `lists=` "
        f"(it may be empty). {advice}",
        where,
    )


def _means_type(name: str, source: Source, spans: _Labelled) -> bool:
    """A slot may be named like a type by chance, as in "[my birthday](date)"."""
    is_named = name in source.list_uses or any(span.slot != name for _, span in spans)
    if is_named and name not in source.further_entries:
        return True
    said = list(_entries(spans, BuiltIn(name), source.language.spoken))
    return 2 * len(uncovered(BuiltIn(name), said, source.language)) < len(said)


def _entries(spans: _Labelled, content: SlotList, spoken: SpokenForms) -> Iterator[Entry]:
    """Words that the list already has keep its value, however the example spells them."""
    entries = content.entries if spans and isinstance(content, Values) else ()
    value_of = {
        spoken.usual_words(p): entry.value for entry in reversed(entries) for p in entry.phrases
    }
    for example, span in spans:
        phrase = example.text[span.start : span.end].strip()
        if words := spoken.usual_words(phrase):
            value = phrase if span.value is None else span.value
            if isinstance(value, str) and folded(value) == folded(phrase):
                value = value_of.setdefault(words, value.strip())
            yield Entry(value, (phrase,))

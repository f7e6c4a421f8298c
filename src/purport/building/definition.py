"""A built app, as a `.purport` file holds it."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from purport.grammar.cfg import Grammar
from purport.grammar.examples import Example
from purport.grammar.lists import Entry, SlotList, Values, uncovered, with_lists
from purport.text.spoken import read_aloud

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Definition:
    language: str
    sentences: Grammar  # it refers to the lists' rules, but does not hold them
    lists: Mapping[str, SlotList]
    synonyms: Mapping[str, Sequence[Entry]]  # how the examples say each list's values
    pronunciations: Mapping[str, Sequence[str]]
    examples: Sequence[Example]
    rejects: Sequence[str]
    word_classes: Mapping[str, Sequence[str]]  # for n-gram models; each from a few paradigm words
    learning_report: Sequence[str]  # lines for the author
    skip_words: Sequence[str] = ()  # phrases that may be said anywhere, and mean nothing

    def grammar(self) -> Grammar:
        """The whole grammar, lists included."""
        return with_lists(self.sentences, self.lists, read_aloud(self.pronunciations))

    def replacing_lists(self, lists: Mapping[str, SlotList]) -> "Definition":
        """The examples' ways to say a value carry over, but they bring no dropped value back."""
        for name in sorted(lists.keys() - self.lists.keys()):
            _log.warning("The app uses no list %r. Its lists: %s.", name, ", ".join(self.lists))
        replaced = {
            name: with_synonyms(lists[name], self.synonyms.get(name, ())) if name in lists else old
            for name, old in self.lists.items()
        }
        return replace(self, lists=replaced)


def with_synonyms(content: SlotList, synonyms: Iterable[Entry]) -> SlotList:
    """Add further phrases to those values that the list has."""
    if not isinstance(content, Values):
        return replace(content, further=tuple(uncovered(content, synonyms)))
    further: dict[str, list[str]] = {}
    for synonym in synonyms:
        further.setdefault(str(synonym.value), []).extend(synonym.phrases)
    phrases = ((e.value, [*e.phrases, *further.get(str(e.value), ())]) for e in content.entries)
    return Values(tuple(Entry(value, tuple(dict.fromkeys(ways))) for value, ways in phrases))

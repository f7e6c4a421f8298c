"""A built app, as a `.purport` file holds it."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Literal

from purport.definition.patterns import Pattern
from purport.errors import AppError, suggest
from purport.grammar.cfg import Grammar, Ref
from purport.grammar.examples import Example
from purport.grammar.lists import Entry, SlotList, named_as, with_lists, with_synonyms
from purport.languages import Language, language_of

SlotUse = Literal["required", "optional", "several", "never"]

_OF_A_HOME = ("name", "area", "floor")  # Home Assistant gives these lists to every app

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Definition:
    language: str  # its code
    sentences: Grammar  # it refers to the lists' rules, but does not hold them
    lists: Mapping[str, SlotList]
    synonyms: Mapping[str, Sequence[Entry]]  # how the examples say each list's values
    pronunciations: Mapping[str, Sequence[str]]
    examples: Sequence[Example]
    rejects: Sequence[str]
    word_classes: Mapping[str, Sequence[str]]  # for n-gram models; each from a few paradigm words
    learning_report: Sequence[str]  # lines for the author
    skip_words: Sequence[str] = ()  # phrases that may be said anywhere, and mean nothing
    phrases: Sequence[str] = ()  # the rules that are worth spotting
    implied_lists: Sequence[str] = ()  # those that only the examples give values
    patterns: Sequence[Pattern] = ()
    slot_uses: Mapping[str, Mapping[str, SlotUse]] = field(default_factory=dict)  # by intent
    lexicon: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the author's own words
    learned_start: str = ""  # the rule of the sentences that are learned from the examples
    strict: Sequence[str] = ()  # intents that take only the app's own sentences
    confirmed: Sequence[str] = ()  # intents that a dialogue asks about before they are carried out
    questions: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by intent and slot

    @property
    def resolved_language(self) -> Language:
        return language_of(self.language)

    @property
    def asks(self) -> bool:
        """Whether it is written for a dialogue."""
        return bool(self.confirmed or self.questions)

    def grammar(self) -> Grammar:
        """The whole grammar, lists included."""
        return self.with_lists(self.lists)

    def with_lists(self, lists: Mapping[str, SlotList]) -> Grammar:
        """The sentences, with the rules of these lists."""
        language = self.resolved_language
        return with_lists(
            self.sentences, lists, language, language.spoken.read_aloud(self.pronunciations)
        )

    def without_learned(self, grammar: Grammar) -> Grammar:
        """Of the app's grammar, only the sentences that its author spelled out."""
        learned = (Ref(self.learned_start),)
        own = [p for p in grammar.rules[grammar.start] if p.symbols != learned]
        return Grammar({**grammar.rules, grammar.start: own}, grammar.start)

    def taking_lists(self, lists: Mapping[str, SlotList]) -> "Definition":
        """As `replacing_lists`, but from a set that several apps may share, so some are spare."""
        lists = named_as(lists, self.lists)
        missing = [name for name in self.lists if name not in lists]
        for name in sorted(lists.keys() - self.lists.keys()):
            if name not in _OF_A_HOME and get_close_matches(name.lower(), missing, cutoff=0.8):
                raise AppError(f"the app has no list {name!r}. {suggest(name.lower(), missing)}")
            _log.warning("The app uses no list %r. Its lists: %s.", name, ", ".join(self.lists))
        return self.replacing_lists({name: lists[name] for name in lists if name in self.lists})

    def replacing_lists(self, lists: Mapping[str, SlotList]) -> "Definition":
        """The examples' ways to say a value carry over, but they bring no dropped value back."""
        for name in sorted(lists.keys() - self.lists.keys()):
            raise AppError(f"the app has no list {name!r}. {suggest(name, self.lists)}")
        replaced = {
            name: with_synonyms(lists[name], self.synonyms.get(name, ()), self.resolved_language)
            if name in lists
            else old
            for name, old in self.lists.items()
        }
        return replace(
            self, lists=replaced, implied_lists=[n for n in self.implied_lists if n not in lists]
        )

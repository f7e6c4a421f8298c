"""All that Purport knows of one language."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING, Protocol

from purport.acoustic.phones import Pronunciation
from purport.grammar.cfg import GrammarBuilder, Symbols
from purport.grammar.tags import Scalar, Tag
from purport.languages.answers import Answers
from purport.languages.home import HomeWords
from purport.languages.wording import Wording
from purport.words import SpokenForms, Word

if TYPE_CHECKING:
    from purport.grammar.features import FeatureGrammar
    from purport.grammar.learning.lexicon import Lexicon, LexiconEntry


@dataclass(frozen=True)
class SlotTypes:
    """The subgrammars of numbers, dates and the like, and the values that their tags spell."""

    built_in: Mapping[str, Callable[[GrammarBuilder], Symbols]]  # by the name that apps use
    between: Callable[[GrammarBuilder, Fraction, Fraction, Fraction], Symbols]  # low, high, step
    # From the tags inside a slot, today's date and the slot's text. It may raise `NoSuchValue`.
    value_of: Callable[[Sequence[Tag], date, str], Scalar]
    minus_words: Sequence[str]
    shaped: Callable[[GrammarBuilder, str], Symbols]  # any code of a shape such as "AA999"
    spelled: Callable[[GrammarBuilder, str], Symbols]  # the ways to say one code, without tags


class Pronouncer(Protocol):
    """The phones of a language's words. A module with these functions will do."""

    def pronounce(
        self, words: Sequence[str], overrides: Mapping[str, Sequence[str]] | None = None
    ) -> list[list[Pronunciation]]:
        """The variants of each word, the usual one first, guessed where need be."""

    def look_up(self, words: Iterable[str]) -> Mapping[str, Sequence[Pronunciation]]:
        """Those of the words that the dictionary has."""


class TypedForms(Protocol):
    """Fits typed words to an app's own spellings. A module with these functions will do."""

    def fitted(self, words: Sequence[Word], text: str, known: Container[str]) -> list[Word]:
        """Each word that the app lacks, as the app spells it."""

    def respelled(self, words: Sequence[Word], known: Container[str]) -> Iterator[list[Word]]:
        """The words with one of them spelled another way that the app has too."""


@dataclass(frozen=True)
class Language:
    """The parts that are slow to import are functions that load them."""

    code: str  # as the app states it, such as "en-GB"
    spoken: SpokenForms
    slot_types: SlotTypes
    typed: TypedForms
    # Without a general grammar, nothing is learned: each example stands for itself.
    grammar: Callable[[], "FeatureGrammar"] | None = None
    # A lexicon that infers, with a tagger, the words that a grammar does not list.
    inferring_lexicon: Callable[["FeatureGrammar", Iterable["LexiconEntry"]], "Lexicon"] | None = (
        None
    )
    pronouncer: Callable[[], Pronouncer] | None = None  # without one, an app takes no speech
    home: HomeWords | None = None  # without it, Home Assistant's devices go by their exact names
    wording: Wording = field(default_factory=Wording)
    answers: Answers = field(default_factory=Answers)
    has_text_models: bool = False  # the sentence encoder and the entailment model know it

    def lexicon(
        self, grammar: "FeatureGrammar", entries: Iterable["LexiconEntry"] = ()
    ) -> "Lexicon":
        """A new one for a domain, with the author's own entries."""
        from purport.grammar.learning.lexicon import Lexicon

        if self.inferring_lexicon:
            return self.inferring_lexicon(grammar, entries)
        return Lexicon(grammar, self.spoken, entries)

"""English: its spoken and written forms, slot types, general grammar and pronunciations."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from purport.languages.english import spoken, typed
from purport.languages.english.answers import ANSWERS
from purport.languages.english.home import HOME_WORDS
from purport.languages.english.types import BUILT_IN_TYPES
from purport.languages.english.types.codes import shaped_code, spelled_code
from purport.languages.english.types.numbers import NumberRules
from purport.languages.english.values import value_of
from purport.languages.english.wording import WORDING
from purport.languages.language import Language, Pronouncer, SlotTypes

if TYPE_CHECKING:
    from purport.grammar.features import FeatureGrammar
    from purport.grammar.learning.lexicon import Lexicon, LexiconEntry


def _grammar() -> "FeatureGrammar":
    from purport.languages.english.grammar import english_grammar

    return english_grammar()


def _lexicon(grammar: "FeatureGrammar", entries: Iterable["LexiconEntry"]) -> "Lexicon":
    from purport.languages.english.grammar.lexicon import EnglishLexicon

    return EnglishLexicon(grammar, entries)


def _pronouncer() -> Pronouncer:
    from purport.languages.english import pronunciation

    return pronunciation


ENGLISH = Language(
    code="en",
    spoken=spoken,
    slot_types=SlotTypes(
        built_in=BUILT_IN_TYPES,
        between=lambda builder, *bounds: NumberRules(builder).between(*bounds),
        value_of=value_of,
        minus_words=("minus", "negative"),
        shaped=shaped_code,
        spelled=spelled_code,
    ),
    typed=typed,
    grammar=_grammar,
    inferring_lexicon=_lexicon,
    pronouncer=_pronouncer,
    home=HOME_WORDS,
    wording=WORDING,
    answers=ANSWERS,
    has_text_models=True,
)

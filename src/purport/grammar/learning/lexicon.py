"""The lexicon of a domain: the words that a grammar lists, the slots and the user's own entries."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from purport.errors import AppError, Location
from purport.grammar.examples import SlotSpan
from purport.grammar.features import Entry, FeatureGrammar, Lattice, Parser
from purport.grammar.features.forms import Template
from purport.grammar.features.notation import read_category
from purport.grammar.features.rules import Category, Rule, lexical_entry
from purport.grammar.learning.tokens import Token, leaves, slot_word, tokenize, without_hesitations
from purport.words import SpokenForms, Word, Words

NOUN_COST = 5.0  # any content word can be mentioned, or be part of a name

# The categories of function words.
_CLOSED = frozenset(
    "aux conj det digit filler nom p possessive pronoun subordinator teen tens weekday "
    "whadv whnp".split()
)
_REPEATABLE = _CLOSED - {"digit", "teen", "tens"}
# Besides a noun and a name, a slot can be whichever of these its values are.
_SLOT_CATEGORIES = (
    "det possessive number unit adjp adv preverb pp subclause when v particle".split()
)
_SLOT_SAMPLE = 24
_SLOT_SHARE = 0.2
_SLOT_MARGIN = 2.0
_SLOT_DOUBT = 0.15  # added to the share of its values that are only nouns


@dataclass(frozen=True)
class LexiconEntry:
    """What a word is, in the place of what would be inferred.

    Each reading is a part of speech (noun, verb, adjective, adverb, name), which covers the
    word's inflections too, or a category in the notation, such as `v[frame=ditransitive]`.
    """

    word: str
    readings: tuple[str, ...]
    where: Location | None = None


class Lexicon:
    """A language may extend it, to split contractions and infer the words that are not listed."""

    def __init__(
        self, grammar: FeatureGrammar, spoken: SpokenForms, entries: Iterable[LexiconEntry] = ()
    ) -> None:
        self.spoken = spoken
        self.grammar = grammar
        self._fixed: dict[str, list[Rule]] = {}  # of slots, and of the user's words
        self._last_words: dict[str, str] = {}  # of a value of each slot
        self._variants = _synonyms(grammar)
        self.fillers = self._function_words({"filler"})
        self._closed = self._function_words(_CLOSED)
        self._repeatable = self._function_words(_REPEATABLE)
        for entry in entries:
            self._add_entry(entry)

    def tokenize(self, text: str, spans: Sequence[SlotSpan] = ()) -> list[Token]:
        return tokenize(text, self.spoken.spoken_words(text), spans, self._split)

    def tokens(self, text: str, spans: Sequence[SlotSpan] = ()) -> list[Token]:
        """As `tokenize`, with hesitations set aside."""
        return without_hesitations(self.tokenize(text, spans), self.fillers, self._repeatable)

    def lattice(self, tokens: Sequence[Token]) -> Lattice:
        """The parser's input: the tokens, and what each content word may be just here."""
        words = leaves(tokens)
        entries = [
            Entry(leaf, rule, cost + rule.cost)
            for leaf, inferred in zip(words, self._inferred_entries(tokens), strict=True)
            for rule, cost in [*((rule, 0.0) for rule in self._fixed.get(leaf.text, ())), *inferred]
        ]
        return Lattice(words, entries)

    def add_slot(self, slot: str, values: Sequence[str], parser: Parser) -> None:
        """Give a slot the categories that a fair share of its values have."""
        word = slot_word(slot)
        step = math.ceil(len(values) / _SLOT_SAMPLE)
        sample = [tokens for value in values[::step] if (tokens := self.tokenize(value))]
        rows = [self._value_categories(tokens, parser) for tokens in sample]
        counts = Counter(category for row in rows for category in row)
        nouns = sum(all(category.name == "adjp" for category in row) for row in rows)
        as_noun = -math.log(min(1, nouns / max(1, len(rows)) + _SLOT_DOUBT))
        if rows and all(any(c.name in ("pp", "subclause") for c in row) for row in rows):
            as_noun = NOUN_COST  # "when you cough" is no object, however rare its place
        self._fixed[word] = [
            lexical_entry(rule.category, word, rule.meaning, rule.cost + as_noun)
            for rule in self.grammar.lexicon.get(("<slot>",), ())
        ] + [
            lexical_entry(category, word, 0, -math.log(count / len(rows)))
            for category, count in counts.items()
            if count >= _SLOT_SHARE * len(rows)
        ]
        self._last_words[word] = sample[0][-1].text if sample else ""

    def _value_categories(self, tokens: Sequence[Token], parser: Parser) -> list[Category]:
        found = parser.phrases(self.lattice(tokens), (*_SLOT_CATEGORIES, "nbar", "name"))
        phrases = [(tree, cost) for tree, cost in found if tree.end - tree.start == len(tokens)]
        best = min((cost for _, cost in phrases), default=0)
        likely = (
            tree.category
            for tree, cost in phrases
            # Almost any word can be a verb, and a slot taken for one spoils many parses.
            if cost <= best + (0 if tree.category.name == "v" else _SLOT_MARGIN)
        )
        return [category for category in dict.fromkeys(likely) if category.name in _SLOT_CATEGORIES]

    def variants(self, rule: Rule) -> Sequence[Rule]:
        """Entries that come with this one, such as a function word's synonyms."""
        return self._variants.get(rule, ())

    def in_full(self, word: str) -> Words:
        """The words that a contraction stands for, or nothing."""
        return ()

    def _split(self, words: Sequence[Word]) -> list[Token]:
        return [Token(word.text, (word.text,)) for word in words]

    def _inferred_entries(self, tokens: Sequence[Token]) -> list[list[tuple[Rule, float]]]:
        """For each token, what it may be just here besides what the grammar lists, with a cost."""
        return [[] for _ in tokens]

    def _function_words(self, categories: frozenset[str] | set[str]) -> frozenset[str]:
        return frozenset(
            words[0]
            for words, rules in self.grammar.lexicon.items()
            if len(words) == 1 and any(rule.mother.name in categories for rule in rules)
        )

    def _add_entry(self, entry: LexiconEntry) -> None:
        where = entry.where or Location(f"lexicon entry '{entry.word}'")
        spoken = self.spoken.usual_words(entry.word)
        if len(spoken) != 1:
            message = f"'{entry.word}' is not one spoken word. Give each word its own entry."
            raise AppError(message, where)
        for reading in entry.readings:
            for word, rules in self._user_rules(spoken[0], reading.strip(), where).items():
                self._fixed.setdefault(word, []).extend(rules)

    def _user_rules(self, word: str, reading: str, where: Location) -> Mapping[str, list[Rule]]:
        return {word: [lexical_entry(read_category(reading, self.grammar, where), word, word)]}


def _synonyms(grammar: FeatureGrammar) -> dict[Rule, list[Rule]]:
    """For each entry, those of the same category, meaning and cost: "a" and "an"."""
    groups: dict[tuple[Category, Template, float], list[Rule]] = {}
    for rule in (rule for rules in grammar.lexicon.values() for rule in rules):
        if not rule.words[0].startswith("<"):
            groups.setdefault((rule.category, rule.meaning, rule.cost), []).append(rule)
    return {rule: group for group in groups.values() if len(group) > 1 for rule in group}

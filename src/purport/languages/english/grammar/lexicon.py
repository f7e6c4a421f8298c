"""The domain lexicon, inferred from the examples, their slots and the user's own entries."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from purport.errors import AppError, Location, suggest
from purport.grammar.examples import SlotSpan
from purport.grammar.features import Entry, FeatureGrammar, Lattice, Parser
from purport.grammar.features.forms import Template, substitute
from purport.grammar.features.notation import read_category
from purport.grammar.features.rules import Category, Rule, lexical_entry
from purport.grammar.learning.lexicon import LexiconEntry
from purport.grammar.learning.tokens import Token, leaves, slot_word, without_hesitations
from purport.languages.english.grammar.morphology import (
    PARTS_OF_SPEECH,
    Reading,
    dictionary_readings,
    guessed_readings,
    inflections,
)
from purport.languages.english.grammar.tagger import Tagger
from purport.languages.english.grammar.tokens import tokenize
from purport.languages.english.spoken import usual_words

# A word of these categories is a content word too only if the tagger is fairly sure of it.
_CLOSED = frozenset(
    "aux conj det digit filler nom p possessive pronoun subordinator teen tens weekday "
    "whadv whnp".split()
)
_SURE = 0.3
_REPEATABLE = _CLOSED - {"digit", "teen", "tens"}
_NEVER_CONTENT = frozenset(
    "a ago an and be been i less many more most much not of please the to today tomorrow tonight "
    "yesterday".split()
)
_ALWAYS_VERBS = frozenset({"have", "do", "like"})
_UNCOUNTED = ("ness", "ing")
_DOUBT = 0.03  # added to the tagger's probability of a reading that the dictionary lists
_GUESS_COST = 1.0
_NOUN_COST = 5.0  # any content word can be mentioned, or be part of a name
_ORDER_COST = 3.0  # "do your legs ache" is a question before it is an order
_TAGGER_WEIGHT = 0.7
# Besides a noun and a name, a slot can be whichever of these its values are.
_SLOT_CATEGORIES = (
    "det possessive number unit adjp adv preverb pp subclause when v particle".split()
)
_SLOT_SAMPLE = 24
_SLOT_SHARE = 0.2
_SLOT_MARGIN = 2.0
_SLOT_DOUBT = 0.15  # added to the share of its values that are only nouns


class Lexicon:
    def __init__(self, grammar: FeatureGrammar, entries: Iterable[LexiconEntry] = ()) -> None:
        self._grammar = grammar
        self._tagger = Tagger()
        self._rules: dict[tuple[str, Reading], list[Rule]] = {}
        self._inferred: dict[Rule, Reading] = {}
        self._fixed: dict[str, list[Rule]] = {}  # of slots, and of the user's words
        self._stand_ins: dict[str, str] = {}  # the word that the tagger sees for a slot
        self._variants = _synonyms(grammar)
        self.fillers = self._function_words({"filler"})
        self._closed = self._function_words(_CLOSED)
        self._repeatable = self._function_words(_REPEATABLE)
        for entry in entries:
            self._add_entry(entry)

    def tokens(self, text: str, spans: Sequence[SlotSpan] = ()) -> list[Token]:
        return without_hesitations(tokenize(text, spans), self.fillers, self._repeatable)

    def lattice(self, tokens: Sequence[Token]) -> Lattice:
        """The parser's input: the tokens, and what each content word may be just here."""
        self._tagger.read([self._stand_ins.get(token.text, token.text) for token in tokens])
        words = leaves(tokens)
        entries = [
            Entry(leaf, rule, cost + rule.cost)
            for leaf in words
            for rule, cost in self._entries(leaf.text, leaf.start)
        ]
        return Lattice(words, entries)

    def add_slot(self, slot: str, values: Sequence[str], parser: Parser) -> None:
        """Give a slot the categories that a fair share of its values have."""
        word = slot_word(slot)
        step = math.ceil(len(values) / _SLOT_SAMPLE)
        sample = [tokens for value in values[::step] if (tokens := tokenize(value))]
        rows = [self._value_categories(tokens, parser) for tokens in sample]
        counts = Counter(category for row in rows for category in row)
        nouns = sum(all(category.name == "adjp" for category in row) for row in rows)
        as_noun = -math.log(min(1, nouns / max(1, len(rows)) + _SLOT_DOUBT))
        if rows and all(any(c.name in ("pp", "subclause") for c in row) for row in rows):
            as_noun = _NOUN_COST  # "when you cough" is no object, however rare its place
        self._fixed[word] = [
            lexical_entry(rule.category, word, rule.meaning, rule.cost + as_noun)
            for rule in self._grammar.lexicon.get(("<slot>",), ())
        ] + [
            lexical_entry(category, word, 0, -math.log(count / len(rows)))
            for category, count in counts.items()
            if count >= _SLOT_SHARE * len(rows)
        ]
        self._stand_ins[word] = sample[0][-1].text if sample else "it"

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
        """Entries that come with this one: a noun's other number, a function word's synonyms."""
        if rule not in self._variants:
            self._variants[rule] = self._other_number(rule) if rule in self._inferred else []
        return self._variants[rule]

    def _other_number(self, rule: Rule) -> list[Rule]:
        reading, (word,) = self._inferred[rule], rule.words
        tag = {"NN": "NNS", "NNS": "NN"}.get(reading.tag)
        if tag is None or reading not in dictionary_readings(word) or word.endswith(_UNCOUNTED):
            return []
        form, *_ = inflections(reading.lemma, "noun").get(tag, (word,))
        is_new = form.isalpha() and form != word
        return self._instances(form, Reading(tag, reading.lemma)) if is_new else []

    def _function_words(self, categories: frozenset[str] | set[str]) -> frozenset[str]:
        return frozenset(
            words[0]
            for words, rules in self._grammar.lexicon.items()
            if len(words) == 1 and any(rule.mother.name in categories for rule in rules)
        )

    def _entries(self, word: str, position: int) -> list[tuple[Rule, float]]:
        if word in self._fixed:
            return [(rule, 0.0) for rule in self._fixed[word]]
        costs = self._reading_costs(word, position)
        return [(rule, cost) for reading, cost in costs for rule in self._instances(word, reading)]

    def _reading_costs(self, word: str, position: int) -> list[tuple[Reading, float]]:
        if word in _NEVER_CONTENT or word.startswith("'") or word.endswith("n't"):
            return []
        listed = dictionary_readings(word)
        closed, known = word in self._closed, (word,) in self._grammar.lexicon
        costs = {}
        for reading in listed or (() if known else guessed_readings(word)):
            chance = self._tagger.probability(position, reading.tag)
            verb = reading.lemma in _ALWAYS_VERBS and reading.tag.startswith("VB")
            if reading.lemma != "be" and (verb or not closed or chance > _SURE):
                cost = -_TAGGER_WEIGHT * math.log(min(1, chance + _DOUBT))
                costs[reading] = cost if listed else cost + _GUESS_COST
        if not (closed or known or listed):
            costs[Reading("NNP", word)] = _GUESS_COST
        elif not closed and not any(reading.tag.startswith("NN") for reading in costs):
            chance = self._tagger.probability(position, "NN") if word.endswith("ing") else 0
            costs[Reading("NN", word)] = _NOUN_COST / 2 if chance > _SURE else _NOUN_COST
        if word == "do" and not position:
            costs = {reading: cost + _ORDER_COST for reading, cost in costs.items()}
        if listed and not closed and not position and "VB" not in (tag for tag, _ in costs):
            costs[Reading("VB", word)] = _NOUN_COST  # "message Sam"
        return list(costs.items())

    def _instances(self, word: str, reading: Reading) -> list[Rule]:
        """The grammar's entries for a tag's placeholder, made for this word."""
        if (word, reading) not in self._rules:
            self._rules[word, reading] = [
                lexical_entry(
                    self._with_frames(rule.category, reading.lemma),
                    word,
                    substitute(rule.meaning, [reading.lemma]),
                    rule.cost,
                )
                for rule in self._grammar.lexicon.get((f"<{reading.tag}>",), ())
            ]
            self._inferred.update(dict.fromkeys(self._rules[word, reading], reading))
        return self._rules[word, reading]

    def _with_frames(self, category: Category, lemma: str) -> Category:
        """Narrow a verb to the frames that the grammar lists for its lemma."""
        usual, listed = self._frames("<verb>"), self._frames(lemma)
        frames = listed if listed & usual else listed | usual
        features = self._grammar.categories[category.name]
        values = tuple(
            mask & frames if frames and feature.name == "frame" else mask
            for feature, mask in zip(features, category.values, strict=True)
        )
        return Category(category.name, values)

    def _frames(self, lemma: str) -> int:
        rules = self._grammar.lexicon.get((lemma,), ())
        listed = (mask for rule in rules if rule.mother.name == "verb" for mask in rule.cells)
        return reduce(int.__or__, listed, 0)

    def _add_entry(self, entry: LexiconEntry) -> None:
        where = entry.where or Location(f"lexicon entry '{entry.word}'")
        spoken = usual_words(entry.word)
        if len(spoken) != 1:
            message = f"'{entry.word}' is not one spoken word. Give each word its own entry."
            raise AppError(message, where)
        for reading in entry.readings:
            for word, rules in self._user_rules(spoken[0], reading.strip(), where).items():
                self._fixed.setdefault(word, []).extend(rules)

    def _user_rules(self, word: str, reading: str, where: Location) -> Mapping[str, list[Rule]]:
        if reading in PARTS_OF_SPEECH:
            rules: dict[str, list[Rule]] = {}
            for tag, forms in inflections(word, reading).items():
                rules.setdefault(forms[0], []).extend(self._instances(forms[0], Reading(tag, word)))
            return rules
        if reading.isalpha() and reading not in self._grammar.categories:
            advice = suggest(reading, PARTS_OF_SPEECH)
            raise AppError(f"'{reading}' is no part of speech and no category. {advice}", where)
        return {word: [lexical_entry(read_category(reading, self._grammar, where), word, word)]}


def _synonyms(grammar: FeatureGrammar) -> dict[Rule, list[Rule]]:
    """For each entry, those of the same category, meaning and cost: "a" and "an"."""
    groups: dict[tuple[Category, Template, float], list[Rule]] = {}
    for rule in (rule for rules in grammar.lexicon.values() for rule in rules):
        if not rule.words[0].startswith("<"):
            groups.setdefault((rule.category, rule.meaning, rule.cost), []).append(rule)
    return {rule: group for group in groups.values() if len(group) > 1 for rule in group}

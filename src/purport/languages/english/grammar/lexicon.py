"""Infers what an English content word may be, from a dictionary, its ending and a tagger."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from purport.errors import AppError, Location, suggest
from purport.grammar.features import FeatureGrammar
from purport.grammar.features.forms import substitute
from purport.grammar.features.rules import Category, Rule, lexical_entry
from purport.grammar.learning.lexicon import NOUN_COST, Lexicon, LexiconEntry
from purport.grammar.learning.tokens import Token
from purport.languages.english import spoken
from purport.languages.english.grammar.contractions import in_full, split_contractions
from purport.languages.english.grammar.morphology import (
    PARTS_OF_SPEECH,
    Reading,
    dictionary_readings,
    guessed_readings,
    inflections,
)
from purport.languages.english.grammar.tagger import Tagger
from purport.words import Word, Words

_SURE = 0.3  # a function word is a content word too only if the tagger is this sure of it
_NEVER_CONTENT = frozenset(
    "a ago an and be been i less many more most much not of please the to today tomorrow tonight "
    "yesterday".split()
)
_ALWAYS_VERBS = frozenset({"have", "do", "like"})
_UNCOUNTED = ("ness", "ing")
_DOUBT = 0.03  # added to the tagger's probability of a reading that the dictionary lists
_GUESS_COST = 1.0
_ORDER_COST = 3.0  # "do your legs ache" is a question before it is an order
_TAGGER_WEIGHT = 0.7


class EnglishLexicon(Lexicon):
    def __init__(self, grammar: FeatureGrammar, entries: Iterable[LexiconEntry] = ()) -> None:
        self._tagger = Tagger()
        self._rules: dict[tuple[str, Reading], list[Rule]] = {}
        self._inferred: dict[Rule, Reading] = {}
        super().__init__(grammar, spoken, entries)

    def variants(self, rule: Rule) -> Sequence[Rule]:
        """A noun's other number, too."""
        if rule not in self._variants:
            self._variants[rule] = self._other_number(rule) if rule in self._inferred else []
        return self._variants[rule]

    def in_full(self, word: str) -> Words:
        return in_full(word)

    def _split(self, words: Sequence[Word]) -> list[Token]:
        return split_contractions(words)

    def _other_number(self, rule: Rule) -> list[Rule]:
        reading, (word,) = self._inferred[rule], rule.words
        tag = {"NN": "NNS", "NNS": "NN"}.get(reading.tag)
        if tag is None or reading not in dictionary_readings(word) or word.endswith(_UNCOUNTED):
            return []
        form, *_ = inflections(reading.lemma, "noun").get(tag, (word,))
        is_new = form.isalpha() and form != word
        return self._instances(form, Reading(tag, reading.lemma)) if is_new else []

    def _inferred_entries(self, tokens: Sequence[Token]) -> list[list[tuple[Rule, float]]]:
        # For a slot, the tagger sees a word of one of its values.
        self._tagger.read([self._last_words.get(t.text, t.text) or "it" for t in tokens])
        return [self._entries(token.text, at) for at, token in enumerate(tokens)]

    def _entries(self, word: str, position: int) -> list[tuple[Rule, float]]:
        costs = [] if word in self._fixed else self._reading_costs(word, position)
        return [(rule, cost) for reading, cost in costs for rule in self._instances(word, reading)]

    def _reading_costs(self, word: str, position: int) -> list[tuple[Reading, float]]:
        if word in _NEVER_CONTENT or word.startswith("'") or word.endswith("n't"):
            return []
        listed = dictionary_readings(word)
        closed, known = word in self._closed, (word,) in self.grammar.lexicon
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
            costs[Reading("NN", word)] = NOUN_COST / 2 if chance > _SURE else NOUN_COST
        if word == "do" and not position:
            costs = {reading: cost + _ORDER_COST for reading, cost in costs.items()}
        if listed and not closed and not position and "VB" not in (tag for tag, _ in costs):
            costs[Reading("VB", word)] = NOUN_COST  # "message Sam"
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
                for rule in self.grammar.lexicon.get((f"<{reading.tag}>",), ())
            ]
            self._inferred.update(dict.fromkeys(self._rules[word, reading], reading))
        return self._rules[word, reading]

    def _with_frames(self, category: Category, lemma: str) -> Category:
        """Narrow a verb to the frames that the grammar lists for its lemma."""
        usual, listed = self._frames("<verb>"), self._frames(lemma)
        frames = listed if listed & usual else listed | usual
        features = self.grammar.categories[category.name]
        values = tuple(
            mask & frames if frames and feature.name == "frame" else mask
            for feature, mask in zip(features, category.values, strict=True)
        )
        return Category(category.name, values)

    def _frames(self, lemma: str) -> int:
        rules = self.grammar.lexicon.get((lemma,), ())
        listed = (mask for rule in rules if rule.mother.name == "verb" for mask in rule.cells)
        return reduce(int.__or__, listed, 0)

    def _user_rules(self, word: str, reading: str, where: Location) -> Mapping[str, list[Rule]]:
        if reading in PARTS_OF_SPEECH:
            rules: dict[str, list[Rule]] = {}
            for tag, forms in inflections(word, reading).items():
                rules.setdefault(forms[0], []).extend(self._instances(forms[0], Reading(tag, word)))
            return rules
        if reading.isalpha() and reading not in self.grammar.categories:
            advice = suggest(reading, PARTS_OF_SPEECH)
            raise AppError(f"'{reading}' is no part of speech and no category. {advice}", where)
        return super()._user_rules(word, reading, where)

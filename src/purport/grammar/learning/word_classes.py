"""Word classes from a few paradigm words, as in Hockey, Rayner and Christian (2008)."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from purport.errors import AppError, suggest
from purport.grammar.features import FeatureGrammar, Tree
from purport.grammar.features.rules import Category
from purport.words import SpokenForms


class WordClasses:
    """The entries of a domain: function words, the examples' words and the slots' values."""

    def __init__(
        self,
        general: FeatureGrammar,
        trees: Iterable[Tree],
        slot_phrases: Mapping[str, Iterable[str]],
        spoken: SpokenForms,
    ) -> None:
        self._spoken = spoken
        self._entries: dict[str, set[Category]] = defaultdict(set)
        used = {node.rule for tree in trees for node in tree.walk()}
        for rule in used.union(general.rules):
            if rule.words and not rule.words[0].startswith("<") and rule.mother.name != "verb":
                self._entries[" ".join(rule.words)].add(rule.category)
        for slot, phrases in slot_phrases.items():
            for phrase in phrases:
                self._entries[self._said(phrase)].add(Category(f"<{slot}>"))

    def like(self, paradigm: Sequence[str]) -> list[str]:
        """The words whose entries match the least common generalisation of these words' entries.

        Where the words have several entries in common, the smallest class is meant.
        """
        words = [self._said(word) for word in paradigm]
        for word in words:
            if word not in self._entries:
                close = suggest(word, self._entries).removesuffix(".")
                advice = close if close.endswith("?") else "Use it in an example or a list."
                raise AppError(f"'{word}' is not in the lexicon. {advice}")
        rows = itertools.product(*(self._entries[word] for word in words))
        classes = [self._matching(row) for row in rows if len({entry.name for entry in row}) == 1]
        if not classes:
            raise AppError(f"the words {words} have no category in common. Choose more alike ones.")
        return min(classes, key=lambda members: (len(members), members))

    def _matching(self, paradigm: Sequence[Category]) -> list[str]:
        """A feature keeps its value if all agree on it, and becomes free if they do not."""
        columns = [set(column) for column in zip(*(e.values for e in paradigm), strict=True)]

        def matches(entry: Category) -> bool:
            return entry.name == paradigm[0].name and all(
                len(column) > 1 or mask in column
                for mask, column in zip(entry.values, columns, strict=True)
            )

        return sorted(word for word, entries in self._entries.items() if any(map(matches, entries)))

    def _said(self, text: str) -> str:
        return " ".join(self._spoken.usual_words(text))

"""The one grammar type: a weighted context-free grammar with semantic tags."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from purport.grammar.tags import Tag
from purport.words import Readings, SpokenForms


@dataclass(frozen=True)
class Ref:
    """A use of the rule of this name."""

    name: str


Symbol = str | Ref | Tag  # a string is one spoken word, as the app's language writes it
Symbols = tuple[Symbol, ...]

# A rule that no other uses. It repeats those productions that only keep an example whole.
KEPT_WHOLE = "learned:kept whole"


@dataclass(frozen=True)
class Production:
    symbols: Symbols
    weight: float = 0.0  # natural log of a probability, so at most 0


@dataclass(frozen=True)
class Grammar:
    rules: Mapping[str, Sequence[Production]]
    start: str


class GrammarBuilder:
    """Collects rules. Equal unnamed rules are stored once, so that networks can share them."""

    def __init__(
        self, spoken: SpokenForms, prefix: str = "", readings: Readings | None = None
    ) -> None:
        self.spoken = spoken
        self._prefix = prefix  # of unnamed rules, for grammars that are to be joined
        # Single words are respelled later, in the pronunciations.
        self._readings = {key: ways for key, ways in (readings or {}).items() if len(key) > 1}
        self.rules: dict[str, Sequence[Production]] = {}
        self._unnamed: dict[tuple[Production, ...], Ref] = {}

    def define(self, name: str, alternatives: Iterable[Symbols]) -> Ref:
        """Add a named rule whose alternatives are equally likely."""
        self.rules[name] = _equally_likely(alternatives)
        return Ref(name)

    def choice(self, alternatives: Iterable[Symbols]) -> Symbols:
        """Symbols that stand for any one of the alternatives."""
        productions = _equally_likely(alternatives)
        return productions[0].symbols if len(productions) == 1 else self._unnamed_rule(productions)

    def optional(self, symbols: Symbols, probability: float = 0.5) -> Symbols:
        weights = math.log(probability), math.log(1 - probability)
        return self._unnamed_rule((Production(symbols, weights[0]), Production((), weights[1])))

    def phrase(self, text: str) -> Symbols:
        """Symbols for every way to say a written text."""
        tokens = self.spoken.spoken_forms(text, self._readings)
        return tuple(s for ways in tokens for s in (self.choice(ways) if ways[1:] else ways[0]))

    def has_reading(self, text: str) -> bool:
        """Whether the app's pronunciations say how these several words are read."""
        return bool(self._readings) and self.spoken.usual_words(text) in self._readings

    def build(self, start: Ref) -> Grammar:
        return Grammar(dict(self.rules), start.name)

    def _unnamed_rule(self, productions: tuple[Production, ...]) -> Symbols:
        if productions not in self._unnamed:
            ref = self._unnamed[productions] = Ref(f"{self._prefix}#{len(self._unnamed)}")
            self.rules[ref.name] = productions
        return (self._unnamed[productions],)


def _equally_likely(alternatives: Iterable[Symbols]) -> tuple[Production, ...]:
    distinct = dict.fromkeys(alternatives)
    weight = -math.log(max(len(distinct), 1))
    return tuple(Production(symbols, weight) for symbols in distinct)

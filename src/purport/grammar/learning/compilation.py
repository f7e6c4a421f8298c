"""Writes a specialised grammar as weighted context-free rules, trained on its examples."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from purport.grammar.cfg import Production, Ref, Symbols
from purport.grammar.features.rules import Category, Rule
from purport.grammar.learning.factoring import Factoring
from purport.grammar.learning.instantiation import Group, Instance, instantiate
from purport.grammar.learning.lexicon import Lexicon
from purport.grammar.learning.pieces import Derivation, Filled, Piece, Said
from purport.grammar.learning.safeguard import at_risk
from purport.grammar.learning.specialisation import START, Specialiser
from purport.grammar.tags import Close, Intent, Open, Value
from purport.words import Words

SlotSymbols = Callable[[str, str], Symbols]

_PREFIX = "learned:"
_UNSEEN = 0.5  # the count that an unused piece is given, and the weight of the smoothing
_WHOLE = 0.5  # of its share of the examples, the probability of one that is kept whole
_HESITATION = 0.05  # the probability of one, before a word that has had one


class Compiler:
    def __init__(self, specialiser: Specialiser, slot: SlotSymbols, lexicon: Lexicon):
        self.grammar = specialiser.grammar()
        self.rules: dict[str, Sequence[Production]] = {}
        self.whole: list[Production] = []  # the examples at risk
        self._learned = specialiser.pieces
        self._factoring = Factoring(self._learned)
        self._pieces = {piece.rule: piece for piece in self._factoring.pieces}
        self.instances = instantiate(list(self._pieces), Category(START))
        self._hesitations, self._fillers, self._slot = (
            specialiser.hesitations,
            lexicon.fillers,
            slot,
        )
        self._in_full = lexicon.in_full
        self._by_rule: dict[Rule, list[Instance]] = {}
        for instance in (each for instances in self.instances.values() for each in instances):
            self._by_rule.setdefault(instance.rule, []).append(instance)
        self._uses: Counter[Instance] = Counter()
        self._members: Counter[tuple[Group, Category]] = Counter()
        self._totals: Counter[Category] = Counter()
        self._groups: dict[Group, Ref] = {}
        self._symbols: dict[Said, Symbols] = {}

    def compile(self, derivations: Sequence[Derivation]) -> Ref:
        """Fill `rules`, with the probabilities that the derivations show, and give the start."""
        for derivation in derivations:
            self._count(self._factoring.derivation(derivation))
        start = self.ref(Category(START))
        for category, instances in self.instances.items():
            self.rules[self.ref(category).name] = _weighted(
                (self._production(each), self._uses[each], self._pieces[each.rule].frequency)
                for each in instances
            )
        whole = Counter(
            (*_tags(each.piece), *(symbol for item in each.said() for symbol in self._say(item)))
            for each in at_risk(derivations, self._learned)
        )
        rest = math.log(1 - _WHOLE * whole.total() / max(1, len(derivations)))
        self.whole = [
            Production(s, math.log(_WHOLE * n / len(derivations))) for s, n in whole.items()
        ]
        self.rules[start.name] = [
            *self.whole,
            *(Production(p.symbols, p.weight + rest) for p in self.rules.get(start.name, ())),
        ]
        return start

    def _count(self, derivation: Derivation) -> Category:
        """Count the context-free rules of one derivation. The result is its root."""
        children = [self._count(child) for child in derivation.children]
        instance = next(
            instance
            for instance in self._by_rule[derivation.piece.rule]
            if all(map(tuple.__contains__, instance.daughters, children))
        )
        self._uses[instance] += 1
        self._totals[instance.mother] += 1
        for member in zip(instance.daughters, children, strict=True):
            self._members[member] += 1
        return instance.mother

    def ref(self, category: Category) -> Ref:
        if category.name not in self.grammar.categories:  # a part of a long rule
            return Ref(f"{_PREFIX}{category.name} {list(category.values)}")
        return Ref(_PREFIX + self.grammar.describe(category))

    def _production(self, instance: Instance) -> Symbols:
        piece = self._pieces[instance.rule]
        symbols = _tags(piece)
        for item in piece.surface:
            if isinstance(item, int):
                symbols += (self._group(instance.daughters[item]),)
            else:
                symbols += self._say(item)
        return symbols

    def _group(self, group: Group) -> Ref:
        if len(group) == 1:
            return self.ref(group[0])
        if group not in self._groups:
            ref = self._groups[group] = Ref(f"{_PREFIX}{group[0].name}#{len(self._groups)}")
            self.rules[ref.name] = _weighted(
                ((self.ref(member),), self._members[group, member], self._totals[member])
                for member in group
            )
        return self._groups[group]

    def _say(self, item: Said) -> Symbols:
        if item not in self._symbols:
            if isinstance(item, str):
                symbols: Symbols = (self._contraction(item) if self._in_full(item) else item,)
            elif isinstance(item, Filled):
                symbols = self._slot(*item)
            else:
                tags = (tag for slot, value in item.values for tag in (Open(slot), Value(value)))
                symbols = (*tags, *item.words, *(Close() for _ in item.values))
            if item in self._hesitations:
                symbols = (self._hesitation(self._hesitations[item]), *symbols)
            self._symbols[item] = symbols
        return self._symbols[item]

    def _contraction(self, word: str) -> Ref:
        ref = Ref(f'{_PREFIX}"{word}"')
        self.rules[ref.name] = _weighted([((word,), 1, 1), (self._in_full(word), 0, 1)])
        return ref

    def _hesitation(self, heard: Iterable[Words]) -> Ref:
        """Nothing, or what was heard here, with any filler of the examples for its fillers."""
        filler = Ref(f"{_PREFIX}filler")
        rows = sorted({tuple("" if w in self._fillers else w for w in words) for words in heard})
        ref = Ref(f"{_PREFIX}hesitation {rows}")
        self.rules[ref.name] = [Production((), math.log(1 - _HESITATION))] + [
            Production(tuple(word or filler for word in row), math.log(_HESITATION / len(rows)))
            for row in rows
        ]
        if filler.name not in self.rules and any("" in row for row in rows):
            words = (word for each in self._hesitations.values() for row in each for word in row)
            counts: Mapping[str, int] = Counter(word for word in words if word in self._fillers)
            self.rules[filler.name] = _weighted(((word,), n, n) for word, n in counts.items())
        return ref


def _tags(piece: Piece) -> Symbols:
    category, _, _, intent = piece.label
    return (Intent(intent),) if category == START and intent is not None else ()


def _weighted(options: Iterable[tuple[Symbols, int, int]]) -> list[Production]:
    """Productions from (symbols, uses here, uses anywhere), with Witten-Bell smoothing."""
    here: Counter[Symbols] = Counter()
    anywhere: dict[Symbols, float] = {}
    for symbols, local, overall in options:
        here[symbols] += local
        anywhere[symbols] = anywhere.get(symbols, _UNSEEN) + overall
    held_back = _UNSEEN * max(1, len(+here))
    share, total = held_back / sum(anywhere.values()), here.total() + held_back
    return [
        Production(symbols, min(0.0, math.log((here[symbols] + share * count) / total)))
        for symbols, count in anywhere.items()
    ]

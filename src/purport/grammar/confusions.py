"""Finds pairs of sentences that sound alike but mean different things.

Words that sound alike are found by their pronunciations with a phone left out. Each such word is
put in its likeliest sentence, swapped for the other, and the result is parsed.
"""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from purport.grammar.cfg import Grammar, Production, Ref, Symbol, Symbols
from purport.grammar.generation import Sentence, is_reject, likeliest_productions, references
from purport.grammar.recursion import components, without_left_recursion
from purport.grammar.tags import Intent, Open, Tag

Pronunciation = tuple[int, ...]

_TRIES = 400  # sentences to parse; the likeliest words go first
_PLACES = 4  # of each word
_NEIGHBOURS = 8  # words to compare with, for each shortened pronunciation
_SHORTEST = 3  # phones that must remain when a prefix such as "un" is left out
_LONGEST_SENTENCE = 30
_WHOLE, _PART = -1, -2


class Confusion(NamedTuple):
    first: Sentence
    second: Sentence


class _Place(NamedTuple):
    """Where a word or a rule is used, with the cost of the likeliest way down to it."""

    cost: float
    rule: str
    symbols: Symbols
    at: int


def find_confusions(
    grammar: Grammar, pronunciations: Callable[[str], Sequence[Pronunciation]], limit: int = 20
) -> list[Confusion]:
    """Up to `limit` pairs that differ in one word, and in at most a phone or a short prefix."""
    contexts = _Contexts(grammar)
    if not contexts.has_meanings:
        return []
    parser = _Parser(grammar)
    found: dict[frozenset[str], Confusion] = {}
    trials = (
        (word, other, place)
        for word, other in _alike(contexts.words, pronunciations)
        for place in heapq.nsmallest(_PLACES, contexts.words[word], key=lambda place: place.cost)
        if contexts.might_fit(other, place)
    )
    for word, other, place in itertools.islice(trials, _TRIES):
        before, after = contexts.around(place)
        pair = frozenset((word, other))
        if len(found) < limit and pair not in found and len(before + after) < _LONGEST_SENTENCE:
            second = parser.parse([*before, other, *after])
            first = second and parser.parse([*before, word, *after])
            if first and second and [t for _, t in first.tags] != [t for _, t in second.tags]:
                found[pair] = Confusion(first, second)
    return list(found.values())


def _alike(
    words: Mapping[str, Sequence[_Place]], pronunciations: Callable[[str], Sequence[Pronunciation]]
) -> Iterator[tuple[str, str]]:
    """Each word, the likeliest first, with the likelier words that sound like it."""
    earlier: dict[tuple[int, Pronunciation], list[str]] = defaultdict(list)
    for word in sorted(words, key=lambda word: min(place.cost for place in words[word])):
        others: list[str] = []
        for phones in pronunciations(word):
            # A whole word meets the shortened ones; (n, rest) meets those that differ at phone n.
            changed = [(at, phones[:at] + phones[at + 1 :]) for at in range(len(phones))]
            shortened = [rest for _, rest in changed] + [phones[2:]] * (
                len(phones) - 2 >= _SHORTEST
            )
            changed = changed if len(phones) > 1 else []
            for key in (
                (_WHOLE, phones),
                (_PART, phones),
                *changed,
                *((_WHOLE, s) for s in shortened),
            ):
                others += earlier.get(key, [])[:_NEIGHBOURS]
            for key in ((_WHOLE, phones), *changed, *((_PART, rest) for rest in shortened)):
                earlier[key].append(word)
        yield from ((word, other) for other in dict.fromkeys(others) if other != word)


class _Contexts:
    """The likeliest sentence around each rule and word, by Dijkstra's algorithm."""

    def __init__(self, grammar: Grammar) -> None:
        self._best = best = likeliest_productions(grammar)
        self._above: dict[str, _Place | None] = {}
        self.words: dict[str, list[_Place]] = defaultdict(list)
        self.has_meanings = False
        order = itertools.count()
        queue: list[tuple[float, int, str, _Place | None]] = []
        if grammar.start in best:
            queue.append((0.0, next(order), grammar.start, None))
        while queue:
            cost, _, name, above = heapq.heappop(queue)
            if self._above.setdefault(name, above) is not above:
                continue
            for production in grammar.rules[name]:
                used = references(production.symbols)
                if is_reject(production) or not all(each in best for each in used):
                    continue
                total = cost - production.weight
                for at, symbol in enumerate(production.symbols):
                    place = _Place(total, name, production.symbols, at)
                    if isinstance(symbol, str):
                        self.words[symbol].append(place)
                    elif isinstance(symbol, Ref) and symbol.name not in self._above:
                        heapq.heappush(queue, (total, next(order), symbol.name, place))
                    self.has_meanings |= isinstance(symbol, (Intent, Open))

    def might_fit(self, word: str, place: _Place) -> bool:
        """A quick test, which rules out most swaps inside the names of a long list."""
        return all(
            _beside(place, side) is None
            or any(_beside(own, side) in (None, _beside(place, side)) for own in self.words[word])
            for side in (-1, 1)
        )

    def around(self, place: _Place | None) -> tuple[list[str], list[str]]:
        before: list[str] = []
        after: list[str] = []
        while place:
            before[:0] = self._likeliest(place.symbols[: place.at])
            after += self._likeliest(place.symbols[place.at + 1 :])
            place = self._above[place.rule]
        return before, after

    def _likeliest(self, symbols: Symbols) -> Iterator[str]:
        pending = list(reversed(symbols))
        while pending:
            symbol = pending.pop()
            if isinstance(symbol, Ref):
                pending += reversed(self._best[symbol.name][1].symbols)
            elif isinstance(symbol, str):
                yield symbol


def _beside(place: _Place, side: int) -> str | None:
    at = place.at + side
    symbol = place.symbols[at] if 0 <= at < len(place.symbols) else None
    return symbol if isinstance(symbol, str) else None


_Reading = tuple[float, tuple[tuple[int, Tag], ...]]  # a weight and placed tags


class _Parser:
    """Memoised recursive descent. Unlike the search, it needs no compiled code."""

    def __init__(self, grammar: Grammar) -> None:
        self._start = grammar.start
        self._by_first: dict[Symbol, list[tuple[str, Production]]] = defaultdict(list)
        self._empty: dict[str, list[Production]] = {}  # those that may take no word
        self._openings: dict[str, dict[str, list[Production]]] = {}
        rules = without_left_recursion(grammar).rules
        optional = _optional_rules(rules)
        for name, production in ((name, p) for name, own in rules.items() for p in own):
            for symbol in production.symbols:
                if isinstance(symbol, (str, Ref)):
                    self._by_first[symbol].append((name, production))
                    if isinstance(symbol, str) or symbol.name not in optional:
                        break
            else:
                self._empty.setdefault(name, []).append(production)

    def parse(self, words: Sequence[str]) -> Sentence | None:
        memo: dict[tuple[str, int], dict[int, _Reading]] = {}
        reading = self._rule(self._start, 0, words, memo).get(len(words))
        is_accepted = reading and (0, Intent(None)) not in reading[1]
        return Sentence(words, reading[1]) if reading and is_accepted else None

    def _opening_with(self, word: str) -> dict[str, list[Production]]:
        """The productions that can start with this word."""
        if word not in self._openings:
            rules = self._openings[word] = {}
            pending: list[Symbol] = [word]
            while pending:
                for name, production in self._by_first.get(pending.pop(), ()):
                    if name not in rules:
                        pending.append(Ref(name))
                    rules.setdefault(name, []).append(production)
        return self._openings[word]

    def _rule(
        self,
        name: str,
        start: int,
        words: Sequence[str],
        memo: dict[tuple[str, int], dict[int, _Reading]],
    ) -> dict[int, _Reading]:
        """The best reading of a rule for each position where it can end."""
        if (name, start) in memo:
            return memo[name, start]
        ends = memo[name, start] = dict[int, _Reading]()
        opening = self._opening_with(words[start]) if start < len(words) else {}
        for production in (*self._empty.get(name, ()), *opening.get(name, ())):
            partial: dict[int, _Reading] = {start: (production.weight, ())}
            for symbol in production.symbols:
                steps, partial = partial, {}
                for at, (weight, tags) in steps.items():
                    if isinstance(symbol, Ref):
                        for end, (more, inner) in self._rule(symbol.name, at, words, memo).items():
                            _keep_best(partial, end, (weight + more, tags + inner))
                    elif not isinstance(symbol, str):
                        partial[at] = (weight, (*tags, (at, symbol)))
                    elif at < len(words) and words[at] == symbol:
                        partial[at + 1] = (weight, tags)
            for end, reading in partial.items():
                _keep_best(ends, end, reading)
        return ends


def _optional_rules(rules: Mapping[str, Sequence[Production]]) -> set[str]:
    """Those that may take no word."""
    wordless = {
        name: [references(p.symbols) for p in own if str not in map(type, p.symbols)]
        for name, own in rules.items()
    }
    optional: set[str] = set()
    for group in components(rules, lambda name: itertools.chain(*wordless[name])):
        while new := [
            name
            for name in group
            if name not in optional and any(map(optional.issuperset, wordless[name]))
        ]:
            optional.update(new)
    return optional


def _keep_best(readings: dict[int, _Reading], end: int, reading: _Reading) -> None:
    if end not in readings or reading[0] > readings[end][0]:
        readings[end] = reading

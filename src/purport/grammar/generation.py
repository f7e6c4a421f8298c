"""Random sentences of a grammar."""

import itertools
import math
import random
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from purport.errors import AppError
from purport.grammar.cfg import KEPT_WHOLE, Grammar, Production, Ref, Symbols
from purport.grammar.recursion import components
from purport.grammar.tags import Intent, Tag

MAX_WORDS = 40
_LARGEST_DERIVATION = 100_000  # symbols; rules that each use the next twice give 2^n
_ATTEMPTS = 20
_CHOICES_PER_WORD = 10  # bounds a derivation that grows without making words
_TIE_BREAK = 1e-6  # of equally likely derivations, the shortest is taken
_REJECT = Intent(None)


class Sentence(NamedTuple):
    words: Sequence[str]
    tags: Sequence[tuple[int, Tag]]  # each with the number of words before it


class _Choice:
    """A rule, ready to draw from. Each option is reversed, to go straight on a stack."""

    __slots__ = ("bounds", "likeliest", "options")
    options: list[list[Any]]
    bounds: list[float]  # cumulative probabilities, without the last
    likeliest: list[Any]  # following these always ends


def generate(
    grammar: Grammar, seed: int = 0, *, uniform: bool = False, max_words: int = MAX_WORDS
) -> Iterator[Sentence]:
    """Sentences without end. The grammar's rejects are never among them.

    Each rule's productions are drawn by their probability, or with `uniform` all alike. A sentence
    that passes `max_words` is drawn again; if that keeps happening, it is ended the likeliest way.
    """
    start = _prepared(grammar, uniform)
    draw = random.Random(seed).random
    while True:
        for attempt in range(1, _ATTEMPTS + 1):
            if sentence := _sentence(start, draw, max_words, must_end=attempt == _ATTEMPTS):
                yield sentence
                break


def _sentence(
    start: list[Any], draw: Callable[[], float], max_words: int, must_end: bool
) -> Sentence | None:
    words: list[str] = []
    tags: list[tuple[int, Tag]] = []
    stack = start.copy()
    choices = _CHOICES_PER_WORD * max_words
    while stack:
        symbol = stack.pop()
        if type(symbol) is _Choice:
            choices -= 1
            if choices > 0 and len(words) + must_end * len(stack) < max_words:
                stack += symbol.options[bisect(symbol.bounds, draw())]
            elif must_end:
                stack += symbol.likeliest
            else:
                return None
        elif type(symbol) is str:
            words.append(symbol)
        else:
            tags.append((len(words), symbol))
    return Sentence(words, tags) if must_end or len(words) <= max_words else None


def likeliest_productions(grammar: Grammar) -> Mapping[str, tuple[float, Production]]:
    """For each rule that can end in words: its best derivation's weight and first production."""
    best: dict[str, tuple[float, Production]] = {}
    sizes: dict[str, int] = {}

    def uses(name: str) -> Iterator[str]:
        return (used for rule in grammar.rules[name] for used in references(rule.symbols))

    for group in components([grammar.start], uses):
        improved = True
        while improved:
            improved = False
            for name, production in ((n, p) for n in group for p in grammar.rules[n]):
                weight = production.weight - _TIE_BREAK * len(production.symbols)
                below = 0
                for used in references(production.symbols):
                    below += sizes.get(used, 0)
                    weight += best[used][0] if used in best else -math.inf
                is_better = weight > (best[name][0] if name in best else -math.inf)
                if is_better and below <= _LARGEST_DERIVATION and not is_reject(production):
                    sizes[name] = below + len(production.symbols)
                    best[name], improved = (weight, production), len(group) > 1
    return best


def references(symbols: Symbols) -> list[str]:
    return [symbol.name for symbol in symbols if isinstance(symbol, Ref)]


def is_reject(production: Production) -> bool:
    return production.symbols[:1] == (_REJECT,)


def _prepared(grammar: Grammar, uniform: bool) -> list[Any]:
    best = likeliest_productions(grammar)
    if grammar.start not in best:
        raise AppError("the grammar has no sentences. Check for an empty list.")
    usable = {
        name: [
            production
            for production in grammar.rules[name]
            if not is_reject(production) and all(n in best for n in references(production.symbols))
        ]
        for name in best
    }
    choices = {name: _Choice() for name in best}

    def stacked(symbols: Symbols) -> list[Any]:
        """Rules with one production are written out in their users."""
        row, pending = [], list(symbols)
        while pending:
            symbol = pending.pop()
            if isinstance(symbol, Ref) and len(usable[symbol.name]) == 1:
                pending += usable[symbol.name][0].symbols
            else:
                row.append(choices[symbol.name] if isinstance(symbol, Ref) else symbol)
        return row

    # Such a copy of an example is no alternative of its own, so it keeps its probability.
    copies = set(grammar.rules.get(KEPT_WHOLE, ()) if uniform else ())
    for name, productions in usable.items():
        if len(productions) > 1:
            if uniform:
                shares = [math.exp(p.weight) if p in copies else 1.0 for p in productions]
            else:
                most = max(production.weight for production in productions)
                shares = [math.exp(production.weight - most) for production in productions]
            *bounds, total = itertools.accumulate(shares)
            choice = choices[name]
            choice.options = [stacked(production.symbols) for production in productions]
            choice.bounds = [bound / total for bound in bounds]
            choice.likeliest = stacked(best[name][1].symbols)
    return stacked((Ref(grammar.start),))

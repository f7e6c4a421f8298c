"""Makes a grammar's weights probabilities, as notations and random sentences need them."""

import math
from collections.abc import Iterator, Sequence

from purport.errors import AppError
from purport.grammar.cfg import Grammar, Production, Ref
from purport.grammar.recursion import components

_ROUNDS = 200  # to find how much probability a recursive rule has


def used_rules(productions: Sequence[Production]) -> list[str]:
    return [s.name for production in productions for s in production.symbols if isinstance(s, Ref)]


def rule_groups(grammar: Grammar) -> Iterator[list[str]]:
    """Those that the start reaches, bottom up. A list that is yet to be added is left out."""
    rules = grammar.rules
    return components([grammar.start], lambda n: filter(rules.__contains__, used_rules(rules[n])))


def normalised(grammar: Grammar) -> Grammar:
    """Each rule's probabilities sum to 1, and sentences keep their odds. Dead ends are gone."""
    mass: dict[str, float] = {}

    def share(production: Production) -> float:
        inner = (mass.get(s.name, 1.0) for s in production.symbols if isinstance(s, Ref))
        return math.exp(production.weight) * math.prod(inner)

    for group in rule_groups(grammar):
        mass.update(dict.fromkeys(group, 0.0))
        for _ in range(_ROUNDS + len(group)):
            before = [mass[name] for name in group]
            for name in reversed(group):
                mass[name] = sum(map(share, grammar.rules[name]))
            now = [mass[name] for name in group]
            if math.isfinite(sum(now)) and all(map(math.isclose, before, now)):
                break
        else:  # the weights have no finite sum, so only those within each rule count
            mass.update({name: float(mass[name] != 0) for name in group})
    if not mass[grammar.start]:
        raise AppError("the app has no sentence that can be said. Fill its empty lists.")
    rules = {}
    for name in mass:
        shares = [(production.symbols, share(production)) for production in grammar.rules[name]]
        total = math.fsum(part for _, part in shares)
        rules[name] = [Production(said, math.log(part / total)) for said, part in shares if part]
    return Grammar(rules, grammar.start)

"""A finite-state grammar that covers one with recursion in the middle of its rules.

Closer approximations (Mohri and Nederhof 2001) grow to millions of arcs in engines that copy a
rule into each use, as PocketSphinx does. A loop of phrases stays the size of the grammar.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from purport.formats.grammars.weights import rule_groups, used_rules
from purport.grammar.cfg import Grammar, Production, Ref, Symbols
from purport.grammar.recursion import components
from purport.grammar.tags import Intent

_GOES_ON = 0.75  # the probability of a further phrase


def embedding_rules(grammar: Grammar) -> set[str]:
    """The rules that come back before their own end, and all that use them."""
    found: set[str] = set()
    for group in rule_groups(grammar):
        members = set(map(Ref, group))
        productions = [production for name in group for production in grammar.rules[name]]
        said = ([s for s in p.symbols if isinstance(s, str | Ref)] for p in productions)
        embeds = any(not members.isdisjoint(symbols[:-1]) for symbols in said)
        if embeds or not found.isdisjoint(used_rules(productions)):
            found.update(group)
    return found


def widened(grammar: Grammar) -> Grammar:
    """An intent with such recursion takes its phrases in any order. The others stay exact."""
    embedding = set(map(Ref, embedding_rules(grammar)))
    sentences: list[Production] = []
    recursive: dict[Symbols, list[Production]] = {}  # by the intent's tag, if any
    pending, opened = [Production((Ref(grammar.start),))], set[Ref]()
    while pending:
        production = pending.pop()
        match production.symbols:
            case symbols if embedding.isdisjoint(symbols):
                sentences.append(production)
            case [Ref(name) as only] if only not in opened:
                opened.add(only)
                inner = grammar.rules[name]
                pending += [Production(p.symbols, production.weight + p.weight) for p in inner]
            case [Intent() as tag, *rest]:
                recursive.setdefault((tag,), []).append(Production(tuple(rest), production.weight))
            case _:
                recursive.setdefault((), []).append(production)
    rules = dict(grammar.rules)
    for number, (intent, productions) in enumerate(recursive.items()):
        phrase, loop, more = (Ref(f"{name}#{number}") for name in ("phrase", "phrases", "more"))
        rules[phrase.name] = _phrases(productions, grammar, embedding)
        rules[loop.name] = [Production((phrase, more))]
        rules[more.name] = [
            Production((loop,), math.log(_GOES_ON)),
            Production((), math.log(1 - _GOES_ON)),
        ]
        weight = math.log(sum(math.exp(production.weight) for production in productions))
        sentences.append(Production((*intent, loop), weight))
    return Grammar({**rules, "wider sentence": sentences}, "wider sentence")


def _phrases(first: list[Production], grammar: Grammar, embedding: set[Ref]) -> list[Production]:
    """What lies between the embedding rules, in all that the first productions reach."""

    def inner(productions: Sequence[Production]) -> list[str]:
        return [name for name in used_rules(productions) if Ref(name) in embedding]

    groups = components(inner(first), lambda name: inner(grammar.rules[name]))
    shares: defaultdict[Symbols, float] = defaultdict(float)
    for production in [*first, *(p for group in groups for n in group for p in grammar.rules[n])]:
        for is_embedding, run in groupby(production.symbols, embedding.__contains__):
            if not is_embedding:
                shares[tuple(run)] += math.exp(production.weight)
    total = sum(shares.values())
    return [Production(symbols, math.log(share / total)) for symbols, share in shares.items()]

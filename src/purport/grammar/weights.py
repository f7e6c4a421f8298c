"""Choices whose alternatives are not equally likely."""

import hashlib
import math
from collections.abc import Mapping

from purport.grammar.cfg import GrammarBuilder, Production, Ref, Symbols

RARE = 0.02
# The share of a form that is typed but not said, such as "min". Typed text has no other path, so
# it loses nothing, while speech must fit the form better by 9 nats than it fits any other.
WRITTEN = math.exp(-9)


def weighted(builder: GrammarBuilder, shares: Mapping[Symbols, float]) -> Symbols:
    """Symbols that stand for any one of the alternatives, each in proportion to its share."""
    total = sum(shares.values())
    productions = [Production(way, math.log(share / total)) for way, share in shares.items()]
    # Named by content, so that equal rules are shared and grammars can be joined.
    name = "type#" + hashlib.sha256(repr(productions).encode()).hexdigest()[:12]
    builder.rules[name] = productions
    return (Ref(name),)


def phrases(builder: GrammarBuilder, listed: str) -> Symbols:
    """Any one of the phrases between commas. An empty one makes the choice optional."""
    return builder.choice(_split(listed))


def words(builder: GrammarBuilder, spoken: str, written: str) -> Symbols:
    """Like `phrases`, with further ones that are only written."""
    shares: dict[Symbols, float] = dict.fromkeys(filter(None, _split(written)), WRITTEN)
    return weighted(builder, shares | dict.fromkeys(_split(spoken), 1.0))


def _split(listed: str) -> list[Symbols]:
    return [tuple(phrase.split()) for phrase in listed.split(",")]

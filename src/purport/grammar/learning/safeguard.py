"""Finds the examples that the grammar covers, but that could still be lost in use."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from purport.grammar.learning.pieces import Derivation, Label, Piece, Said

_UNLIKELY = 30.0  # nats


def at_risk(derivations: Sequence[Derivation], pieces: Iterable[Piece]) -> list[Derivation]:
    """Those so unlikely that a search may give up, and those whose words another intent has too."""
    totals: Counter[Label] = Counter()
    owners: dict[Said | int, set[str | None]] = defaultdict(set)
    for piece in pieces:
        totals[piece.label] += piece.frequency
        for item in piece.surface:
            owners[item].add(piece.label.intent)

    def surprise(derivation: Derivation) -> float:
        piece, children = derivation
        return math.log(totals[piece.label] / piece.frequency) + sum(map(surprise, children))

    def is_contested(derivation: Derivation) -> bool:
        own = [owners[item] for item in derivation.said() if None not in owners[item]]
        return bool(own) and len(set.intersection(*own)) > 1

    return [each for each in derivations if is_contested(each) or surprise(each) > _UNLIKELY]

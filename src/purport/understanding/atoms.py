"""Semantic atoms and their decision list.

Hockey and Rayner 2005, "Comparison of Grammar-Based and Statistical Language Models Trained on the
Same Data", section "Alterf".
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Literal, NamedTuple

from purport.grammar.tags import Scalar

THRESHOLD = 0.6  # below 2/3, so that one example is enough for an atom


class Atom(NamedTuple):
    role: Literal["intent", "slot", "constant"]
    name: str | None
    value: Scalar | None = None


class Associations:
    """p(atom | feature) = (N(atom, feature) + 1) / (N(feature) + 2)."""

    def __init__(self) -> None:
        self._seen = Counter[Hashable]()
        self._together: defaultdict[Hashable, Counter[Atom]] = defaultdict(Counter)

    def add(self, features: Iterable[Hashable], atoms: Set[Atom]) -> None:
        """Count one utterance."""
        for feature in set(features):
            self._seen[feature] += 1
            self._together[feature].update(atoms)

    def suggested(self, features: Iterable[Hashable]) -> list[tuple[Atom, float]]:
        """Each atom that was seen with one of the features, likeliest first."""
        triples = (
            (atom, (count + 1) / (self._seen[feature] + 2))
            for feature in features
            for atom, count in self._together.get(feature, {}).items()
        )
        return sorted(triples, key=lambda triple: (-triple[1], repr(triple[0])))


def decode(
    suggested: Iterable[tuple[Atom, float]], target: Sequence[Set[Atom]]
) -> dict[Atom, float]:
    """Walk down the atoms, and keep each that is consistent with those kept.

    The target model is the largest sets of atoms that may combine.
    """
    kept: dict[Atom, float] = {}
    for atom, probability in suggested:
        if probability < THRESHOLD:
            break
        if atom not in kept and (consistent := [atoms for atoms in target if atom in atoms]):
            kept[atom], target = probability, consistent
    return kept


def ngram_features(tokens: Sequence[str]) -> list[tuple[str, ...]]:
    padded = ["*start*", *tokens, "*end*"]
    return [tuple(padded[at : at + n]) for n in (2, 3) for at in range(len(padded) - n + 1)]


def constants_of(atoms: Mapping[Atom, float]) -> dict[str, Scalar]:
    return {a.name: a.value for a in atoms if a.name is not None and a.value is not None}

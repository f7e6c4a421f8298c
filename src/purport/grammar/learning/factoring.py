"""Splits long rules, so that their agreements are instantiated one by one.

A row of clauses is one rule with a subject and a verb to agree in each clause. Instantiated whole,
it has the product of the clauses' instances; with a rule for each clause, only their sum.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from purport.grammar.features.rules import Pattern, Rule
from purport.grammar.learning.pieces import Derivation, Label, Piece, Said


class Factoring:
    """The same language as some pieces, in pieces that have one agreement each, where they can."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.pieces: list[Piece] = []
        self._splits: dict[Piece, tuple[Piece, Piece, slice]] = {}  # the rest, the part, its place
        for piece in pieces:
            while len(stretches := _agreements(piece.rule)) > 1:
                start, stop = min(stretches, key=lambda ends: (ends[1] - ends[0], ends))
                rest, part = _split(piece, start, stop, f"part {len(self._splits)}")
                self._splits[piece] = rest, part, slice(start, stop)
                self.pieces.append(part)
                piece = rest
            self.pieces.append(piece)

    def derivation(self, derivation: Derivation) -> Derivation:
        """The same sentence, derived by the split pieces."""
        piece, children = derivation.piece, [*map(self.derivation, derivation.children)]
        while piece in self._splits:
            piece, part, place = self._splits[piece]
            children[place] = [Derivation(part, tuple(children[place]))]
        return Derivation(piece, tuple(children))


def _agreements(rule: Rule) -> set[tuple[int, int]]:
    """For each variable of several phrases, the stretch of phrases from the first to the last."""
    users: dict[int, list[int]] = defaultdict(list)
    for index, phrase in enumerate(rule.phrases):
        for cell in phrase.cells:
            users[cell].append(index)
    return {(first, last + 1) for first, *_, last in (u for u in users.values() if u[0] < u[-1])}


def _split(piece: Piece, start: int, stop: int, name: str) -> tuple[Piece, Piece]:
    """The rest and the part. The part's features are the variables that it shares with the rest."""
    rule, surface = piece.rule, piece.surface
    before, inside, after = rule.phrases[:start], rule.phrases[start:stop], rule.phrases[stop:]
    outside = {cell for pattern in (rule.mother, *before, *after) for cell in pattern.cells}
    link = Pattern(name, tuple(sorted(outside.intersection(c for p in inside for c in p.cells))))
    left, right = surface.index(start), surface.index(stop - 1) + 1

    def moved(items: slice, by: int) -> list[int | Said]:
        return [item - by if isinstance(item, int) else item for item in surface[items]]

    rest = replace(
        piece,
        rule=replace(rule, daughters=(*before, link, *after)),
        surface=(*surface[:left], start, *moved(slice(right, None), stop - start - 1)),
    )
    part = replace(
        piece,
        label=Label(name),
        rule=replace(rule, mother=link, daughters=inside),
        surface=tuple(moved(slice(left, right), start)),
    )
    return rest, part

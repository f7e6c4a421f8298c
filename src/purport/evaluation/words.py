"""Word errors, by the alignment that NIST's sclite makes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_SUBSTITUTION, _GAP = 4, 3  # sclite's costs
_PAIRED, _INSERTED, _DELETED = range(3)


@dataclass(frozen=True)
class WordErrors:
    """Counts that add up: `sum(counts, WordErrors())`."""

    correct: int = 0
    substitutions: int = 0
    deletions: int = 0
    insertions: int = 0

    @property
    def words(self) -> int:
        """In the reference."""
        return self.correct + self.substitutions + self.deletions

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def rate(self) -> float:
        """Errors for each word of the reference; an empty one counts as one word."""
        return self.errors / max(self.words, 1)

    def __add__(self, other: "WordErrors") -> "WordErrors":
        return WordErrors(
            self.correct + other.correct,
            self.substitutions + other.substitutions,
            self.deletions + other.deletions,
            self.insertions + other.insertions,
        )


def word_errors(reference: Sequence[str], hypothesis: Sequence[str]) -> WordErrors:
    """Words are compared as they are, so normalise both sides first."""
    pairs = align(reference, hypothesis)
    correct = sum(said == heard for said, heard in pairs)
    deletions, insertions = len(pairs) - len(hypothesis), len(pairs) - len(reference)
    return WordErrors(correct, len(pairs) - correct - deletions - insertions, deletions, insertions)


def align(
    reference: Sequence[str], hypothesis: Sequence[str]
) -> list[tuple[str | None, str | None]]:
    """The cheapest pairing of the words. `None` stands opposite an inserted or deleted one."""
    moves = _best_moves(reference, hypothesis)
    said, heard = list(reference), list(hypothesis)
    pairs = []
    while said or heard:
        move = moves[len(said), len(heard)]
        pairs.append(
            (None if move == _INSERTED else said.pop(), None if move == _DELETED else heard.pop())
        )
    return pairs[::-1]


def _best_moves(reference: Sequence[str], hypothesis: Sequence[str]) -> np.ndarray:
    ids = {word: index for index, word in enumerate(hypothesis)}
    heard = np.array([ids[word] for word in hypothesis], int)
    gaps = _GAP * np.arange(len(heard) + 1)
    moves = np.full((len(reference) + 1, len(heard) + 1), _DELETED, np.int8)
    moves[0], costs = _INSERTED, gaps
    for row, word in zip(moves[1:], reference, strict=True):
        paired = costs[:-1] + _SUBSTITUTION * (heard != ids.get(word, -1))
        costs = costs + _GAP
        costs[1:] = np.minimum(costs[1:], paired)
        costs = np.minimum.accumulate(costs - gaps) + gaps  # any run of insertions
        row[1:][costs[1:] == costs[:-1] + _GAP] = _INSERTED
        row[1:][costs[1:] == paired] = _PAIRED
    return moves

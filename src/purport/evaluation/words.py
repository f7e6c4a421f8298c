"""Word errors, by the alignment that NIST's sclite makes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from purport.evaluation.alignment import UNPAIRED, Graphs, Longs, aligned
from purport.languages.english.spoken import usual_words

_SPOKEN = re.compile("[a-z ]*")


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
    counts, _ = aligned(Graphs.of_words([reference]), Graphs.of_words([hypothesis]))
    return WordErrors(*counts[0].tolist())


def count_errors(references: Sequence[str], hypotheses: Sequence[str]) -> Longs:
    """For each pair of texts in trn's notation, a row with the fields of `WordErrors`."""
    return aligned(Graphs.of_texts(references), Graphs.of_texts(hypotheses))[0]


def align(
    reference: Sequence[str], hypothesis: Sequence[str]
) -> list[tuple[str | None, str | None]]:
    """The cheapest pairing of the words. `None` stands opposite an inserted or deleted one."""
    _, opposite = aligned(Graphs.of_words([reference]), Graphs.of_words([hypothesis]))
    pairs: list[tuple[str | None, str | None]] = []
    done = 0
    for word, place in zip(reference, opposite.tolist(), strict=True):
        if place == UNPAIRED:
            pairs.append((word, None))
        else:
            pairs += [
                *((None, extra) for extra in hypothesis[done:place]),
                (word, hypothesis[place]),
            ]
            done = place + 1
    return [*pairs, *((None, extra) for extra in hypothesis[done:])]


def as_spoken(text: str) -> str:
    """In lower-case words without punctuation, so that "12 Lattes!" is "twelve lattes"."""
    return text if _SPOKEN.fullmatch(text) else " ".join(map(_spoken_token, text.split()))


@cache
def _spoken_token(token: str) -> str:
    return " ".join(usual_words(token))

"""Paths with their meanings, and the result that the best of them gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from purport.grammar.tags import Tag
from purport.meaning.reading import Reading
from purport.result import Hypothesis, Result
from purport.search.nbest import Path

NBEST = 12

_LEAST_FIT = 0.4
_LEAST_PLAUSIBILITY = 0.5


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    path: Path[Tag]
    score: float  # nats, from every pass so far
    plausibility: float = 1.0  # that these words, if said, had this meaning
    token_scores: Sequence[float] = ()  # from the decoder, if it was asked


def distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The best candidate for each meaning, best first. Of equals, the earlier wins."""
    best: dict[str, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -round(candidate.score, 3)):
        best.setdefault(candidate.reading.key, candidate)
    return list(best.values())


def decided(candidates: Sequence[Candidate], shares: Sequence[float], fit: float) -> Result:
    """`fit` is the probability that one of the candidates was said, and `shares` divides it."""
    nbest = [
        Hypothesis(c.reading.text, c.reading.commands, fit * share * c.plausibility)
        for c, share in zip(candidates, shares, strict=True)
    ]
    best, confidence = candidates[0].reading, nbest[0].confidence
    if best.is_reject:
        return Result(best.text, reason="listed under reject", nbest=nbest)
    if fit < _LEAST_FIT or candidates[0].plausibility < _LEAST_PLAUSIBILITY:
        reason = "poor match" if fit < _LEAST_FIT else "not covered"
        return Result(best.text, [], confidence, reason=reason, nbest=nbest)
    return Result(best.text, best.commands, confidence, True, spans=best.spans, nbest=nbest)

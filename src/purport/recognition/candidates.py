"""Paths with their meanings, and the result that the best of them gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from purport.grammar.tags import Tag
from purport.meaning.reading import Reading
from purport.result import Hypothesis, Result
from purport.search.nbest import Path

NBEST = 12


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    path: Path[Tag]
    score: float  # nats, from every pass so far


def distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The best candidate for each meaning, best first. Of equals, the earlier wins."""
    best: dict[str, Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -round(candidate.score, 3)):
        best.setdefault(candidate.reading.key, candidate)
    return list(best.values())


def decided(candidates: Sequence[Candidate], confidences: Sequence[float], is_sure: bool) -> Result:
    nbest = [
        Hypothesis(candidate.reading.text, candidate.reading.commands, confidence)
        for candidate, confidence in zip(candidates, confidences, strict=True)
    ]
    best = candidates[0].reading
    if best.is_reject:
        return Result(best.text, reason="listed under reject", nbest=nbest)
    if not is_sure:
        return Result(best.text, [], confidences[0], reason="poor match", nbest=nbest)
    return Result(best.text, best.commands, confidences[0], True, spans=best.spans, nbest=nbest)

"""Hypotheses with their meanings, and the result that the best of them gives."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from purport._support.probability import posteriors
from purport.grammar.tags import Tag
from purport.options import Settings
from purport.result import Hypothesis, Result
from purport.search.nbest import Path
from purport.understanding.reading import Reading
from purport.understanding.request import Request

NBEST = 12
NO_PATH = Path[Tag]((), (), 0.0, 0.0)

REFUSED = "refused by the app"

_LEAST_UNCOVERED = 0.5  # confidence
_UNEXPECTED = 0.05  # how likely an inactive or refused meaning is, against one that is wanted
_LEAST_SHARE = 0.01  # of a hypothesis that may stand in for a refused one


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    path: Path[Tag]
    score: float  # nats, from every pass so far
    plausibility: float = 1.0  # that these words, if said, were meant for the app
    reason: str | None = None  # why these words are no command
    is_covered: bool = True  # by the grammar
    token_scores: Sequence[float] = ()  # from the decoder, if it was asked

    @property
    def objection(self) -> str | None:
        return "listed under reject" if self.reading.is_reject else self.reason


def meaningless(text: str, reason: str) -> Candidate:
    return Candidate(Reading(text, [], [], [], is_reject=False), NO_PATH, 0.0, 0.0, reason, False)


def distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The best candidate for each meaning, best first. Of equals, the earlier wins."""
    best: dict[tuple[str, bool], Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -round(candidate.score, 3)):
        best.setdefault((candidate.reading.key, candidate.reason is None), candidate)
    return list(best.values())


@dataclass(frozen=True)
class Ranking:
    candidates: Sequence[Candidate]  # distinct, best first, and at least one
    fit: float = 1.0  # the probability that one of them was said
    temperature: float = 1.0  # of their scores
    is_poor: bool = False  # the fit is too low to act on

    def decided(self, request: Request, settings: Settings) -> tuple[Result, Candidate]:
        """Go down the list until the app accepts a meaning (Kubala et al. 1992, section 3)."""
        ranked = self._expected(request).candidates
        shares = posteriors([candidate.score for candidate in ranked], self.temperature)
        nbest = [
            Hypothesis(c.reading.text, c.reading.commands, self.fit * share * c.plausibility)
            for c, share in zip(ranked, shares, strict=True)
        ]
        best, listed = ranked[0], nbest[: max(NBEST, settings.depth)]
        reason = self._objection(best, nbest[0].confidence, request)
        wanted = [
            (candidate, hypothesis)
            for candidate, hypothesis, share in zip(ranked, nbest, shares, strict=True)
            if _is_active(candidate, request) and not candidate.objection and not reason
            if share >= _LEAST_SHARE * shares[0]
        ][: settings.depth]
        if settings.fallback == "two-pass":
            wanted[1:] = sorted(wanted[1:], key=lambda pair: not pair[0].is_covered)
        refused = 0.0
        for candidate, hypothesis in wanted:
            if request.accept is None or request.accept(hypothesis):
                confidence = hypothesis.confidence / (1 - (1 - _UNEXPECTED) * refused)
                reading = candidate.reading
                accepted = Result(reading.text, reading.commands, confidence, accepted=True)
                return replace(accepted, spans=reading.spans, nbest=listed), candidate
            refused += hypothesis.confidence
        confidence = nbest[0].confidence if best.reason or reason == "poor match" else 0.0
        return Result(
            best.reading.text, [], confidence, reason=reason or REFUSED, nbest=listed
        ), best

    def _objection(self, best: Candidate, confidence: float, request: Request) -> str | None:
        """Words that are doubtful both in sound and in meaning are not acted on."""
        is_doubtful = self.fit < 1 and not best.is_covered and confidence < _LEAST_UNCOVERED
        if best.objection or self.is_poor or is_doubtful:
            return best.objection or "poor match"
        return None if _is_active(best, request) else "intent not active"

    def _expected(self, request: Request) -> "Ranking":
        """An inactive intent stays a rival, so that it is not misheard as an active one."""
        if request.intents is None:
            return self
        cost = -self.temperature * math.log(_UNEXPECTED)
        weighed = (
            replace(c, score=c.score - cost * (not _is_active(c, request))) for c in self.candidates
        )
        return replace(self, candidates=distinct(weighed))


def _is_active(candidate: Candidate, request: Request) -> bool:
    intents = {command.intent for command in candidate.reading.commands}
    return request.intents is None or intents <= request.intents

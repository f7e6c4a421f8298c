"""Hypotheses with their meanings, and the result that the best of them gives."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from purport._support.probability import posteriors
from purport.grammar.tags import Tag
from purport.options import Settings
from purport.result import Hypothesis, Result
from purport.search.nbest import Path
from purport.understanding.reading import Reading
from purport.understanding.request import Request
from purport.words import ANY_WORD

NBEST = 12
NO_PATH = Path[Tag]((), (), 0.0, 0.0)

REFUSED, UNSURE = "refused by the app", "unsure"
WORTH_ASKING = 0.3  # the least probability of a guess
STRICT_CONFIDENCE = 0.95

# "template" is any sentence that the app spells out, apart from courtesies.
Source = Literal["template", "free text", "correction", "learned grammar", "pattern", "likeness"]

_UNEXPECTED = 0.05  # how likely an inactive or refused meaning is, against one that is wanted
_LEAST_SHARE = 0.01  # of a hypothesis that may stand in for a refused one


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    path: Path[Tag]
    score: float  # nats, from every pass so far
    plausibility: float = 1.0  # that these words, if said, have one of the meanings found for them
    reason: str | None = None  # why these words are no command
    is_covered: bool = True  # by the grammar
    token_scores: Sequence[float] = ()  # from the decoder, if it was asked
    source: Source = "template"
    evidence: Mapping[str, float] = field(default_factory=dict)  # that the decision was given
    unexplained: Sequence[str] = ()
    is_checked: bool = True  # else it is only worth a question: unread, or with a value left over

    @property
    def objection(self) -> str | None:
        return "listed under reject" if self.reading.is_reject else self.reason

    @property
    def chance(self) -> float:
        """That it was meant, where its score is a log probability, as for typed words."""
        return 0.0 if self.objection else self.plausibility * math.exp(self.score)

    @property
    def has_free_text(self) -> bool:
        return has_free_text(self.path)

    @property
    def is_settled(self) -> bool:
        """Whether a template has these words, and none can be a correction or be swallowed."""
        values = (own for command in self.reading.commands for own in command.slots.values())
        repeats_slot = any(len(own) > 1 for own in values)
        return self.source == "template" and not self.has_free_text and not repeats_slot


def has_free_text(path: Path[Tag]) -> bool:
    return any(word.text == ANY_WORD for word in path.words)


def meaningless(text: str, reason: str) -> Candidate:
    reading = Reading(text, [], [], [], is_reject=False)
    return Candidate(reading, NO_PATH, 0.0, 0.0, reason, False, source="likeness")


def distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The best candidate for each meaning, best first. Of equals, the earlier wins."""
    best: dict[tuple[str, bool], Candidate] = {}
    for candidate in sorted(candidates, key=lambda candidate: -round(candidate.score, 3)):
        best.setdefault((candidate.reading.key, candidate.reason is None), candidate)
    return list(best.values())


def normalised(candidates: Sequence[Candidate]) -> list[Candidate]:
    """With scores that are log probabilities."""
    shares = posteriors([candidate.score for candidate in candidates])
    return [
        replace(c, score=math.log(max(s, 1e-30))) for c, s in zip(candidates, shares, strict=True)
    ]


@dataclass(frozen=True)
class Ranking:
    candidates: Sequence[Candidate]  # distinct, best first, and at least one
    fit: float = 1.0  # the probability that one of them was said
    temperature: float = 1.0  # of their scores
    is_poor: bool = False  # the fit is too low even to ask

    def decided(self, request: Request, settings: Settings) -> tuple[Result, Candidate]:
        """Go down the list until the app accepts a meaning (Kubala et al. 1992, section 3)."""
        ranked = self._expected(request).candidates
        shares = posteriors([candidate.score for candidate in ranked], self.temperature)
        nbest = [
            Hypothesis(r.text, r.commands, self.fit * share * c.plausibility, read_back=r.read_back)
            for c, share in zip(ranked, shares, strict=True)
            for r in [c.reading]
        ]
        best, listed = ranked[0], nbest[: max(NBEST, settings.depth)]
        reason = best.objection or ("poor match" if self.is_poor else None)
        reason = reason or (None if _is_active(best, request) else "intent not active")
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
                chosen = replace(hypothesis, confidence=confidence)
                return replace(_act_or_ask(candidate, chosen, request), nbest=listed), candidate
            refused += hypothesis.confidence
        confidence = nbest[0].confidence if reason == "poor match" else 0.0
        rejection = Result(best.reading.text, [], confidence, reason=reason or REFUSED)
        return replace(rejection, nbest=listed, unexplained=[*best.unexplained]), best

    def _expected(self, request: Request) -> "Ranking":
        """An inactive intent stays a rival, so that it is not misheard as an active one."""
        if request.intents is None:
            return self
        cost = -self.temperature * math.log(_UNEXPECTED)
        weighed = (
            replace(c, score=c.score - cost * (not _is_active(c, request))) for c in self.candidates
        )
        return replace(self, candidates=distinct(weighed))


def _act_or_ask(candidate: Candidate, chosen: Hypothesis, request: Request) -> Result:
    text, confidence = chosen.text, chosen.confidence
    is_enough = candidate.is_checked and confidence >= request.min_confidence
    if any(command.intent in request.strict for command in chosen.commands):
        is_enough &= candidate.source == "template" and confidence >= STRICT_CONFIDENCE
    if is_enough:
        accepted = Result(text, chosen.commands, confidence, True, read_back=chosen.read_back)
        return replace(accepted, spans=candidate.reading.spans)
    unexplained = [*candidate.unexplained]
    return Result(text, [], confidence, reason=UNSURE, guess=chosen, unexplained=unexplained)


def _is_active(candidate: Candidate, request: Request) -> bool:
    intents = {command.intent for command in candidate.reading.commands}
    return request.intents is None or intents <= request.intents

"""Understands one utterance, in up to three passes. Each is made only if the last left doubt.

They follow Kubala et al. 1992, "BBN BYBLOS and HARC February 1992 ATIS Benchmark Results": a cheap
model proposes a short list, and an expensive one reorders it. Then spotting and an open transcript
may take over from a parse that fits badly, as in Kawahara, Araki and Doshita, section 4.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from purport.acoustic.head import FRAME_SECONDS, Head
from purport.acoustic.models import Models
from purport.audio.endpoints import Speech
from purport.audio.samples import SAMPLE_RATE
from purport.building.compiled_app import CompiledApp
from purport.grammar.tags import Tag
from purport.meaning.confidence import (
    Calibration,
    against_any_speech,
    decoder_evidence,
    log_odds,
    logistic,
    path_evidence,
)
from purport.meaning.reading import joined
from purport.options import Settings
from purport.recognition import rescoring
from purport.recognition.alignment import said
from purport.recognition.candidates import (
    NBEST,
    REFUSED,
    Candidate,
    Ranking,
    distinct,
    meaningless,
)
from purport.recognition.contest import Contest
from purport.recognition.hearing import Heard, Sound
from purport.recognition.request import Request
from purport.recognition.strategies import PhraseSpotting, first_pass
from purport.recognition.understanding import Understander, has_free_text, read_path, repeats_slot
from purport.result import Result, Word
from purport.search.nbest import Path
from purport.search.network import Floats
from purport.text.spoken import ANY_WORD
from purport.text.written import as_sentence

_HOPELESS_FIT = 0.005


class _Fits(NamedTuple):
    least: float  # under it, a hypothesis is rejected
    sure: float  # from it, the first pass is enough
    sure_rescored: float


_FITS = {"accurate": _Fits(0.48, 0.94, 0.94), "fast": _Fits(0.3, 0.65, 0.45)}
# Where the open transcript is poor: on one word alone, and on the names of a long list.
_LENIENT_FITS = _Fits(0.4, 0.85, 0.45)
_MANY_NAMES = 3_000  # words, in an app without examples
_CAUTION = 1.2  # nats; the fit takes near misses to be so much commoner than they are in use
_OUTDONE = 0.55  # times the fit; only a very good one then passes
_SURE_LEAD = 6.0  # nats over the next meaning
_FIRST_PASS_TEMPERATURE = 1.5  # frames are not independent, so summed scores overstate the odds
_UNCOVERED_COST = 16.0  # nats; with it, the grammar's hypotheses are tried first
_MEANINGLESS_COST = 12.0  # nats; so far down the list a meaning is looked for
_FALLBACK_REACH = 3.0  # nats
_DRAFTS = 2


@dataclass(frozen=True)
class _FirstPass:
    sound: Sound
    head: Head
    scores: Floats
    paths: list[Path[Tag]]
    request: Request


class SpeechRecogniser:
    def __init__(
        self,
        strategy: str,
        app: CompiledApp,
        understander: Understander,
        models: Models,
        settings: Settings,
    ) -> None:
        is_hybrid = strategy == "auto" and understander.is_robust
        self._strategy = first_pass(strategy, app, understander.grammar, settings, is_hybrid)
        self._spotting = PhraseSpotting(app, settings) if is_hybrid else None
        self._understander = understander
        self._pronounce = app.pronounce
        self._models = models
        self._settings = settings
        self._calibrations = {head: Calibration.read(head.calibration) for head in models.heads}
        self._has_many_names = len(app.network.words) > _MANY_NAMES and not app.examples_hash
        self._uncovered_cost = _UNCOVERED_COST * (settings.fallback == "two-pass")

    def recognise(self, heard: Heard, request: Request) -> Result:
        if (speech := heard.speech) is None:
            return Result(reason="no speech", transcript="" if request.wants_transcript else None)
        first = self._first_pass(heard.sound(self._models), request)
        ranking = self._ranking(first)
        result, chosen = ranking.decided(request, self._settings)
        if (
            result.reason == REFUSED
            and self._spotting
            and all(c.is_covered for c in ranking.candidates)
        ):
            # The app wants none of the grammar's sentences, but spotting may find another meaning.
            ranking = self._contested(first, ranking.candidates[:1])
            result, chosen = ranking.decided(request, self._settings)
        placed = first.sound.speech
        words = [
            Word(word.text, _seconds(placed, word.start), _seconds(placed, word.end))
            for word in chosen.path.words
        ]
        if request.wants_transcript and not result.accepted:
            result = replace(result, transcript=first.sound.transcript(as_sentence(result.text)))
        return replace(result, words=words, start=speech.start, end=speech.end)

    def preview(self, heard: Heard, request: Request) -> str:
        """Spotting needs no whole sentence, so it suits speech that is not over."""
        if heard.speech is None:
            return ""
        scores = heard.sound(self._models).phone_scores(self._models.heads[0])
        paths = (self._spotting or self._strategy).paths(scores, request.swap)
        return _spoken(paths[0]) if paths else ""

    def warm_up(self) -> None:
        silence = Speech(np.zeros(SAMPLE_RATE, np.float32), 0.0)
        self.recognise(Heard(silence), Request(wants_transcript=True))

    def _first_pass(self, sound: Sound, request: Request) -> _FirstPass:
        """Of several heads the best-scoring one wins, as with BYBLOS's two gender models."""
        heard = ((head, sound.phone_scores(head)) for head in self._models.heads)
        passes = (
            _FirstPass(sound, head, scores, [p for p in paths if p.words], request)
            for head, scores in heard
            for paths in [self._strategy.paths(scores, request.swap)]
        )
        return max(passes, key=lambda each: each.paths[0].score if each.paths else -math.inf)

    def _ranking(self, first: _FirstPass) -> Ranking:
        found = self._candidates(first)
        has_gaps = bool(first.paths) and has_free_text(first.paths[0])
        if not found or has_gaps:
            return self._contested(first, [])
        fit = self._fit(first, found[0])
        has_rival = len(found) > 1 and found[0].score - found[1].score < _SURE_LEAD
        is_sure = (
            fit >= self._fits(found[0]).sure
            and not has_rival
            and self._stands(found[0], first.request)
        )
        is_hopeless = fit <= _HOPELESS_FIT
        if (
            is_sure
            or not self._settings.rescoring
            or (is_hopeless and not self._understander.is_robust)
        ):
            return self._ranked(found, fit, _FIRST_PASS_TEMPERATURE)
        if is_hopeless:
            return self._contested(first, [])
        found = rescoring.rescore(first.sound, found)
        fit = self._fit(first, found[0])
        # The transcript could give these words a meaning, but only a parse is mixed with it.
        if found[0].reason and not self._strategy.is_grammar:
            return self._ranked(found, fit)
        if fit >= self._fits(found[0]).sure_rescored and self._stands(found[0], first.request):
            return self._ranked(found, fit)
        return self._contested(first, found)

    def _ranked(
        self, found: Sequence[Candidate], fit: float, temperature: float = rescoring.TEMPERATURE
    ) -> Ranking:
        if fit < self._fits(found[0]).least:
            return Ranking(found, fit, temperature, is_poor=True)
        return Ranking(found, logistic(log_odds(fit) + _CAUTION), temperature)

    def _fits(self, best: Candidate) -> _Fits:
        own = _FITS[self._models.profile.name]
        if len(best.path.words) == 1:
            return _LENIENT_FITS
        return min(own, _LENIENT_FITS) if self._has_many_names else own

    def _stands(self, best: Candidate, request: Request) -> bool:
        """Whether its words would mean the same if they were typed."""
        is_untested = self._understander.second_guesses or repeats_slot(best)
        if best.reason or not is_untested or not self._strategy.is_grammar:
            return not best.reason
        typed = self._understander.of_path(best.path, request)[0]
        return not typed.reason and typed.reading.key == best.reading.key

    def _candidates(self, first: _FirstPass) -> list[Candidate]:
        paths = [path for path in first.paths if not has_free_text(path)]
        if self._understander.takes_tags(self._strategy.is_grammar):
            paths = [self._understander.with_articles(path, first.request) for path in paths]
            return distinct(read_path(p, *joined(said(p)), first.request) for p in paths)
        found: list[Candidate] = []
        understander, request = self._understander, first.request
        uncovered_cost = self._uncovered_cost * _FIRST_PASS_TEMPERATURE / rescoring.TEMPERATURE
        for path in paths[: self._settings.depth]:
            # The fallback is slow, so it is spared the paths that could hardly win with it.
            best = max((candidate.score for candidate in found), default=-math.inf)
            is_hopeless = (
                path.score - uncovered_cost < best - _FALLBACK_REACH and not request.accept
            )
            for each in understander.of_path(path, request, strictly=is_hopeless):
                cost = _MEANINGLESS_COST if each.reason else uncovered_cost * (not each.is_covered)
                found.append(replace(each, path=path, score=path.score + each.score - cost))
        return distinct(found)[: max(NBEST, self._settings.depth)]

    def _contested(self, first: _FirstPass, rescored: Sequence[Candidate]) -> Ranking:
        request, parses = first.request, [c.path for c in rescored[:1]]
        spotted = self._spotting.paths(first.scores, request.swap)[:1] if self._spotting else []
        drafts = [*parses, *first.paths[:_DRAFTS], *spotted]
        drafts = [*spotted, *drafts] if not rescored else drafts
        if not drafts:
            return Ranking([meaningless("", "poor match")], 0.0)
        contest = Contest(
            first.sound,
            first.scores,
            self._pronounce,
            lambda path: self._understander.of_path(path, request),
            self._settings.depth,
            self._uncovered_cost,
            may_mix=self._strategy.is_grammar,
        )
        if rescored and not self._stands(rescored[0], request):
            drafts, rescored = [*drafts, *(c.path for c in rescored[1:_DRAFTS])], []
        outcome = contest.hold(rescored, drafts)
        commands, rival = outcome.commands, outcome.rival
        fit = self._fit(first, commands[0], outcome.evidence()) if commands else 0.0
        fit *= _OUTDONE if commands and outcome.is_outdone else 1.0
        if commands and (fit >= self._fits(commands[0]).least or not self._understander.is_robust):
            return self._ranked(commands, fit)
        if rival and rival.objection and self._understander.is_robust:
            ahead = max((c.score for c in commands), default=0.0)
            ahead += rescoring.TEMPERATURE * math.log((1 - fit) / max(fit, 1e-6))
            return Ranking([replace(rival, score=ahead), *commands], 1.0, rescoring.TEMPERATURE)
        unheard = replace(meaningless(_spoken(drafts[0]), "poor match"), path=_gapless(drafts[0]))
        return self._ranked(commands or list(rescored) or [unheard], fit)

    def _fit(self, first: _FirstPass, best: Candidate, contested: Sequence[float] = ()) -> float:
        evidence = path_evidence(best.path, first.sound.speech.certainty)
        calibration = self._calibrations[first.head]
        if best.token_scores:
            evidence += decoder_evidence(best.token_scores)
        fit = calibration.fit([*evidence, *contested])
        return fit if contested else min(fit, against_any_speech(best.path))


def _gapless(path: Path[Tag]) -> Path[Tag]:
    return replace(path, words=tuple(word for word in path.words if word.text != ANY_WORD))


def _spoken(path: Path[Tag]) -> str:
    return " ".join(said(_gapless(path)))


def _seconds(speech: Speech, frame: int) -> float:
    return round(min(max(speech.start + frame * FRAME_SECONDS, 0.0), speech.end), 3)

"""Understands one utterance, in up to four passes. Each is made only if the last left doubt.

They follow Kubala et al. 1992, "BBN BYBLOS and HARC February 1992 ATIS Benchmark Results": a cheap
model proposes a short list, and an expensive one reorders it. Then spotting and an open transcript
may take over from a parse that fits badly, as in Kawahara, Araki and Doshita, section 4. Before all
that, a profile's scout settles the commands that are easy to hear.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from purport.acoustic.head import FRAME_SECONDS
from purport.acoustic.models import Models
from purport.audio.endpoints import Speech
from purport.audio.samples import SAMPLE_RATE
from purport.building.compiled_app import CompiledApp
from purport.grammar.tags import Tag
from purport.languages.english.written import as_sentence
from purport.options import Settings
from purport.recognition import rescoring
from purport.recognition.contest import Contest
from purport.recognition.hearing import Heard, Sound
from purport.recognition.judging import SCOUT_SURE, FirstPass, Judge
from purport.recognition.strategies import PhraseSpotting, first_pass
from purport.result import Result, Word
from purport.search.nbest import Path, said
from purport.understanding.candidates import (
    NBEST,
    REFUSED,
    Candidate,
    Ranking,
    distinct,
    has_free_text,
    meaningless,
)
from purport.understanding.reading import joined
from purport.understanding.request import Request
from purport.understanding.understander import Understander, read_path
from purport.words import ANY_WORD

_HOPELESS_FIT = 0.005
_OUTDONE = 0.55  # times the fit; only a very good one then passes
_FIRST_PASS_TEMPERATURE = 1.5  # frames are not independent, so summed scores overstate the odds
_UNCOVERED_COST = 16.0  # nats; with it, the grammar's hypotheses are tried first
_MEANINGLESS_COST = 12.0  # nats; so far down the list a meaning is looked for
_FALLBACK_REACH = 3.0  # nats
_DRAFTS = 2


class _Decision(NamedTuple):
    sound: Sound
    result: Result
    chosen: Candidate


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
        self._judge = Judge(app, models)
        self._uncovered_cost = _UNCOVERED_COST * (settings.fallback == "two-pass")

    def recognise(self, heard: Heard, request: Request) -> Result:
        if (speech := heard.speech) is None:
            return Result(reason="no speech", transcript="" if request.wants_transcript else None)
        sound, result, chosen = self._scouted(heard, request) or self._decided(heard, request)
        placed = sound.speech
        words = [
            Word(word.text, _seconds(placed, word.start), _seconds(placed, word.end))
            for word in chosen.path.words
        ]
        if request.wants_transcript and not result.accepted:
            result = replace(result, transcript=sound.transcript(as_sentence(result.text)))
        return replace(result, words=words, start=speech.start, end=speech.end)

    def preview(self, heard: Heard, request: Request) -> str:
        """Spotting needs no whole sentence, so it suits speech that is not over."""
        if heard.speech is None:
            return ""
        models = self._models.scout or self._models
        scores = heard.sound(models).phone_scores(models.heads[0])
        paths = (self._spotting or self._strategy).paths(scores, request.swap)
        return _spoken(paths[0]) if paths else ""

    def warm_up(self) -> None:
        silence = Speech(np.zeros(SAMPLE_RATE, np.float32), 0.0)
        self.recognise(Heard(silence), Request(wants_transcript=True))

    def _scouted(self, heard: Heard, request: Request) -> _Decision | None:
        """A command that the quicker profile hears beyond doubt. It rejects nothing."""
        if not self._models.scout or not self._settings.scout:
            return None
        first = self._first_pass(heard, self._models.scout, request)
        # One word alone gives too little evidence, and costs the larger model little.
        if not first.paths or len(first.paths[0].words) == 1 or has_free_text(first.paths[0]):
            return None
        if (fit := self._judge.fit(first, first.paths[0])) < SCOUT_SURE:
            return None
        found = self._candidates(first)
        if said(found[0].path) != said(first.paths[0]) or not self._is_clear(found, request):
            return None
        ranking = self._judge.ranked(found, fit, _FIRST_PASS_TEMPERATURE)
        decision = self._decision(first.sound, ranking, request)
        return decision if decision.result.accepted else None

    def _decided(self, heard: Heard, request: Request) -> _Decision:
        first = self._first_pass(heard, self._models, request)
        ranking = self._ranking(first)
        decision = self._decision(first.sound, ranking, request)
        is_refused = decision.result.reason == REFUSED
        if is_refused and self._spotting and all(c.is_covered for c in ranking.candidates):
            # The app wants none of the grammar's sentences, but spotting may find another meaning.
            ranking = self._contested(first, ranking.candidates[:1])
            return self._decision(first.sound, ranking, request)
        return decision

    def _first_pass(self, heard: Heard, models: Models, request: Request) -> FirstPass:
        """Of several heads the best-scoring one wins, as with BYBLOS's two gender models."""
        sound = heard.sound(models)
        passes = (
            FirstPass(sound, head, scores, [p for p in paths if p.words], request)
            for head in models.heads
            for scores in [sound.phone_scores(head)]
            for paths in [self._strategy.paths(scores, request.swap)]
        )
        return max(passes, key=lambda each: each.paths[0].score if each.paths else -math.inf)

    def _ranking(self, first: FirstPass) -> Ranking:
        found, judge = self._candidates(first), self._judge
        has_gaps = bool(first.paths) and has_free_text(first.paths[0])
        if not found or has_gaps:
            return self._contested(first, [])
        fit = judge.fit(first, found[0].path)
        is_sure = fit >= judge.bars(found[0]).sure and self._is_clear(found, first.request)
        is_hopeless = fit <= _HOPELESS_FIT
        if (
            is_sure
            or not self._settings.rescoring
            or (is_hopeless and not self._understander.is_robust)
        ):
            return judge.ranked(found, fit, _FIRST_PASS_TEMPERATURE)
        if is_hopeless:
            return self._contested(first, [])
        found = rescoring.rescore(first.sound, found)
        fit = judge.fit(first, found[0].path, found[0].token_scores)
        # The transcript could give these words a meaning, but only a parse is mixed with it.
        if found[0].reason and not self._strategy.is_grammar:
            return judge.ranked(found, fit)
        if fit >= judge.bars(found[0]).sure_rescored and self._stands(found[0], first.request):
            return judge.ranked(found, fit)
        return self._contested(first, found)

    def _is_clear(self, found: Sequence[Candidate], request: Request) -> bool:
        lead = found[0].score - found[1].score if len(found) > 1 else math.inf
        return lead >= self._judge.bars(found[0]).lead and self._stands(found[0], request)

    def _stands(self, best: Candidate, request: Request) -> bool:
        """Whether its words would mean the same if they were typed."""
        return not self._vouched_for(best, request).reason

    def _vouched_for(self, candidate: Candidate, request: Request) -> Candidate:
        is_own = (
            self._strategy.is_grammar and candidate.source == "template" and candidate.is_covered
        )
        return self._understander.vouched_for(candidate, request) if is_own else candidate

    def _decision(self, sound: Sound, ranking: Ranking, request: Request) -> _Decision:
        """Each candidate that can be acted on is vouched for."""
        count = self._settings.depth if request.accept or request.intents is not None else 1
        first, rest = ranking.candidates[:count], ranking.candidates[count:]
        vouched = [*(self._vouched_for(candidate, request) for candidate in first), *rest]
        return _Decision(
            sound, *replace(ranking, candidates=vouched).decided(request, self._settings)
        )

    def _candidates(self, first: FirstPass) -> list[Candidate]:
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

    def _contested(self, first: FirstPass, rescored: Sequence[Candidate]) -> Ranking:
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
        fit = 0.0
        if commands:
            best = commands[0]
            fit = self._judge.fit(first, best.path, best.token_scores, outcome.evidence())
            fit *= _OUTDONE if outcome.is_outdone else 1.0
        if commands and (
            fit >= self._judge.bars(commands[0]).least or not self._understander.is_robust
        ):
            return self._judge.ranked(commands, fit)
        if rival and rival.objection and self._understander.is_robust:
            ahead = max((c.score for c in commands), default=0.0)
            ahead += rescoring.TEMPERATURE * math.log((1 - fit) / max(fit, 1e-6))
            return Ranking([replace(rival, score=ahead), *commands], 1.0, rescoring.TEMPERATURE)
        unheard = replace(meaningless(_spoken(drafts[0]), "poor match"), path=_gapless(drafts[0]))
        return self._judge.ranked(commands or list(rescored) or [unheard], fit)


def _gapless(path: Path[Tag]) -> Path[Tag]:
    return replace(path, words=tuple(word for word in path.words if word.text != ANY_WORD))


def _spoken(path: Path[Tag]) -> str:
    return " ".join(said(_gapless(path)))


def _seconds(speech: Speech, frame: int) -> float:
    return round(min(max(speech.start + frame * FRAME_SECONDS, 0.0), speech.end), 3)

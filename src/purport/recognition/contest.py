"""The last pass: the hypotheses meet an open transcript.

The transcript fills in the words that a search skipped, so that they are judged too. And where it
is no command, it is the rival that tells a near miss from a command in noise: a command that was
really said fits the sound about as well as the transcript does.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from purport.grammar.tags import Tag
from purport.languages.english.spoken import usual_words
from purport.languages.english.written import as_sentence
from purport.recognition.alignment import Alternatives, Pronouncer
from purport.recognition.hearing import Sound
from purport.recognition.rescoring import TEMPERATURE, decoder_gain, with_decoder, written
from purport.search.nbest import Path, said
from purport.search.network import Floats
from purport.understanding.candidates import Candidate, distinct
from purport.words import ANY_WORD

_REACH = 14.0  # nats of the phone scores, below the best string
_LEAST_CHANCE = -6.0  # nats, of a meaning among those of its words
_KEPT = 3  # of the rescored hypotheses
_CLEAR_LEAD, _CLEAR_SHARE = 15.0, 0.55  # nats, and a share of the misfit
_REFUTING_LEAD = 42.0  # nats of both passes
_REFUTING_LEADS = {"negation": 20.0, "question": 20.0}  # a misheard word seldom makes these
_LEAD_SCALE = 4.0  # nats
_LEAST_WEIGHT = -12.0  # nats, of a sentence of the grammar against its likeliest hypothesis


class Outcome(NamedTuple):
    commands: list[Candidate]  # distinct, best first
    rival: Candidate | None  # the best words that are no command

    @property
    def is_outdone(self) -> bool:
        """Whether the rival explains most of what the best command leaves unexplained.

        In noise both fit badly. So this is the sign of other words that were clearly said.
        """
        if self.rival is None or not self.rival.objection:
            return False
        misfit = -_sound(self.commands[0])
        return _sound(self.rival) + misfit >= max(_CLEAR_LEAD, _CLEAR_SHARE * misfit)

    def evidence(self) -> list[float]:
        """By how much the rival beats the best command: on the phones, and with the decoder."""
        best, rival = self.commands[0], self.rival
        if rival is None or _heard(rival) <= _heard(best):
            return [0.0, 0.0]
        leads = _sound(rival) - _sound(best), decoder_gain(rival) - decoder_gain(best)
        return [math.log1p(max(lead, 0) / _LEAD_SCALE) for lead in leads]


@dataclass(frozen=True)
class Contest:
    sound: Sound
    scores: Floats
    pronounce: Pronouncer
    understand: Callable[[Path[Tag]], list[Candidate]]  # scores are log probabilities
    depth: int  # new word strings that are tried for a meaning
    uncovered_cost: float  # nats, of a meaning that only the fallback finds
    may_mix: bool  # else the transcript only fills gaps, and is otherwise a rival

    def hold(self, rescored: Sequence[Candidate], drafts: Sequence[Path[Tag]]) -> Outcome:
        """`drafts` are paths whose words may be wrong or missing, the best first."""
        known = rescored[:_KEPT]
        style = self.sound.transcript(_draft_text(known, drafts))
        transcript = usual_words(style)
        paths = self._strings(transcript, drafts)
        open_path = self._aligned(transcript)
        own = {*(said(c.path) for c in known), *map(said, paths)}
        paths += [path for path in open_path if said(path) not in own]
        new = [path for path in paths if all(said(path) != said(c.path) for c in known)]
        meant = [c for path in new for c in self.understand(path) if c.score > _LEAST_CHANCE]
        chances = [0.0] * len(known) + [candidate.score for candidate in meant]
        pool = with_decoder(self.sound, [*known, *meant], style)
        weights = [c.path.weight for c in pool if c.is_covered]
        weighed = [
            replace(c, score=_heard(c) + TEMPERATURE * chance + self._prior(c, weights))
            for c, chance in zip(pool, chances, strict=True)
        ]
        # Only a string's best meaning says whether it is a command.
        firsts = {said(c.path): c for c in sorted(weighed, key=lambda c: c.score)}
        allowed = {w for w, c in firsts.items() if not c.objection and (self.may_mix or w in own)}
        rivals = [c for words, c in firsts.items() if words not in allowed]
        commands = distinct(
            c
            for c in weighed
            if said(c.path) in allowed and not c.objection and not _is_refuted(c, rivals)
        )
        if commands:
            rivals = [c for c in rivals if c.objection or c.reading.key != commands[0].reading.key]
        return Outcome(commands, max(rivals, key=_heard, default=None))

    def _strings(self, transcript: Sequence[str], drafts: Sequence[Path[Tag]]) -> list[Path[Tag]]:
        alternatives = Alternatives(self.pronounce, transcript)
        for words in dict.fromkeys(map(said, drafts)):
            if transcript and self.may_mix:
                alternatives.add_mixed(words)
            elif transcript or ANY_WORD not in words:
                alternatives.add(words)
        paths = [path for path in alternatives.best(self.scores, self.depth) if path.words]
        return [path for path in paths if path.score >= paths[0].score - _REACH]

    def _aligned(self, words: Sequence[str]) -> list[Path[Tag]]:
        alternatives = Alternatives(self.pronounce)
        alternatives.add(words)
        return alternatives.best(self.scores, 1)

    def _prior(self, candidate: Candidate, weights: Sequence[float]) -> float:
        if candidate.is_covered:
            return max(candidate.path.weight - max(weights), _LEAST_WEIGHT)
        return -self.uncovered_cost


def _is_refuted(command: Candidate, rivals: Sequence[Candidate]) -> bool:
    """Mixed words can make a command that nobody said, and only the grammar would vouch for it."""
    return not command.is_covered and any(
        _heard(rival) - _heard(command) > _REFUTING_LEADS.get(rival.objection, _REFUTING_LEAD)
        for rival in rivals
        if rival.objection
    )


def _draft_text(known: Sequence[Candidate], drafts: Sequence[Path[Tag]]) -> str:
    if known and said(known[0].path) == said(drafts[0]):
        return written(known[0].reading)
    return as_sentence(" ".join(word for word in said(drafts[0]) if word != ANY_WORD))


def _sound(candidate: Candidate) -> float:
    return candidate.path.score - candidate.path.weight


def _heard(candidate: Candidate) -> float:
    """The score of both acoustic passes, without the grammar's."""
    return _sound(candidate) + decoder_gain(candidate)

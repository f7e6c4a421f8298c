"""How well a hypothesis fits the sound, and what fit is enough to act on it."""

from collections.abc import Sequence
from typing import NamedTuple

from purport._support.probability import log_odds, logistic
from purport.acoustic.head import Head
from purport.acoustic.models import Models
from purport.building.compiled_app import CompiledApp
from purport.grammar.tags import Tag
from purport.recognition import rescoring
from purport.recognition.confidence import (
    Calibration,
    against_any_speech,
    decoder_evidence,
    path_evidence,
)
from purport.recognition.hearing import Sound
from purport.search.nbest import Path
from purport.search.network import Floats
from purport.understanding.candidates import Candidate, Ranking
from purport.understanding.request import Request


class Bars(NamedTuple):
    least: float  # under this fit, a hypothesis is rejected
    sure: float  # from it, the first pass is enough
    sure_rescored: float
    lead: float  # nats over the next meaning, from which the first pass is enough


SCOUT_SURE = 0.8  # from this fit, a scout's first pass is enough

_BARS = {"accurate": Bars(0.3, 0.85, 0.85, 6.0), "fast": Bars(0.25, 0.65, 0.45, 5.0)}
# The open transcript is poor on one word alone, and on the names of a long list.
_ONE_WORD_BARS = Bars(0.4, 0.85, 0.45, 6.0)
_SURE_OF_NAMES = 0.45
_MANY_NAMES = 3_000  # words, in an app without examples
_CAUTION = 1.2  # nats; the fit takes near misses to be so much commoner than they are in use


class FirstPass(NamedTuple):
    sound: Sound
    head: Head
    scores: Floats
    paths: list[Path[Tag]]
    request: Request


class Judge:
    def __init__(self, app: CompiledApp, models: Models) -> None:
        heads = [*models.heads, *(models.scout.heads if models.scout else ())]
        self._calibrations = {head: Calibration.read(head.calibration) for head in heads}
        own = _BARS[models.profile.name]
        has_many_names = len(app.network.words) > _MANY_NAMES and not app.has_examples
        self._bars = own._replace(sure_rescored=_SURE_OF_NAMES) if has_many_names else own

    def bars(self, best: Candidate) -> Bars:
        return _ONE_WORD_BARS if len(best.path.words) == 1 else self._bars

    def fit(
        self,
        first: FirstPass,
        path: Path[Tag],
        token_scores: Sequence[float] = (),
        contested: Sequence[float] = (),
    ) -> float:
        """The probability that the path was said, on the evidence of the passes made so far."""
        evidence = path_evidence(path, first.scores, first.sound.speech.certainty)
        if token_scores:
            evidence += decoder_evidence(token_scores)
        fit = self._calibrations[first.head].fit([*evidence, *contested])
        return fit if contested else min(fit, against_any_speech(path))

    def ranked(
        self, found: Sequence[Candidate], fit: float, temperature: float = rescoring.TEMPERATURE
    ) -> Ranking:
        if fit < self.bars(found[0]).least:
            return Ranking(found, fit, temperature, is_poor=True)
        return Ranking(found, logistic(log_odds(fit) + _CAUTION), temperature)

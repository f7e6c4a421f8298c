"""The figures of a set of trials. A rate is None where nothing could be counted."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from purport.evaluation.alignment import Longs
from purport.evaluation.trials import Trial
from purport.evaluation.words import WordErrors, as_spoken, count_errors

_BINS = 10


@dataclass(frozen=True)
class WordFigures:
    sentences: int
    words: int  # in the reference
    correct: int
    substitutions: int
    deletions: int
    insertions: int
    word_error_rate: float | None
    sentence_error_rate: float | None

    @staticmethod
    def of_counts(counts: Longs) -> "WordFigures":
        """From `count_errors`."""
        total = WordErrors(*counts.sum(axis=0).tolist())
        return WordFigures(
            len(counts),
            total.words,
            **vars(total),
            word_error_rate=total.rate if len(counts) else None,
            sentence_error_rate=_share(int(counts[:, 1:].any(axis=1).sum()), len(counts)),
        )

    @staticmethod
    def of(trials: Sequence[Trial]) -> "WordFigures":
        return WordFigures.of_counts(word_counts([t for t in trials if t.has_words]))


def word_counts(trials: Sequence[Trial]) -> Longs:
    said = [as_spoken(trial.row.text or "") for trial in trials]
    return count_errors(said, [as_spoken(trial.result.text) for trial in trials])


@dataclass(frozen=True)
class MeaningFigures:
    utterances: int
    out_of_domain: int
    rejected: int  # commands without an answer
    incorrect: int  # wrong answers, those to speech that is no command included
    falsely_accepted: int  # the latter alone
    semantic_error_rate: float | None  # the sum of the next two
    rejected_rate: float | None
    incorrect_rate: float | None
    weighted_error: float | None  # as in ATIS: twice the wrong answers, plus the unanswered
    slot_precision: float | None
    slot_recall: float | None
    slot_f1: float | None
    oracle_accuracy: float | None  # of commands: the right meaning is in the N-best list
    calibration_error: float | None  # expected, over the accepted results

    @staticmethod
    def of(trials: Sequence[Trial]) -> "MeaningFigures":
        count, verdicts = len(trials), Counter(trial.verdict for trial in trials)
        rejected, incorrect = verdicts["rejected"], verdicts["wrong"] + verdicts["falsely accepted"]
        expected, found, both = (sum(t.slot_counts[kind] for t in trials) for kind in range(3))
        bins = calibration(trials)
        gaps = sum(one.results * abs(one.confidence - one.accuracy) for one in bins)
        return MeaningFigures(
            utterances=count,
            out_of_domain=sum(trial.is_out_of_domain for trial in trials),
            rejected=rejected,
            incorrect=incorrect,
            falsely_accepted=verdicts["falsely accepted"],
            semantic_error_rate=_share(rejected + incorrect, count),
            rejected_rate=_share(rejected, count),
            incorrect_rate=_share(incorrect, count),
            weighted_error=_share(rejected + 2 * incorrect, count),
            slot_precision=_share(both, found),
            slot_recall=_share(both, expected),
            slot_f1=_share(2 * both, expected + found),
            oracle_accuracy=oracle_accuracy(trials),
            calibration_error=_share(gaps, sum(one.results for one in bins)),
        )


def oracle_accuracy(trials: Sequence[Trial], depth: int | None = None) -> float | None:
    """The share of commands whose meaning is among the first `depth` hypotheses, or among all."""
    ranks = [trial.rank for trial in trials if not trial.is_out_of_domain]
    return _share(sum(rank is not None and rank <= (depth or rank) for rank in ranks), len(ranks))


@dataclass(frozen=True)
class Bin:
    confidence: float  # the mean
    accuracy: float
    results: int


def calibration(trials: Sequence[Trial], fewest: int = 1) -> list[Bin]:
    """The accepted results that have a confidence, in ten bins of equal width. A bin with under
    `fewest` results is merged with its neighbour."""
    bins: dict[int, list[Trial]] = {}
    for trial in trials:
        if trial.result.accepted and (confidence := trial.result.confidence) > 0:
            bins.setdefault(min(int(confidence * _BINS), _BINS - 1), []).append(trial)
    merged: list[list[Trial]] = []
    for _, members in sorted(bins.items()):
        if merged and len(merged[-1]) < fewest:
            merged[-1] += members
        else:
            merged.append(members)
    if len(merged) > 1 and len(merged[-1]) < fewest:
        merged[-2:] = [merged[-2] + merged[-1]]
    return [
        Bin(
            sum(trial.result.confidence for trial in members) / len(members),
            sum(not trial.is_error for trial in members) / len(members),
            len(members),
        )
        for members in merged
    ]


@dataclass(frozen=True)
class Threshold:
    confidence: float  # results below it are refused
    rejected_rate: float
    incorrect_rate: float


def tradeoff(trials: Sequence[Trial], most: int = 50) -> list[Threshold]:
    """What a least confidence would do: none at all, then each that just stops a wrong action."""
    confidence = np.array([t.result.confidence if t.result.accepted else -1 for t in trials])
    wrong = np.sort(confidence[[trial.is_wrong_action for trial in trials]])
    commands = np.sort(confidence[[not trial.is_out_of_domain for trial in trials]])
    steps = np.unique(wrong[wrong < 1])  # no threshold stops a result that is certain
    seen = np.unique(np.append(confidence, 1.0))
    above = seen[np.searchsorted(seen, steps, side="right")]
    kept = np.unique(np.linspace(0, len(steps) - 1, min(most, len(steps))).round().astype(int))
    return [
        Threshold(
            least,
            int(np.searchsorted(commands, least)) / len(trials),
            (len(wrong) - int(np.searchsorted(wrong, least))) / len(trials),
        )
        for least in [0.0, *map(_roundest, steps[kept].tolist(), above[kept].tolist())]
    ]


def _roundest(above: float, up_to: float) -> float:
    """A number between the two with as few decimals as can be, and no fewer than two."""
    candidates = ((math.floor(above * 10**digits) + 1) / 10**digits for digits in range(2, 16))
    return next((number for number in candidates if above < number <= up_to), up_to)


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None

"""The configurations side by side, with intervals and a test of each pair."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import chain, combinations
from typing import Any

import numpy as np

from purport.evaluation.metrics import MeaningFigures, WordFigures, oracle_accuracy, word_counts
from purport.evaluation.significance import Interval, bootstrap, mcnemar
from purport.evaluation.trials import Trial

# For each utterance, its trial at each level of noise. These are not independent of one another,
# so the utterance is the unit of every test and interval.
Repeats = Sequence[Sequence[Trial]]

_ORACLE_DEPTHS = (1, 2, 5, 10, 20)


def figures_of(trials: Sequence[Trial]) -> dict[str, Any]:
    return {**asdict(MeaningFigures.of(trials)), **asdict(WordFigures.of(trials))}


def table(configurations: Mapping[str, Repeats]) -> dict[str, Any]:
    errors = {
        name: np.array([sum(t.is_error for t in trials) / len(trials) for trials in repeats])
        for name, repeats in configurations.items()
    }
    results = {name: _row(repeats, errors[name]) for name, repeats in configurations.items()}
    # Typed text is a ceiling for speech, and no rival to it.
    spoken = [name for name, repeats in configurations.items() if repeats[0][0].is_spoken]
    ranked = sorted(
        spoken or results,
        key=lambda name: (results[name]["semantic_error_rate"], results[name]["weighted_error"]),
    )
    pairs = [
        {
            "first": first,
            "second": second,
            **asdict(mcnemar(errors[first], errors[second])),
            "difference": float((errors[first] - errors[second]).mean()),
            "interval": bootstrap(errors[first] - errors[second]),
        }
        for first, second in combinations(configurations, 2)
    ]
    return {"best": next(iter(ranked), None), "ranked": ranked, "results": results, "pairs": pairs}


def p_value(found: Mapping[str, Any], one: str, other: str) -> float:
    """From a table."""
    return float(next(p["p"] for p in found["pairs"] if {p["first"], p["second"]} == {one, other}))


def _row(repeats: Repeats, errors: np.ndarray) -> dict[str, Any]:
    trials = [*chain(*repeats)]
    # Resampling cannot make an error where there is none, so then the exact bound stands in.
    interval = bootstrap(errors) if errors.any() else Interval(0.0, 1 - 0.025 ** (1 / len(errors)))
    return {
        **figures_of(trials),
        "semantic_error_interval": interval,
        "word_error_interval": _word_interval(
            [trial for trial in trials if trial.has_words], len(repeats[0])
        ),
        "oracle_accuracy_by_depth": {str(n): oracle_accuracy(trials, n) for n in _ORACLE_DEPTHS},
    }


def _word_interval(trials: Sequence[Trial], levels: int) -> Interval | None:
    if not trials:
        return None
    counts = word_counts(trials).reshape(-1, levels, 4).sum(axis=1)
    return bootstrap(counts[:, 1:].sum(axis=1), counts[:, :3].sum(axis=1))

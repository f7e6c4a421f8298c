"""The failures that are most worth a look."""

from collections.abc import Mapping, Sequence
from typing import Any

from purport.evaluation.comparison.experiment import Level, Run
from purport.evaluation.trials import Trial
from purport.evaluation.words import align, as_spoken

MOST_FAILURES = 20  # of one configuration at one level of noise


def worst_failures(
    runs: Mapping[Run, Sequence[Trial]], ranked: Sequence[str]
) -> list[dict[str, Any]]:
    """The worst failures of each run, beginning with those of the best configuration."""
    ranks = {name: rank for rank, name in enumerate(ranked)}
    in_order = sorted(runs, key=lambda run: ranks.get(run.name, len(ranks)))
    return [failure for run in in_order for failure in _worst_of(run, runs)]


def _worst_of(run: Run, runs: Mapping[Run, Sequence[Trial]]) -> list[dict[str, Any]]:
    """Its wrong actions, the surest first; then the rejections that most others got right."""
    trials = runs[run]
    rivals = {
        other.name: found
        for other, found in runs.items()
        if other.snr == run.snr or not found[0].is_spoken
    }

    def right_in(place: int) -> list[str]:
        return [name for name, found in rivals.items() if not found[place].is_error]

    def harm(place: int) -> tuple[bool, float]:
        is_action = trials[place].is_wrong_action
        return is_action, trials[place].result.confidence if is_action else len(right_in(place))

    failed = [place for place, trial in enumerate(trials) if trial.is_error]
    return [
        {"configuration": run.name, **_failure(trials[place], run.snr), "right_in": right_in(place)}
        for place in sorted(failed, key=harm, reverse=True)[:MOST_FAILURES]
    ]


def _failure(trial: Trial, level: Level) -> dict[str, Any]:
    row, result = trial.row, trial.result
    said, heard = (as_spoken(text or "").split() for text in (row.text, result.text))
    return {
        "id": row.id,
        "snr": level,
        "verdict": trial.verdict,
        "confidence": result.confidence,
        "reason": result.reason,
        "expected": {"text": row.text, "intent": row.intent, "slots": row.slots},
        "found": {"text": result.text, "intent": result.intent, "slots": result.slots},
        "alignment": align(said, heard) if trial.is_spoken and row.text else None,
    }

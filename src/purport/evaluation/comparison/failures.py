"""The failures that are most worth a look."""

from collections.abc import Mapping, Sequence
from typing import Any

from purport.evaluation.comparison.experiment import Level
from purport.evaluation.comparison.table import Repeats
from purport.evaluation.trials import Trial
from purport.evaluation.words import align, as_spoken

_MOST = 16


def worst_failures(
    configurations: Mapping[str, Repeats], name: str, levels: Sequence[Level]
) -> list[dict[str, Any]]:
    """One configuration's wrong actions, the surest first; then the rejections that most others
    got right. Each utterance shows once."""
    repeats = configurations[name]

    def rivals(place: int, level: int) -> list[str]:
        return [
            other for other, found in configurations.items() if not found[place][level].is_error
        ]

    def harm(where: tuple[int, int]) -> tuple[bool, float]:
        trial = repeats[where[0]][where[1]]
        is_action = trial.is_wrong_action
        return is_action, trial.result.confidence if is_action else len(rivals(*where))

    failed = [
        (i, j) for i, trials in enumerate(repeats) for j, t in enumerate(trials) if t.is_error
    ]
    worst: dict[int, int] = {}
    for place, level in sorted(failed, key=harm, reverse=True):
        worst.setdefault(place, level)
    return [
        {**_failure(repeats[place][level], levels[level]), "right_in": rivals(place, level)}
        for place, level in list(worst.items())[:_MOST]
    ]


def _failure(trial: Trial, level: Level) -> dict[str, Any]:
    row, result = trial.row, trial.result
    said, heard = (as_spoken(text or "").split() for text in (row.text, result.text))
    return {
        "id": row.id,
        "snr": level if trial.is_spoken else None,
        "verdict": trial.verdict,
        "confidence": result.confidence,
        "reason": result.reason,
        "expected": {"text": row.text, "intent": row.intent, "slots": row.slots},
        "found": {"text": result.text, "intent": result.intent, "slots": result.slots},
        "alignment": align(said, heard) if trial.is_spoken and row.text else None,
    }

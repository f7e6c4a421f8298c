"""Which configuration to use, and how sure that is."""

from collections.abc import Mapping, Sequence
from typing import Any

from purport.evaluation.comparison.experiment import Configuration
from purport.evaluation.comparison.table import p_value
from purport.options import MIN_CONFIDENCE

SIGNIFICANT = 0.05


def recommendation(
    table: Mapping[str, Any], configurations: Sequence[Configuration]
) -> dict[str, Any]:
    best, *others = table["ranked"]
    beaten = [name for name in others if p_value(table, best, name) < SIGNIFICANT]
    close = [name for name in others if name not in beaten]
    figures = table["results"][best]
    low, high = figures["semantic_error_interval"]
    sentences = [
        f"Its semantic error is {figures['semantic_error_rate']:.1%} "
        f"(95% interval {low:.1%} to {high:.1%}): {figures['incorrect_rate']:.1%} wrong actions "
        f"and {figures['rejected_rate']:.1%} rejections."
    ]
    if others:
        sentences.append(_why_it_won(table))
    if beaten:
        sentences.append(f"It is significantly better than {_listed(beaten, 'and')}.")
    if close:
        sentences.append(f"This test set cannot tell it from {_listed(close, 'or')}.")
    if not others and len(table["results"]) > 1:
        sentences.append("It had no rival: the others read typed text, which is only a ceiling.")
    chosen = next(one for one in configurations if one.name == best)
    return {
        "configuration": best,
        "reason": " ".join(sentences),
        "better_than": beaten,
        "not_told_from": close,
        "python": None if chosen.hypotheses else _call(chosen),
    }


def _why_it_won(table: Mapping[str, Any]) -> str:
    """Names the first key of the ranking that set it apart."""
    best, *others = table["ranked"]
    errors, wrong = (
        {name: row[key] for name, row in table["results"].items()}
        for key in ("semantic_error_rate", "incorrect_rate")
    )
    if not (tied := [name for name in others if errors[name] == errors[best]]):
        return f"That is the lowest error; the next is {others[0]}, with {errors[others[0]]:.1%}."
    if equals := [name for name in tied if wrong[name] == wrong[best]]:
        return (
            f"It ties with {_listed(equals, 'and')}, in errors and in wrong actions, "
            "and is chosen only because it is listed first."
        )
    return (
        f"It ties with {_listed(tied, 'and')} in errors, and wins by fewer wrong actions: "
        f"{tied[0]} has {wrong[tied[0]]:.1%}."
    )


def _listed(names: Sequence[str], word: str) -> str:
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else names[0]


def _call(one: Configuration) -> str:
    arguments = [repr(one.app.as_posix()), *(["lists=..."] if one.lists else [])]
    arguments += [
        f"strategy={one.strategy!r}",
        *([] if one.typed else [f"profile={one.profile!r}"]),
    ]
    if changed := ", ".join(f"{name}={value!r}" for name, value in one.changed_settings.items()):
        arguments.append(f"settings=purport.Settings({changed})")
    if one.min_confidence != MIN_CONFIDENCE:
        arguments.append(f"min_confidence={one.min_confidence:g}")
    return f"purport.load({', '.join(arguments)})"

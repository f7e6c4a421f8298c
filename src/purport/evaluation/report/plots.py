"""The report's line plots, as coordinates that its template draws."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from purport.evaluation.comparison.experiment import level_name

Points = Sequence[tuple[float, float]]

_FEWEST_IN_A_BIN = 5


class Axis(NamedTuple):
    title: str
    ticks: Sequence[tuple[float, str]]  # the first and the last are its ends

    def share(self, value: float) -> float:
        low, high = self.ticks[0][0], self.ticks[-1][0]
        return (value - low) / (high - low)


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str
    x: Axis
    y: Axis
    lines: Mapping[str, Points]
    marks: int | None = None  # only so many of each line's first points get a mark
    diagonal: bool = False


def plots(figures: Mapping[str, Any], names: Sequence[str]) -> Iterator[Plot]:
    if len(noise := figures["noise"]) > 1:
        steps = sorted(noise, key=lambda step: -math.inf if step["snr"] is None else -step["snr"])
        labels = [level_name(step["snr"]) for step in steps]
        caption = "Every configuration hears the same stretch of noise."
        yield _errors("Error against noise", caption, "Signal to noise", labels, steps, names)
    if steps := figures["examples"]:
        labels = [str(step["examples"] or "all") for step in steps]
        caption = "Each larger set holds the smaller ones."
        yield _errors(
            "Error against examples", caption, "Examples of each intent", labels, steps, names
        )
    yield _tradeoff(figures["tradeoff"], [name for name in names if name in figures["tradeoff"]])
    lines = {
        name: [(one["confidence"], one["accuracy"]) for one in bins]
        for name in names
        if (
            bins := [
                b for b in figures["calibration"].get(name, ()) if b["results"] >= _FEWEST_IN_A_BIN
            ]
        )
    }
    if lines:
        caption = (
            f"Accepted results, in bins of at least {_FEWEST_IN_A_BIN}. "
            "Below the diagonal, a configuration is too sure of itself."
        )
        axes = _percentages("Confidence", 1), _percentages("Right", 1)
        yield Plot("Calibration", caption, *axes, lines, diagonal=True)


def _errors(
    title: str,
    caption: str,
    along: str,
    labels: Sequence[str],
    steps: Sequence[Mapping[str, Any]],
    names: Sequence[str],
) -> Plot:
    lines: dict[str, list[tuple[float, float]]] = {}
    for place, step in enumerate(steps):
        for name in filter(step["results"].__contains__, names):
            lines.setdefault(name, []).append((place, step["results"][name]["semantic_error_rate"]))
    y = _percentages("Semantic error", _highest(lines, 1))
    return Plot(title, caption, Axis(along, list(enumerate(labels))), y, lines)


def _tradeoff(curves: Mapping[str, Any], names: Sequence[str]) -> Plot:
    lines = {
        name: [(point["rejected_rate"], point["incorrect_rate"]) for point in curves[name]]
        for name in names
    }
    caption = (
        "The mark is each configuration as it is. "
        "The line shows what asking for a higher confidence would do."
    )
    x = _percentages("Rejected", _highest(lines, 0))
    y = _percentages("Wrong actions", _highest(lines, 1))
    return Plot("Wrong actions against rejections", caption, x, y, lines, marks=1)


def _highest(lines: Mapping[str, Points], axis: int) -> float:
    return max((point[axis] for points in lines.values() for point in points), default=0.0)


def _percentages(title: str, highest: float) -> Axis:
    percent = max(round(100 * highest, 6), 1)
    step = next(step for step in (0.25, 0.5, 1, 2, 5, 10, 20) if percent <= 5 * step)
    ticks = (index * step for index in range(math.ceil(percent / step) + 1))
    return Axis(title, [(tick / 100, f"{tick:g}%") for tick in ticks])

"""The report's line plots, as coordinates that its template draws."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from purport.evaluation.comparison.experiment import level_name
from purport.evaluation.report.labels import Spot, apart, placed

Points = Sequence[tuple[float, float]]

_MOST_TICKS = 6  # whose labels fit side by side on a phone


class Axis(NamedTuple):
    title: str
    ticks: Sequence[tuple[float, str]]  # the first and the last are its ends

    def share(self, value: float) -> float:
        low, high = self.ticks[0][0], self.ticks[-1][0]
        return (value - low) / (high - low)


class Label(NamedTuple):
    name: str  # of the configuration
    point: Spot
    text: str


@dataclass(frozen=True)
class Plot:
    title: str
    x: Axis
    y: Axis
    lines: Mapping[str, Sequence[Spot]]
    labels: Sequence[Label]
    caption: str = ""
    diagonal: bool = False

    @property
    def placed_labels(self) -> list[tuple[Label, Spot]]:
        spots = placed([(label.point, label.text) for label in self.labels])
        return list(zip(self.labels, spots, strict=True))


def error_plots(figures: Mapping[str, Any], names: Sequence[str]) -> Iterator[Plot]:
    """Each configuration has a line, which is numbered by its place in `names`."""
    if len(noise := figures["noise"]) > 1:
        steps = sorted(noise, key=lambda step: -math.inf if step["snr"] is None else -step["snr"])
        x = _steps("Signal to noise", [level_name(step["snr"]) for step in steps])
        caption = "Every configuration hears the same stretch of noise."
        yield _errors("Error against noise", caption, x, steps, names)
    if steps := figures["examples"]:
        x = _steps("Examples of each intent", [str(step["examples"] or "all") for step in steps])
        caption = "Each larger set holds the smaller ones."
        yield _errors("Error against examples", caption, x, steps, names)


def threshold_plot(name: str, curve: Sequence[Mapping[str, float]]) -> Plot:
    """One configuration's wrong actions against its rejections, labelled with the thresholds."""
    points = [(point["rejected_rate"], point["incorrect_rate"]) for point in curve]
    x = _percentages("Rejected", max(rejected for rejected, _ in points))
    y = _percentages("Wrong actions", max(wrong for _, wrong in points))
    spots = _spots(points, x, y)
    labels = [Label(name, spots[n], threshold_name(curve[n]["confidence"])) for n in apart(spots)]
    return Plot(name, x, y, {name: spots}, labels)


def calibration_plot(name: str, calibration: Mapping[str, Any]) -> Plot | None:
    """One configuration's bins, labelled with their sizes, on the scale that all share."""
    if not (bins := calibration[name]):
        return None
    every = chain(*calibration.values())
    lowest = min(min(one["confidence"], one["accuracy"]) for one in every)
    x, y = (_percentages(title, 1, lowest) for title in ("Confidence", "Right"))
    spots = _spots([(one["confidence"], one["accuracy"]) for one in bins], x, y)
    labels = [Label(name, spots[n], f"n={one['results']}") for n, one in enumerate(bins)]
    return Plot(name, x, y, {name: spots}, labels, diagonal=True)


def threshold_name(confidence: float) -> str:
    return str(confidence) if confidence else "as is"


def _errors(
    title: str, caption: str, x: Axis, steps: Sequence[Mapping[str, Any]], names: Sequence[str]
) -> Plot:
    lines: dict[str, list[tuple[float, float]]] = {name: [] for name in names}
    for place, step in enumerate(steps):
        for name, row in step["results"].items():
            lines[name].append((place, row["semantic_error_rate"]))
    y = _percentages("Semantic error", max(y for points in lines.values() for _, y in points))
    if absent := [name for name in names if not lines[name]]:
        caption += f" Not run for this: {', '.join(absent)}."
    spots = {name: _spots(points, x, y) for name, points in lines.items()}
    numbered = enumerate(spots.items(), start=1)
    labels = [Label(name, line[-1], str(number)) for number, (name, line) in numbered if line]
    return Plot(title, x, y, spots, labels, caption)


def _spots(points: Points, x: Axis, y: Axis) -> list[Spot]:
    return [Spot(x.share(across), 1 - y.share(up)) for across, up in points]


def _steps(title: str, labels: Sequence[str]) -> Axis:
    every = math.ceil(len(labels) / _MOST_TICKS)
    return Axis(title, [(n, "" if n % every else label) for n, label in enumerate(labels)])


def _percentages(title: str, highest: float, lowest: float = 0.0) -> Axis:
    high = max(round(100 * highest, 6), 1)
    low = min(round(100 * lowest, 6), high - 1)
    step = next(step for step in (0.5, 1, 2, 5, 10, 20) if high - low <= (_MOST_TICKS - 1) * step)
    ticks = (index * step for index in range(math.floor(low / step), math.ceil(high / step) + 1))
    return Axis(title, [(tick / 100, f"{tick:g}%") for tick in ticks])

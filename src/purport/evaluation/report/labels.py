"""Places the labels of a plot's points so that none covers another, even on a phone."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

# In pixels: the least size of a plot's area, as in report.css, and that of its type.
_WIDTH, _HEIGHT = 200, 220
_LINE, _LETTER, _GAP = 20, 8, 8
_OVERHANG = 30  # of a label, past the right edge


class Spot(NamedTuple):
    """In shares of the plot's area, from the top left."""

    x: float
    y: float


class _Box(NamedTuple):
    x: float  # of the centre
    y: float
    width: float

    def covers(self, other: "_Box") -> bool:
        is_level = abs(self.y - other.y) < _LINE
        return is_level and abs(self.x - other.x) < (self.width + other.width) / 2


def placed(labels: Sequence[tuple[Spot, str]]) -> list[Spot]:
    """The centre of each label: the first free place to the right of its point, or above it."""
    taken = [_Box(point.x * _WIDTH, point.y * _HEIGHT, _GAP) for point, _ in labels]
    for point, (_, text) in zip(taken[:], labels, strict=True):
        places = _places(point, max(_LINE, _LETTER * len(text) + _GAP))
        taken.append(next(box for box in places if not any(map(box.covers, taken))))
    return [Spot(box.x / _WIDTH, box.y / _HEIGHT) for box in taken[len(labels) :]]


def apart(points: Sequence[Spot]) -> list[int]:
    """The places of the points that there is room to label. The first and the last are kept."""
    kept = [len(points) - 1]
    for place in reversed(range(1, len(points) - 1)):
        if all(_are_far(points[place], points[other]) for other in (0, kept[-1])):
            kept.append(place)
    return sorted({0, *kept})


def _are_far(one: Spot, other: Spot) -> bool:
    return abs(one.x - other.x) * _WIDTH > 3 * _LINE or abs(one.y - other.y) * _HEIGHT > _LINE


def _places(point: _Box, width: float) -> Iterator[_Box]:
    """Nearest first. Only if the plot is full do they go on above it."""
    rows = range(-_HEIGHT // _LINE, _HEIGHT // _LINE)
    across = [_GAP + width / 2, *(-_GAP - width * (n + 0.5) for n in range(_WIDTH // _LINE))]
    boxes = [
        _Box(point.x + x, point.y + (row - 0.5) * _LINE, width) for x in across for row in rows
    ]
    boxes.sort(key=lambda box: abs(box.y - point.y) + 2 * max(point.x - box.x, 0))
    for box in boxes:
        fits_across = width / 2 <= box.x <= _WIDTH + _OVERHANG - width / 2
        if fits_across and -_LINE / 2 <= box.y <= _HEIGHT - _LINE / 4:
            yield box
    yield from (_Box(point.x, -row * _LINE, width) for row in count(1))

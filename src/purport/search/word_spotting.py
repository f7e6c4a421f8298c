"""Word spotting into a lattice, and sentences that grow outwards from its surest words.

Kawahara, Araki and Doshita, section 3, approach (2).
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from purport._support.compiled import compiled
from purport.search.network import Floats, Ints, Spellings, ints, offsets
from purport.search.phone_graph import BLANK
from purport.search.trellis import IMPOSSIBLE

_UNIT_GAIN = 3.5  # nats for each unit of sound that a word explains
_WORD_COST = 8.0
_PAIR_GAIN = 7.0  # for neighbours that the grammar has
_SHARED_FRAMES, _SHARING_COST = 2, 1.5  # as in "skim milk"; nats for each
_LATTICE_WORDS = 150


class Spot(NamedTuple):
    start: int  # frames
    end: int
    word: str
    gain: float  # nats, over leaving these frames unexplained


class WordSpotter:
    def __init__(self, words: Sequence[str], spellings: Spellings) -> None:
        self._words = [word for word, ways in zip(words, spellings, strict=True) for _ in ways]
        variants = [variant for ways in spellings for variant in ways]
        self._first_unit = offsets(map(len, variants))
        self._units = ints(unit for variant in variants for unit in variant)

    def lattice(self, scores: Floats) -> list[Spot]:
        """The best places of the best words, in the order of their starts."""
        gains = np.empty((len(self._words), len(scores)), np.float32)
        starts = np.empty(gains.shape, np.int32)
        _spot(self._first_unit, self._units, scores, gains, starts)
        gains += (_UNIT_GAIN * np.diff(self._first_unit) - _WORD_COST)[:, None]
        spots: dict[tuple[str, int], Spot] = {}
        for place in np.argsort(-gains, axis=None)[: 8 * _LATTICE_WORDS].tolist():
            variant, last = divmod(place, len(scores))
            spot = Spot(starts.item(place), last + 1, self._words[variant], gains.item(place))
            if spot.gain > -_PAIR_GAIN and len(spots) < _LATTICE_WORDS:
                spots.setdefault((spot.word, spot.start), spot)
        return sorted(spots.values())


def from_islands(
    lattice: Sequence[Spot], pairs: Container[tuple[str, str]], wanted: int
) -> list[tuple[Spot, ...]]:
    """Each word is an island, and grows the best way to either side. The best sentences first."""

    def grown(spots: Sequence[Spot], leftwards: bool) -> dict[Spot, tuple[float, tuple[Spot, ...]]]:
        sides: dict[Spot, tuple[float, tuple[Spot, ...]]] = {}
        for spot in spots:
            best: tuple[float, tuple[Spot, ...]] = (0.0, ())
            for other, (gain, beyond) in sides.items():
                left, right = (other, spot) if leftwards else (spot, other)
                shared = max(left.end - right.start, 0)
                if shared <= _SHARED_FRAMES and left.start < right.start and left.end < right.end:
                    gain -= _SHARING_COST * shared
                    gain += other.gain + _PAIR_GAIN * ((left.word, right.word) in pairs)
                    best = (gain, (other, *beyond)) if gain > best[0] else best
            sides[spot] = best
        return sides

    before, after = grown(lattice, leftwards=True), grown(lattice[::-1], leftwards=False)
    sentences: dict[tuple[str, ...], tuple[Spot, ...]] = {}
    for island in sorted(lattice, key=lambda spot: -before[spot][0] - spot.gain - after[spot][0]):
        spots = (*before[island][1][::-1], island, *after[island][1])
        sentences.setdefault(tuple(spot.word for spot in spots), spots)
    return list(sentences.values())[:wanted]


@compiled
def _spot(first_unit: Ints, units: Ints, scores: Floats, best: Floats, starts: Ints) -> None:
    """For each variant and frame: its best score if it ends there, and where it then starts."""
    for variant in range(len(best)):
        entering = np.zeros(len(scores) + 1, np.float32)  # it may start anywhere
        began = np.arange(len(scores) + 1)
        for unit in units[first_unit[variant] : first_unit[variant + 1]]:
            inside = after = IMPOSSIBLE
            inside_start = after_start = 0
            for frame in range(len(scores)):
                if entering[frame] > inside:
                    inside, inside_start = entering[frame], began[frame]
                entering[frame], began[frame] = after, after_start  # for the next unit
                inside += scores[frame, unit]
                after += scores[frame, BLANK]
                if inside > after:
                    after, after_start = inside, inside_start
                best[variant, frame], starts[variant, frame] = inside, inside_start

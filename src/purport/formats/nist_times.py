"""Shares out the timed words of a recording into the pieces that sclite aligns one by one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from purport.formats.nist import Timed

_PIECE = 50  # lines of a ctm file


def by_segment(segments: Sequence[Timed], words: Sequence[Timed]) -> Iterator[tuple[str, str]]:
    """A word goes to the first segment that ends after its middle, or else to the last."""
    start = end = 0
    for segment in segments:
        limit = math.inf if segment is segments[-1] else segment.end
        while end < len(words) and (words[end].start + words[end].end) / 2 < limit:
            end += 1
        if not segment.is_ignored:
            yield segment.text, _text(words[start:end])
        start = end


def by_pause(said: Sequence[Timed], heard: Sequence[Timed]) -> Iterator[tuple[str, str]]:
    """Cut both sides at a pause that they share, near the end of each stretch."""
    while said or heard:
        size = _PIECE
        while not (cut := _cut(said, heard, size)):
            size *= 2
        yield _text(said[: cut[0]]), _text(heard[: cut[1]])
        said, heard = said[cut[0] :], heard[cut[1] :]


@dataclass
class _Place:
    """A word of one side, from which the search for a pause goes backwards."""

    words: Sequence[Timed]
    index: int

    @staticmethod
    def within(words: Sequence[Timed], lines: int) -> "_Place":
        taken = accumulate(word.lines for word in words[:lines])
        place = _Place(words, sum(count <= lines for count in taken))
        place.step_back()
        return place

    @property
    def word(self) -> tuple[float, float]:
        return self.words[max(self.index, 0)][:2]

    @property
    def pause(self) -> tuple[float, float]:
        """After the word. There is none before alternatives."""
        if self.index + 1 == len(self.words):
            return self.word[1], math.inf
        following = self.words[self.index + 1]
        return self.word[1], -math.inf if following.lines > 1 else following.start

    def step_back(self) -> bool:
        """To the plain word before. True if that passed any alternatives."""
        before = self.index = self.index - 1
        while self.index >= 0 and self.words[self.index].lines > 1:
            self.index -= 1
        return self.index < before

    def draw_level(self, other: "_Place") -> bool:
        """Step back until the two words meet in time. True if alternatives cut that short."""
        while self.index >= 0 and self.word[0] > other.word[0]:
            if _overlap(self.word, other.word):
                break
            if self.step_back():
                return True
        return False


def _cut(said: Sequence[Timed], heard: Sequence[Timed], size: int) -> tuple[int, int] | None:
    """How many words of each side stand before the pause."""
    lines = [sum(word.lines for word in side[: size + 1]) for side in (said, heard)]
    if max(lines) <= size or not said or not heard:
        return len(said), len(heard)
    ours, theirs = _Place.within(said, size + 1), _Place.within(heard, size + 1)
    later, earlier = _by_time(ours, theirs)
    while later.draw_level(earlier):
        later, earlier = _by_time(ours, theirs)
    while min(ours.index, theirs.index) > 0 and not _overlap(ours.pause, theirs.pause):
        later, earlier = _by_time(ours, theirs)
        while later.index > 0 and (later.step_back() or earlier.draw_level(later)):
            later, earlier = _by_time(ours, theirs)
    return (ours.index + 1, theirs.index + 1) if max(ours.index, theirs.index) > 0 else None


def _by_time(ours: _Place, theirs: _Place) -> tuple[_Place, _Place]:
    return (ours, theirs) if ours.word[0] > theirs.word[0] else (theirs, ours)


def _overlap(one: tuple[float, float], other: tuple[float, float]) -> bool:
    return min(one[1], other[1]) >= max(one[0], other[0])


def _text(words: Sequence[Timed]) -> str:
    return " ".join(word.text for word in words)

"""Who speaks when: from a channel each, or from a list of turns."""

import heapq
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from purport.audio.endpoints import Speech, split_at_pauses
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.errors import Location, PurportError
from purport.files import read_text

Utterance = tuple[str, Speech]  # with its speaker

_RTTM_LINE = "SPEAKER recording 1 12.5 3.2 <NA> <NA> name <NA> <NA>"


@dataclass(frozen=True)
class SpeakerTurn:
    speaker: str
    start: float  # seconds
    end: float


def read_rttm(path: Path, recordings: Sequence[str]) -> list[list[SpeakerTurn]]:
    """A diariser's turns for each named recording. With only one, the names need not match."""
    turns: dict[str, list[SpeakerTurn]] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        fields = line.split()
        if fields[:1] != ["SPEAKER"]:
            continue
        try:
            start, length, speaker = float(fields[3]), float(fields[4]), fields[7]
            if not (0 <= start < math.inf and 0 <= length < math.inf):
                raise ValueError(line)
        except (ValueError, IndexError) as error:
            message = (
                f"this is no turn. Give the start and length in seconds, as in '{_RTTM_LINE}'."
            )
            raise PurportError(message, Location(path, number)) from error
        turns.setdefault(fields[1], []).append(SpeakerTurn(speaker, start, start + length))
    if len(turns) == len(recordings) == 1:
        return list(turns.values())
    if missing := [name for name in recordings if name not in turns]:
        message = f"there are no turns for {missing[0]}. Add lines like '{_RTTM_LINE}'."
        raise PurportError(message, Location(path))
    return [turns[name] for name in recordings]


def by_channel(
    channels: Iterable[tuple[str, Iterable[Samples]]], pause: float
) -> Iterator[Utterance]:
    """The utterances of all channels, in the order in which they start."""
    tracks = [zip(itertools.repeat(n), split_at_pauses(blocks, pause)) for n, blocks in channels]
    return heapq.merge(*tracks, key=lambda utterance: utterance[1].start)


def by_turn(
    blocks: Iterable[Samples], turns: Sequence[SpeakerTurn], pause: float
) -> Iterator[Utterance]:
    """Cut at each change of speaker too. Speech between turns goes to the nearer one."""
    changes = _changes(turns)
    edges = np.array([round(time * SAMPLE_RATE) for time, _ in changes[1:]], int)
    for index, pieces in itertools.groupby(_cut(blocks, edges), key=lambda piece: piece[0]):
        start, speaker = changes[index]
        for speech in split_at_pauses((samples for _, samples in pieces), pause):
            yield speaker, replace(speech, start=start + speech.start)


def _changes(turns: Sequence[SpeakerTurn]) -> list[tuple[float, str]]:
    """When each new speaker takes over. In an overlap, the last to start has the floor."""
    waiting = sorted(turns, key=lambda turn: -turn.start)
    speaking: list[SpeakerTurn] = []
    changes: list[tuple[float, str]] = []
    last_heard = 0.0
    times = sorted({time for turn in turns for time in (turn.start, turn.end)})
    for start, end in itertools.pairwise(times):
        while waiting and waiting[-1].start <= start:
            speaking.append(waiting.pop())
        speaking = [turn for turn in speaking if turn.end > start]
        if speaking:
            if not changes or changes[-1][1] != speaking[-1].speaker:
                changes.append(((last_heard + start) / 2 if changes else 0.0, speaking[-1].speaker))
            last_heard = end
    return changes or [(0.0, "")]


def _cut(blocks: Iterable[Samples], edges: np.ndarray) -> Iterator[tuple[int, Samples]]:
    """Pieces that cross no edge, each with the number of edges before it."""
    start = 0
    for block in blocks:
        first, last = np.searchsorted(edges, [start, start + len(block)])
        yield from enumerate(np.split(block, edges[first:last] - start), int(first))
        start += len(block)

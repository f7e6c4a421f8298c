"""A dialogue's input, turn by turn: from the microphone, from recordings or from typed lines."""

import os
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from purport.audio import microphone as devices
from purport.audio.endpoints import split_at_pauses
from purport.audio.reading import read_blocks
from purport.audio.samples import SAMPLE_RATE, Samples
from purport.dialogue.state import Reply
from purport.errors import PurportError
from purport.live.stream import Event, Stream
from purport.options import CallOptions
from purport.recognition.hearing import Heard
from purport.result import Result

if TYPE_CHECKING:
    from purport.app import App
    from purport.dialogue.manager import Dialogue

_Item = TypeVar("_Item")
_Options = Callable[[], CallOptions]
_Tick = Callable[[], None]

_TICK_SECONDS = 0.25
_KEPT_SAMPLES = 40 * SAMPLE_RATE  # the longest utterance, and the pause after it
_BACKLOG = 1_000  # lines or chunks


@dataclass(frozen=True)
class Turn:
    result: Result
    samples: Samples | None = None  # the utterance at 16 kHz, unless it was typed
    is_overlap: bool = False  # heard while the app was speaking, so it may be the app's own voice
    reply: Reply | None = None  # of the dialogue, which is not given overlapping speech


def turns(
    app: "App",
    recordings: Sequence[str | os.PathLike[str]] = (),
    microphone: bool = False,
    options: _Options = lambda: {},
    *,
    is_speaking: Callable[[], bool] = lambda: False,
    tick: _Tick = lambda: None,
    dialogue: "Dialogue | None" = None,
) -> Iterator[Turn]:
    """The utterances of the recordings or the microphone, or else the lines of standard input.

    `options` is asked again after each turn. `tick` is called several times a second while input
    is awaited, in the caller's thread. `is_speaking` is called in another. With a `dialogue`,
    each turn also has its `reply`.
    """
    if recordings and microphone:
        raise PurportError("there are two sources of speech. Give recordings or the microphone.")
    if microphone:
        return _live(app, options, is_speaking, tick, dialogue)
    if recordings:
        return _recorded(app, recordings, options, tick, dialogue)
    return _typed(app, options, tick, dialogue)


def _turn(
    outcome: Result | Reply, samples: Samples | None = None, is_overlap: bool = False
) -> Turn:
    if isinstance(outcome, Reply):
        return Turn(outcome.result, samples, is_overlap, outcome)
    return Turn(outcome, samples, is_overlap)


def _typed(
    app: "App", options: _Options, tick: _Tick, dialogue: "Dialogue | None"
) -> Iterator[Turn]:
    for line in _awaited(sys.stdin, tick):
        if text := line.removeprefix("\ufeff").strip():
            yield _turn((dialogue or app).parse(text, **options()))


def _recorded(
    app: "App",
    recordings: Iterable[str | os.PathLike[str]],
    options: _Options,
    tick: _Tick,
    dialogue: "Dialogue | None",
) -> Iterator[Turn]:
    for path in recordings:
        for speech in split_at_pauses(read_blocks(path, None)):
            tick()
            yield _turn((dialogue or app).recognize(Heard(speech), **options()), speech.samples)


def _live(
    app: "App",
    options: _Options,
    is_speaking: Callable[[], bool],
    tick: _Tick,
    dialogue: "Dialogue | None",
) -> Iterator[Turn]:
    app.warm_up()
    stream, tape, is_overlap = Stream(app, dialogue=dialogue, **options()), _Tape(), False

    def heard(events: Iterable[Event]) -> Iterator[Turn]:
        for outcome in (event for event in events if isinstance(event, Result | Reply)):
            result = outcome.result if isinstance(outcome, Reply) else outcome
            yield _turn(outcome, tape.between(result.start or 0, result.end or 0), is_overlap)
            stream.options = options()

    # A chunk is marked as it arrives, since recognition may be some way behind.
    marked = ((chunk, is_speaking()) for chunk in devices.microphone())
    for chunk, is_marked in _awaited(marked, tick):
        if is_marked != is_overlap:  # else a prompt answer would be one utterance with the question
            yield from heard(stream.finish())
            tape, is_overlap = _Tape(), is_marked
            stream.dialogue = None if is_overlap else dialogue  # it must not answer itself
        tape.add(chunk)
        yield from heard(stream.feed(chunk))
    yield from heard(stream.finish())


class _Tape:
    """The latest audio of a stream."""

    def __init__(self) -> None:
        self._chunks = deque[Samples]()
        self._start = self._end = 0  # samples into the stream

    def add(self, chunk: Samples) -> None:
        self._chunks.append(chunk)
        self._end += len(chunk)
        while self._end - self._start - len(self._chunks[0]) > _KEPT_SAMPLES:
            self._start += len(self._chunks.popleft())

    def between(self, start: float, end: float) -> Samples:
        first, last = (max(round(time * SAMPLE_RATE) - self._start, 0) for time in (start, end))
        return np.concatenate(self._chunks)[first:last]


def _awaited(items: Iterable[_Item], tick: _Tick) -> Iterator[_Item]:
    """Reads in a thread, so that the caller's clock runs while nothing comes."""
    arrived = queue.Queue[tuple[_Item] | Exception | None](_BACKLOG)

    def read() -> None:
        try:
            for item in items:
                arrived.put((item,))
            arrived.put(None)
        except UnicodeDecodeError:
            arrived.put(PurportError("the input is not UTF-8 text. Give audio as a recording."))
        except Exception as error:
            arrived.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        tick()
        try:
            message = arrived.get(timeout=_TICK_SECONDS)
        except queue.Empty:
            continue
        if message is None:
            return
        if isinstance(message, Exception):
            raise message
        yield message[0]

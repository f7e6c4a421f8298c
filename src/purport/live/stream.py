"""Feed audio as it arrives, and get each utterance's result as soon as the speaker has stopped."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Unpack

from purport.audio.endpoints import PAUSE, Endpointer, Speech, Stretch
from purport.audio.samples import SAMPLE_RATE
from purport.dialogue.state import Reply
from purport.errors import PurportError
from purport.live.intake import Chunk, Intake
from purport.live.wake import WakePhrase
from purport.options import CallOptions, check_choice
from purport.recognition.hearing import Heard
from purport.result import Result

if TYPE_CHECKING:
    from purport.app import App
    from purport.dialogue.manager import Dialogue

_AWAKE_SECONDS = 8.0  # in which a command must start, after the wake phrase alone
_LEAST_CERTAINTY = 0.7  # that it is speech; an open microphone hears far more noise than commands
_TOO_LONG = "too long"
_PARTIAL_SECONDS = 0.5
_PARTIAL_GROWTH = 0.2  # each partial hears the whole utterance again, so they thin out


@dataclass(frozen=True)
class Partial:
    """The words so far of an utterance that is not over. Later ones may differ."""

    text: str


@dataclass(frozen=True)
class Woken:
    """The wake phrase was said. The command may follow at once, or after a pause."""

    time: float  # seconds into the stream


Event = Partial | Woken | Result | Reply


class _Outcome(NamedTuple):
    woken: Woken | None
    result: Result | None
    heard: Heard | None


class Stream:
    """One source of audio. `options` may be changed at any time, and holds from the next result.

    With a `dialogue`, each utterance gives a `Reply` in place of its `Result`.
    """

    def __init__(
        self,
        app: "App",
        sample_rate: int = SAMPLE_RATE,
        *,
        wake: str | None = None,
        partials: bool = False,
        pause: float = PAUSE,
        dialogue: "Dialogue | None" = None,
        **options: Unpack[CallOptions],
    ) -> None:
        if not 0.1 <= pause <= 10:
            raise PurportError(f"pause is {pause!r}. Give 0.1 to 10 seconds.")
        for name in options:  # now, rather than at the first utterance
            check_choice("option", name, CallOptions.__annotations__)
        self.app = app
        self.options = options
        self.dialogue = dialogue
        self._sample_rate, self.partials, self._pause = sample_rate, partials, pause
        self._wake = (
            None
            if wake is None
            else WakePhrase(wake, app.definition.pronunciations, app.definition.resolved_language)
        )
        self._restart()

    @property
    def held_seconds(self) -> float:
        """The length so far of the utterance under way."""
        return self._endpointer.held_seconds

    def feed(self, chunk: Chunk) -> list[Event]:
        """Take float or int16 samples, or raw 16-bit little-endian bytes, in any amount."""
        samples, at_level = self._intake.feed(chunk)
        if not len(samples):
            return []
        return [*self._finals(self._endpointer.feed(samples, at_level)), *self._look_ahead()]

    def finish(self) -> list[Event]:
        """End the utterance under way. Whatever is fed next starts a new recording."""
        ended = self._endpointer.feed(*self._intake.feed(b"", is_last=True))
        try:
            return list(self._finals([*ended, *self._endpointer.finish()]))
        finally:
            self._restart()

    def listen(self, chunks: Iterable[Chunk]) -> Iterator[Event]:
        """Feed all the chunks, then finish."""
        for chunk in chunks:
            yield from self.feed(chunk)
        yield from self.finish()

    def _restart(self) -> None:
        self._intake, self._endpointer = Intake(self._sample_rate), Endpointer(self._pause)
        self._awake_until = self._announced = self._previewed = -1.0  # seconds into the stream
        self._partial = ""
        self._early: tuple[object, _Outcome] | None = None

    def _finals(self, stretches: Iterable[Stretch]) -> Iterator[Event]:
        for stretch in stretches:
            woken, result, heard = self._outcome(stretch)
            yield from self._announce(woken, stretch)
            self._early, self._partial = None, ""
            if woken:
                self._awake_until = stretch.speech.end + _AWAKE_SECONDS
            if result and heard and self.dialogue and result.reason != _TOO_LONG:
                reply = self.dialogue.respond(heard, result, **self.options)
                self._awake_until = -1.0 if reply.commands else self._awake_until
                yield reply
            elif result:
                self._awake_until = -1.0 if result.accepted else self._awake_until
                yield result

    def _look_ahead(self) -> Iterator[Event]:
        if not (unfinished := self._endpointer.unfinished()):
            return
        stretch, is_paused = unfinished
        speech = stretch.speech
        if is_paused:  # the result is made now, so that it is ready when the pause proves the end
            woken, result, _ = self._outcome(stretch)
            text = result.text if result else ""
        elif self.partials and not stretch.starts_cut and self._is_preview_due(speech):
            self._previewed = speech.end
            woken, heard = self._command(speech)
            text = self.app.preview(heard, **self.options) if heard else ""
        else:
            return
        yield from self._announce(woken, stretch)
        if self.partials and text and text != self._partial:
            self._partial = text
            yield Partial(text)

    def _is_preview_due(self, speech: Speech) -> bool:
        wait = max(_PARTIAL_SECONDS, _PARTIAL_GROWTH * (speech.end - speech.start))
        return speech.end >= max(self._previewed, speech.start + _PARTIAL_SECONDS) + wait

    def _announce(self, woken: Woken | None, stretch: Stretch) -> Iterator[Woken]:
        if woken and self._announced != stretch.speech.start:
            self._announced = stretch.speech.start
            yield woken

    def _outcome(self, stretch: Stretch) -> _Outcome:
        speech = stretch.speech
        key = (speech.start, speech.end, stretch.ends_cut, self.app, dict(self.options))
        if not self._early or self._early[0] != key:
            woken, heard = self._command(speech)
            self._early = (
                key,
                _Outcome(woken, self._result(heard, stretch) if heard else None, heard),
            )
        return self._early[1]

    def _result(self, heard: Heard, stretch: Stretch) -> Result:
        said, whole = heard.speech, stretch.speech
        assert said is not None
        lead, trail = said.start - whole.start, whole.end - said.end
        if (stretch.starts_cut and lead < self._pause) or (
            stretch.ends_cut and trail < self._pause
        ):
            # A piece of a longer talk may sound like a command, and mean something else.
            return Result(reason=_TOO_LONG, start=said.start, end=said.end)
        return self.app.recognize(heard, **self.options)

    def _command(self, speech: Speech) -> tuple[Woken | None, Heard | None]:
        """The part of the speech that is meant for the app."""
        heard = self._heard(speech)
        if not heard or not self._wake:
            return None, heard
        if not (spotted := self._wake.spot(heard, self.app.models)):
            is_asking = self.dialogue is not None and self.dialogue.is_asking
            return None, heard if is_asking or speech.start <= self._awake_until else None
        rest = speech.samples[max(round((spotted.end - speech.start) * SAMPLE_RATE), 0) :]
        command = (
            self._heard(Speech(rest, spotted.end, speech.certainty)) if spotted.has_more else None
        )
        return Woken(round(spotted.end, 3)), command

    def _heard(self, speech: Speech) -> Heard | None:
        """Heard again as a whole, speech is placed better, and most noise falls out."""
        found = self.app.hear(speech.samples, SAMPLE_RATE).speech
        if not found or (certainty := (speech.certainty + found.certainty) / 2) < _LEAST_CERTAINTY:
            return None
        return Heard(Speech(found.samples, round(speech.start + found.start, 4), certainty))

"""A conversation with one user: its state, its clock, and its typed and spoken turns."""

import time
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from purport.dialogue.listening import Answer, Listener
from purport.dialogue.slots import Slots
from purport.dialogue.state import Draft, Reply, State, read_state
from purport.dialogue.turn import Turn
from purport.errors import AppError, PurportError
from purport.options import CallOptions
from purport.result import Command, Result
from purport.understanding.request import Requests

if TYPE_CHECKING:
    from purport.app import App
    from purport.audio.reading import Audio
    from purport.recognition.hearing import Heard

_MENTION_LAPSES = 10  # times the timeout, after which "it" stands for nothing


class Dialogue:
    """One conversation with one user; see `App.dialogue`."""

    def __init__(
        self,
        app: "App",
        parts: tuple[Slots, Listener, Requests],
        state: object,
        timeout: float,
    ) -> None:
        if not isinstance(timeout, int | float) or not timeout > 0:
            raise PurportError(f"timeout is {timeout!r}. Give a number of seconds above 0.")
        self.app = app
        self.timeout = timeout
        self.clock: Callable[[], float] = time.time
        self._slots, self._listener, self._requests = parts
        if app.definition.confirmed and not self._slots.language.answers.prompts.confirm:
            code = self._slots.language.code
            raise AppError(f"`confirm` needs words for yes and no, and {code!r} has none built in.")
        self.state = state

    @property
    def state(self) -> Any:
        """Plain data, fit for JSON. To go on from it, assign it or give it to `App.dialogue`."""
        return asdict(self._state)

    @state.setter
    def state(self, stored: object) -> None:
        state = read_state(stored)
        # The app may have been edited since.
        is_known = all(draft.intent in (*self.app.intents, None) for draft in state.drafts)
        self._state = state if is_known else State()

    @property
    def is_asking(self) -> bool:
        """Whether a question is open, and has not lapsed."""
        return self._current().is_open

    def parse(self, text: str, **options: Unpack[CallOptions]) -> Reply:
        """Take a typed turn."""
        return self._reply(self.app.parse(text, **options), Answer(text, is_sure=True), options)

    def recognize(
        self, audio: "Audio | Heard", sample_rate: int | None = None, **options: Unpack[CallOptions]
    ) -> Reply:
        """Take a spoken turn, given as to `App.recognize`."""
        from purport.recognition.hearing import Heard

        heard = audio if isinstance(audio, Heard) else self.app.hear(audio, sample_rate)
        return self.respond(heard, self.app.recognize(heard, **options), **options)

    def respond(self, heard: "Heard", result: Result, **options: Unpack[CallOptions]) -> Reply:
        """Take a spoken turn that the app has recognised already."""
        answer = self.answer(heard, result, **options)
        if result.accepted and answer.is_sure and answer.text != result.text:
            result = replace(
                self.app.parse(answer.text, **options), start=result.start, end=result.end
            )
        return self._reply(result, answer, options)

    def answer(self, heard: "Heard", result: Result, **options: Unpack[CallOptions]) -> Answer:
        """The words of a spoken turn, as the dialogue hears them. The turn is not taken."""
        state = self._current()
        if heard.speech and (state.is_open or (state.drafts and not result.accepted)):
            return self._listener.answer(heard, result, state, options)
        return Answer(result.text, result.accepted)

    def ask(self, prompt: str, command: Command, slot: str | None = None) -> None:
        """Open a question of the program's own: for a slot of the command, or else to confirm it.

        The caller says the prompt. The reply to the answer then gives the command.
        """
        draft = Draft(command.intent, command.slots, missing=[slot] if slot else [])
        frames = self._slots.frames(draft)
        if not frames or (slot and slot not in frames.slots):
            lacking = f"slot {slot!r} in" if frames else "intent"
            raise PurportError(f"the app has no {lacking} {command.intent!r}. Name one of its own.")
        self._state = State(
            [draft],
            "asking" if slot else "confirming",
            prompt=prompt,
            mentions=self._state.mentions,
            time=self.clock(),
        )

    def _current(self) -> State:
        """The state, less what has lapsed."""
        state, age = self._state, abs(self.clock() - self._state.time)
        if age <= self.timeout:
            return state
        mentions = state.mentions if age <= _MENTION_LAPSES * self.timeout else []
        return State(mentions=mentions, time=state.time)

    def _reply(self, result: Result, answer: Answer, options: CallOptions) -> Reply:
        current, request = self._current(), self._requests.read(options)
        turn = Turn(
            self._slots, current, result, answer, request, partial(self.app.parse, **options)
        )
        state, reply = turn.outcome()
        if self._state.is_open and not current.is_open and reply.act == "unclear":
            reply = replace(reply, prompt=self._slots.language.answers.prompts.lapsed or None)
        # Talk that is not understood must not keep a question open.
        self._state = state if reply.act == "unclear" else replace(state, time=self.clock())
        return reply

"""A dialogue's commands become moves, and moves change a state that is plain data."""

import inspect
import re
import time
from collections import deque
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import purport

from .alarms import AlarmMoves
from .procedure import Procedure
from .state import Note, Progress, State
from .steps import CannotError, ConfirmError, StepMoves, joined
from .vocabulary import having, short_titles, supply_names

APP = Path(__file__).parent

_HELP = {
    None: "Say open and a title; then next, repeat or where are we. There is help on navigation, "
    "notes, alarms, values, volume and challenge verify.",
    "navigation": "Say next, previous, go to step five, preview step six, skip or undo.",
    "notes": "Say take a note, and then the note. You can play, list and delete notes.",
    "alarms": "Say set a timer for ten minutes, or an alarm for six pm. List or cancel them too.",
    "values": "When a step asks for a value, say the number. Say read the value to hear it.",
    "volume": "Say louder, quieter, or set the volume to fifty.",
    "challenge verify": "In that mode I read each step in brief, and you answer checked or no.",
}
_VOLUME_STEP, _QUIETEST_STEP = 15, 10  # percent
_UNDO_DEPTH = 50
_RINGING_SECONDS = 30  # for so long, "stop the alarm" means the one that rang


@dataclass(frozen=True)
class Move:
    """The meaning of "no, I said step four" is Move("go_to", {"step": 4}, is_correction=True)."""

    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    is_correction: bool = False

    @classmethod
    def of(cls, command: purport.Command, is_correction: bool) -> "Move":
        name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", command.intent or "")
        arguments = {slot: values[-1] for slot, values in command.slots.items() if slot != "move"}
        return cls(name, arguments, is_correction or "move" in command.slots)


@dataclass(frozen=True)
class Reply:
    text: str
    audio: str | None = None  # a recorded note, whose words are the text
    proposal: purport.Command | None = None  # that the text asks about


class Navigator:
    def __init__(
        self, library: dict[str, Procedure], state: State, clock: Callable[[], float] = time.time
    ) -> None:
        self.library, self.state, self._clock = library, state, clock
        state.title = state.title if state.title in library else None
        state.dictating = None  # the first words after a restart are no note
        self._history = deque[State](maxlen=_UNDO_DEPTH)
        self._last: tuple[Move, State] | None = None  # what a correction replaces
        self._rang_at = 0.0

    def options(self, app: purport.App) -> purport.CallOptions:
        """What can be meant now. A note is no command, so that all of it is transcribed."""
        if self.state.dictating:
            return {"intents": [], "transcript": True}
        intents = [name for name in app.intents if self._is_asking or name not in ("yes", "no")]
        titles = {title: [title.removesuffix("s")] for title in self.library}  # "pancake recipe"
        lists: dict[str, object] = {"procedure": titles, "short_title": short_titles(titles)}
        if self.state.title and (supplies := supply_names(self._steps.procedure)):
            lists["supply"] = supplies
        return {"intents": intents, "lists": lists}

    def respond(
        self, dialogue: purport.Dialogue, turn: purport.Reply, audio: str | None = None
    ) -> list[Reply]:
        """None to talk that was meant for someone else. `audio` is for a note, if this is one."""
        if step := self.state.dictating:
            self.state.dictating = self._last = dialogue.state = None
            text = turn.result.transcript or turn.result.text
            return [Reply(self._add_note(Note(step, text, audio)))]
        if turn.act == "unclear" and not turn.expects:
            self._last = None  # a correction may now be of this
            return []
        if not turn.commands:
            return [Reply(turn.prompt if turn.expects and turn.prompt else "Nothing is changed.")]
        moves = (Move.of(command, bool(turn.replaces)) for command in turn.commands)
        replies = [reply for move in moves for reply in self.make(move)]
        if replies and (proposal := replies[-1].proposal):
            dialogue.ask(replies[-1].text, proposal)
        return replies

    def make(self, move: Move) -> list[Reply]:
        """A move that is not possible changes nothing, even if it is a correction."""
        untouched, replies = (self.state, self._history.copy()), []
        if replaced := self._last if move.is_correction else None:
            last, earlier = replaced
            if move.name == "record_value" and "step" in last.arguments:  # "no, I said four"
                move = replace(last, arguments={"step": move.arguments.get("value")})
            if self.state != earlier:
                self.state = self._history.pop()
                replies.append(Reply(f"I took back {last.name.replace('_', ' ')}."))
        before = self.state
        self.state = replace(deepcopy(before), dictating=None)
        try:
            reply = self._apply(move)
        except CannotError as error:
            self.state, self._history = untouched
            self._last = replaced or (move, self.state)
            return [
                Reply(str(error), None, error.command if isinstance(error, ConfirmError) else None)
            ]
        if move.name != "undo" and self.state != before:
            self._history.append(before)
        self._last = None if move.name in ("undo", "record_note") else (move, before)
        return replies + ([Reply(reply)] if isinstance(reply, str) else reply)

    def ring(self) -> list[Reply]:
        """For the alarms that are due. No undo brings them back."""
        now = self._clock()
        if due := [alarm for alarm in self.state.alarms if alarm.due <= now]:
            self._rang_at = now
            for state in (self.state, *self._history, *(self._last[1:] if self._last else ())):
                state.alarms = [alarm for alarm in state.alarms if alarm.due > now]
        return [Reply(f"Time is up: the {alarm.name}.") for alarm in due]

    def _apply(self, move: Move) -> str | list[Reply]:
        alarms = AlarmMoves(self.state, self._clock())
        if move == Move("cancel_alarm") and alarms.now < self._rang_at + _RINGING_SECONDS:
            self._rang_at = 0.0
            return "It is off."
        owner = self if hasattr(self, move.name) else alarms
        method = getattr(owner if hasattr(owner, move.name) else self._steps, move.name)
        try:
            inspect.signature(method).bind(**move.arguments)
        except TypeError as error:
            raise CannotError("I did not get all of that. Please say it again.") from error
        reply: str | list[Reply] = method(**move.arguments)
        return reply

    @property
    def _steps(self) -> StepMoves:
        if not (title := self.state.title):
            raise CannotError(f"Open a procedure first. {self.list_procedures()}")
        progress = self.state.progress.setdefault(title, Progress())
        return StepMoves(self.library[title], progress, self.state.is_challenging)

    @property
    def _is_asking(self) -> bool:
        state = self.state
        return bool(state.title and (state.is_challenging or self._steps.open_condition))

    def _add_note(self, note: Note) -> str:
        self._steps.progress.notes.append(note)
        return f"Noted on step {note.step}: {note.text}"

    # The moves that neither StepMoves nor AlarmMoves has

    def open(self, procedure: str) -> str:
        """Where it was left. One that was finished starts anew, with its notes."""
        if procedure not in self.library:  # words that several titles have
            raise CannotError(f"Say which: {' or '.join(having(procedure, self.library))}.")
        self.state.title, steps = procedure, self.library[procedure].steps
        if (progress := self._steps.progress).is_finished:
            self.state.finished.setdefault(procedure, []).append(replace(progress, notes=[]))
            self.state.progress[procedure] = Progress(notes=progress.notes)
        preface = self.library[procedure].preface if self._steps.current == steps[0] else ""
        return joined(f"{procedure}.", preface, self._steps.repeat())

    def close(self) -> str:
        title, self.state.title = self._steps.procedure.title, None
        return f"Closed {title}. Your place, values and notes are kept."

    def list_procedures(self) -> str:
        return f"I have {', '.join(self.library)}."

    def undo(self) -> str:
        if not self._history:
            raise CannotError("There is nothing to undo.")
        self.state = replace(self._history.pop(), dictating=None)
        return f"Undone. {self._steps.where_are_we()}" if self.state.title else "Undone."

    def record_note(self, step: float | None = None, note: str | None = None) -> str:
        number = self._steps.find(step).number
        if note:
            return self._add_note(Note(number, note))
        self.state.dictating = number
        return "Say your note."

    def play_note(self, step: float | None = None) -> list[Reply]:
        notes = self._steps.notes(step)
        return [Reply(f"On step {notes[0].step}:"), *(Reply(n.text, n.audio) for n in notes)]

    def challenge_verify_on(self) -> str:
        self.state.is_challenging = True
        return f"Challenge verify is on. {self._steps.repeat()}"

    def challenge_verify_off(self) -> str:
        self.state.is_challenging = False
        return "Challenge verify is off."

    def set_volume(self, level: int) -> str:
        self.state.volume = min(level, 100)
        return f"Volume {self.state.volume}."

    def volume_up(self) -> str:
        return self.set_volume(self.state.volume + _VOLUME_STEP)

    def volume_down(self) -> str:
        """Never to silence."""
        level = max(self.state.volume - _VOLUME_STEP, _QUIETEST_STEP)
        return self.set_volume(min(level, self.state.volume))

    def stop_reading(self) -> list[Reply]:
        """Every command stops the voice, so nothing is left to do."""
        return []

    def help(self, topic: str | None = None) -> str:
        return _HELP[topic]

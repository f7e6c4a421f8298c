"""Moves within the open procedure: navigation, conditions, values and notes."""

import re
from dataclasses import dataclass

import purport

from .procedure import Procedure, Step
from .state import Note, Progress
from .vocabulary import having, measured_lines


class CannotError(Exception):
    """The move is not possible. The message is the reply."""


class ConfirmError(CannotError):
    """The move waits for a yes to the message, which then gives the command."""

    def __init__(self, question: str, command: purport.Command) -> None:
        super().__init__(question)
        self.command = command


@dataclass
class StepMoves:
    """There is a method for each intent. It changes `progress`, and gives the reply."""

    procedure: Procedure
    progress: Progress
    is_challenging: bool

    @property
    def current(self) -> Step:
        """The first step, if the file was edited and the saved one is gone."""
        steps = self.procedure.steps
        return next((step for step in steps if step.number == self.progress.step), steps[0])

    @property
    def open_condition(self) -> str | None:
        return None if self.current.number in self.progress.conditions else self.current.condition

    def repeat(self) -> str:
        step = self.current
        if self.open_condition:
            question = f"Step {step.number} applies if {self.open_condition}. Is that so?"
            return joined(step.lead, step.caution, question)
        text = step.branch(self._answer)
        if self.is_challenging and text:  # in brief: up to the first colon or full stop
            text = f"{re.split('[:.](?: |$)', text)[0]}?"
        value = "Tell me the value." * step.wants_value(self._answer)
        notes = "It has a note." * any(note.step == step.number for note in self.progress.notes)
        lead = step.lead * (not step.condition)  # else it came with the question
        return joined(lead, step.caution, f"Step {step.number}.", text, value, notes)

    def next(self) -> str:
        step = self.current
        if self.open_condition:
            raise CannotError(f"Say yes, no or skip. {self.repeat()}")
        if step.wants_value(self._answer) and step.number not in self.progress.values:
            raise CannotError(f"Step {step.number} needs a value. Say it, or say skip.")
        if step.number in self.progress.skipped:
            self.progress.skipped.remove(step.number)
        if self.is_challenging and step.number not in self.progress.verified:
            self.progress.verified.append(step.number)
        return self._on()

    def previous(self) -> str:
        return self.go_to(which="previous")

    def go_to(self, step: float | None = None, which: str | None = None) -> str:
        return self._arrive(self.find(step, which))

    def preview(self, step: float | None = None, which: str | None = "next") -> str:
        found = self.find(step, which)
        reply = f"Step {found.number} says: {found.text} We are still at {self.current.number}."
        return joined(found.caution, reply)

    def where_are_we(self) -> str:
        last = self.procedure.steps[-1].number.partition(".")[0]
        return f"{self.procedure.title}, step {self.current.number} of {last}."

    def skip(self, step: float | None = None) -> str:
        found = self.find(step)
        if found.number not in self.progress.skipped:
            self.progress.skipped.append(found.number)
        onward = f" {self._on()}" if found == self.current else ""
        return f"Skipped step {found.number}.{onward}"

    def list_skipped(self) -> str:
        steps, progress = self.procedure.steps, self.progress
        skipped = [step.number for step in steps if step.number in progress.skipped]
        unread = [s.number for s in steps if s.number in progress.jumped and self._is_due(s)]
        parts = (("Skipped", skipped), ("Not read", unread))
        lines = (f"{name}: step {', '.join(numbers)}." for name, numbers in parts if numbers)
        return joined(*lines) or "No step was skipped."

    def list_supplies(self) -> str:
        return joined(*self.procedure.supplies) or f"{self.procedure.title} lists no supplies."

    def amount_of(self, supply: str) -> str:
        """From the supplies, or else from the steps."""
        listed = having(supply, self.procedure.supplies)
        lines = listed or having(supply, measured_lines(self.procedure))
        return joined(*lines) or f"{self.procedure.title} gives no amount of {supply}."

    def yes(self) -> str:
        if not self.open_condition:
            return self.next()  # the answer to a challenge
        self.progress.conditions[self.current.number] = True
        return self.repeat()

    def no(self) -> str:
        if not self.open_condition:
            return self.skip()
        self.progress.conditions[self.current.number] = False
        return self.repeat() if self.current.branch(False) else self._on()

    def record_value(self, value: float) -> str:
        if not self.current.wants_value(self._answer):
            raise CannotError(f"Step {self.current.number} asks for no value.")
        self.progress.values.pop(self.current.number, None)  # so that the latest comes last
        self.progress.values[self.current.number] = value
        return f"Recorded {value:.10g}."

    def read_value(self, step: float | None = None) -> str:
        number = self._latest(list(self.progress.values), step, "value")
        return f"The value of step {number} is {self.progress.values[number]:.10g}."

    def list_notes(self) -> str:
        steps = dict.fromkeys(note.step for note in self.progress.notes)
        return f"There are notes on step {', '.join(steps)}." if steps else "There are no notes."

    def delete_note(self, step: float | None = None) -> str:
        self.progress.notes.remove(note := self.notes(step)[-1])
        return f"Deleted the last note on step {note.step}."

    def notes(self, step: float | None = None) -> list[Note]:
        number = self._latest([note.step for note in self.progress.notes], step, "note")
        return [note for note in self.progress.notes if note.step == number]

    def find(self, step: float | None = None, which: str | None = None) -> Step:
        """By its number or its position, and with neither the current one."""
        steps = self.procedure.steps
        if step is not None:
            if found := [each for each in steps if each.number == f"{step:g}"]:
                return found[0]
            raise CannotError(f"There is no step {step:g}.")
        at = steps.index(self.current)
        at = {None: at, "next": at + 1, "previous": at - 1, "last": len(steps) - 1}[which]
        if not 0 <= at < len(steps):
            raise CannotError(f"This is the {'first' if at < 0 else 'last'} step.")
        return steps[at]

    def _latest(self, having: list[str], step: float | None, thing: str) -> str:
        """The step that is meant: the one named, or else this one, or else the latest with one."""
        number = self.find(step).number
        if number in having or (having and step is None):
            return number if number in having else having[-1]
        raise CannotError(f"Step {number} has no {thing}.")

    @property
    def _answer(self) -> bool | None:
        return self.progress.conditions.get(self.current.number)

    def _is_due(self, step: Step) -> bool:
        """Whether it is neither skipped nor ruled out by an answer."""
        answers, own = self.progress.conditions, (step.number, step.number.partition(".")[0])
        applies = all(answers.get(asked, due) == due for asked, due in step.requires.items())
        return applies and not any(number in self.progress.skipped for number in own)

    def _arrive(self, step: Step) -> str:
        progress, at = self.progress, self.procedure.steps.index(step)
        reached = max(progress.furthest, self.procedure.steps.index(self.current))
        passed = [each.number for each in self.procedure.steps[reached + 1 : at]]
        progress.jumped = [n for n in (*progress.jumped, *passed) if n != step.number]
        progress.step, progress.furthest, progress.is_finished = (
            step.number,
            max(reached, at),
            False,
        )
        progress.conditions.pop(step.number, None)
        return self.repeat()

    def _on(self) -> str:
        """To the next step that is due."""
        steps = self.procedure.steps
        if step := next(filter(self._is_due, steps[steps.index(self.current) + 1 :]), None):
            return self._arrive(step)
        self.progress.is_finished = True
        end = f"That is the end of {self.procedure.title}."
        return joined(end, self.list_skipped(), self.procedure.ending)


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

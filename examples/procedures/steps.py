"""Moves within the open procedure: navigation, conditions, values and notes."""

from dataclasses import dataclass

from .documents import Procedure, Step
from .state import Note, Progress


class CannotError(Exception):
    """The move is not possible. The message is the reply."""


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
            return f"Step {step.number} applies if {self.open_condition}. Is that so?"
        reply = f"{step.challenge}?" if self.is_challenging else step.text
        notes = " It has a note." * any(note.step == step.number for note in self.progress.notes)
        return f"Step {step.number}. {reply}{' Tell me the value.' * step.wants_value}{notes}"

    def next(self) -> str:
        step = self.current
        if self.open_condition:
            raise CannotError(f"Say yes, no or skip. {self.repeat()}")
        if step.wants_value and step.number not in self.progress.values:
            raise CannotError(f"Step {step.number} needs a value. Say it, or say skip.")
        if step.number in self.progress.skipped:
            self.progress.skipped.remove(step.number)
        if self.is_challenging and step.number not in self.progress.verified:
            self.progress.verified.append(step.number)
        return self._on(past_substeps=False)

    def previous(self) -> str:
        return self.go_to(which="previous")

    def go_to(self, step: float | None = None, which: str | None = None) -> str:
        return self._arrive(self.find(step, which))

    def preview(self, step: float | None = None, which: str | None = "next") -> str:
        found = self.find(step, which)
        return f"Step {found.number} says: {found.text} We are still at {self.current.number}."

    def where_are_we(self) -> str:
        last = self.procedure.steps[-1].number.partition(".")[0]
        return f"{self.procedure.title}, step {self.current.number} of {last}."

    def skip(self, step: float | None = None) -> str:
        found = self.find(step)
        if found.number not in self.progress.skipped:
            self.progress.skipped.append(found.number)
        onward = f" {self._on(past_substeps=True)}" if found == self.current else ""
        return f"Skipped step {found.number}.{onward}"

    def list_skipped(self) -> str:
        skipped = [s.number for s in self.procedure.steps if s.number in self.progress.skipped]
        return f"Skipped: step {', '.join(skipped)}." if skipped else "No step was skipped."

    def yes(self) -> str:
        if not self.open_condition:
            return self.next()  # the answer to a challenge
        self.progress.conditions[self.current.number] = True
        return self.repeat()

    def no(self) -> str:
        if not self.open_condition:
            return self.skip()
        self.progress.conditions[self.current.number] = False
        return self._on(past_substeps=True)

    def record_value(self, value: float) -> str:
        if not self.current.wants_value:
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

    def _arrive(self, step: Step) -> str:
        self.progress.step, self.progress.is_finished = step.number, False
        self.progress.conditions.pop(step.number, None)
        return self.repeat()

    def _on(self, past_substeps: bool) -> str:
        """To the next step that is not skipped."""
        steps, here = self.procedure.steps, self.current.number
        ruled_out = self.progress.conditions.get(here) is False
        left_out = {*self.progress.skipped, *([here] if past_substeps or ruled_out else [])}
        for step in steps[steps.index(self.current) + 1 :]:
            if left_out.isdisjoint((step.number, step.number.partition(".")[0])):
                return self._arrive(step)
        self.progress.is_finished = True
        return f"That is the end of {self.procedure.title}. {self.list_skipped()}"

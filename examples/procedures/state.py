"""All that the navigator remembers, as plain data, and the file that holds it."""

from dataclasses import dataclass, field
from pathlib import Path

import pydantic

from purport.errors import Location, PurportError
from purport.files import read_text, replacing


@dataclass
class Note:
    step: str
    text: str
    audio: str | None = None  # a file beside the state's


@dataclass
class Alarm:
    due: float  # seconds since the epoch
    name: str  # "10 minute timer"


@dataclass
class Progress:
    """In one procedure. Steps go by their numbers."""

    step: str = "1"
    skipped: list[str] = field(default_factory=list)
    verified: list[str] = field(default_factory=list)
    conditions: dict[str, bool] = field(default_factory=dict)
    values: dict[str, float] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    is_finished: bool = False
    jumped: list[str] = field(default_factory=list)  # over, and not read since
    furthest: int = 0  # the place of a step among all


@dataclass
class State:
    title: str | None = None  # of the open procedure
    progress: dict[str, Progress] = field(default_factory=dict)  # by title
    finished: dict[str, list[Progress]] = field(default_factory=dict)  # earlier runs, by title
    alarms: list[Alarm] = field(default_factory=list)
    volume: int = 70  # percent
    is_challenging: bool = False
    dictating: str | None = None  # the step whose note is the next utterance

    def recordings(self) -> set[str]:
        return {note.audio for each in self.progress.values() for note in each.notes if note.audio}


_JSON = pydantic.TypeAdapter(State)


def load_state(file: Path) -> State:
    try:
        return _JSON.validate_json(read_text(file)) if file.exists() else State()
    except pydantic.ValidationError as error:
        message = f"this is no saved state ({error.errors()[0]['msg']}). Mend it, or move it away."
        raise PurportError(message, Location(file)) from error


def save_state(state: State, file: Path) -> None:
    """A kill at any moment leaves the old state or the new one."""
    with replacing(file) as partial:
        partial.write_bytes(_JSON.dump_json(state, indent=2))

"""What a dialogue remembers between turns, and what it gives for each."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import pydantic

from purport.errors import PurportError
from purport.grammar.tags import Scalar
from purport.result import Command, Hypothesis, Result
from purport.understanding.candidates import WORTH_ASKING

# What the user did in a turn.
Act = Literal["command", "value", "correction", "yes", "no", "cancel", "repeat", "unclear"]


@dataclass(frozen=True)
class Draft:
    """A command in the making."""

    intent: str | None
    slots: dict[str, list[Scalar]]
    said: str = ""  # the words in which it and its values were given
    missing: list[str] = field(default_factory=list)  # slots, in the order to ask

    @property
    def command(self) -> Command:
        return Command(self.intent, {slot: [*values] for slot, values in self.slots.items()})


@dataclass(frozen=True)
class Mention:
    """A value that "it" may stand for."""

    value: Scalar
    words: str


@dataclass(frozen=True)
class State:
    drafts: list[Draft] = field(default_factory=list)  # of the latest request
    stage: Literal["asking", "confirming", "done", "dropped"] = "dropped"
    is_sure: bool = True  # else the drafts are a guess
    read_back: str = ""  # of the drafts, while they are as they were first understood
    replaces: list[Command] = field(default_factory=list)  # carried out, and now being corrected
    prompt: str = ""  # the latest question
    misses: int = 0  # answers to it that were not understood
    mentions: list[Mention] = field(default_factory=list)  # the latest request's first
    time: float = 0.0  # of the latest turn that was understood, in seconds since 1970

    @property
    def is_open(self) -> bool:
        return self.stage in ("asking", "confirming")

    @property
    def focus(self) -> int:
        """The first draft that lacks a slot, or else the last."""
        return next((at for at, d in enumerate(self.drafts) if d.missing), len(self.drafts) - 1)

    @property
    def slot(self) -> str | None:
        """The one that was asked for."""
        return self.drafts[self.focus].missing[0] if self.stage == "asking" else None


_STATE = pydantic.TypeAdapter(State)


def read_state(stored: object) -> State:
    """From plain data, as `Dialogue.state` gave it."""
    advice = "Give what the last turn gave, or nothing to start again."
    try:
        state = _STATE.validate_python({} if stored is None else stored)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ["state", *first["loc"]]))
        raise PurportError(f"{place}: {first['msg']}. {advice}") from error
    lacks_slot = any(draft.missing for draft in state.drafts)
    is_alien = isinstance(stored, dict) and stored.keys() - asdict(state).keys()
    if is_alien or (
        state.is_open and (not state.drafts or lacks_slot != (state.stage == "asking"))
    ):
        raise PurportError(f"this is not the state of a dialogue. {advice}")
    return state


@dataclass(frozen=True)
class Reply:
    commands: list[Command]  # to carry out now
    prompt: str | None  # to say
    act: Act
    result: Result  # the utterance as the app understands it alone; not to be acted on
    expects: Literal["value", "confirmation"] | None = None  # if the prompt is a question
    slot: str | None = None  # whose value is expected
    pending: list[Command] = field(default_factory=list)  # that the question is about
    replaces: list[Command] = field(default_factory=list)  # earlier ones, now being corrected

    def as_json(self) -> dict[str, Any]:
        """As plain data, for `json.dumps`."""
        return {**asdict(self), "result": self.result.as_json()}


def meaning_of(result: Result) -> Result | Hypothesis | None:
    """The meaning that is worth acting on or asking about."""
    if result.accepted or result.guess:
        return result.guess or result
    is_whole = result.reason == "incomplete" and not result.unexplained
    best = result.nbest[0] if is_whole and result.nbest else None
    return best if best and best.commands and best.confidence >= WORTH_ASKING else None

"""What `recognize` and `parse` return."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from purport.grammar.tags import Scalar


class Span(NamedTuple):
    """Where a slot stands in the text, in code points."""

    start: int
    end: int
    slot: str


@dataclass(frozen=True)
class Word:
    text: str
    start: float  # seconds into the recording
    end: float


@dataclass(frozen=True)
class Command:
    intent: str | None  # None in an app without intents
    slots: dict[str, list[Scalar]]  # every value of each slot, in the order said


@dataclass(frozen=True)
class _Meaning:
    text: str = ""
    commands: list[Command] = field(default_factory=list)
    confidence: float = 0.0  # the probability that this is what was meant
    # A sentence in the app's own words that says all of the meaning.
    read_back: str = field(default="", kw_only=True)

    @property
    def intent(self) -> str | None:
        """The first command's intent."""
        return self.commands[0].intent if self.commands else None

    @property
    def slots(self) -> dict[str, Scalar]:
        """The first value of each of the first command's slots."""
        return {k: values[0] for c in self.commands[:1] for k, values in c.slots.items()}

    def as_json(self) -> dict[str, Any]:
        """As plain data, for `json.dumps`."""
        return {
            "text": self.text,
            "intent": self.intent,
            "slots": self.slots,
            "confidence": self.confidence,
            "read_back": self.read_back,
            "commands": [asdict(command) for command in self.commands],
        }


@dataclass(frozen=True)
class Hypothesis(_Meaning):
    """One entry of the N-best list. It has no commands if it is one of the app's rejects."""


@dataclass(frozen=True)
class Result(_Meaning):
    """A rejection has no commands and no spans, but keeps its text, words and N-best list."""

    accepted: bool = False  # safe to act on
    reason: str | None = None  # why it was rejected
    spans: list[Span] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)  # empty for typed text
    nbest: list[Hypothesis] = field(default_factory=list)  # distinct meanings, best first
    transcript: str | None = None  # of a rejection, on request: as Whisper writes it
    start: float | None = None  # of the speech, in seconds into the recording
    end: float | None = None
    guess: Hypothesis | None = None  # if the reason is "unsure": what is worth asking about
    unexplained: list[str] = field(default_factory=list)  # the words that made it a rejection

    def as_json(self) -> dict[str, Any]:
        return {
            "accepted": self.accepted,
            **super().as_json(),
            "reason": self.reason,
            "guess": self.guess and self.guess.as_json(),
            "unexplained": self.unexplained,
            "transcript": self.transcript,
            "spans": [list(span) for span in self.spans],
            "start": self.start,
            "end": self.end,
            "words": [asdict(word) for word in self.words],
            "nbest": [hypothesis.as_json() for hypothesis in self.nbest],
        }

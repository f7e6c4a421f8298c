"""Reads a path's tags as commands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date

from purport.grammar import tags
from purport.grammar.tags import Scalar, Tag
from purport.languages.english.values import value_of
from purport.result import Command, Span
from purport.words import Word


@dataclass(frozen=True)
class Reading:
    text: str
    commands: list[Command]
    spans: list[Span]
    values: list[Scalar]  # one for each span
    is_reject: bool  # the app lists the sentence as one to reject
    read_back: str = ""  # the meaning, in the app's own words

    @property
    def key(self) -> str:
        """Equal for readings that mean the same."""
        meant = [(command.intent, sorted(command.slots.items())) for command in self.commands]
        return repr(meant) if self.commands or self.is_reject else self.text


@dataclass
class _OpenSlot:
    name: str
    first_word: int
    tags: list[Tag] = field(default_factory=list)


def read_tags(
    placed: Iterable[tuple[int, Tag]], words: Sequence[Word], text: str, today: date
) -> Reading:
    """Each tag comes with the number of words before it. It may raise `NoSuchValue`."""
    commands: list[Command] = []
    open_slots: list[_OpenSlot] = []
    spans, values = [], []
    for position, tag in placed:
        match tag:
            case tags.Intent(None):
                return Reading(text, [], [], [], is_reject=True)
            case tags.Intent(name):
                commands.append(Command(name, {}))
            case tags.Open(name):
                open_slots.append(_OpenSlot(name, position))
            case tags.Close():
                slot = open_slots.pop()
                said = words[slot.first_word : position]  # none for a constant
                span = Span(said[0].start, said[-1].end, slot.name) if said else Span(0, 0, "")
                written = text[span.start : span.end]
                parts = [value_of(piece, today, written) for piece in tags.pieces(slot.tags)]
                value = tags.joined(parts) if parts else written
                if said:
                    spans.append(span)
                    values.append(value)
                commands = commands or [Command(None, {})]
                commands[-1].slots.setdefault(slot.name, []).append(value)
            case _ if open_slots:
                open_slots[-1].tags.append(tag)
    return Reading(text, commands, spans, values, False, " ".join(word.text for word in words))


def read_spoken(placed: Iterable[tuple[int, Tag]], spoken: Sequence[str]) -> Reading:
    return read_tags(placed, *joined(spoken), date.today())


def joined(spoken: Sequence[str]) -> tuple[list[Word], str]:
    """Spoken words, placed in the text that they make."""
    words, start = [], 0
    for word in spoken:
        words.append(Word(word, start, start + len(word)))
        start += len(word) + 1
    return words, " ".join(spoken)

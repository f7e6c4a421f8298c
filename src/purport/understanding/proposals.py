"""Proposes meanings for a sentence. None is chosen here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from purport.definition.lessons import Label
from purport.grammar.counts import NoSuchValue
from purport.grammar.hollowing import kind_token
from purport.grammar.tags import Close, Open, Scalar
from purport.result import Command, Span
from purport.understanding.accounting import Account, account_for
from purport.understanding.candidates import Source
from purport.understanding.codes import counted_codes, is_displaced
from purport.understanding.filling import Fill, Tagged, fill_slots, settled, with_whole_text
from purport.understanding.frames import Frames
from purport.understanding.reading import Reading, read_tags
from purport.understanding.slot_matching import Match, Matcher
from purport.understanding.target_model import TargetModel
from purport.understanding.written import Written
from purport.words import Word, Words

if TYPE_CHECKING:
    from purport.understanding.statistics import Analysis


class Context(NamedTuple):
    """What can change from one call to the next."""

    matches: Matcher
    replaced: Collection[str]  # the lists that the caller gave, which take no other values
    today: date


@dataclass(frozen=True)
class Sentence:
    """One clause. Its words may leave out or reorder words of the text."""

    words: Sequence[Word]
    text: str
    context: Context

    @cached_property
    def said(self) -> Words:
        return tuple(word.text for word in self.words)

    @cached_property
    def written(self) -> Written:
        return Written.of(self.words, self.text)

    @property
    def matches(self) -> list[Match]:
        return self.context.matches(self.said)


@dataclass(frozen=True)
class Proposal:
    source: Source
    label: Label
    frames: Frames
    fills: Sequence[Fill]
    reading: Reading
    account: Account
    fault: str | None = None  # why its slots cannot stand
    tagged: Sequence[Tagged] = field(default_factory=list)

    def swallows_count(self, sentence: Sentence, target: TargetModel) -> bool:
        counted = counted_codes(sentence.said, sentence.matches, self.frames, target)
        return any(fill[:2] in counted for fill in self.fills)

    def values(self, said: Words) -> dict[str, list[Words]]:
        """The words of each slot's values, by the slot's token."""
        values: dict[str, list[Words]] = {}
        for fill in self.fills:
            own = values.setdefault(kind_token(fill.slot), [])
            if (
                words := said[fill.start : fill.end]
            ) not in own or fill.slot in self.frames.repeatable:
                own.append(words)
        return values


def of_parse(
    reading: Reading, source: Source, sentence: Sentence, target: TargetModel
) -> Proposal | None:
    """A reading of the grammar. None if no lesson shows such a command, as when it has several."""
    if len(reading.commands) != 1:
        return None
    if not (labels := target.labels_of(reading.commands[0])):
        return None
    fills: list[Fill] = []
    for start, end, slot in sorted(reading.spans):
        inside = [at for at, w in enumerate(sentence.words) if start <= w.start < end]
        if inside := [at for at in inside if not fills or at >= fills[-1].end]:
            fills.append(Fill(inside[0], inside[-1] + 1, slot))
    stems = {*map(target.wording.stem, sentence.said)}
    label = max(labels, key=lambda own: (len(own.constants), len(stems & target.frames[own].words)))
    return _accounted(source, label, fills, reading, sentence, target)


def of_label(
    label: Label,
    sentence: Sentence,
    target: TargetModel,
    analysis: "Analysis | None" = None,
    source: Source = "likeness",
    constants: Mapping[str, Scalar] | None = None,
) -> Proposal:
    """The meaning, with its slots filled from the lists and, given an analysis, by the tagger."""
    frames, replaced = target.frames[label], sentence.context.replaced
    tagged = [
        Tagged(*covered, span.slot, span.probability, (span.start, span.end))
        for span in (analysis.spans(label.intent or "") if analysis else ())
        if (covered := sentence.written.words_in(span.start, span.end))
    ]
    open_slots = target.taggable(replaced)
    counted = counted_codes(sentence.said, sentence.matches, frames, target)
    found = fill_slots(
        sentence.said,
        [match for match in sentence.matches if match[:2] not in counted],
        tagged if analysis else None,
        frames,
        open_slots,
        {slot: own for (slot, name), own in target.implied_values.items() if name not in replaced},
        target.wording,
    )
    found = with_whole_text(sentence.said, found, target.free_text, frames, target.wording)
    repeatable = frames.repeatable | (open_slots & target.open_implied)
    fills = settled(sentence.said, found, repeatable, target.wording)
    fault = "ambiguous" if fills is None else None
    try:
        constants = {**dict(label.constants), **(constants or {})}
        reading = _reading(label.intent, constants, fills or found, sentence)
    except NoSuchValue:
        reading, fault = Reading(sentence.text, [], [], [], is_reject=False), "no such value"
    return _accounted(source, label, found, reading, sentence, target, fault, tagged)


def _accounted(
    source: Source,
    label: Label,
    fills: Sequence[Fill],
    reading: Reading,
    sentence: Sentence,
    target: TargetModel,
    fault: str | None = None,
    tagged: Sequence[Tagged] = (),
) -> Proposal:
    frames, pairs = target.frames[label], zip(reading.spans, reading.values, strict=True)
    numbers = {span.slot for span, value in pairs if str(value).lstrip("-")[:1].isdigit()}
    account = account_for(sentence.said, fills, numbers, frames, target)
    if source != "template" and is_displaced(sentence.said, fills, frames, target):
        fault = fault or "unknown value"
    # A slot that every sentence has is never left out, unless only the tagger can find it.
    taggable = target.taggable(sentence.context.replaced)
    required = frames.required | (frames.usual - (taggable & target.open_implied))
    if required - {fill.slot for fill in fills} and source != "template":
        fault = fault or "incomplete"
    if (
        fills
        and not account.frame.content
        and target.needs_verb(label, {fill.slot for fill in fills})
    ):
        fault = fault or "incomplete"
    return Proposal(source, label, frames, fills, reading, account, fault, tagged)


def _reading(
    intent: str | None, constants: Mapping[str, Scalar], fills: Sequence[Fill], sentence: Sentence
) -> Reading:
    written = sentence.written
    slots: dict[str, list[Scalar]] = {}
    placed = []
    for fill in fills:
        start, end = written.in_source(*(fill.characters or written.place(fill.start, fill.end)))
        # A list's entry may bring constants of its own, such as the domain of a device.
        tags = [(0, Open(fill.slot)), *((1, tag) for tag in fill.tags), (1, Close())]
        word = Word("", start, end)
        (own,) = read_tags(tags, [word], written.source, sentence.context.today).commands
        value = own.slots.pop(fill.slot)[0]
        constants = {**constants, **{name: values[0] for name, values in own.slots.items()}}
        slots.setdefault(fill.slot, []).append(value)
        placed.append((Span(start, end, fill.slot), value))
    placed.sort(key=lambda pair: pair[0])
    command = Command(intent, {name: [value] for name, value in constants.items()} | slots)
    spans, values = [span for span, _ in placed], [value for _, value in placed]
    return Reading(written.source, [command], spans, values, is_reject=False)

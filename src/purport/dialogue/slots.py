"""What an app's own sentences say of a draft's slots: which it needs, and how they are said."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from purport.definition.definition import Definition
from purport.dialogue.state import Draft
from purport.grammar.counts import NoSuchValue
from purport.grammar.hollowing import kind_token
from purport.grammar.tags import Close, Open, Scalar
from purport.result import Command
from purport.understanding.codes import counted_codes, with_spelled_codes
from purport.understanding.courtesies import plain
from purport.understanding.frames import Frame, Frames
from purport.understanding.read_back import read_back
from purport.understanding.reading import read_tags
from purport.understanding.request import Request
from purport.understanding.slot_matching import Match
from purport.understanding.target_model import TargetModel
from purport.understanding.understander import Understander
from purport.words import Word


class Found(NamedTuple):
    """A stretch of words that can fill a slot."""

    match: Match
    slot: str
    values: dict[str, list[Scalar]]  # the slot's own, and any constants that its entry brings
    words: str  # as written


class Slots:
    def __init__(self, definition: Definition, understander: Understander) -> None:
        self.definition = definition
        self.understander = understander
        self.language = understander.language

    @property
    def target(self) -> TargetModel:
        return self.understander.clauses.target

    def words(self, text: str, request: Request) -> list[Word]:
        known = self.understander.grammar.of(request.swap).vocabulary
        words = self.language.typed.fitted(self.language.spoken.spoken_words(text), text, known)
        return with_spelled_codes(
            words, text, self.understander.clauses.context(request).matches, self.target
        )

    def frames(self, draft: Draft) -> Frames | None:
        """Of the meaning that shares most constants with the draft."""
        labels = self.target.labels_of(Command(draft.intent, draft.slots))
        best = max(labels, key=lambda label: len(label.constants), default=None)
        return self.target.frames[best] if best else None

    def draft(self, command: Command, said: str, is_incomplete: bool) -> Draft:
        """Only a command that was refused as incomplete can lack a slot that all sentences have."""
        intent = command.intent or ""
        uses = self.definition.slot_uses.get(intent, {})
        asked = self.definition.questions.get(intent, {})
        needed = [slot for slot in asked if uses.get(slot) not in ("optional", "never")]
        needed += (slot for slot, use in uses.items() if use == "required")
        if is_incomplete and (frames := self.frames(Draft(command.intent, command.slots))):
            first = next(iter(frames.sentences.values())).tokens
            needed += (s for token in first for s in frames.usual if kind_token(s) == token)
        missing = [slot for slot in dict.fromkeys(needed) if slot not in command.slots]
        return Draft(command.intent, command.slots, said, missing)

    def found(
        self, draft: Draft, words: Sequence[Word], text: str, request: Request
    ) -> Iterator[Found]:
        """Every value for one of the draft's slots, the longest first."""
        if not (frames := self.frames(draft)):
            return
        matcher = self.understander.clauses.context(request).matches
        said = tuple(word.text for word in words)
        matches = matcher(said)
        counted = counted_codes(said, matches, frames, self.target)
        for match in (match for match in matches if match[:2] not in counted):
            start, end = words[match.start].start, words[match.end - 1].end
            # The 23 in "AB123" is no number.
            if (
                text[start - 1 : start].isalnum()
                or any(w.start < end for w in words[match.end :])
                or any(w.end > start for w in words[: match.start])
            ):
                continue
            for slot in frames.kinds.get(kind_token(match.kind), ()):
                tags = [(0, Open(slot)), *((1, tag) for tag in match.tags), (1, Close())]
                with suppress(NoSuchValue):
                    reading = read_tags(tags, [Word("", start, end)], text, request.today)
                    yield Found(match, slot, reading.commands[0].slots, text[start:end])

    def likeness(self, draft: Draft, request: Request) -> Literal["none", "some", "whole"]:
        """How much of one of its meaning's sentences a draft's words are, apart from the values."""
        if not (frames := self.frames(draft)):
            return "none"
        words, wording = self.words(draft.said, request), self.language.wording
        taken = {
            at
            for found in self.found(draft, words, draft.said, request)
            if found.values[found.slot][0] in draft.slots.get(found.slot, ())
            for at in range(found.match.start, found.match.end)
        }
        places, is_request = plain([word.text for word in words], wording, ())
        said = Frame.of([words[at].text for at in places if at not in taken], is_request, wording)
        if any(frame.content == said.content for frame in frames.sentences.values()):
            return "whole"
        return "some" if said.content else "none"

    def wordings(self, draft: Draft, request: Request) -> dict[str, list[str]]:
        """Each value as the user said it: "five minutes", not 300."""
        found = [
            each
            for line in reversed(draft.said.splitlines())
            for each in self.found(draft, self.words(line, request), line, request)
        ]
        return {
            slot: [
                next((f.words for f in found if f.values.get(slot) == [value]), str(value))
                for value in values
            ]
            for slot, values in draft.slots.items()
        }

    def read_back(self, draft: Draft, request: Request) -> str:
        wordings, frames = self.wordings(draft, request), self.frames(draft)
        if not frames:
            return " ".join([draft.intent or "", *(w for own in wordings.values() for w in own)])
        values = {
            kind_token(slot): [(words,) for words in own]
            for slot, own in wordings.items()
            if slot in frames.slots
        }
        said = {*self.language.spoken.usual_words(draft.said)}
        frame = min(
            frames.sentences.values(),
            key=lambda f: (len(f.slots ^ values.keys()), len(f.content - said), len(f.tokens)),
        )
        return " ".join(read_back(frame, values, frames, self.language.wording))

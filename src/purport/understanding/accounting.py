"""Accounts for every part of a sentence under one proposed meaning.

A time, condition, exception, bound, sign, unit or the like must land in a slot, or be of a form
that the meaning's own sentences have.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from purport.grammar.hollowing import kind_token
from purport.languages.wording import PartKind
from purport.understanding.courtesies import plain
from purport.understanding.filling import Fill
from purport.understanding.frames import Frame, Frames
from purport.understanding.parts import Part, parts_in_value, parts_of
from purport.understanding.target_model import TargetModel

_NEVER_BACKGROUND: tuple[PartKind, ...] = (
    "withdrawal",
    "sign",
    "bound",
    "change",
    "target",
    "unit",
    "clause",
)
_BACKGROUND: tuple[PartKind, ...] = ("time", "condition", "exception", "negation")
_FORMS: tuple[PartKind, ...] = ("question", "remark", "number", "extra")


class Account(NamedTuple):
    frame: Frame  # the sentence, in the shape of the meaning's own
    places: list[range]  # of each of its tokens, among the words
    unplaced: list[Part]  # their places are among the words
    sets_value: bool  # "to twenty", beside which "up" and "down" say nothing

    def barring(self, frames: Frames, target: TargetModel) -> list[PartKind]:
        """The kinds of the parts that rule the meaning out, whatever else speaks for it.

        In an app of templates or lists, most do. One of free wording may be told a story, in which
        a time is mere background, or a value that the tagger missed: there the decision weighs it.
        """
        verbs = [self.frame.tokens[0], *(part.form.key for part in self.unplaced)]
        is_order = self.frame.is_request or any(map(target.opens_with, verbs))
        barred = _NEVER_BACKGROUND
        if target.open_implied.isdisjoint(frames.slots):
            is_defined = frames.has_templates or target.listed_share > 0
            barred += _BACKGROUND * (is_order or is_defined) + _FORMS * is_defined
        return [part.form.kind for part in self.unplaced if part.form.kind in barred]

    def words_at(self, tokens: Collection[int]) -> list[int]:
        return [at for token in tokens for at in self.places[token]]


def account_for(
    said: Sequence[str],
    fills: Sequence[Fill],
    numbers: Collection[str],
    frames: Frames,
    target: TargetModel,
) -> Account:
    """`numbers` are the slots whose values are numbers or measures."""
    tokens, places = _with_slots(said, fills, target)
    kept, is_request = plain(tokens, target.wording, frames.words)
    tokens, places = [tokens[at] for at in kept], [places[at] for at in kept]
    parts = [*parts_of(tokens, {*map(kind_token, numbers)}, target.wording, is_request)]
    unplaced = [
        Part(form, places[start].start, places[end - 1].stop)
        for form, start, end in parts
        if not frames.allows(form)
    ]
    unplaced += (part for fill in fills for part in _swallowed(said, fill, frames, target))
    sets_value = any(part.form.kind == "target" for part in parts)
    return Account(Frame.of(tokens, is_request, target.wording), places, unplaced, sets_value)


def _with_slots(
    said: Sequence[str], fills: Sequence[Fill], target: TargetModel
) -> tuple[list[str], list[range]]:
    """A series of values of one slot is one token."""
    tokens, places = list(said), [range(at, at + 1) for at in range(len(said))]
    joining = target.wording.articles | target.wording.conjunctions
    later = None
    for fill in reversed(fills):
        end, stop = fill.end, fill.end
        if later and later.slot == fill.slot and joining.issuperset(said[fill.end : later.start]):
            end, stop = later.start + 1, places[later.start].stop
        tokens[fill.start : end] = [kind_token(fill.slot)]
        places[fill.start : end] = [range(fill.start, stop)]
        later = fill
    return tokens, places


def _swallowed(
    said: Sequence[str], fill: Fill, frames: Frames, target: TargetModel
) -> Iterator[Part]:
    """Free text that later words close off, or that is quoted, can hold anything."""
    if fill.slot not in target.free_text:
        return
    is_closed = not frames.words.isdisjoint(map(target.wording.stem, said[fill.end :]))
    before = said[fill.start - 1] if fill.start else "_"
    for form, start, end in parts_in_value(before, said[fill.start : fill.end], target.wording):
        # Even a quoted note is not "never mind" or "when we are back".
        is_last = form.kind == "withdrawal" and fill.start + end == len(said)
        is_first = form.kind == "condition" and start <= 1
        is_own = is_closed or form in (target.free_text[fill.slot] or ())
        if is_last or not (
            is_own or (frames.is_quoted(fill.slot, said[: fill.start]) and not is_first)
        ):
            yield Part(form, fill.start + start, fill.start + end)

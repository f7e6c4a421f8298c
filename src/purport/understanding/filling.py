"""Decides which stretches of a sentence fill which of a meaning's slots."""

from collections.abc import Collection, Mapping, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from purport.grammar.hollowing import kind_token
from purport.grammar.tags import Tag
from purport.languages.wording import Wording
from purport.understanding.frames import Frames
from purport.understanding.slot_matching import Match, generic_tokens, longest_apart


class Tagged(NamedTuple):
    """A stretch of words that the slot tagger found."""

    start: int
    end: int
    slot: str
    probability: float
    characters: tuple[int, int]  # it may start or end within a word

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


class Fill(NamedTuple):
    start: int
    end: int
    slot: str
    tags: tuple[Tag, ...] = ()  # that spell the value; with none, the text is the value
    characters: tuple[int, int] | None = None


def fill_slots(
    said: Sequence[str],
    matches: Sequence[Match],
    tagged: Sequence[Tagged] | None,
    frames: Frames,
    open_slots: Collection[str],
    value_words: Mapping[str, Set[str]],
    wording: Wording,
) -> list[Fill]:
    """In the order said. The tagger fills `open_slots`, and the lists fill the others.

    A slot that no list defines also takes a new value that is made of its `value_words`.
    """

    def slots_of(match: Match) -> Collection[str]:
        return frames.kinds.get(kind_token(match.kind), ())

    usable = [match for match in matches if slots_of(match)]
    spans = [span for span in tagged or () if span.slot in frames.slots]
    fills = []
    for span in spans:
        inside = [m for m in usable if span.overlaps(m.start, m.end)]
        listed = [m.tags for m in inside if m[:2] == span[:2] and span.slot in slots_of(m)]
        is_recombined = value_words.get(span.slot, set()) >= set(said[span.start : span.end])
        is_closed = any(
            m[:2] == span[:2]
            and not all(slot in value_words or slot in open_slots for slot in slots_of(m))
            for m in inside
        )
        is_new = not is_closed and (span.slot in open_slots or is_recombined)
        if (listed or is_new) and (span.slot in open_slots or span.slot in value_words):
            tags = listed[0] if listed else ()
            fills.append(Fill(span.start, span.end, span.slot, tags, span.characters))
    taken = {at for fill in fills for at in range(fill.start, fill.end)}
    free = [
        match
        for match in usable
        if taken.isdisjoint(range(match.start, match.end))
        and (tagged is None or not all(slot in open_slots for slot in slots_of(match)))
    ]
    stretches = longest_apart(free)
    tokens, shortened = generic_tokens(said, stretches), 0
    for stretch in stretches:
        start, end = stretch[0][:2]
        at, shortened = start - shortened, shortened + end - start - 1
        tags_here = {t.slot: t.probability for t in spans if t.overlaps(start, end)}
        unit = wording.units.get(said[end]) if said[end:] else None
        is_joined = not wording.conjunctions.isdisjoint(said[max(start - 2, 0) : start])
        options = []
        for match in stretch:
            roles = frames.roles(tokens, at, kind_token(match.kind))
            for slot in slots_of(match):
                is_filled = any(fill.slot == slot for fill in fills)
                evidence = roles.get(slot, 0) + tags_here.get(slot, 0) / 2
                evidence += (0.3 if is_joined else -0.3) * is_filled
                rank = unit is not None and unit in frames.units(slot), evidence
                options.append((rank, slot in roles, Fill(start, end, slot, match.tags)))
        _, is_placed, fill = max(options, key=lambda option: option[0])
        # "One" and "first" are as often plain words, so they need a slot's surroundings.
        is_plain = all(w in frames.words or wording.is_function_word(w) for w in said[start:end])
        is_overruled = tagged is not None and fill.slot in value_words
        if not is_plain or fill.slot in tags_here or (is_placed and not is_overruled):
            fills.append(fill)
    return sorted(fills, key=lambda fill: fill.start)


def with_whole_text(
    said: Sequence[str],
    fills: Sequence[Fill],
    free_text: Collection[str],
    frames: Frames,
    wording: Wording,
) -> list[Fill]:
    """Free text that ends the app's sentences runs from the last of their words to the end.

    The tagger shows where it is, but has seen too little of it to know its edges.
    """
    pieces = [fill for fill in fills if fill.slot in free_text and frames.is_last(fill.slot)]
    others = [fill for fill in fills if fill not in pieces]
    if not pieces or any(fill.end > pieces[0].start for fill in others):
        return list(fills)
    slot, first = pieces[0].slot, max((fill.end for fill in others), default=0)
    is_quoted = frames.is_quoted(slot, said[: pieces[0].start])
    leading = range(first, pieces[0].start)
    introduced = [at + 1 for at in leading if said[at] in wording.introducers]
    known = (at for at in leading if wording.stem(said[at]) in frames.words)
    anchors = [at + 1 for at in known if not wording.is_function_word(said[at])]
    if not is_quoted and not introduced:
        anchors = [pieces[0].start]
    start = introduced[0] if introduced else max(anchors, default=first or pieces[0].start)
    start += said[start] in wording.introducers and start < pieces[0].start
    end = len(said)
    while end > pieces[-1].end and said[end - 1] in wording.closings:
        end -= 1
    return [*others, Fill(start, end if is_quoted else pieces[-1].end, slot)]


def settled(
    said: Sequence[str], fills: Sequence[Fill], repeatable: Set[str], wording: Wording
) -> list[Fill] | None:
    """Without the values that were said again. None if two values clash.

    Several values of one slot stand only as a series: "the lamp, the tv and the fan".
    """
    kept = list(fills)
    for slot in {fill.slot for fill in fills} - repeatable:
        same = [fill for fill in fills if fill.slot == slot]
        for earlier, later in pairwise(same):
            if earlier.tags and earlier.tags == later.tags:
                kept.remove(earlier)
                continue
            between, last = said[earlier.end : later.start], said[same[-2].end : same[-1].start]
            is_next = (wording.articles | wording.conjunctions).issuperset(between)
            if not is_next or wording.conjunctions.isdisjoint(last):
                return None
    return kept

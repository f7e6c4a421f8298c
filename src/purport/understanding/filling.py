"""Decides which stretches of a sentence fill which of a label's slots."""

from collections.abc import Collection, Mapping, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from purport.grammar.hollowing import kind_token
from purport.grammar.tags import Tag, Value
from purport.understanding.frames import Frames
from purport.understanding.slot_matching import Match, generic_tokens, longest_apart
from purport.understanding.wording import ARTICLES, CONJUNCTIONS, is_light

_SURE_TAG = 0.5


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
    tags: tuple[Tag, ...]  # that spell the value; with none, the text is the value
    characters: tuple[int, int] | None = None


class Filling(NamedTuple):
    fills: list[Fill]  # in the order said
    unlisted: list[Tagged]  # what was said in a slot's place, and is not in its list


def fill_slots(
    said: Sequence[str],
    matches: Sequence[Match],
    tagged: Sequence[Tagged],
    frames: Frames,
    open_slots: Collection[str],
    value_words: Mapping[str, Set[str]],
    trusts_tagger: bool,
) -> Filling:
    """`open_slots` take any value, and others a new one that is made of their `value_words`.

    A tagger that learned from much text overrules the lists.
    """

    def slots_of(match: Match) -> Collection[str]:
        return frames.kinds.get(kind_token(match.kind), ())

    def has_other_unit(match: Match) -> bool:
        """In "at 100 degrees", a number that is too high for `degrees` is not a count."""
        is_number = not any(isinstance(tag, Value) for tag in match.tags)
        taken = frames.units.get(said[match.end]) if is_number and said[match.end :] else None
        return taken is not None and kind_token(match.kind) not in taken

    usable = [match for match in matches if slots_of(match) and not has_other_unit(match)]
    tagged = [t for t in tagged if t.slot in frames.slots]
    tagged = [t for t in tagged if trusts_tagger or t.probability >= _SURE_TAG]
    fills = []
    for span in tagged:
        inside = [m for m in usable if span.overlaps(m.start, m.end)]
        is_recombined = value_words.get(span.slot, set()) >= set(said[span.start : span.end])
        is_recombined &= any(m.end == span.end and span.slot in slots_of(m) for m in inside)
        if span.slot not in open_slots and not is_recombined:
            continue
        if trusts_tagger or all(m.end - m.start < span.end - span.start for m in inside):
            listed = (m.tags for m in inside if m[:2] == span[:2] and span.slot in slots_of(m))
            fills.append(Fill(span.start, span.end, span.slot, next(listed, ()), span.characters))
    taken = {at for fill in fills for at in range(fill.start, fill.end)}
    free = [
        match
        for match in usable
        if taken.isdisjoint(range(match.start, match.end))
        and not (trusts_tagger and all(slot in open_slots for slot in slots_of(match)))
    ]
    stretches = longest_apart(free)
    tokens, shortened = generic_tokens(said, stretches), 0
    for stretch in stretches:
        start, end = stretch[0][:2]
        at, shortened = start - shortened, shortened + end - start - 1
        tags = {t.slot: t.probability for t in tagged if t.overlaps(start, end)}
        options = []
        for match in stretch:
            roles = frames.roles(tokens, at, kind_token(match.kind))
            for slot in slots_of(match):
                evidence = roles.get(slot, 0) + tags.get(slot, 0) * (1 + trusts_tagger) / 2
                is_filled = any(fill.slot == slot for fill in fills)
                is_joined = start > 0 and not CONJUNCTIONS.isdisjoint(
                    said[max(start - 2, 0) : start]
                )
                repeat = (0.3 if is_joined else -0.3) * is_filled
                options.append(
                    (evidence + repeat, slot in roles, Fill(start, end, slot, match.tags))
                )
        _, is_placed, fill = max(options, key=lambda option: option[0])
        # "One" and "first" are as often plain words, so they need a slot's surroundings.
        is_plain = all(word in frames.plain_words or is_light(word) for word in said[start:end])
        if not is_plain or (is_placed and (tags or not trusts_tagger)):
            fills.append(fill)
    unlisted = [
        span
        for span in tagged
        if span.probability >= _SURE_TAG
        and not any(span.overlaps(fill.start, fill.end) for fill in fills)
    ]
    return Filling(sorted(fills, key=lambda fill: fill.start), unlisted)


def settled(said: Sequence[str], fills: Sequence[Fill], repeatable: Set[str]) -> list[Fill] | None:
    """Without the values that were said again or at once replaced. None if two values clash."""
    kept = list(fills)
    for slot in {fill.slot for fill in fills} - repeatable:
        same = [fill for fill in fills if fill.slot == slot]
        is_series = len(same) > 1 and not CONJUNCTIONS.isdisjoint(
            said[same[-2].end : same[-1].start]
        )
        for earlier, later in pairwise(same):
            between = said[earlier.end : later.start]
            if earlier.tags and earlier.tags == later.tags:
                kept.remove(earlier)
            elif not is_series:
                if not ARTICLES.issuperset(between):
                    return None
                kept.remove(earlier)
    return kept

"""Takes out what a speaker takes back: fillers, broken-off words and corrected values."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from purport.meaning.slot_matching import SlotMatcher, longest_apart
from purport.meaning.wording import ARTICLES, CONJUNCTIONS, FILLERS, is_light
from purport.text.spoken import Word

_EDIT = (
    r"no|nope|wait|sorry|actually|oops|oh|(?:or )?rather|i meant?|make (?:it|that)|scratch that"
    r"|(?:change|switch) (?:it|that) to|correction|on second thoughts?|let's make (?:it|that)"
    r"|(?:hang|hold) on|better make (?:it|that)|i said"
)
_MARKER = re.compile(rf"(?:(?:{_EDIT}) )+")
_FRAGMENT_REACH = 3  # words from a broken-off word to the whole one
_ANCHOR_REACH = 6


class _Item(NamedTuple):
    """A plain word, or a stretch that could fill a slot."""

    words: tuple[Word, ...]
    kinds: frozenset[str] = frozenset()

    @property
    def text(self) -> str:
        return "_" if self.kinds else self.words[0].text


def repaired(words: Sequence[Word], matcher: SlotMatcher, known: Collection[str]) -> list[Word]:
    """`known` are the app's words. A corrected value takes the place of the one it corrects."""
    fluent = [word for word in words if word.text not in FILLERS or word.text in known] or words
    items = [_Item((word,)) for word in fluent]
    for stretch in reversed(longest_apart(matcher.matches([word.text for word in fluent]))):
        start, end = stretch[0][:2]
        items[start:end] = [_Item(tuple(fluent[start:end]), frozenset(m.kind for m in stretch))]
    items = [item for at, item in enumerate(items) if not _is_fragment(items, at, known)]
    at = 1
    while at < len(items):
        marker = _MARKER.match("".join(f"{item.text} " for item in items[at : at + 8]))
        after = at + marker[0].count(" ") if marker else at
        corrected = _corrected(items[:at], items[after:], marker[0] == "no ") if marker else None
        items, at = (corrected, 1) if corrected else (items, max(after, at + 1))
    return [word for item in items for word in item.words]


def _is_fragment(items: Sequence[_Item], at: int, known: Collection[str]) -> bool:
    """As in "a cappu, a cappuccino"."""
    text = items[at].text
    if items[at].kinds or text in known or is_light(text) or _MARKER.match(f"{text} "):
        return False
    following = (item.words[0].text for item in items[at + 1 : at + 1 + _FRAGMENT_REACH])
    return any(len(word) > len(text) + 1 and word.startswith(text) for word in following)


def _corrected(before: list[_Item], after: list[_Item], is_bare_no: bool) -> list[_Item] | None:
    """None if what follows the marker corrects nothing, as in "a latte, no sugar"."""
    if not after or is_light(before[-1].text):  # "with no sugar"
        return None
    end = next((at for at, item in enumerate(after) if item.text in CONJUNCTIONS), len(after))
    first = next((at for at in range(end) if after[at].kinds), None)
    lead = [item.text for item in after[:first] if item.text not in ARTICLES]
    said = {item.text for item in before}
    if first is not None and all(text in said or is_light(text) for text in lead):
        if (old := _corrected_value(before, after, first)) is None:
            return None
        if is_bare_no and not first and before[old].words[-1].text == after[0].words[-1].text:
            return None  # "brown sugar, no sugar" may as well take it back
        kept, rest = [*before[:old], after[first], *before[old + 1 :]], after[first + 1 : end]
        for at in range(first + 1, end):
            if after[at].kinds and (other := _corrected_value(before, after, at)) not in (
                None,
                old,
            ):
                kept[other or 0], rest = after[at], after[at + 1 : end]
        return [*kept, *rest, *after[end:]]
    # "Turn on, no, turn off the lamp" starts again at a word that was said before.
    for back in range(len(before) - 1, max(len(before) - _ANCHOR_REACH, 0) - 1, -1):
        if before[back].text == after[0].text and not after[0].kinds:
            refilled = {kind for item in after for kind in item.kinds}
            values = [i for i in before[back:] if i.kinds and i.kinds.isdisjoint(refilled)]
            return [*before[:back], *after[:end], *values, *after[end:]]
    return None


def _corrected_value(before: Sequence[_Item], after: Sequence[_Item], new: int) -> int | None:
    """The latest value of the same kind; rather one after the same word, as in "from Boston"."""
    alike = [at for at, item in enumerate(before) if item.kinds & after[new].kinds]
    lead = after[new - 1].text if new else "_"
    same_lead = [at for at in alike if at and lead != "_" and before[at - 1].text == lead]
    return max(same_lead or alike, default=None)

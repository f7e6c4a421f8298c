"""Takes out what a speaker takes back: fillers, false starts and corrected values."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from purport.understanding.slot_matching import Matcher, longest_apart
from purport.understanding.wording import ARTICLES, CONJUNCTIONS, FILLERS, is_light, stem
from purport.words import Word

_EDIT = (
    r"no|nope|wait|sorry|actually|oops|oh|rather|i meant?(?: to say)?|i said|correction"
    r"|(?:let's |better |can you |could you )?make (?:it|that)|scratch that|(?:hang|hold) on"
    r"|(?:change|switch) (?:it|that) to|on second thoughts?"
)
# A marker may be a list's value too, whose words are joined by "_".
_MARKER = re.compile(rf"(?:or )?(?:(?:{_EDIT.replace(' ', '[ _]')})[ _])+(?<= )")
_BEFORE_NEGATIVE = CONJUNCTIONS | {"with", "but"}  # "with no sugar" corrects nothing
_OPPOSITES = frozenset("on off up down open closed shut left right in out".split())
_LONGEST_MARKER = 8  # words
_RESTART_REACH = 4  # words from a false start to the true one
_ANCHOR_REACH = 6


class _Item(NamedTuple):
    """A plain word, or a stretch that could fill a slot."""

    words: tuple[Word, ...]
    kinds: frozenset[str] = frozenset()

    @property
    def text(self) -> str:
        return "_" if self.kinds else self.words[0].text

    @property
    def said(self) -> list[str]:
        return [word.text for word in self.words]


def repaired(words: Sequence[Word], matcher: Matcher, known: Collection[str]) -> list[Word]:
    """A corrected value takes the place of the one it corrects, and "lattes" is the value "latte".

    `known` are the app's words.
    """
    fluent = [word for word in words if word.text not in FILLERS or word.text in known] or words
    items = _items(fluent, matcher)
    if plurals := {i.words[0] for i in items if i.text != stem(i.text) and i.text not in known}:
        singular = [replace(w, text=stem(w.text)) if w in plurals else w for w in fluent]
        listed = {word for item in _items(singular, matcher) if item.kinds for word in item.words}
        pairs = zip(singular, fluent, strict=True)
        items = _items([new if new in listed else old for new, old in pairs], matcher)
    items = [item for at, item in enumerate(items) if not _is_false_start(items, at, known)]
    items = _without_denied(items)
    at = 1
    while at < len(items):
        ahead = ("_".join(item.said) for item in items[at:][:_LONGEST_MARKER])
        marker = _MARKER.match(" ".join([*ahead, ""]))
        after = at + marker[0].count(" ") if marker else at
        is_bare_no = marker is not None and marker[0] == "no "
        corrected = _corrected(items[:at], items[after:], is_bare_no, matcher) if marker else None
        if after == len(items) - 1 > at and {items[at - 1].text, items[after].text} <= _OPPOSITES:
            corrected = [*items[: at - 1], items[after]]
        items, at = (corrected, 1) if corrected else (items, max(after, at + 1))
    return [word for item in items for word in item.words]


def _items(words: Sequence[Word], matcher: Matcher) -> list[_Item]:
    items = [_Item((word,)) for word in words]
    for stretch in reversed(longest_apart(matcher(tuple(word.text for word in words)))):
        start, end = stretch[0][:2]
        items[start:end] = [_Item(tuple(words[start:end]), frozenset(m.kind for m in stretch))]
    return items


def _is_false_start(items: Sequence[_Item], at: int, known: Collection[str]) -> bool:
    """A word or a value that is broken off: "a cappu, a cappuccino", "a dark, a dark roast"."""
    text = items[at].text
    if items[at].kinds or text in known or is_light(text) or _MARKER.match(f"{text} "):
        return False
    return any(
        (item.kinds and text in item.said[:-1])
        or (item.said[0].startswith(text) and len(item.said[0]) > len(text) + (not item.kinds))
        for item in items[at + 1 :][:_RESTART_REACH]
    )


def _without_denied(items: list[_Item]) -> list[_Item]:
    """A value that is denied beside another of its kind: "to Boston, not to Austin"."""
    for start in (at for at, item in enumerate(items) if item.text == "not"):
        value = next((at for at in range(start, len(items)) if items[at].kinds), start)
        begin = start - (start > 0 and items[start - 1].text in ("but", "and"))
        rest = [*items[:begin], *items[value + 1 :]]
        others = {item.text for item in rest}
        is_next = all(is_light(i.text) or i.text in others for i in items[start + 1 : value])
        if is_next and any(item.kinds & items[value].kinds for item in rest):
            return rest
    return items


def _corrected(
    before: list[_Item], after: list[_Item], is_bare_no: bool, matcher: Matcher
) -> list[_Item] | None:
    """None if what follows the marker corrects nothing, as in "a latte, no sugar"."""
    if not after or (is_bare_no and before[-1].text in _BEFORE_NEGATIVE):
        return None
    end = next((at for at, item in enumerate(after) if item.text in CONJUNCTIONS), len(after))
    first = next((at for at in range(end) if after[at].kinds), None)
    lead = [item.text for item in after[:first] if item.text not in ARTICLES]
    said = {item.text for item in before}
    if first is None or not all(text in said or is_light(text) for text in lead):
        return _restarted(before, after, end)
    new = after[first]
    if (old := _corrected_value(before, after, first)) is None:
        # In "a twelve, no, sixteen ounce latte", the two values share their ending.
        begun = (*before[-1].said, *new.said[1:])
        if not any(m[:2] == (0, len(begun)) and m.kind in new.kinds for m in matcher(begun)):
            return _restarted(before, after, end)
        old = len(before) - 1
    elif is_bare_no and not first and set(new.said) <= set(before[old].said):
        return None  # "brown sugar, no sugar" may as well take it back
    kept, rest = [*before[:old], new, *before[old + 1 :]], first + 1
    for at in range(first + 1, end):
        other = _corrected_value(before, after, at)
        if other is not None and other != old:
            kept[other], rest = after[at], at + 1
    added = [item for item in after[first + 1 : rest] if item.kinds and item not in kept]
    return [*kept, *added, *after[rest:]]


def _corrected_value(before: Sequence[_Item], after: Sequence[_Item], new: int) -> int | None:
    """The latest value of the same kind; rather one after the same word, as in "from Boston"."""
    alike = [at for at, item in enumerate(before) if item.kinds & after[new].kinds]
    lead = after[new - 1].text if new else "_"
    same_lead = [at for at in alike if at and lead != "_" and before[at - 1].text == lead]
    return max(same_lead or alike, default=None)


def _restarted(before: list[_Item], after: list[_Item], end: int) -> list[_Item] | None:
    """As in "turn on, no, turn off the lamp", which starts again at a word that was said."""
    for back in range(len(before) - 1, max(len(before) - _ANCHOR_REACH, 0) - 1, -1):
        if before[back].text == after[0].text and not after[0].kinds:
            refilled = {kind for item in after for kind in item.kinds}
            values = [i for i in before[back:] if i.kinds and i.kinds.isdisjoint(refilled)]
            return [*before[:back], *after[:end], *values, *after[end:]]
    return None

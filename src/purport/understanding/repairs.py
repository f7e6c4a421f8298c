"""Takes out what a speaker takes back: fillers, false starts and corrected values."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from purport.languages.wording import Wording
from purport.understanding.slot_matching import Matcher, longest_apart
from purport.words import Word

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


def repaired(
    words: Sequence[Word], matcher: Matcher, known: Collection[str], wording: Wording
) -> list[Word]:
    """A corrected value takes the place of the one it corrects, and "lattes" is the value "latte".

    `known` are the app's words.
    """
    mender, stem = _Mender(matcher, known, wording), wording.stem
    fluent = [w for w in words if w.text not in wording.fillers or w.text in known] or words
    items = mender.items(fluent)
    if plurals := {i.words[0] for i in items if i.text != stem(i.text) and i.text not in known}:
        singular = [replace(w, text=stem(w.text)) if w in plurals else w for w in fluent]
        listed = {word for item in mender.items(singular) if item.kinds for word in item.words}
        pairs = zip(singular, fluent, strict=True)
        items = mender.items([new if new in listed else old for new, old in pairs])
    items = [item for at, item in enumerate(items) if not mender.is_false_start(items, at)]
    items = mender.without_denied(mender.without_repeats(items))
    at = 1
    while at < len(items):
        after = at + mender.marker_length(items[at:][:_LONGEST_MARKER])
        corrected = mender.corrected(items[:at], items[at:after], items[after:])
        items, at = (corrected, 1) if corrected else (items, max(after, at + 1))
    return [word for item in items for word in item.words]


@dataclass(frozen=True)
class _Mender:
    matcher: Matcher
    known: Collection[str]
    wording: Wording

    def items(self, words: Sequence[Word]) -> list[_Item]:
        items = [_Item((word,)) for word in words]
        for stretch in reversed(longest_apart(self.matcher(tuple(word.text for word in words)))):
            start, end = stretch[0][:2]
            items[start:end] = [_Item(tuple(words[start:end]), frozenset(m.kind for m in stretch))]
        return items

    def marker_length(self, items: Sequence[_Item]) -> int:
        """How many items at the start announce a correction. One may be a list's value too."""
        ahead, end = " ".join(word for item in items for word in item.said), 0
        while marker := self.wording.corrections.match(ahead, end):
            end = marker.end() + 1
        words, count = len(ahead[:end].split()), 0
        while count < len(items) and (words := words - len(items[count].words)) >= 0:
            count += 1
        return count

    def is_false_start(self, items: Sequence[_Item], at: int) -> bool:
        """A word or value that is broken off: "a cappu, a cappuccino", "a dark, a dark roast"."""
        text = items[at].text
        is_word = text in self.known or self.wording.is_function_word(text)
        if items[at].kinds or is_word or self.marker_length(items[at : at + 1]):
            return False
        return any(
            (item.kinds and text in item.said[:-1])
            or (item.kinds and item.said[0].startswith(text) and item.said[0] != text)
            or (
                item.text in self.known
                and item.text.startswith(text)
                and item.text[len(text) + 1 :]
            )
            for item in items[at + 1 :][:_RESTART_REACH]
        )

    def without_repeats(self, items: list[_Item]) -> list[_Item]:
        """Plain words that are said again at once: "turn on, turn on the lamp"."""
        for length in range(_RESTART_REACH, 0, -1):
            for at in range(len(items) - 2 * length + 1):
                first, second = ([i.text for i in items[n:][:length]] for n in (at, at + length))
                if first == second and "_" not in first:
                    return self.without_repeats([*items[:at], *items[at + length :]])
        return items

    def without_denied(self, items: list[_Item]) -> list[_Item]:
        """A value that is denied beside another of its kind: "to Boston, not to Austin"."""
        wording = self.wording
        for start in (at for at, item in enumerate(items) if item.text == wording.negators[1]):
            value = next((at for at in range(start, len(items)) if items[at].kinds), start)
            begin = start - (start > 0 and self._is_joining(items[start - 1].text))
            rest = [*items[:begin], *items[value + 1 :]]
            others = {item.text for item in rest}
            between = (item.text for item in items[start + 1 : value])
            is_next = all(wording.is_function_word(word) or word in others for word in between)
            if is_next and any(item.kinds & items[value].kinds for item in rest):
                return rest
        return items

    def corrected(
        self, before: list[_Item], marker: list[_Item], after: list[_Item]
    ) -> list[_Item] | None:
        """None if what follows the marker corrects nothing, as in "a latte, no sugar"."""
        wording, last = self.wording, before[-1].text
        is_bare_no = [item.said for item in marker] == [[wording.negators[0]]]
        if not marker or not after:
            return None
        if is_bare_no and (last in wording.prepositions or self._is_joining(last)):
            return None
        if len(after) == 1 and after[0].text in wording.opposites.get(last, ()):
            return [*before[:-1], *after]
        if last in wording.conjunctions and len(before) > 1:  # "a latte, and make it a mocha"
            before = before[:-1]
        end = next((at for at, i in enumerate(after) if i.text in wording.conjunctions), len(after))
        first = next((at for at in range(end) if after[at].kinds), None)
        said = {item.text for item in before}
        lead = (item.text for item in after[:first])
        if first is None or not all(w in said or wording.is_function_word(w) for w in lead):
            return _restarted(before, after, end)
        new = after[first]
        if (old := _corrected_value(before, after, first)) is None:
            # In "a twelve, no, sixteen ounce latte", the two values share their ending.
            begun = (*before[-1].said, *new.said[1:])
            matches = self.matcher(begun)
            if not any(m[:2] == (0, len(begun)) and m.kind in new.kinds for m in matches):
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
        return self.without_repeats([*kept, *added, *after[rest:]])

    def _is_joining(self, word: str) -> bool:
        exception = self.wording.parts.get("exception")
        return word in self.wording.conjunctions or bool(exception and exception.fullmatch(word))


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

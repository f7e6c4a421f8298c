"""What the lessons of one label allow, and how far a sentence strays from them.

This is the label's part of the target model, and the judge of the words that spotting skips.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from purport.definition.definition import SlotUse
from purport.definition.lessons import Lesson
from purport.understanding.atoms import Associations, Atom
from purport.understanding.wording import ARTICLES, Form, Gist, gist, is_light, stem

# In nats. A sentence is rejected at about 3.
_UNKNOWN, _MISSING, _MISPLACED, _LIGHT, _SPARE_SLOT = 6.0, 4.0, 0.6, 0.25, 0.3
_NAME_WORD = re.compile("[A-Z]?[a-z]+")
_LESSONS_TO_REQUIRE = 8  # a slot that fewer lessons all have may still be optional


class Straying(NamedTuple):
    unknown: float  # nats, for words that the label never has
    missing: float  # for the difference from the nearest lesson


class Frames:
    """`uses` override what the lessons show. `fillers` pair the whole app's kinds and slots."""

    def __init__(
        self,
        lessons: Sequence[Lesson],
        uses: Mapping[str, SlotUse],
        fillers: Collection[tuple[str, str]],
    ) -> None:
        self._lessons = lessons
        self._uses = uses
        self.kinds: dict[str, dict[str, None]] = {}  # the slots that each kind's token fills
        counts = [Counter(slot for _, slot in lesson.slots) for lesson in lessons]
        for lesson in lessons:
            for at, slot in lesson.slots:
                if uses.get(slot) != "never":
                    self.kinds.setdefault(lesson.tokens[at], {})[slot] = None
        for token, slot in fillers if uses else ():
            if uses.get(slot, "never") != "never":
                self.kinds.setdefault(token, {})[slot] = None
        self.slots = {slot for slots in self.kinds.values() for slot in slots}
        self.repeatable = {slot for each in counts for slot, count in each.items() if count > 1}
        self.repeatable |= {slot for slot, use in uses.items() if use == "several"}
        self.required = {slot for slot, use in uses.items() if use == "required"}
        self.needs_slot = len(lessons) >= _LESSONS_TO_REQUIRE and all(counts) and not uses
        self._usual = {
            slot
            for slot in self.slots - uses.keys()
            if len(lessons) >= _LESSONS_TO_REQUIRE and all(slot in each for each in counts)
        }

    @cached_property
    def _gists(self) -> dict[tuple[str, ...], Gist]:
        return {
            tokens: gist(tokens) for tokens in dict.fromkeys(map(Lesson.by_slot, self._lessons))
        }

    @cached_property
    def forms(self) -> frozenset[Form]:
        return frozenset(form for each in self._gists.values() for form in each.forms)

    @cached_property
    def has_bare_slots(self) -> bool:
        """Whether slots alone can say it, as "a large latte" orders one."""
        return any(all(t[0] == "{" for t in each.content) for each in self._gists.values())

    def allows_negated(self, word: str) -> bool:
        """Even if "I don't need it" is a way to delete, "don't delete it" is none."""
        gists = self._gists.values()
        if any(word in each.negated for each in gists):
            return True
        is_plain = any(word in each.content | each.light for each in gists if not each.negated)
        return any(each.negated for each in gists) and not is_plain

    @cached_property
    def vocabulary(self) -> Counter[str]:
        """In how many different lessons each token stands."""
        return Counter(t for each in self._gists.values() for t in each.content | each.light)

    @cached_property
    def plain_words(self) -> frozenset[str]:
        return frozenset(token for lesson in self._lessons for token in lesson.tokens)

    @cached_property
    def units(self) -> dict[str, set[str]]:
        """The words that only ever follow a slot, such as "degrees", with what they follow."""
        before: dict[str, set[str]] = {}
        for token, word in (
            pair for each in self._lessons for pair in pairwise(("", *each.tokens))
        ):
            if not is_light(word) and word[0] != "{":
                before.setdefault(word, set()).add(token)
        return {word: seen for word, seen in before.items() if all(t[:1] == "{" for t in seen)}

    def surprises(self) -> int:
        """How many lessons have a word that no other has. Good and Turing: so will new ones."""
        once = {token for token, count in self.vocabulary.items() if count == 1 and token[0] != "{"}
        return sum(not once.isdisjoint(each.content) for each in self._gists.values())

    def straying(self, said: Gist, filled: Collection[str]) -> Straying:
        names = {stem(word.lower()) for slot in filled for word in _NAME_WORD.findall(slot)}
        words = {token for token in said.content if token[0] != "{"}
        known = words & self.vocabulary.keys()
        unknown = _UNKNOWN * len(words - known - names)
        totals, holders = self._frames
        costs = totals + _MISPLACED * len(known) + _LIGHT * len(said.light) / 2
        for token in (said.content | said.light) & holders.keys():
            frames, spared = holders[token]
            placed = _MISPLACED * (token in known) + _LIGHT * (token in said.light) / 2
            costs[frames] -= spared + placed
        return Straying(unknown, round(float(costs.min()), 9) + self.lacking(filled))

    def lacking(self, filled: Collection[str]) -> float:
        """Nats, for the slots that every lesson has and the sentence has not."""
        return len(self._usual.difference(filled)) * math.log(1 + len(self._lessons))

    @cached_property
    def _frames(self) -> tuple[np.ndarray, dict[str, tuple[np.ndarray, ...]]]:
        """What it costs to lack all of each kind of lesson; and each token's kinds and costs."""
        frames = {}
        for tokens, each in self._gists.items():
            # The first slot that does not lead up to another is the thing asked for.
            pairs = zip(tokens, [*tokens[1:], " "], strict=True)
            head = next((token for token, after in pairs if token[0] == "{" != after[0]), "")
            head = "" if self._uses.get(head[1:-1]) in ("optional", "never") else head
            costs = dict.fromkeys(each.light, _LIGHT)
            costs |= {
                t: _SPARE_SLOT if t[0] == "{" and t != head else _MISSING for t in each.content
            }
            frames[each, head] = costs
        holders: dict[str, list[tuple[int, float]]] = {}
        for number, costs in enumerate(frames.values()):
            for token, cost in costs.items():
                holders.setdefault(token, []).append((number, cost))
        columns = {t: tuple(map(np.array, zip(*own, strict=True))) for t, own in holders.items()}
        return np.array([sum(costs.values()) for costs in frames.values()], float), columns

    @cached_property
    def _roles(self) -> Associations:
        roles = Associations()
        for lesson in self._lessons:
            for at, slot in lesson.slots:
                roles.add(_around(lesson.tokens, at, lesson.tokens[at]), {Atom("slot", slot)})
        return roles

    def roles(self, tokens: Sequence[str], at: int, token: str) -> dict[str | None, float]:
        """The slots that a token has filled between such neighbours, each with its probability."""
        suggested = self._roles.suggested(_around(tokens, at, token))
        return {atom.name: p for atom, p in reversed(suggested)}


def _around(tokens: Sequence[str], at: int, token: str) -> list[tuple[str, str, str]]:
    earlier = (tokens[i] for i in reversed(range(at)) if tokens[i] not in ARTICLES)
    before, after = islice(earlier, 1), tokens[at + 1 : at + 2]
    return [*((word, token, "") for word in before), *(("", token, word) for word in after)]

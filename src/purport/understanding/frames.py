"""What an app's own sentences for one meaning show: its slots, its words and its forms.

This is that meaning's part of the target model (Hockey and Rayner 2005).
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from purport.definition.definition import SlotUse
from purport.definition.lessons import Lesson
from purport.grammar.hollowing import kind_token
from purport.languages.wording import Wording
from purport.understanding.atoms import Associations, Atom
from purport.understanding.courtesies import is_slot, plain
from purport.understanding.parts import Form, parts_of

_NAME_WORD = re.compile("[A-Z]?[a-z]+")


class Frame(NamedTuple):
    """A sentence without its courtesies, with the token of each slot's name for its value."""

    tokens: tuple[str, ...]
    key: tuple[str, ...]  # the same without articles and plural endings
    content: frozenset[str]  # the key's words, without function words
    slots: frozenset[str]  # their tokens
    is_request: bool

    @classmethod
    def of(cls, tokens: Sequence[str], is_request: bool, wording: Wording) -> "Frame":
        kept = [token for token in tokens if token not in wording.articles] or tokens
        words = [token for token in kept if not is_slot(token)]
        content = [word for word in words if not wording.is_function_word(word)]
        return cls(
            tuple(tokens),
            tuple(map(wording.stem, kept)),
            frozenset(map(wording.stem, content)),
            frozenset(filter(is_slot, tokens)),
            is_request,
        )

    def distance(self, other: "Frame") -> float:
        """Words that differ count most, then slots, then function words."""
        words, slots = len(self.content ^ other.content), len(self.slots ^ other.slots)
        return words + slots + len({*self.key} ^ {*other.key}) / 4


class Frames:
    """`uses` override what the lessons show. `fillers` pair the whole app's kinds and slots."""

    def __init__(
        self,
        intent: str,
        written: Sequence[Lesson],
        drawn: Sequence[Lesson],
        uses: Mapping[str, SlotUse],
        fillers: Collection[tuple[str, str]],
        wording: Wording,
    ) -> None:
        self._intent = intent
        self._written = written
        self._lessons = lessons = [*written, *drawn]
        self._wording = wording
        self.has_templates = bool(drawn)
        self.examples = len(written)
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
        self.declared = {kind_token(slot) for slot in uses}
        self.usual = {s for s in self.slots - uses.keys() if all(s in each for each in counts)}
        self.required = {slot for slot, use in uses.items() if use == "required"}
        self.words = {wording.stem(t) for each in lessons for t in each.tokens if not is_slot(t)}

    @cached_property
    def sentences(self) -> dict[tuple[str, ...], Frame]:
        """By their keys."""
        framed = map(self._frame, dict.fromkeys(map(Lesson.by_slot, self._lessons)))
        return {frame.key: frame for frame in reversed([*framed])}

    @cached_property
    def vocabulary(self) -> Counter[str]:
        """In how many different sentences each word of a key stands."""
        return Counter(word for frame in self.sentences.values() for word in {*frame.key})

    @cached_property
    def novelty(self) -> float:
        """The share of an example's words that no other has. Good and Turing: so will new ones."""
        own = [self._frame(lesson.by_slot()).content for lesson in self._written]
        counts = Counter(word for content in own for word in content)
        shown = max(len(own) - 1, 0) / max(len(own), 1)  # one example shows no variety
        return shown * sum(count == 1 for count in counts.values()) / max(counts.total(), 1)

    def names(self, slots: Iterable[str] = ()) -> set[str]:
        """The words in the names of the intent and the slots, which their author chose too."""
        words = (word for name in (self._intent, *slots) for word in _NAME_WORD.findall(name))
        return {self._wording.stem(word.lower()) for word in words}

    def nearest(self, said: Frame) -> list[Frame]:
        return sorted(self.sentences.values(), key=said.distance)

    @cached_property
    def _forms(self) -> dict[Frame, set[Form]]:
        """Of the parts that each sentence has."""
        return {
            frame: {
                p.form for p in parts_of(frame.tokens, frame.slots, self._wording, frame.is_request)
            }
            for frame in self.sentences.values()
        }

    @cached_property
    def forms(self) -> set[Form]:
        enquires = any(self._wording.enquiry.match(" ".join(f.tokens)) for f in self._forms)
        return set([Form("question")] * enquires).union(*self._forms.values())

    def allows(self, form: Form) -> bool:
        if form in self.forms:
            return True
        if form.kind in ("change", "target"):
            changes = [
                any(each.kind == "change" and each.slot == form.slot for each in forms)
                for frame, forms in self._forms.items()
                if form.slot in frame.slots
            ]
            if form.kind == "target":
                return not changes or not all(changes)
            # "Count down ten" changes nothing by ten, unless the slot is set to a value.
            return any(changes) or (bool(form.key) and Form("target", form.slot) not in self.forms)
        if form.kind == "unit":
            units = (each for each in self.forms if each.kind == "unit")
            clashes = any(each.slot == form.slot or each.key == form.key for each in units)
            return not clashes or form.key in self.names([form.slot])
        # Even if "I don't need it" is a way to delete, "don't delete it" is none.
        is_new = form.kind == "negation" and form.key and form.key not in self.vocabulary
        return bool(is_new) and any(each.kind == "negation" for each in self.forms)

    @cached_property
    def leaders(self) -> set[tuple[str, str]]:
        """Each word that comes just before a slot, with the slot's token."""
        pairs = (pair for key in self.sentences for pair in pairwise(key))
        return {(word, token) for word, token in pairs if is_slot(token)}

    @cached_property
    def endings(self) -> set[str]:
        return {key[-1] for key in self.sentences if key}

    def has_skeleton(self, frame: Frame) -> bool:
        """Whether a sentence differs from one of these only by slots, each in its usual phrase."""
        return self._skeleton(frame) in self._skeletons and self._followers(frame) <= self._followed

    def _skeleton(self, frame: Frame) -> tuple[str, ...]:
        return tuple(
            word
            for word, after in pairwise((*frame.key, ""))
            if not is_slot(word) and (word in frame.content or (word, after) not in self.leaders)
        )

    @cached_property
    def _skeletons(self) -> set[tuple[str, ...]]:
        return {*map(self._skeleton, self.sentences.values())}

    @staticmethod
    def _followers(frame: Frame) -> set[tuple[str, str]]:
        return {
            pair for pair in pairwise(frame.key) if is_slot(pair[0]) and pair[1] in frame.content
        }

    @cached_property
    def _followed(self) -> set[tuple[str, str]]:
        return set().union(*map(self._followers, self.sentences.values()))

    def is_quoted(self, slot: str, before: Sequence[str]) -> bool:
        """Whether free text after these words is a message or note, to be taken word for word."""
        return bool(self._wording.quoting.search(" ".join([*self.names([slot]), *before, "{}"])))

    def is_last(self, slot: str) -> bool:
        """Whether a slot ends every sentence that has it."""
        token = kind_token(slot)
        return all(key[-1] == token for key in self.sentences if token in key)

    @cached_property
    def _roles(self) -> Associations:
        roles = Associations()
        for lesson in self._lessons:
            for at, slot in lesson.slots:
                roles.add(self._around(lesson.tokens, at, lesson.tokens[at]), {Atom("slot", slot)})
        return roles

    def roles(self, tokens: Sequence[str], at: int, token: str) -> dict[str | None, float]:
        """The slots that a token has filled between such neighbours, each with its probability."""
        suggested = self._roles.suggested(self._around(tokens, at, token))
        return {atom.name: p for atom, p in reversed(suggested)}

    def units(self, slot: str) -> Set[str]:
        token = kind_token(slot)
        return {form.key for form in self.forms if form.kind == "unit" and form.slot == token}

    def _around(self, tokens: Sequence[str], at: int, token: str) -> list[tuple[str, str, str]]:
        wording = self._wording
        earlier = (tokens[i] for i in reversed(range(at)) if tokens[i] not in wording.articles)
        before, after = islice(earlier, 1), map(wording.stem, tokens[at + 1 : at + 2])
        return [*((word, token, "") for word in before), *(("", token, word) for word in after)]

    def _frame(self, tokens: Sequence[str]) -> Frame:
        places, is_request = plain(tokens, self._wording, None)
        return Frame.of([tokens[at] for at in places], is_request, self._wording)

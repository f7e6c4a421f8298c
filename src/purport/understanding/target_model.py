"""What an app's sentences show of its meanings: which atoms combine, and how words vary."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from itertools import islice

from purport.definition.definition import MANY_EXAMPLES, Definition
from purport.definition.lessons import Label, Lesson, generated_lessons, written_lesson
from purport.grammar.cfg import Grammar
from purport.grammar.generation import is_reject
from purport.grammar.hollowing import kind_token
from purport.grammar.lists import is_free_text
from purport.languages.english.spoken import usual_words
from purport.understanding.frames import Frames
from purport.understanding.slot_matching import Match
from purport.understanding.wording import Form, Gist, gist
from purport.words import Words

_PER_TEMPLATE, _FEWEST, _MOST = 100, 1_000, 15_000  # generated sentences
_SET_PHRASES, _FREE_WORDING = 5, 60  # examples with a word of their own
_SPELLED_OUT = 0.8  # the most openness where templates give most of the wording
_NEW_VALUES = 0.5  # the share of a slot's values that occur once, from which it takes any
_FEW_INTENTS = 3
_NEAREST = 6
_FORM_SAMPLE = 20  # lessons of each label


class TargetModel:
    """`hollow` is the app's grammar as `hollowed` gives it."""

    def __init__(self, definition: Definition, hollow: Grammar) -> None:
        self._definition = definition
        self.written = [
            written_lesson(example, definition.resolved_language.spoken)
            for example in definition.examples
        ]
        self.lessons = [*self.written, *_from_templates(definition.without_learned(hollow))]
        self.taught = {lesson.label.intent for lesson in self.written}
        self.words = frozenset(token for lesson in self.lessons for token in lesson.tokens)
        self._fillers = Counter(
            (ls.tokens[at], slot) for ls in self.lessons for at, slot in ls.slots
        )
        self._by_label = _by_label(self.lessons)
        self.frames = {
            label: Frames(lessons, definition.slot_uses.get(label.intent or "", {}), self._fillers)
            for label, lessons in self._by_label.items()
        }

    @cached_property
    def openness(self) -> float:
        """0 if the examples keep to set phrases, up to 1 if new words turn up all the time."""
        surprises = 0
        for lessons in _by_label(self.written).values():
            surprises += Frames(lessons, {}, ()).surprises()
            if surprises >= _FREE_WORDING:
                break
        shown = math.log(max(surprises / _SET_PHRASES, 1), _FREE_WORDING / _SET_PHRASES)
        return min(shown, _SPELLED_OUT if len(self.lessons) > 2 * len(self.written) else 1.0)

    @property
    def is_wordy(self) -> bool:
        """Whether there is enough varied text for the statistical models to be relied on."""
        return len(self.written) >= MANY_EXAMPLES and self.openness > 0.6

    @cached_property
    def free_forms(self) -> set[Form]:
        """Those that so many intents have that any may, and those that come up in any talk."""
        if not self.is_wordy:
            return set()
        having = Counter(
            form
            for lessons in self._by_label.values()
            for form in {f for each in lessons[:_FORM_SAMPLE] for f in gist(each.tokens).forms}
        )
        return {"negation", *(f for f, count in having.items() if 4 * count > len(self.frames))}

    @cached_property
    def _values(self) -> dict[tuple[str, str], Counter[Words]]:
        """How often the examples say each value, for each slot with its list's name."""
        values: defaultdict[tuple[str, str], Counter[Words]] = defaultdict(Counter)
        for example in self._definition.examples:
            for span in example.spans:
                said = usual_words(example.text[span.start : span.end])
                values[span.slot, span.list_name][said] += 1
        return values

    @cached_property
    def implied_values(self) -> dict[tuple[str, str], set[str]]:
        """The words of the values of each slot that no list defines."""
        implied = (use for use in self._values if use[1] in self._definition.implied_lists)
        return {use: {word for value in self._values[use] for word in value} for use in implied}

    @cached_property
    def open_slots(self) -> set[tuple[str, str]]:
        """The slots that take any value."""

        def is_open(name: str, counts: Counter[Words]) -> bool:
            if name not in self._definition.implied_lists:
                return is_free_text(self._definition.lists[name])
            once = sum(count == 1 for count in counts.values())
            return self.is_wordy or (once >= 3 and once > _NEW_VALUES * counts.total())

        return {use for use, counts in self._values.items() if is_open(use[1], counts)}

    @cached_property
    def open_names(self) -> set[str]:
        return {slot for slot, _ in self.open_slots}

    def is_shared(self, slots: Set[str]) -> bool:
        """Whether so many intents take these slots that the slots alone choose none."""
        takers = {label.intent for label, frames in self.frames.items() if slots <= frames.slots}
        return not self.is_wordy and len(takers) > _FEW_INTENTS

    def labels_of(self, intents: Iterable[str | None]) -> list[Label]:
        return [label for intent in intents for label in self.frames if label.intent == intent]

    def nearest(self, said: Gist, matches: Sequence[Match]) -> list[Label]:
        """The labels that have most of a sentence's words and slots, where words are to decide."""
        kinds = {kind_token(match.kind) for match in matches}
        shared = {
            label: len(said.content & frames.vocabulary.keys())
            + len(kinds & frames.kinds.keys()) / 2
            for label, frames in self.frames.items()
            if label.intent not in self.taught or not self.is_wordy
        }
        return sorted(shared, key=lambda label: -shared[label])[:_NEAREST]

    def usual_slot(self, kind: str) -> str:
        return next((s for token, s in self._fillers if token == kind_token(kind)), kind)


def _by_label(lessons: Iterable[Lesson]) -> dict[Label, list[Lesson]]:
    grouped = defaultdict(list)
    for lesson in lessons:
        grouped[lesson.label].append(lesson)
    return dict(grouped)


def _from_templates(hollow: Grammar) -> list[Lesson]:
    templates = sum(not is_reject(production) for production in hollow.rules[hollow.start])
    count = min(max(_PER_TEMPLATE * templates, _FEWEST), _MOST) if templates else 0
    return list(dict.fromkeys(islice(generated_lessons(hollow), count)))

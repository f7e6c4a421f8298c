"""What an app's sentences show of its meanings: which atoms combine, and in which words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence, Set
from functools import cached_property
from itertools import islice
from statistics import fmean

from purport.definition.definition import Definition
from purport.definition.lessons import Label, Lesson, draws_for, generated_lessons, written_lesson
from purport.grammar.cfg import Grammar
from purport.grammar.hollowing import kind_token
from purport.grammar.lists import BuiltIn, Range, is_code_list, is_free_text
from purport.result import Command
from purport.understanding.courtesies import plain
from purport.understanding.frames import Frames
from purport.understanding.parts import Form, parts_in_value
from purport.understanding.reading import Reading
from purport.understanding.slot_matching import Match
from purport.words import Words

_NEW_VALUES = 0.1  # the share of a slot's values that occur once, from which it takes any
_SAMPLED_LABELS = 12
_OPENING = 5  # words, within which the courtesies are over


class TargetModel:
    """`hollow` is the app's grammar as `hollowed` gives it."""

    def __init__(self, definition: Definition, hollow: Grammar) -> None:
        self._definition = definition
        self._spoken = definition.resolved_language.spoken
        self.wording = wording = definition.resolved_language.wording
        written = [written_lesson(example, self._spoken) for example in definition.examples]
        templates = definition.without_learned(hollow)
        drawn = [*dict.fromkeys(islice(generated_lessons(templates), draws_for(templates)))]
        # An example with free text is a template too, but says no more than itself.
        known = {*written}
        drawn = [lesson for lesson in drawn if lesson not in known]
        self.lessons = [*written, *drawn]
        self.words = frozenset(token for lesson in self.lessons for token in lesson.tokens)
        self._fillers = Counter((ls.tokens[at], s) for ls in self.lessons for at, s in ls.slots)
        implied = {*map(kind_token, definition.implied_lists)}
        self._listed = {slot for kind, slot in self._fillers if kind not in implied}
        written_by, drawn_by = _by_label(written), _by_label(drawn)
        self.frames = {
            label: Frames(
                label.intent or "",
                written_by.get(label, ()),
                drawn_by.get(label, ()),
                definition.slot_uses.get(label.intent or "", {}),
                self._fillers,
                wording,
            )
            for label in {**written_by, **drawn_by}
        }
        self.intents = len({label.intent for label in self.frames})

    @cached_property
    def novelty(self) -> float:
        """The mean of the meanings', which is steadier than that of one with few examples."""
        return fmean(frames.novelty for frames in islice(self.frames.values(), _SAMPLED_LABELS))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(self.wording.stem, self.words))

    @cached_property
    def _values(self) -> dict[tuple[str, str], Counter[Words]]:
        """How often the examples say each value, for each slot with its list's name."""
        values: defaultdict[tuple[str, str], Counter[Words]] = defaultdict(Counter)
        for example in self._definition.examples:
            for span in example.spans:
                said = self._spoken.usual_words(example.text[span.start : span.end])
                values[span.slot, span.list_name][said] += 1
        return values

    def values_of(self, slot: str) -> list[Words]:
        return [value for use, own in self._values.items() if use[0] == slot for value in own]

    @cached_property
    def implied_values(self) -> dict[tuple[str, str], set[str]]:
        """The words of the values of each slot that no list defines."""
        implied = (use for use in self._values if use[1] in self._definition.implied_lists)
        return {use: {word for value in self._values[use] for word in value} for use in implied}

    @cached_property
    def free_text(self) -> dict[str, set[Form] | None]:
        """The slots of free text, each with the forms in its examples' values, if it has any."""
        lists = self._definition.lists
        kinds = {kind_token(name) for name, content in lists.items() if is_free_text(content)}
        forms: dict[str, set[Form] | None] = {s: None for kind, s in self._fillers if kind in kinds}
        for (slot, name), values in self._values.items():
            if kind_token(name) in kinds:
                forms[slot] = {p.form for v in values for p in parts_in_value("_", v, self.wording)}
        return forms

    @cached_property
    def open_slots(self) -> set[tuple[str, str]]:
        """The slots that take any value, each with its list's name."""

        def is_open(counts: Counter[Words]) -> bool:
            once = sum(count == 1 for count in counts.values())
            return once >= 3 and once > _NEW_VALUES * counts.total()

        implied = {use for use in self.implied_values if is_open(self._values[use])}
        return implied | {(slot, "") for slot in self.free_text}

    @cached_property
    def closed_code_kinds(self) -> set[str]:
        """The tokens of the catalogues and the codes with a shape."""
        lists, implied = self._definition.lists, self._definition.implied_lists
        return {kind_token(n) for n in lists if n not in implied and is_code_list(lists[n])}

    @cached_property
    def code_kinds(self) -> set[str]:
        return self.closed_code_kinds | self._kinds_of(("alphanumeric", "letters", "digits"))

    @cached_property
    def number_kinds(self) -> set[str]:
        lists = self._definition.lists
        ranges = {kind_token(name) for name in lists if isinstance(lists[name], Range)}
        return ranges | self._kinds_of(("number",))

    def _kinds_of(self, types: Sequence[str]) -> set[str]:
        lists = self._definition.lists.items()
        return {kind_token(n) for n, own in lists if isinstance(own, BuiltIn) and own.type in types}

    def nearest(self, said: Sequence[str], matches: Sequence[Match]) -> list[Label]:
        """All meanings, by how many of a sentence's words and kinds of value they have."""
        stems = {self.wording.stem(w) for w in said if not self.wording.is_function_word(w)}
        kinds = {kind_token(match.kind) for match in matches}
        shared = {
            label: len(stems & frames.words) + len(kinds & frames.kinds.keys()) / 2
            for label, frames in self.frames.items()
        }
        return sorted(shared, key=lambda label: -shared[label])

    @cached_property
    def open_implied(self) -> set[str]:
        """The open slots that are no free text: their examples' values just seldom repeat."""
        return {slot for slot, _ in self.open_slots} - self.free_text.keys()

    @cached_property
    def listed_share(self) -> float:
        """Of the slots, those whose values the author defined."""
        return len(self._listed) / max(len({slot for _, slot in self._fillers}), 1)

    def taggable(self, replaced: Collection[str]) -> set[str]:
        """The slots that take any value, in a call that has replaced some lists."""
        return {slot for slot, name in self.open_slots if name not in replaced}

    def labels_of(self, command: Command) -> list[Label]:
        """The meanings of a command's intent whose constants it has."""
        return [
            label
            for label in self.frames
            if label.intent == command.intent
            and all(command.slots.get(name) == [value] for name, value in label.constants)
        ]

    def needs_verb(self, label: Label, slots: Set[str]) -> bool:
        """Whether values alone cannot say a meaning: it never does so, and another takes them."""
        rivals = (frames for other, frames in self.frames.items() if other.intent != label.intent)
        has_words = all(frame.content for frame in self.frames[label].sentences.values())
        return has_words and any(slots <= frames.slots for frames in rivals)

    def opens_with(self, word: str) -> bool:
        """Whether some sentence starts with this word, which is then likely a verb."""
        return word in self._openings

    @cached_property
    def _openings(self) -> set[str]:
        starts = {lesson.tokens[:_OPENING] for lesson in self.lessons if lesson.tokens}
        firsts = {start[plain(start, self.wording, None).places[0]] for start in starts}
        question = self.wording.parts.get("question")
        verbs = (word for word in firsts if not (question and question.match(word)))
        return {word for word in verbs if not self.wording.is_function_word(word)}

    def quotes(self, reading: Reading) -> bool:
        """Whether a reading has free text that is to be taken word for word."""
        return any(
            frames.is_quoted(slot, self._spoken.usual_words(reading.text[:start]))
            for start, _, slot in reading.spans
            if slot in self.free_text
            for frames in self._of(reading.commands)
        )

    def _of(self, commands: Sequence[Command]) -> list[Frames]:
        intents = {command.intent for command in commands}
        return [frames for label, frames in self.frames.items() if label.intent in intents]

    def could_take(self, commands: Sequence[Command], kinds: Set[str]) -> bool:
        """Whether one of the commands leaves a slot empty that one of these kinds fills."""
        return any(
            frames.kinds[kind].keys() - command.slots.keys()
            for command in commands
            for frames in self._of([command])
            for kind in kinds & frames.kinds.keys()
        )

    def usual_slot(self, kind: str) -> str:
        return next((s for token, s in self._fillers if token == kind_token(kind)), kind)


def _by_label(lessons: Iterable[Lesson]) -> dict[Label, list[Lesson]]:
    grouped = defaultdict(list)
    for lesson in lessons:
        grouped[lesson.label].append(lesson)
    return dict(grouped)

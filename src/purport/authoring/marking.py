"""Proposes the slots of a new example, and reads the values of its marks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property

from purport.authoring.outline import Outline, Slot
from purport.grammar.cfg import Ref
from purport.grammar.counts import NoSuchValue
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.hollowing import kind_token
from purport.grammar.lists import LIST_PREFIX, is_free_text
from purport.grammar.tags import Close, Open, Scalar
from purport.understanding.reading import read_tags
from purport.understanding.slot_matching import SlotMatcher, generic_tokens, longest_apart
from purport.words import Word

_USUAL = 2 / 3  # the share of an intent's sentences from which a slot is expected in a new one
_EDGE = ""  # the token before the first, and after the last


class Marker:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._lists = outline.definition.lists

    def proposed(self, example: Example) -> Example:
        """With marks added where it has none: by the app's own reading if that has the intent,
        then at values of the intent's lists, then at new words where a usual slot is missing."""
        spans = list(example.spans)
        for propose in (self._as_parsed, self._known_values, self._new_values):
            for span in propose(Example(example.text, example.intent, tuple(spans))):
                if not any(span.start < old.end and old.start < span.end for old in spans):
                    spans.append(span)
        return Example(example.text, example.intent, tuple(sorted(spans, key=lambda s: s.start)))

    def value(self, words: str, list_name: str) -> Scalar | None:
        """What the list makes of these words, if it has them."""
        if list_name in self._lists and is_free_text(self._lists[list_name]):
            return words
        said = self._outline.spoken.spoken_words(words)
        for match in self._matcher.matches([word.text for word in said]):
            if match[:3] == (0, len(said), list_name):
                tags = [(0, Open("")), *((0, tag) for tag in match.tags), (len(said), Close())]
                with suppress(NoSuchValue):
                    return read_tags(tags, said, words, date.today()).values[0]
        return None

    @cached_property
    def _matcher(self) -> SlotMatcher:
        names = (name for name, content in self._lists.items() if not is_free_text(content))
        kinds = {name: [(Ref(LIST_PREFIX + name),)] for name in names}
        return SlotMatcher(kinds, self._outline.app.grammar.rules)

    def _as_parsed(self, example: Example) -> Iterator[SlotSpan]:
        result = self._outline.app.parse(example.text)
        if [command.intent for command in result.commands] != [example.intent]:
            return
        for start, end, name in result.spans:
            lists = [s.list_name for s in self._outline.slots(example.intent) if s.name == name]
            having = (n for n in lists if self.value(example.text[start:end], n) is not None)
            if list_name := next(having, lists[0] if lists else None):
                yield SlotSpan(start, end, name, list_name)

    def _known_values(self, example: Example) -> Iterator[SlotSpan]:
        """Of the slots that a value fits, an empty one wins, and then the one that most often has
        these neighbours: "from Boston" is an origin."""
        words, slots = self._words(example), self._outline.slots(example.intent)
        said, wanted = [word.text for word in words], {slot.list_name for slot in slots}
        stretches = longest_apart([m for m in self._matcher.matches(said) if m.kind in wanted])
        tokens, seen = generic_tokens(said, stretches), _Neighbours(self._outline, example.intent)
        filled = {span.slot for span in example.spans}
        for number, matches in enumerate(stretches):
            start, end = words[matches[0].start].start, words[matches[0].end - 1].end
            if any(start < span.end and span.start < end for span in example.spans):
                continue
            at = len(generic_tokens(said[: matches[0].start], stretches[:number]))
            ranks = {
                slot: (slot.name not in filled, pair / count, (left + right) / count)
                for slot, count in slots.items()
                if slot.list_name in {match.kind for match in matches}
                for left, right, pair in [seen.counts(slot, tokens, at, at + 1)]
            }
            best = max(ranks, key=ranks.__getitem__)
            filled.add(best.name)
            yield SlotSpan(start, end, *best)

    def _new_values(self, example: Example) -> Iterator[SlotSpan]:
        words, seen = self._words(example), _Neighbours(self._outline, example.intent)
        tokens = [self._token(word, example.spans) for word in words]
        known = seen.tokens | {kind_token(span.list_name) for span in example.spans}
        filled = {span.slot for span in example.spans}
        least = _USUAL * len(self._outline.lessons[example.intent])
        for slot, count in self._outline.slots(example.intent).items():
            if slot.name in filled or count < least:
                continue
            for start, end in _runs_outside(tokens, known):
                left, right, _ = seen.counts(slot, tokens, start, end)
                if start and left and right:
                    yield SlotSpan(words[start].start, words[end - 1].end, *slot)
                    break

    def _words(self, example: Example) -> list[Word]:
        return self._outline.spoken.spoken_words(example.text)

    @staticmethod
    def _token(word: Word, spans: Sequence[SlotSpan]) -> str:
        inside = (s for s in spans if s.start < word.end and word.start < s.end)
        return next((kind_token(span.list_name) for span in inside), word.text)


class _Neighbours:
    """Counts the tokens that stand around each slot in an intent's sentences."""

    def __init__(self, outline: Outline, intent: str | None) -> None:
        lessons = outline.lessons[intent]
        self.tokens = {token for lesson in lessons for token in lesson.tokens}
        self._words = self.tokens - {ls.tokens[at] for ls in lessons for at, _ in ls.slots}
        self._counts = Counter(
            (slot, context)
            for lesson in lessons
            for at, slot in outline.slots_in(lesson).items()
            for context in self._contexts(lesson.tokens, at, at + 1)
        )

    def counts(self, slot: Slot, tokens: Sequence[str], start: int, end: int) -> list[int]:
        """How often the slot has the token before these, the one after, and the two before."""
        return [self._counts[slot, context] for context in self._contexts(tokens, start, end)]

    def _contexts(self, tokens: Sequence[str], start: int, end: int) -> list[tuple[str, ...]]:
        far, left = [_EDGE, _EDGE, *tokens][start : start + 2]
        # Any value or new word stands for the others, so only "arriving after" marks an arrival.
        far = far if far in self._words else _EDGE
        return [("before", left), ("after", [*tokens, _EDGE][end]), ("before", far, left)]


def _runs_outside(tokens: Sequence[str], known: set[str]) -> Iterator[tuple[int, int]]:
    start = 0
    for at, token in enumerate([*tokens, _EDGE]):
        if token in known or token == _EDGE:
            if start < at:
                yield start, at
            start = at + 1

"""What an app can be told: its intents with their slots and sample sentences, and its values."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from purport.app import App
from purport.authoring.samples import sayable
from purport.definition.lessons import Lesson, generated_lessons, written_lesson
from purport.errors import AppError
from purport.grammar.cfg import Grammar, Symbols
from purport.grammar.generation import generate
from purport.grammar.hollowing import hollowed, kind_token
from purport.grammar.lists import BuiltIn, Range, SlotList, Values
from purport.grammar.tags import Intent
from purport.grammar.views import VIEW_MARK

_SAMPLES = 3  # of each intent
_DRAWS, _MOST_DRAWS = 200, 10_000  # for each intent, and in all
_MOST_VALUES = 200  # that are shown of a list


class Slot(NamedTuple):
    name: str
    list_name: str


class Outline:
    def __init__(self, app: App) -> None:
        self.app = app
        self.definition = app.definition
        self.spoken = self.definition.resolved_language.spoken
        self._intents: list[str | None] = [*app.intents] or [None]
        self._draws = min(_DRAWS * len(self._intents), _MOST_DRAWS)

    def as_json(self) -> dict[str, Any]:
        samples = self._samples()
        return {
            "intents": [
                {"name": name, "samples": samples[name], "slots": list(self.slots(name))}
                for name in self._intents
            ],
            "lists": {name: _described(content) for name, content in self.definition.lists.items()},
        }

    def slots(self, intent: str | None) -> dict[Slot, int]:
        """Each with the number of the intent's lessons that have it, the commonest first."""
        found = (s for lesson in self.lessons[intent] for s in {*self.slots_in(lesson).values()})
        return dict(sorted(Counter(found).items(), key=lambda item: (-item[1], item[0])))

    def slots_in(self, lesson: Lesson) -> dict[int, Slot]:
        """By their places among its tokens."""
        lists = ((at, name, self._lists.get(lesson.tokens[at])) for at, name in lesson.slots)
        return {at: Slot(name, list_name) for at, name, list_name in lists if list_name}

    @cached_property
    def lessons(self) -> defaultdict[str | None, list[Lesson]]:
        """By intent: its examples and sentences of its templates, with a token for each slot."""
        lessons = [written_lesson(example, self.spoken) for example in self.definition.examples]
        with suppress(AppError):  # it may have no templates
            templates = self.definition.without_learned(self._hollow[0])
            lessons += islice(generated_lessons(templates), self._draws)
        by_intent = defaultdict(list)
        for lesson in lessons:
            by_intent[lesson.label.intent].append(lesson)
        return by_intent

    @cached_property
    def _hollow(self) -> tuple[Grammar, dict[str, list[Symbols]]]:
        return hollowed(self.app.grammar)

    @cached_property
    def _lists(self) -> dict[str, str]:
        """The list that each kind of token stands for."""
        names = {kind: kind.partition(VIEW_MARK)[0] for kind in self._hollow[1]}
        return {kind_token(k): name for k, name in names.items() if name in self.definition.lists}

    def _samples(self) -> dict[str | None, list[str]]:
        """An intent's first examples; where those are few, short sentences of its templates."""
        written, drawn = defaultdict(list), defaultdict(list)
        for example in self.definition.examples:
            written[example.intent].append(example.text)
        for intent, words in self._drawn():
            drawn[intent].append(" ".join(words))
        return {
            name: [*dict.fromkeys([*written[name][:_SAMPLES], *_short(drawn[name])])][:_SAMPLES]
            for name in self._intents
        }

    def _drawn(self) -> Iterator[tuple[str | None, Sequence[str]]]:
        with suppress(AppError):  # it may have no templates, or only empty lists
            sentences = generate(self.definition.without_learned(self.app.grammar))
            for words, tags in sayable(islice(sentences, self._draws)):
                yield next((tag.name for _, tag in tags if isinstance(tag, Intent)), None), words


def _short(sentences: Sequence[str]) -> list[str]:
    """Spread over the shorter half, since a grammar's long sentences are seldom natural."""
    ordered = sorted(dict.fromkeys(sentences), key=len)
    return ordered[:: max(len(ordered) // (2 * _SAMPLES), 1)]


def _described(content: SlotList) -> dict[str, Any]:
    match content:
        case Values(entries):
            ways: dict[object, list[str]] = {}
            for entry in entries:
                ways.setdefault(entry.value, []).extend(entry.phrases)
            return {"values": list(islice(ways.items(), _MOST_VALUES)), "count": len(ways)}
        case Range(low, high, step):
            return {"range": [low, high], "step": step}
        case BuiltIn(name, _, shapes):
            return {"type": f"code {' or '.join(shapes)}" if shapes else name}

"""Sentences to learn meanings from: an app's examples, and those that its grammar generates."""

from collections.abc import Iterator
from typing import NamedTuple

from purport.grammar.cfg import Grammar
from purport.grammar.examples import Example
from purport.grammar.generation import generate, is_reject
from purport.grammar.hollowing import kind_token
from purport.grammar.tags import Close, Intent, Open, Scalar, Value
from purport.grammar.views import VIEW_MARK
from purport.words import SpokenForms

_PER_TEMPLATE, _FEWEST, _MOST = 100, 1_000, 15_000  # sentences


class Label(NamedTuple):
    """What a sentence means, apart from the slots that its words fill."""

    intent: str | None
    constants: tuple[tuple[str, Scalar], ...] = ()
    views: tuple[str, ...] = ()  # the parts of lists that it takes: "lock" takes only locks


class Lesson(NamedTuple):
    label: Label
    tokens: tuple[str, ...]  # words, and for each slot the token of its kind
    slots: tuple[tuple[int, str], ...]  # the place among the tokens, and the name

    def by_slot(self) -> tuple[str, ...]:
        """The tokens, with each slot as the token of its own name."""
        names = dict(self.slots)
        return tuple(kind_token(names[i]) if i in names else t for i, t in enumerate(self.tokens))


def written_lesson(example: Example, spoken: SpokenForms) -> Lesson:
    tokens: list[str] = []
    slots, done = [], 0
    for span in example.spans:
        tokens += spoken.usual_words(example.text[done : span.start])
        slots.append((len(tokens), span.slot))
        tokens.append(kind_token(span.list_name))
        done = span.end
    tokens += spoken.usual_words(example.text[done:])
    return Lesson(Label(example.intent), tuple(tokens), tuple(slots))


def draws_for(templates: Grammar) -> int:
    """How many random sentences show most of what a grammar says."""
    count = sum(not is_reject(production) for production in templates.rules[templates.start])
    return min(max(_PER_TEMPLATE * count, _FEWEST), _MOST) if count else 0


def generated_lessons(hollow: Grammar) -> Iterator[Lesson]:
    """Random sentences without end, from a grammar that `hollowed` gave."""
    for words, tags in generate(hollow):
        intent, slots, constants, opened = None, [], {}, []
        value: Scalar = ""
        for position, tag in tags:
            match tag:
                case Intent(name):
                    intent = intent or name
                case Open(name):
                    opened.append((position, name))
                case Value(given):
                    value = given
                case Close():
                    start, name = opened.pop()
                    if start == position:
                        constants[name] = value
                    elif words[start].startswith("{"):
                        slots.append((start, name))
        views = tuple(sorted(words[at] for at, _ in slots if VIEW_MARK in words[at]))
        label = Label(intent, tuple(sorted(constants.items())), views)
        yield Lesson(label, tuple(words), tuple(slots))

"""Hears an answer with the search narrowed to what can answer the question."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from purport.definition.definition import Definition
from purport.dialogue.acts import bare_verdict, verdict
from purport.dialogue.slots import Slots
from purport.dialogue.state import State
from purport.grammar.cfg import Grammar, GrammarBuilder, Symbols
from purport.grammar.hollowing import hollowed, kind_token
from purport.grammar.tags import Close, Intent, Open
from purport.options import CallOptions
from purport.understanding.courtesies import is_slot
from purport.understanding.frames import Frames

if TYPE_CHECKING:
    from purport.app import App
    from purport.recognition.hearing import Heard

_KEPT_SEARCHES = 32
_PREFIX = "answer:"
_LONG_ANSWER = 3  # words, from which the open transcript needs no second opinion


class Answer(NamedTuple):
    text: str
    confidence: float
    is_sure: bool


class Listener:
    def __init__(self, slots: Slots, app_of: "Callable[[Definition], App]") -> None:
        self._slots = slots
        self._app_of = app_of
        self._search = lru_cache(_KEPT_SEARCHES)(self._narrowed)

    def answer(self, heard: "Heard", state: State, options: CallOptions) -> Answer:
        """What the narrow search is unsure of, the open transcript can bear out."""
        frames = self._slots.frames(state.drafts[state.focus]) if state.drafts else None
        search = self._search(frames, state.slot)
        result = search.recognize(
            heard, lists=options.get("lists"), today=options.get("today"), transcript=True
        )
        if result.accepted:
            return Answer(result.text, result.confidence, is_sure=True)
        language, transcript = self._slots.language, result.transcript or ""
        narrow, wide = map(language.spoken.usual_words, (result.text, transcript))
        meant = verdict(wide, language)
        agrees = narrow == wide or (meant is not None and meant == verdict(narrow, language))
        is_sure = agrees or (meant is not None and len(wide) >= _LONG_ANSWER)
        if result.guess and not is_sure and meant is None:
            return Answer(result.text, result.confidence, is_sure=False)
        return Answer(transcript, result.confidence, is_sure)

    def _narrowed(self, frames: Frames | None, asked: str | None) -> "App":
        definition, language = self._slots.definition, self._slots.language
        builder = GrammarBuilder(language.spoken, _PREFIX)
        phrases = map(language.spoken.usual_words, language.answers.phrases)
        built_in = builder.choice((Intent(bare_verdict(p, language)), *p) for p in phrases)
        values = [*self._values(builder, frames, asked)] if frames else []
        start = builder.define(_PREFIX, [built_in, *([builder.choice(values)] if values else [])])
        sentences = Grammar({**definition.sentences.rules, **builder.rules}, start.name)
        own = Definition(definition.language, sentences, definition.lists, {}, {}, (), (), {}, ())
        return self._app_of(
            replace(own, synonyms=definition.synonyms, pronunciations=definition.pronunciations)
        )

    def _values(
        self, builder: GrammarBuilder, frames: Frames, asked: str | None
    ) -> Iterator[Symbols]:
        """A value, with the words that the app's sentences have beside it.

        While one slot is asked for, another's value must be announced as a correction.
        """
        answers = self._slots.language.answers
        before = builder.choice(map(builder.phrase, answers.before_value))
        after = builder.optional(builder.choice(map(builder.phrase, answers.after_value)), 0.1)
        for kind, bodies in hollowed(self._slots.definition.sentences)[1].items():
            fitting = frames.kinds.get(kind_token(kind), {}).keys() - self._slots.target.free_text
            for slot in sorted(fitting):
                leads, units = zip(*self._surroundings(frames, slot), strict=True)
                yield (
                    Intent("value"),
                    *(builder.optional(before, 0.3) if asked in (slot, None) else before),
                    *builder.optional(builder.choice(way for own in leads for way in own), 0.3),
                    *(Open("value"), *builder.choice(bodies), Close()),
                    *builder.optional(builder.choice(units), 0.3),
                    *after,
                )

    def _surroundings(self, frames: Frames, slot: str) -> Iterator[tuple[list[Symbols], Symbols]]:
        """The ways to lead up to a slot, and the word after it: "in the {room}", "{n} units"."""
        wording = self._slots.language.wording
        yield [()], ()
        for frame in frames.sentences.values():
            for at in (at for at, token in enumerate(frame.tokens) if token == kind_token(slot)):
                leads = (frame.tokens[max(at - length, 0) : at] for length in (1, 2))
                unit = frame.tokens[at + 1 : at + 2]
                yield (
                    [lead for lead in leads if not any(map(is_slot, lead))],
                    tuple(w for w in unit if not is_slot(w) and not wording.is_function_word(w)),
                )

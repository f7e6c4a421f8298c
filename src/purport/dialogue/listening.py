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
from purport.result import Result
from purport.understanding.courtesies import is_slot
from purport.understanding.frames import Frames

if TYPE_CHECKING:
    from purport.app import App
    from purport.recognition.hearing import Heard

_KEPT_SEARCHES = 32
_PREFIX = "answer:"
_VALUE = "value"  # the intent and the slot of an answer that gives one
_BEYOND_DOUBT = 0.99  # a confidence
_LONG_ANSWER = 3  # words, from which the open transcript needs no second opinion


class Answer(NamedTuple):
    text: str
    is_sure: bool


class Listener:
    def __init__(self, slots: Slots, app_of: "Callable[[Definition], App]") -> None:
        self._slots = slots
        self._app_of = app_of
        self._search = lru_cache(_KEPT_SEARCHES)(self._narrowed)

    def answer(self, heard: "Heard", result: Result, state: State, options: CallOptions) -> Answer:
        """`result` is the app's own. The open transcript settles which of the two heard right.

        A narrow search hears only itself, and takes "left" for "yes" and "no" for "nine". So a yes
        needs the transcript's support, and so does a value of one word, unless beyond doubt.
        """
        search = self._search(self._slots.frames(state.drafts[state.focus]), state.slot)
        narrow = search.recognize(heard, lists=options.get("lists"), today=options.get("today"))
        transcript = heard.sound(search.models).transcript(narrow.text)
        language, is_value = self._slots.language, (narrow.guess or narrow).intent == _VALUE
        own, found, wide = map(language.spoken.usual_words, (result.text, narrow.text, transcript))
        meant, supported = verdict(narrow.text, language), verdict(transcript, language)
        is_same = meant is not None and meant == bare_verdict(wide, language) and not is_value
        if is_same or {*found} == {*wide}:  # the decoder tends to repeat a lone word
            return Answer(narrow.text, is_sure=True)
        is_within = narrow.accepted and f" {' '.join(found)} " in f" {' '.join(wide)} "
        if is_within or (meant and meant == supported and not is_value):
            return Answer(transcript, is_sure=True)
        if result.accepted and (own == wide or result.confidence > narrow.confidence):
            return Answer(
                result.text, verdict(result.text, language) != "yes" or supported == "yes"
            )
        is_clear = narrow.confidence >= _BEYOND_DOUBT and not supported
        if narrow.accepted and meant != "yes" and (not is_value or len(found) > 1 or is_clear):
            return Answer(narrow.text, is_sure=True)
        if is_value and not supported and len(wide) <= len(found):
            return Answer(narrow.text, is_sure=False)
        return Answer(transcript, is_sure=bool(supported) and len(wide) >= _LONG_ANSWER)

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
                    Intent(_VALUE),
                    *(builder.optional(before, 0.3) if asked in (slot, None) else before),
                    *builder.optional(builder.choice(way for own in leads for way in own), 0.3),
                    *(Open(_VALUE), *builder.choice(bodies), Close()),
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

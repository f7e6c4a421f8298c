"""Results as Home Assistant's Assist needs them: its own sentences, and one target a command."""

import contextlib
import itertools
from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from typing import Any

import numpy as np

from purport.app import App
from purport.audio.endpoints import Speech
from purport.audio.samples import SAMPLE_RATE
from purport.errors import AppError
from purport.formats.list_notation import read_lists
from purport.grammar.canonical import Canonical, Meaning
from purport.grammar.counts import NoSuchValue
from purport.grammar.lists import Values
from purport.grammar.tags import Scalar, Tag
from purport.languages import Language
from purport.recognition.hearing import Heard
from purport.result import Result

_CONTEXT_AREA = "context_area"  # the list that gives "turn on the lights" its area
# Stands in for the satellite's area, so that "the lights" never turns into "all the lights".
_HERE = "the satellite's own area"
_MOST_COMMANDS = 32
_FAINT_RIVAL = 1e-4  # such as a wildcard that swallows the sentence, which hassil ranks last too

Call = tuple[str, dict[str, Scalar]]  # an intent and its slots


class Assist:
    def __init__(self, canonical: bool | None) -> None:
        self._is_canonical = canonical
        self._sentences: tuple[App, Canonical] | None = None
        self.areas: Mapping[str, str] = {}  # by the id of a satellite or a device

    def warm_up(self, app: App) -> None:
        """Lists that are given with a call are compiled at their first use."""
        if lists := _context(app):
            app.parse("warm up", lists=lists)
            with contextlib.suppress(AppError):  # an app in another language takes no speech
                app.preview(Heard(Speech(np.zeros(SAMPLE_RATE, np.float32), 0.0)), lists=lists)

    def hear(self, app: App, samples: np.ndarray, sample_rate: int) -> str:
        """Empty for a rejection."""
        result = app.recognize(samples, sample_rate, lists=_context(app))
        return self.sentence(app, result) if result.accepted else ""

    def sentence(self, app: App, result: Result) -> str:
        """No one sentence means several commands or values, so those stay as they were said."""
        is_wanted = self._is_canonical
        if is_wanted is None:
            is_wanted = _CONTEXT_AREA in app.definition.lists
        counts = [len(values) for command in result.commands for values in command.slots.values()]
        if not is_wanted or len(result.commands) != 1 or max(counts, default=1) > 1:
            return result.text
        spans = {span.slot: result.text[span.start : span.end] for span in result.spans}
        meaning = Meaning(result.intent, result.slots, result.text, spans)
        canonical = self._canonical(app)
        if own := canonical.as_said(meaning):
            return own
        sure = (text for text in canonical.rewordings(meaning) if _means_only(app, text, result))
        return next(sure, result.text)

    def read(self, app: App, text: str, context: Mapping[str, Any]) -> list[Call]:
        """An intent takes one value a slot, so "the lamp and the fan" makes two."""
        calls: list[Call] = []
        for command in app.parse(text, lists=_context(app)).commands:
            choices = itertools.product(*command.slots.values())
            for values in itertools.islice(choices, _MOST_COMMANDS + 1):
                slots = dict(zip(command.slots, values, strict=True))
                if not command.intent or not self._place(slots, context):
                    return []
                calls.append((command.intent, slots))
        return calls if len(calls) <= _MOST_COMMANDS else []

    def _place(self, slots: dict[str, Scalar], context: Mapping[str, Any]) -> bool:
        """Puts in the satellite's area. Without one, the command would reach the whole house."""
        ids = (str(context.get(key)) for key in ("satellite_id", "device_id"))
        area = next((self.areas[key] for key in ids if key in self.areas), None)
        for name, value in slots.items():
            if value == _HERE:
                if area is None:
                    return False
                slots[name] = area
        return True

    def _canonical(self, app: App) -> Canonical:
        if not self._sentences or self._sentences[0] is not app:
            definition = app.definition.replacing_lists(read_lists(_context(app)))
            language = definition.resolved_language
            self._sentences = (
                app,
                Canonical(
                    definition.grammar(), definition.lists, language, partial(_value, language)
                ),
            )
        return self._sentences[1]


def _means_only(app: App, text: str, meant: Result) -> bool:
    """Another matcher may choose another of a sentence's readings, so they must share an intent."""
    read = app.parse(text, lists=_context(app))
    rivals = (h for h in read.nbest if h.intent != meant.intent and h.confidence > _FAINT_RIVAL)
    return read.commands == meant.commands and not any(rivals)


def _context(app: App) -> dict[str, object] | None:
    """Unless the app fixes the area itself."""
    is_open = app.definition.lists.get(_CONTEXT_AREA) == Values(())
    return {_CONTEXT_AREA: [_HERE]} if is_open else None


def _value(language: Language, tags: Sequence[Tag]) -> Scalar | None:
    try:
        return language.slot_types.value_of(tags, date.today(), "")
    except NoSuchValue:
        return None

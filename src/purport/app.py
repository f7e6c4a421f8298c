"""`load`, and the app that it returns.

Each part imports what it needs at its first use: text never waits for the acoustic models, and a
build never waits for numba.
"""

import copy
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, get_args

from purport._support.collector import collector_paused
from purport.acoustic.profiles import profile_named
from purport.building.app_file import SUFFIX, read_parts, write_app_file
from purport.building.compiled_app import app_path, compile_app, compiled_app
from purport.definition.definition import Definition
from purport.errors import AppError, Location, PurportError
from purport.formats.list_notation import read_lists
from purport.grammar.cfg import Grammar
from purport.grammar.examples import SlotSpan
from purport.languages import check_code
from purport.options import (
    DIALOGUE_TIMEOUT,
    MIN_CONFIDENCE,
    CallOptions,
    Settings,
    StrategyName,
    check_choice,
)
from purport.result import Result
from purport.understanding import text_models

if TYPE_CHECKING:
    from purport.acoustic.models import Models
    from purport.audio.reading import Audio
    from purport.dialogue.listening import Listener
    from purport.dialogue.manager import Dialogue
    from purport.dialogue.slots import Slots
    from purport.grammar.features import Form
    from purport.grammar.learning import Learned
    from purport.live.stream import Stream
    from purport.recognition.hearing import Heard
    from purport.recognition.speech import SpeechRecogniser
    from purport.understanding.candidates import Candidate
    from purport.understanding.logical_forms import LogicalForms
    from purport.understanding.request import Requests
    from purport.understanding.statistics import TextModels
    from purport.understanding.understander import Understander


class App:
    """A loaded app; see `load`. Text needs no acoustic model, and speech loads one at first use."""

    def __init__(
        self,
        path: Path,
        lists: Mapping[str, object] | None,
        profile: str,
        strategy: str,
        threads: int,
        settings: Settings,
        language: str | None = None,
        min_confidence: float = MIN_CONFIDENCE,
    ) -> None:
        check_choice("strategy", strategy, get_args(StrategyName))
        if not isinstance(threads, int) or threads < 1:
            raise PurportError(f"threads is {threads!r}. Give a whole number of at least 1.")
        if not isinstance(settings, Settings):
            raise PurportError("`settings` must be a purport.Settings.")
        if not isinstance(min_confidence, int | float) or not 0 <= min_confidence <= 1:
            raise PurportError(f"min_confidence is {min_confidence!r}. Give a number from 0 to 1.")
        if language is not None:
            check_code(language)
        self._profile = profile_named(profile)
        self._strategy = strategy
        self._threads = threads
        self._settings = settings
        self._path = app_path(path)
        self._lists = read_lists(lists)
        self._compiled = compiled_app(self._path, self._lists, language)
        self._language = self._compiled.resolved_language
        self._asked_language = language
        self._parts = read_parts(self._path) if self._path.suffix.lower() == SUFFIX else {}
        self._min_confidence = min_confidence
        interprets = strategy != "grammar" or "grammar" not in settings.features
        if interprets and "embeddings" in settings.features and self._compiled.has_examples:
            _ = self._trained  # many examples take long, which the first utterance must not

    @property
    def definition(self) -> Definition:
        """The built app as plain data: its language, rules, lists and examples."""
        return self._compiled.definition

    @property
    def grammar(self) -> Grammar:
        """The weighted context-free grammar that the app runs, lists included."""
        return self._compiled.grammar

    @property
    def intents(self) -> Sequence[str]:
        return self._compiled.intents

    @property
    def files(self) -> Sequence[Path]:
        """All that the app was read from."""
        return [self._path, *(self._path.parent / file for file in self._compiled.files)]

    @cached_property
    def models(self) -> "Models":
        """The acoustic models: the profile's, with the app's own heads if it has any."""
        from purport.acoustic.models import Models, stored_heads

        if not self._language.pronouncer:
            code = self._language.code
            raise AppError(f"speech must be English, but the app is in {code!r}. Use `parse`.")
        return Models(self._profile, self._threads, stored_heads(self._profile, self._parts))

    def parse(self, text: str, **options: Unpack[CallOptions]) -> Result:
        """Understand typed text."""
        from purport.understanding.typed import parse

        return parse(self._understander, text, self._requests.read(options), self._settings)

    def hear(self, audio: "Audio", sample_rate: int | None = None) -> "Heard":
        """Find the speech in one utterance. Apps that recognise it share their acoustic work."""
        from purport.audio.endpoints import find_speech
        from purport.audio.reading import read_utterance
        from purport.recognition.hearing import Heard

        return Heard(find_speech(read_utterance(audio, sample_rate), self._profile.window.margins))

    def recognize(
        self, audio: "Audio | Heard", sample_rate: int | None = None, **options: Unpack[CallOptions]
    ) -> Result:
        """Understand one utterance of up to 30 s: a file, or samples with their rate."""
        from purport.recognition.hearing import Heard

        heard = audio if isinstance(audio, Heard) else self.hear(audio, sample_rate)
        return self._recogniser.recognise(heard, self._requests.read(options))

    def recognize_all(
        self, audio: "Audio", sample_rate: int | None = None, **options: Unpack[CallOptions]
    ) -> list[Result]:
        """Cut a recording of any length at its pauses, and understand each utterance."""
        return list(self.recognize_each(audio, sample_rate, **options))

    def recognize_each(
        self, audio: "Audio", sample_rate: int | None = None, **options: Unpack[CallOptions]
    ) -> Iterator[Result]:
        """Like `recognize_all`, but gives each result as soon as it is known."""
        from purport.audio.endpoints import split_at_pauses
        from purport.audio.reading import read_blocks
        from purport.recognition.hearing import Heard

        utterances = split_at_pauses(read_blocks(audio, sample_rate))
        return (self.recognize(Heard(speech), **options) for speech in utterances)

    def stream(
        self,
        sample_rate: int = 16_000,
        *,
        wake: str | None = None,
        partials: bool = False,
        pause: float = 0.8,
        dialogue: "Dialogue | None" = None,
        **options: Unpack[CallOptions],
    ) -> "Stream":
        """Takes live audio in chunks, and gives a result for each utterance."""
        from purport.live.stream import Stream

        return Stream(
            self,
            sample_rate,
            wake=wake,
            partials=partials,
            pause=pause,
            dialogue=dialogue,
            **options,
        )

    def dialogue(self, state: object = None, *, timeout: float = DIALOGUE_TIMEOUT) -> "Dialogue":
        """A conversation, new or from a stored `state`. Its questions last `timeout` seconds."""
        from purport.dialogue.manager import Dialogue

        return Dialogue(self, self._dialogue_parts, state, timeout)

    def preview(self, heard: "Heard", **options: Unpack[CallOptions]) -> str:
        """The words of an utterance that is not over yet, from the first pass alone."""
        return self._recogniser.preview(heard, self._requests.read(options))

    def warm_up(self) -> None:
        """Load now all that the first utterances would wait for."""
        self.parse("warm up")
        self._understander.warm_up()
        if self._language.pronouncer:
            self._recogniser.warm_up()

    def logical_form(self, text: str) -> "Form":
        """A sentence's structure in the general English grammar; at worst `fragments(...)`."""
        return self._logical_forms.of(text, self._spans(text))

    def candidates(self, text: str) -> "list[Candidate]":
        """The meanings that were weighed for typed text, with their evidence; for study."""
        from purport.understanding.typed import typed_meanings

        return typed_meanings(self._understander, text, self._requests.read({}))

    def explain(self, text: str) -> str:
        """Why a sentence is accepted or not, and how the learned grammar reads it."""
        from purport.understanding.explanation import explanation

        lines = [*explanation(self.parse(text), self.candidates(text))]
        known = set(self._compiled.network.words)
        if unknown := [w for w in self._language.spoken.usual_words(text) if w not in known]:
            lines.append(f"The app does not know: {', '.join(unknown)}.")
        if self.definition.learned_start:
            return "\n".join([*lines, str(self._learned.explain(text, self._spans(text)))])
        return "\n".join([*lines, "The app has only templates, so there is no tree."])

    @collector_paused()
    def save(self, path: str | os.PathLike[str], parts: Mapping[str, bytes] | None = None) -> None:
        """Write the built app as a `.purport` file, which serves every profile and strategy.

        `parts` are further trained weights, by name.
        """
        own = {
            **self._parts,
            text_models.PART: self._trained if self._compiled.has_examples else b"",
            **(parts or {}),
        }
        write_app_file(
            self.definition, {name: part for name, part in own.items() if part}, Path(path)
        )

    @collector_paused()
    def report(self, verbose: bool = True) -> str:
        """What the author should mend, from trying the app; and if `verbose`, all that it holds."""
        from purport.building.report import build_report
        from purport.understanding.traps import weaknesses

        found = weaknesses(self.definition, self.parse) if self.intents else ()
        return "\n".join(build_report(self._compiled, found, verbose))

    def _spans(self, text: str) -> list[SlotSpan]:
        result = self.parse(text)
        values = {name: iter(c.slots[name]) for c in result.commands[:1] for name in c.slots}
        nothing: Iterator[None] = iter(())
        return [SlotSpan(*s, s.slot, next(values.get(s.slot, nothing), None)) for s in result.spans]

    @cached_property
    def _trained(self) -> bytes:
        built = self._parts.get(text_models.PART, b"")
        return text_models.trained_text_models(self._compiled, built)

    def _text_models(self) -> "TextModels | None":
        if not self._trained:
            return None
        from purport.understanding.statistics import TextModels

        return TextModels(self._trained, self._threads)

    @cached_property
    def _learned(self) -> "Learned":
        from purport.building.assembly import assemble

        is_built = self._path.suffix.lower() == SUFFIX
        if is_built or not (
            learned := assemble(self._path, self._lists, self._asked_language).learned
        ):
            raise AppError(
                "this holds no trees. Explain from the app's source.", Location(self._path)
            )
        return learned

    @cached_property
    def _logical_forms(self) -> "LogicalForms":
        from purport.understanding.logical_forms import LogicalForms

        return LogicalForms(self.definition.examples, self.definition.lexicon)

    @cached_property
    def _dialogue_parts(self) -> "tuple[Slots, Listener, Requests]":
        from purport.dialogue.listening import Listener
        from purport.dialogue.slots import Slots

        slots = Slots(self.definition, self._understander)
        return slots, Listener(slots, self._with_definition), self._requests

    def _with_definition(self, definition: Definition) -> "App":
        """An app of other sentences, which shares this one's settings and acoustic models."""
        other = copy.copy(self)
        cached = {name for name, part in vars(App).items() if isinstance(part, cached_property)}
        other.__dict__ = {name: part for name, part in vars(self).items() if name not in cached}
        other.models, other._trained = self.models, b""
        other._compiled, other._strategy = compile_app(definition), "grammar"
        return other

    @cached_property
    def _requests(self) -> "Requests":
        from purport.understanding.request import Requests

        return Requests(self._compiled, self._min_confidence)

    @cached_property
    def _understander(self) -> "Understander":
        from purport.understanding.understander import Understander

        is_robust = self._strategy != "grammar"
        return Understander(self._compiled, self._settings, is_robust, self._text_models)

    @cached_property
    def _recogniser(self) -> "SpeechRecogniser":
        from purport.recognition.speech import SpeechRecogniser

        parts = self._compiled, self._understander, self.models
        return SpeechRecogniser(self._strategy, *parts, self._settings)


def load(
    path: str | os.PathLike[str],
    lists: Mapping[str, object] | None = None,
    profile: str = "accurate",
    strategy: str = "auto",
    threads: int = 1,
    settings: Settings | None = None,
    *,
    language: str | None = None,
    min_confidence: float = MIN_CONFIDENCE,
) -> App:
    """Load an app, building it unless the same content was built before.

    `lists` defines or replaces lists, each written as in `app.yaml`. `language` is a code such as
    "de", for a source that states none. A result is accepted from `min_confidence`.
    """
    return App(
        Path(path),
        lists,
        profile,
        strategy,
        threads,
        settings or Settings(),
        language,
        min_confidence,
    )

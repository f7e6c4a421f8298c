"""`load`, and the app that it returns.

Each part imports what it needs at its first use: text never waits for ONNX Runtime, and a build
never waits for numba.
"""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Unpack, get_args

from purport.acoustic.profiles import profile_named
from purport.building.app_file import SUFFIX, read_parts, write_app_file
from purport.building.compiled_app import app_path, compiled_app
from purport.building.definition import Definition
from purport.errors import AppError, Location, PurportError
from purport.formats.list_notation import read_lists
from purport.grammar.cfg import Grammar
from purport.grammar.examples import SlotSpan
from purport.options import CallOptions, Settings, StrategyName, check_choice
from purport.result import Result

if TYPE_CHECKING:
    from purport.audio.reading import Audio
    from purport.grammar.learning import Learned
    from purport.recognition.hearing import Heard
    from purport.recognition.speech import SpeechRecogniser
    from purport.recognition.strategies import Strategy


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
    ) -> None:
        check_choice("strategy", strategy, get_args(StrategyName))
        self._settings = settings
        if not isinstance(threads, int) or threads < 1:
            raise PurportError(f"threads is {threads!r}. Give a whole number of at least 1.")
        self._profile = profile_named(profile)
        self._strategy_name = strategy
        self._threads = threads
        self._path = app_path(path)
        self._lists = read_lists(lists)
        self._compiled = compiled_app(self._path, self._lists)
        self._parts = read_parts(self._path) if self._path.suffix.lower() == SUFFIX else {}

    @property
    def definition(self) -> Definition:
        """The built app as plain data: its language, rules, lists and examples."""
        return self._compiled.definition

    @cached_property
    def grammar(self) -> Grammar:
        """The weighted context-free grammar that the app runs, lists included."""
        return self._compiled.definition.grammar()

    def parse(self, text: str, **options: Unpack[CallOptions]) -> Result:
        """Understand typed text."""
        from purport.recognition.typed import parse

        return parse(self._strategy, text)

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
        return self._recogniser.recognise(heard)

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

    def preview(self, heard: "Heard", **options: Unpack[CallOptions]) -> str:
        """The words of an utterance that is not over yet, from the first pass alone."""
        return self.recognize(heard, **options).text

    def warm_up(self) -> None:
        """Load now all that the first utterances would wait for."""
        self.parse("warm up")

    def explain(self, text: str) -> str:
        """How the grammar learned from the examples reads a sentence, or where it breaks."""
        from purport.recognition.typed import typed_words

        known = set(self._compiled.network.words)
        unknown = [word.text for word in typed_words(text) if word.text not in known]
        lines = [f"The app does not know: {', '.join(unknown)}."] if unknown else []
        if self._compiled.definition.examples:
            spans = [SlotSpan(*span, span.slot) for span in self.parse(text).spans]
            return "\n".join([*lines, str(self._learned.explain(text, spans))])
        return "\n".join([*lines, "The app has only templates, so there is no tree."])

    def save(self, path: str | os.PathLike[str], parts: Mapping[str, bytes] | None = None) -> None:
        """Write the built app as a `.purport` file, which serves every profile and strategy.

        `parts` are further trained weights, by name.
        """
        write_app_file(self.definition, {**self._parts, **(parts or {})}, Path(path))

    def report(self) -> str:
        """What the build made, and what the author should look at."""
        from purport.building.report import build_report

        return "\n".join(build_report(self._compiled))

    @cached_property
    def _learned(self) -> "Learned":
        from purport.building.assembly import assemble

        is_built = self._path.suffix.lower() == SUFFIX
        if is_built or not (learned := assemble(self._path, self._lists).learned):
            raise AppError(
                "this holds no trees. Explain from the app's source.", Location(self._path)
            )
        return learned

    @cached_property
    def _strategy(self) -> "Strategy":
        if self._strategy_name == "ngram":
            from purport.recognition.ngram_strategy import NgramStrategy

            return NgramStrategy(self._compiled)
        from purport.recognition.strategies import GrammarStrategy

        return GrammarStrategy(self._compiled)

    @cached_property
    def _recogniser(self) -> "SpeechRecogniser":
        from purport.acoustic.models import Models, stored_heads
        from purport.recognition.speech import SpeechRecogniser

        language = self._compiled.language
        if language.lower().replace("_", "-").split("-")[0] != "en":
            raise AppError(f"speech must be English, but the app is in {language!r}. Use `parse`.")
        models = Models(self._profile, self._threads, stored_heads(self._profile, self._parts))
        return SpeechRecogniser(self._strategy, models)


def load(
    path: str | os.PathLike[str],
    lists: Mapping[str, object] | None = None,
    profile: str = "accurate",
    strategy: str = "auto",
    threads: int = 1,
    settings: Settings | None = None,
) -> App:
    """Load an app, building it unless the same content was built before.

    `lists` defines or replaces lists, each written as in `app.yaml`.
    """
    return App(Path(path), lists, profile, strategy, threads, settings or Settings())

"""`load`, and the app that it returns."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from purport.acoustic.profiles import Profile, profile_named
from purport.building.app_file import write_app_file
from purport.building.compiled_app import CompiledApp, app_path, compiled_app
from purport.errors import AppError, PurportError
from purport.formats.list_notation import read_lists
from purport.grammar.cfg import Grammar
from purport.result import Result

if TYPE_CHECKING:
    from purport.audio.reading import Audio
    from purport.recognition.speech import SpeechRecogniser
    from purport.recognition.typed import TextParser

STRATEGIES = ("auto", "grammar")


class App:
    """A loaded app. Text needs no acoustic model; speech loads one at its first use."""

    def __init__(
        self, compiled: CompiledApp, profile: Profile, strategy: str, threads: int
    ) -> None:
        self._compiled = compiled
        self._profile = profile
        self._strategy = strategy
        self._threads = threads

    @cached_property
    def grammar(self) -> Grammar:
        """The weighted context-free grammar that the app runs, lists included."""
        return self._compiled.definition.grammar()

    def parse(self, text: str) -> Result:
        """Understand typed text."""
        return self._parser.parse(text)

    def recognize(self, audio: "Audio", sample_rate: int | None = None) -> Result:
        """Understand one utterance of up to 30 s: a file, or samples with their rate."""
        from purport.audio.endpoints import find_speech
        from purport.audio.reading import read_utterance

        samples = read_utterance(audio, sample_rate)
        return self._recogniser.recognise(find_speech(samples))

    def recognize_all(self, audio: "Audio", sample_rate: int | None = None) -> list[Result]:
        """Cut a recording of any length at its pauses, and understand each utterance."""
        return list(self.recognize_each(audio, sample_rate))

    def recognize_each(self, audio: "Audio", sample_rate: int | None = None) -> Iterator[Result]:
        """Like `recognize_all`, but gives each result as soon as it is known."""
        from purport.audio.endpoints import split_at_pauses
        from purport.audio.reading import read_blocks

        return map(self._recogniser.recognise, split_at_pauses(read_blocks(audio, sample_rate)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the built app as a `.purport` file, which serves every profile and strategy."""
        write_app_file(self._compiled.definition, Path(path))

    def report(self) -> str:
        """What the build made, and what the author should look at."""
        from purport.building.report import build_report

        return "\n".join(build_report(self._compiled))

    @cached_property
    def _parser(self) -> "TextParser":
        from purport.recognition.typed import TextParser

        return TextParser(self._compiled.network)

    @cached_property
    def _recogniser(self) -> "SpeechRecogniser":
        from purport.acoustic.models import shared_models
        from purport.recognition.speech import SpeechRecogniser

        language = self._compiled.language
        if language.lower().replace("_", "-").split("-")[0] != "en":
            raise AppError(f"speech must be English, but the app is in {language!r}. Use `parse`.")
        return SpeechRecogniser(self._compiled, shared_models(self._profile, self._threads))


def load(
    path: str | os.PathLike[str],
    lists: Mapping[str, object] | None = None,
    profile: str = "accurate",
    strategy: str = "auto",
    threads: int = 1,
) -> App:
    """Load an app, building it unless the same content was built before.

    `lists` defines or replaces lists, each written as in `app.yaml`.
    """
    if strategy not in STRATEGIES:
        raise PurportError(f"there is no strategy {strategy!r}. Choose {' or '.join(STRATEGIES)}.")
    if not isinstance(threads, int) or threads < 1:
        raise PurportError(f"threads is {threads!r}. Give a whole number of at least 1.")
    chosen = profile_named(profile)
    return App(compiled_app(app_path(Path(path)), read_lists(lists)), chosen, strategy, threads)

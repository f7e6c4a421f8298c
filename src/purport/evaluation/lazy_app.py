"""An app as a task can hold it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from purport.errors import AppError, ModelError, PurportError
from purport.options import MIN_CONFIDENCE, Settings

if TYPE_CHECKING:
    from purport.app import App


@dataclass(frozen=True)
class LazyApp:
    """The arguments of `load`. Only they are pickled, and each worker loads the app once."""

    path: Path
    lists: Mapping[str, object] | None = None
    profile: str = "accurate"
    strategy: str = "auto"
    threads: int = 1
    settings: Settings = field(default_factory=Settings)
    language: str | None = None
    min_confidence: float = MIN_CONFIDENCE

    @cached_property
    def loaded(self) -> "App":
        from purport.app import load

        return load(
            self.path,
            self.lists,
            self.profile,
            self.strategy,
            self.threads,
            self.settings,
            language=self.language,
            min_confidence=self.min_confidence,
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "loaded"}


@contextmanager
def input_errors() -> Iterator[list[PurportError]]:
    """Catches the error of a bad input, so that the rest of its batch can go on."""
    caught: list[PurportError] = []
    try:
        yield caught
    except (AppError, ModelError):
        raise  # every other input would fail alike
    except PurportError as error:
        caught.append(error)

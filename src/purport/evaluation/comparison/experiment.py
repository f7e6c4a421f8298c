"""What to compare, and on which data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple, get_args

from purport.acoustic.profiles import profile_named
from purport.errors import PurportError
from purport.options import MIN_CONFIDENCE, Settings, StrategyName, check_choice

Level = float | None  # of noise, as an SNR in dB; None is clean


@dataclass(frozen=True)
class Configuration:
    name: str
    app: Path
    lists: Path | None = None
    strategy: str = "auto"
    profile: str = "accurate"
    settings: Settings = field(default_factory=Settings)
    typed: bool | None = None  # None: only if there is no speech
    examples: int | None = None  # of each intent; None is all
    hypotheses: Mapping[Level, Path] = field(default_factory=dict)  # another recogniser's
    min_confidence: float = MIN_CONFIDENCE

    def __post_init__(self) -> None:
        check_choice("strategy", self.strategy, get_args(StrategyName))
        profile_named(self.profile)
        _check_count("examples", self.examples)

    @property
    def changed_settings(self) -> dict[str, object]:
        values = {f.name: getattr(self.settings, f.name) for f in fields(Settings)}
        return {name: value for name, value in values.items() if value != getattr(Settings(), name)}


class Run(NamedTuple):
    """One configuration on the whole test set."""

    name: str
    snr: Level = None
    examples: int | None = None  # a point of the experiment's learning curve


@dataclass(frozen=True)
class Experiment:
    test: Path  # a manifest
    base: Configuration  # its grammar decides what is in coverage
    configurations: Sequence[Configuration] = ()  # none: the standard ones, made from `base`
    title: str | None = None
    noise: Path | None = None
    snr: Sequence[Level] = (None,)
    examples: Sequence[int] = ()  # of each intent, for a learning curve at the first level of noise
    by: Sequence[str] = ()  # further fields of the manifest to break the errors down by
    speak: bool = False  # the test sentences, if there are no recordings
    voice: str | None = None  # of Piper or Flite
    sample: int | None = None  # use only so many utterances, always the same ones
    today: date | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "snr", tuple(dict.fromkeys(self.snr)) or (None,))
        object.__setattr__(self, "examples", tuple(sorted(set(self.examples))))
        levels = [level for level in self.snr if level is not None]
        if bool(levels) != bool(self.noise):
            raise PurportError("noise and snr go together. Give both.")
        if wrong := [level for level in levels if not -50 <= level <= 100]:
            raise PurportError(f"snr is {wrong[0]:g}. Give one from -50 to 100 dB, or clean.")
        for count in self.examples:
            _check_count("examples", count)
        _check_count("sample", self.sample)
        names = [configuration.name for configuration in self.configurations]
        if repeated := [name for name in names if names.count(name) > 1]:
            raise PurportError(f"two configurations are named {repeated[0]!r}. Rename one.")
        for one in self.configurations:
            if one.hypotheses.keys() - set(self.snr):
                raise PurportError(f"{one.name} has hypotheses for a level that snr lacks. Add it.")

    def runs(self, configuration: Configuration) -> Iterator[Run]:
        name, levels = configuration.name, (None,) if configuration.typed else self.snr
        if configuration.hypotheses:
            yield from (Run(name, level) for level in levels if level in configuration.hypotheses)
            return
        yield from (Run(name, level) for level in levels)
        if configuration.examples is None:
            yield from (Run(name, levels[0], count) for count in self.examples)


def standard_configurations(
    base: Configuration, has_examples: bool, with_typed: bool
) -> Iterator[Configuration]:
    """The kinds of recogniser that the papers compare. The default comes first, so it wins ties."""
    yield replace(base, name="hybrid", strategy="auto")
    yield replace(base, name="grammar", strategy="grammar")
    ngram = replace(base, strategy="ngram")
    if has_examples:
        settings = replace(base.settings, ngram_text="examples")
        yield replace(ngram, name="n-gram from examples", settings=settings)
    settings = replace(base.settings, ngram_text="generated")
    yield replace(ngram, name="n-gram from generated text", settings=settings)
    yield replace(base, name="word spotting", strategy="words")
    yield replace(base, name="phrase spotting", strategy="phrases")
    if with_typed:
        yield replace(base, name="typed text", strategy="auto", typed=True)


def read_level(written: object) -> Level:
    text = str(written).strip().lower()
    try:
        return None if text == "clean" else float(text.removesuffix("db").replace("\u2212", "-"))
    except ValueError as error:
        raise PurportError(f"snr is {written!r}. Give a number of dB, or clean.") from error


def level_name(level: Level) -> str:
    return "clean" if level is None else f"{level:g} dB"


def _check_count(name: str, count: int | None) -> None:
    if count is not None and count < 1:
        raise PurportError(f"{name} is {count}. Give a whole number of at least 1.")

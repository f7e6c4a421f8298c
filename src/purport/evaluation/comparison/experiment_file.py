"""An experiment as a YAML file. Its paths are relative to it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, get_type_hints

import pydantic

from purport.errors import Location, PurportError
from purport.evaluation.comparison.experiment import Configuration, Experiment, Level, read_level
from purport.formats.schema import Section, Texts, as_list, checked
from purport.formats.yaml_file import YamlFile
from purport.options import Settings

_SETTINGS = {field.name for field in fields(Settings)}


def _setting(kind: Any) -> tuple[Any, None]:
    """`Settings` checks its own values, but YAML gives `false` and `off` as text."""
    return kind if kind is bool else Any, None


_SettingKeys: Any = pydantic.create_model(  # type: ignore[call-overload]
    "_SettingKeys",
    __base__=Section,
    **{name: _setting(kind) for name, kind in get_type_hints(Settings).items()},
)


class _Shared(_SettingKeys):  # type: ignore[misc]
    """At the top of the file, these are the defaults of every configuration."""

    app: str | None = None
    lists: str | None = None
    strategy: str | None = None
    profile: str | None = None
    input: Literal["typed", "spoken"] | None = None
    min_confidence: float | None = pydantic.Field(None, ge=0, le=1)


class _Configuration(_Shared):
    examples: int | None = None
    hypotheses: Any = None  # a file, or one for each level of noise


class _Experiment(_Shared):
    app: str
    test: str
    title: str | None = None
    noise: str | None = None
    snr: Texts = pydantic.Field(["clean"])
    examples: Annotated[list[int], pydantic.BeforeValidator(as_list)] = pydantic.Field([])
    by: Texts = pydantic.Field([])
    speak: bool = False
    voice: str | None = None
    sample: int | None = None
    today: date | None = None
    configurations: dict[str, _Configuration] = pydantic.Field({})


def is_experiment(path: Path) -> bool:
    if path.is_dir() or path.suffix.lower() not in (".yaml", ".yml", ".json"):
        return False
    content = YamlFile(path).content
    return isinstance(content, dict) and bool(content.keys() & {"app", "test", "configurations"})


def read_experiment(path: str | os.PathLike[str]) -> Experiment:
    file = YamlFile(Path(path))
    written, folder = checked(_Experiment, file.content, file.locate), file.path.parent
    with _located(file.locate(["snr"])):
        levels = [*map(read_level, written.snr)] or [None]
    with _located(Location(file.path)):
        base = _changed(Configuration("", folder), written, folder)
    configurations = []
    for name, section in written.configurations.items():
        with _located(file.locate(["configurations", name])):
            hypotheses = _hypotheses(section.hypotheses, levels[0], folder)
            named = replace(base, name=name, examples=section.examples, hypotheses=hypotheses)
            configurations.append(_changed(named, section, folder))
    plain = {"title", "examples", "by", "speak", "voice", "sample", "today"}
    with _located(Location(file.path)):
        return Experiment(
            folder / written.test,
            base,
            configurations,
            noise=folder / written.noise if written.noise else None,
            snr=levels,
            **written.model_dump(include=plain),
        )


def _changed(base: Configuration, section: _Shared, folder: Path) -> Configuration:
    settings = {name: getattr(section, name) for name in section.model_fields_set & _SETTINGS}
    return replace(
        base,
        app=folder / section.app if section.app else base.app,
        lists=folder / section.lists if section.lists else base.lists,
        strategy=section.strategy or base.strategy,
        profile=section.profile or base.profile,
        settings=replace(base.settings, **settings),
        typed=section.input == "typed" if section.input else base.typed,
        **section.model_dump(include={"min_confidence"}, exclude_none=True),
    )


def _hypotheses(written: object, first: Level, folder: Path) -> dict[Level, Path]:
    if isinstance(written, dict):
        return {read_level(level): folder / str(file) for level, file in written.items()}
    return {} if written is None else {first: folder / str(written)}


@contextmanager
def _located(where: Location) -> Iterator[None]:
    try:
        yield
    except PurportError as error:
        raise PurportError(str(error), where) from error
    except TypeError as error:  # such as a number where a list of names belongs
        raise PurportError(f"a value is of the wrong kind: {error}. Mend it.", where) from error

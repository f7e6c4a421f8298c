"""Checks the shape of a user's file with pydantic, and words the first fault for the user."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

import pydantic

from purport.errors import AppError, Location, suggest

Locator = Callable[[Sequence[object]], Location | None]

_Shape = TypeVar("_Shape", bound=pydantic.BaseModel)
_EXPECTED = {
    "string_type": "must be text. In YAML, put it in quotes",
    "dict_type": "must be a mapping of names to values",
    "model_type": "must be a mapping of names to values",
    "list_type": "must be a list",
    "missing": "is missing. Add it",
}


def as_list(value: object) -> object:
    """One item may stand without its list."""
    return [] if value is None else [value] if isinstance(value, str | int | float) else value


Texts = Annotated[list[str], pydantic.BeforeValidator(as_list)]


class Section(pydantic.BaseModel):
    """A mapping with fixed keys. An empty value counts as absent."""

    model_config = pydantic.ConfigDict(coerce_numbers_to_str=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _known_keys(cls, content: object) -> object:
        if not isinstance(content, dict):
            return {} if content is None else content
        for key in content:
            if key not in cls.model_fields:
                raise _UnknownKeyError(key, suggest(str(key), list(cls.model_fields)))
        return {key: value for key, value in content.items() if value is not None}


class _UnknownKeyError(ValueError):
    def __init__(self, key: object, advice: str) -> None:
        super().__init__(f"is not a known key. {advice}")
        self.key = key


def checked(shape: type[_Shape], content: object, locate: Locator) -> _Shape:
    try:
        return shape.model_validate(content)
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        cause, keys = fault.get("ctx", {}).get("error"), list[object](fault["loc"])
        if isinstance(cause, _UnknownKeyError):
            keys.append(cause.key)
        problem = str(cause or _EXPECTED.get(fault["type"], f"is wrong: {fault['msg']}") + ".")
        name = ".".join(map(str, keys)) or "the content"
        raise AppError(f"{name} {problem}", locate(keys)) from error

"""Caches for what is costly to make, so that threads that meet at its first use make it once."""

import functools
import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

_Parameters = ParamSpec("_Parameters")
_Made = TypeVar("_Made")


def shared(make: Callable[_Parameters, _Made]) -> Callable[_Parameters, _Made]:
    """Like `functools.cache`, which would let each waiting thread make its own."""
    cached, lock = functools.cache(make), threading.Lock()

    def made(*arguments: _Parameters.args, **options: _Parameters.kwargs) -> _Made:
        with lock:
            return cached(*arguments, **options)  # type: ignore[arg-type]

    return made

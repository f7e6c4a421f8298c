"""Numba's compiler, with the settings and the type that every kernel shares."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., object])


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(cache=True, nogil=True)(function))


def inlined(function: _Function) -> _Function:
    """For a small step of a hot loop: its body is copied into each caller."""
    return cast(_Function, numba.njit(cache=True, nogil=True, inline="always")(function))


def compiled_loosely(function: _Function) -> _Function:
    """Sums may be reordered, so that they use vector instructions. No value may be infinite."""
    return cast(_Function, numba.njit(cache=True, nogil=True, fastmath=True)(function))

"""Numba's compiler, with the settings that every kernel shares. Kernels are kept in the cache."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, compiler, serialize

from purport._support.cache import read_entry, write_entry

_Function = TypeVar("_Function", bound=Callable[..., object])

_CACHED_KERNELS = 256  # those of a few versions
_PACKAGE = Path(__file__).parent.parent


def compiled(function: _Function) -> _Function:
    return _kernel(function)


def inlined(function: _Function) -> _Function:
    """For a small step of a hot loop: its body is copied into each caller."""
    return _kernel(function, inline="always")


def compiled_loosely(function: _Function) -> _Function:
    """Sums may be reordered, so that they use vector instructions. No value may be infinite."""
    return _kernel(function, fastmath=True)


def _kernel(function: _Function, **options: Any) -> _Function:
    kernel = numba.njit(nogil=True, **options)(function)
    kernel._cache = _KernelCache(function)
    return cast(_Function, kernel)


class _KernelCache(caching.NullCache):
    """Numba's own cache writes beside the code or in the home folder, and runs damaged files."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._module, self._name = function.__module__, function.__qualname__

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        if stored := read_entry(self._entry(sig, target_context.codegen())):
            return compiler.CompileResult._rebuild(target_context, *pickle.loads(stored))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:  # their addresses hold only in this process
            stored = serialize.dumps(cres._reduce())
            write_entry(self._entry(sig, cres.codegen), stored, _CACHED_KERNELS)

    def _entry(self, signature: Any, codegen: Any) -> str:
        code = self._module, _source_digest(self._module.split(".")[1]), str(signature)
        machine = sys.version, numba.__version__, codegen.magic_tuple()
        digest = hashlib.sha256(repr((code, machine)).encode()).hexdigest()[:32]
        return f"kernels/{self._name}-{digest}.kernel"


@cache
def _source_digest(package: str) -> str:
    """A kernel holds the constants and the kernels that it uses, from anywhere in its package."""
    files = sorted((_PACKAGE / package).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()

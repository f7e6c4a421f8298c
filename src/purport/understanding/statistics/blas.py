"""Keeps numpy's matrix products on one thread.

Ours are small. More threads gain nothing, and on a busy machine they wait for one another so long
that training takes many times longer. Their number would also change the rounding.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy as np  # noqa: F401  (its library must be loaded to be found)
from threadpoolctl import ThreadpoolController


class _SharedLimit:
    """The limit is the whole process's, so the first to come sets it and the last lifts it."""

    def __init__(self) -> None:
        self._libraries = ThreadpoolController().select(user_api="blas")
        self._lock = threading.Lock()
        self._limit = ExitStack()
        self._users = 0

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if not self._users:
                self._limit.enter_context(self._libraries.limit(limits=1))
            self._users += 1
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._limit.close()


one_thread = _SharedLimit().held

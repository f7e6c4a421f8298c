"""The one app that all protocols share, the thread that runs it, and the queue before that."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from purport.app import App
from purport.errors import PurportError
from purport.servers.options import ServeOptions

_Answer = TypeVar("_Answer")


class RefusedError(PurportError):
    """A request is past a limit, or not allowed. The status is HTTP's."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Service:
    def __init__(self, app: App, name: str, options: ServeOptions) -> None:
        self.app = app  # a reload replaces it
        self.name = name
        self.options = options
        self.fault: str | None = None  # why the last edit was not loaded
        self.clients = 0
        self._jobs = 0
        self._worker = ThreadPoolExecutor(1, "recognition")

    @property
    def is_idle(self) -> bool:
        return not self._jobs

    @contextmanager
    def admitted(self) -> Iterator[None]:
        """A client has one job at a time, so this bounds both the wait and the audio held."""
        if self.clients >= self.options.queue:
            message = f"the server is busy with {self.clients} clients. Try again shortly."
            raise RefusedError(503, message)
        self.clients += 1
        try:
            yield
        finally:
            self.clients -= 1

    async def run(self, job: Callable[[App], _Answer]) -> _Answer:
        """Jobs take turns, off the thread that talks to the clients."""
        self._jobs += 1
        try:
            return await asyncio.wrap_future(self._worker.submit(lambda: job(self.app)))
        finally:
            self._jobs -= 1

    def stalled(self) -> RefusedError:
        return RefusedError(408, f"the client stalled for {self.options.patience:g} s. Send again.")

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

"""The one app that all protocols share, the threads that run it, and the queue before those."""

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from purport._support.stopping import Unwanted, stopped_when
from purport.app import App
from purport.errors import PurportError
from purport.servers.options import ServeOptions

_Answer = TypeVar("_Answer")

LONG_SECONDS = 10.0  # of speech; more takes its turn apart from the commands
_GRACE_SECONDS = 5.0  # for the work under way at a stop; Docker kills after 10
_POLL_SECONDS = 0.02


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
        # A client has one job at a time, so with two threads no one client holds up a command.
        self._short_lane = ThreadPoolExecutor(2, "commands")
        self._long_lane = ThreadPoolExecutor(1, "long speech")
        self._is_warm = asyncio.Event()
        self._stopped_at: float | None = None  # by the loop's clock
        self._waits: dict[asyncio.Timeout, float] = {}  # each with the grace that a stop gives it

    @property
    def is_idle(self) -> bool:
        return not self._jobs

    @contextlib.contextmanager
    def admitted(self) -> Iterator[None]:
        """A client has one job at a time, so this bounds both the wait and the audio held."""
        if self._stopped_at is not None:
            raise _stopping()
        if self.clients >= self.options.queue:
            message = f"the server is busy with {self.clients} clients. Try again shortly."
            raise RefusedError(503, message)
        self.clients += 1
        try:
            yield
        finally:
            self.clients -= 1

    async def warm_up(self, job: Callable[[App], None]) -> None:
        """Every other job waits for this one."""
        await self._in_lane(self._long_lane, job, lambda: False)
        self._is_warm.set()

    async def run(
        self,
        job: Callable[[App], _Answer],
        seconds: float = 0.0,
        has_left: Callable[[], bool] = lambda: False,
    ) -> _Answer:
        """Run a job on so many seconds of speech, off the thread that talks to the clients.

        It is dropped, even midway, if this call is cancelled or once the client `has_left`.
        """
        lane = self._long_lane if seconds > LONG_SECONDS else self._short_lane
        self._jobs += 1
        try:
            async with self._waiting(None, _GRACE_SECONDS):
                await self._is_warm.wait()
                return await self._in_lane(lane, job, has_left)
        finally:
            self._jobs -= 1

    def awaiting_client(self) -> contextlib.AbstractAsyncContextManager[None]:
        """Refuses a client that stalls, and at a stop one that has more to send."""
        return self._waiting(self.options.patience, 0.0)

    async def stop(self) -> None:
        """Take no new work, and return once all that is under way is answered or refused."""
        now = self._stopped_at = asyncio.get_running_loop().time()
        for wait, grace in self._waits.items():
            if not wait.expired():
                wait.reschedule(now + grace)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_GRACE_SECONDS + 1):
                while self.clients:
                    await asyncio.sleep(_POLL_SECONDS)

    def close(self) -> None:
        for lane in (self._short_lane, self._long_lane):
            lane.shutdown(wait=False, cancel_futures=True)

    @contextlib.asynccontextmanager
    async def _waiting(self, seconds: float | None, grace: float) -> AsyncIterator[None]:
        wait = (
            asyncio.timeout_at(self._stopped_at + grace)
            if self._stopped_at is not None
            else asyncio.timeout(seconds)
        )
        self._waits[wait] = grace
        try:
            async with wait:
                yield
        except TimeoutError:
            raise stalled(self.options) if self._stopped_at is None else _stopping() from None
        finally:
            del self._waits[wait]

    async def _in_lane(
        self, lane: ThreadPoolExecutor, job: Callable[[App], _Answer], has_left: Callable[[], bool]
    ) -> _Answer:
        is_over = threading.Event()

        def work() -> _Answer:
            with stopped_when(lambda: is_over.is_set() or has_left()):
                return job(self.app)

        try:
            return await asyncio.wrap_future(lane.submit(work))
        except Unwanted:
            raise ConnectionAbortedError from None
        finally:
            is_over.set()


def stalled(options: ServeOptions) -> RefusedError:
    return RefusedError(408, f"the client stalled for {options.patience:g} s. Send again.")


def _stopping() -> RefusedError:
    return RefusedError(503, "the server is stopping. Try again once it is back.")

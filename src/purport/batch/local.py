"""Local workers. This process is one of them, so that it holds no idle copy of the models."""

import contextlib
import multiprocessing
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from time import perf_counter
from typing import Generic, TypeVar

from purport._support.progress import show_progress
from purport.batch.outcome import Outcome

_Item = TypeVar("_Item")
_Value = TypeVar("_Value")

_SECONDS_TO_MEASURE = 0.5
_SECONDS_TO_REPAY = 5.0  # of work left for each further worker, which takes about 2 s to start


class LocalRun(Generic[_Item, _Value]):
    """One batch. Each further worker is a process, fed by a thread from the common queue."""

    def __init__(self, function: Callable[[_Item], _Value], items: Sequence[_Item]) -> None:
        self._function, self._items = function, items
        self._pickled = pickle.dumps(function)  # now, before it has loaded anything
        self._waiting = deque(range(len(items)))
        self._finished = SimpleQueue[tuple[int, Outcome[_Value] | None]]()  # None: worker died
        self._processes: list[BaseProcess] = []
        self._seconds, self._timed = 0.0, -1  # the first task also loads models, so is not timed

    def outcomes(
        self, further: int, at_once: bool
    ) -> Generator[tuple[int, Outcome[_Value]], None, None]:
        try:
            for _ in self._items:
                wanted = len(self._waiting) - 1 if at_once else self._workers_repaid()
                while len(self._processes) < min(further, wanted):
                    self._start_worker()
                mine = self._take() if self._finished.empty() else None
                index, outcome = self._finished.get() if mine is None else (mine, None)
                yield index, outcome or self._run_here(index)
        finally:
            self._waiting.clear()
            for process in self._processes:
                process.terminate()
                process.join()

    def _take(self) -> int | None:
        with contextlib.suppress(IndexError):
            return self._waiting.popleft()
        return None

    def _run_here(self, index: int) -> Outcome[_Value]:
        start = perf_counter()
        outcome = Outcome.of(self._function, self._items[index])
        self._timed += 1
        self._seconds += perf_counter() - start if self._timed else 0.0
        return outcome

    def _workers_repaid(self) -> int:
        if self._seconds < _SECONDS_TO_MEASURE:
            return 0
        left = len(self._waiting)
        return min(int(left * self._seconds / self._timed / _SECONDS_TO_REPAY), left - 1)

    def _start_worker(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit ONNX Runtime's locks
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._processes.append(process)
        threading.Thread(target=self._feed, args=(ours,), daemon=True).start()

    def _feed(self, worker: Connection) -> None:
        # Whatever breaks a worker, its task goes back to this process, where a fault will show.
        with worker, contextlib.suppress(Exception):
            worker.send_bytes(self._pickled)
            worker.recv()  # no task waits for a worker that is still starting
            while (index := self._take()) is not None:
                outcome = None
                try:
                    worker.send(self._items[index])
                    outcome = worker.recv()
                finally:
                    self._finished.put((index, outcome))


def _serve(parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    show_progress()
    with contextlib.suppress(EOFError, ConnectionError):  # it has finished, or was killed
        function = parent.recv()
        parent.send("ready")
        while True:
            parent.send(Outcome.of(function, parent.recv()))

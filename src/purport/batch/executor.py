"""The one interface for batch work."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

from purport.batch.outcome import Outcome
from purport.errors import PurportError

_Item = TypeVar("_Item")
_Value = TypeVar("_Value")

_MOST_WORKERS = 8  # unless more are asked for: each holds a copy of the models


@dataclass(frozen=True)
class Executor:
    """Runs a function on each item of a batch.

    The function and the items must pickle. A worker unpickles the function once, so a callable
    object can keep its models in a `cached_property`. As with `multiprocessing`, a script that
    starts workers needs `if __name__ == "__main__":`.
    """

    workers: int | None = None  # local, this process included; None: as many as the batch repays
    scheduler: str | None = None  # a Dask scheduler's address, in the place of local workers
    threads: int = 1  # that the function keeps busy

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise PurportError(f"workers is {self.workers}. Give a whole number of at least 1.")
        if self.workers and self.scheduler:
            raise PurportError("a cluster has its own workers. Give --workers or --scheduler.")

    def map(self, function: Callable[[_Item], _Value], items: Sequence[_Item]) -> Iterator[_Value]:
        """The results in the items' order. What the function raised is raised in its turn."""
        early: dict[int, Outcome[_Value]] = {}
        with closing(self._outcomes(function, items)) as outcomes:
            for index in range(len(items)):
                while index not in early:
                    early.update([next(outcomes)])
                yield early.pop(index).result()

    def as_completed(
        self, function: Callable[[_Item], _Value], items: Sequence[_Item]
    ) -> Iterator[tuple[int, _Value]]:
        """Each item's index with its result, as soon as that is known."""
        with closing(self._outcomes(function, items)) as outcomes:
            for index, outcome in outcomes:
                yield index, outcome.result()

    def _outcomes(
        self, function: Callable[[_Item], _Value], items: Sequence[_Item]
    ) -> Generator[tuple[int, Outcome[_Value]], None, None]:
        if self.scheduler:
            from purport.batch.cluster import on_cluster

            return on_cluster(function, items, self.scheduler)
        most = self.workers or min(_cores() // max(self.threads, 1), _MOST_WORKERS)
        if min(most, len(items)) <= 1:
            return ((index, Outcome.of(function, item)) for index, item in enumerate(items))
        from purport.batch.local import LocalRun

        return LocalRun(function, items).outcomes(most - 1, at_once=self.workers is not None)


IN_PROCESS = Executor(workers=1)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1

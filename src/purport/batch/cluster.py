"""Workers of a Dask cluster. They need Purport, and must see the files at the same paths."""

import io
import logging
import pickle
import uuid
from collections.abc import Callable, Generator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from purport.batch.outcome import Outcome
from purport.errors import PurportError

_Item = TypeVar("_Item")
_Value = TypeVar("_Value")

_CONNECT_SECONDS = 10
_log = logging.getLogger(__name__)


def on_cluster(
    function: Callable[[_Item], _Value], items: Sequence[_Item], address: str
) -> Generator[tuple[int, Outcome[_Value]], None, None]:
    """Dask gives the tasks of a worker that dies to the others."""
    try:
        import distributed
    except ImportError as error:
        raise PurportError("--scheduler needs Dask: pip install 'purport[cluster]'.") from error
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        message = f"no Dask scheduler answers at {address}. Start one, or check the address."
        raise PurportError(message) from error
    with client:
        if not client.nthreads():
            _log.info("Waiting for a worker to join %s.", address)
        # The name keeps a worker from using an app that it loaded for an earlier batch.
        task = partial(_run, uuid.uuid4().hex, _pickled(function))
        futures = client.map(task, [*map(_pickled, items)], pure=False)
        places = {future.key: index for index, future in enumerate(futures)}
        try:
            for future, outcome in distributed.as_completed(
                futures, loop=client.loop, with_results=True
            ):
                yield places[future.key], outcome
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise PurportError(f"the cluster failed: {error} See its logs.") from error


def _run(batch: str, function: bytes, item: bytes) -> Outcome[Any]:
    return Outcome.of(_function_of(batch, function), pickle.loads(item))


@lru_cache(maxsize=1)
def _function_of(batch: str, pickled: bytes) -> Any:
    return pickle.loads(pickled)


class _AbsolutePaths(pickle.Pickler):
    """A worker has a working folder of its own."""

    def reducer_override(self, value: object) -> Any:
        return (Path, (str(value.absolute()),)) if isinstance(value, Path) else NotImplemented


def _pickled(value: object) -> bytes:
    _AbsolutePaths(buffer := io.BytesIO()).dump(value)
    return buffer.getvalue()

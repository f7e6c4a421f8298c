"""Lets the caller of long work stop it, at the next step of any model."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_unwanted: ContextVar[Callable[[], bool]] = ContextVar("is_unwanted", default=lambda: False)


class Unwanted(BaseException):
    """Nobody waits for the work any more. No handler of errors is meant to catch this."""


@contextmanager
def stopped_when(is_unwanted: Callable[[], bool]) -> Iterator[None]:
    token = _is_unwanted.set(is_unwanted)
    try:
        stop_if_unwanted()
        yield
    finally:
        _is_unwanted.reset(token)


def stop_if_unwanted() -> None:
    if _is_unwanted.get()():
        raise Unwanted

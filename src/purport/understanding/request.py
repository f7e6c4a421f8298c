"""The options of one call, checked."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from purport._support.collector import collector_paused
from purport.building.compiled_app import CompiledApp
from purport.errors import PurportError
from purport.formats.list_notation import read_lists
from purport.options import MIN_CONFIDENCE, CallOptions, check_choice
from purport.result import Hypothesis
from purport.understanding.networks import Swap

_KEPT_SWAPS = 8


@dataclass(frozen=True)
class Request:
    swap: Swap | None = None
    intents: frozenset[str] | None = None
    accept: Callable[[Hypothesis], bool] | None = None
    today: date = field(default_factory=date.today)
    wants_transcript: bool = False
    min_confidence: float = MIN_CONFIDENCE
    strict: Collection[str] = ()  # intents


class Requests:
    def __init__(self, app: CompiledApp, min_confidence: float) -> None:
        self._app = app
        self._min_confidence = min_confidence
        self._swaps = OrderedDict[str, Swap]()
        self._lock = threading.Lock()

    def read(self, options: CallOptions) -> Request:
        for name in options:
            check_choice("option", name, CallOptions.__annotations__)
        accept, today = options.get("accept"), options.get("today") or date.today()
        if not (accept is None or callable(accept)):
            raise PurportError("`accept` must be a function from a hypothesis to true or false.")
        if not isinstance(today, date):
            raise PurportError(f"today is {today!r}. Give a datetime.date.")
        return Request(
            self._swap(lists) if (lists := options.get("lists")) else None,
            self._intents(options.get("intents")),
            accept,
            today.date() if isinstance(today, datetime) else today,
            bool(options.get("transcript")),
            self._min_confidence,
            self._app.strict,
        )

    def _intents(self, given: Collection[str] | None) -> frozenset[str] | None:
        if given is None:
            return None
        names = (
            list(given) if isinstance(given, Collection) and not isinstance(given, str) else [given]
        )
        for name in names:
            check_choice("intent", name, self._app.intents)
        return frozenset(map(str, names))

    def _swap(self, lists: Mapping[str, object]) -> Swap:
        key = repr(lists)
        with self._lock:
            swap = self._swaps.get(key)
        with collector_paused():
            swap = swap or Swap(self._app, read_lists(lists))
        with self._lock:
            self._swaps[key] = swap
            self._swaps.move_to_end(key)
            if len(self._swaps) > _KEPT_SWAPS:
                self._swaps.popitem(last=False)
        return swap

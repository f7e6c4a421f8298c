"""Loads the app again when its files or its lists change."""

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from purport.app import App
from purport.errors import PurportError
from purport.formats.list_notation import read_lists_file
from purport.servers.service import Service

_log = logging.getLogger(__name__)

_POLL_SECONDS = 0.3
_POLL_SECONDS_A_FILE, _SLOWEST_POLL = 0.002, 5.0  # a large folder must not keep a core busy
_UNWATCHED = ("__pycache__", "node_modules")

_Stamps = dict[Path, tuple[int, int, int]]


@dataclass(frozen=True)
class AppSource:
    path: Path
    lists_file: Path | None
    load: Callable[[Path, Mapping[str, object]], App]


class Reloader:
    """Polls, since change events do not cross network shares and container mounts."""

    def __init__(self, source: AppSource, warm_up: Callable[[App], None]) -> None:
        self._source = source
        self._warm_up = warm_up
        self._named: list[Path] = []  # the files that the app read, wherever they lie
        self._loaded: tuple[_Stamps, Mapping[str, object]] = {}, {}
        self.lists: Mapping[str, object] = {}  # these win over the file's; set them to reload
        self.revision = str(time.time_ns())  # changes with the app
        self.is_loading = False

    def given_lists(self) -> dict[str, object]:
        """Those that replace the app's own."""
        file = self._source.lists_file
        return {**(read_lists_file(file) if file else {}), **self.lists}

    def load_from(self, path: Path) -> App:
        return self._source.load(path, self.given_lists())

    def load(self) -> App:
        lists = self.lists
        self._loaded = self._stamps(), lists
        app = self.load_from(self._source.path)
        self._named = list(app.files)
        self._loaded = self._stamps() | self._loaded[0], lists
        return app

    async def watch(self, service: Service) -> None:
        seen = self._loaded
        while True:
            pause = _POLL_SECONDS + _POLL_SECONDS_A_FILE * len(seen[0])
            await asyncio.sleep(min(pause, _SLOWEST_POLL))
            before, seen = seen, (await asyncio.to_thread(self._stamps), self.lists)
            if seen == before != self._loaded:  # an editor may save in several steps
                self.is_loading = True
                await asyncio.to_thread(self._reload, service)
                self.is_loading = False

    def _reload(self, service: Service) -> None:
        """It logs only news, or a log file in the app's folder would reload it for ever."""
        try:
            app = self.load()
            self._warm_up(app)
        except Exception as error:  # whatever an edit provokes, the old app must go on
            if service.fault != (fault := str(error) or repr(error)):
                is_bug = not isinstance(error, PurportError)
                _log.error("The old app keeps running: %s", fault, exc_info=is_bug)
            service.fault = fault
            return
        is_news = service.fault or app.definition != service.app.definition
        service.app, service.fault = app, None
        if is_news:
            self.revision = str(time.time_ns())
            _log.info("Reloaded %s.", self._source.path)

    def _stamps(self) -> _Stamps:
        stamps = {}
        for file in self._files():
            with contextlib.suppress(OSError):
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps

    def _files(self) -> Iterator[Path]:
        source = self._source
        yield from filter(None, [source.lists_file, *self._named])
        if not source.path.is_dir():
            yield source.path
        for folder, folders, files in os.walk(source.path):
            folders[:] = [name for name in folders if name[0] != "." and name not in _UNWATCHED]
            yield from (Path(folder, name) for name in files if name[0] != ".")

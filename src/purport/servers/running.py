"""Opens the ports, and keeps the servers and their helpers running on one event loop."""

import asyncio
import contextlib
import importlib.util
import logging
import socket
from collections.abc import AsyncIterator, Coroutine
from functools import partial
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send

from purport.app import App
from purport.building.compiled_app import app_path
from purport.errors import PurportError
from purport.formats.reading import holds_home_assistant
from purport.servers.assist import Assist
from purport.servers.guard import Guard, is_loopback
from purport.servers.home_assistant.built_in import BuiltInApp
from purport.servers.home_assistant.connection import HomeAssistant
from purport.servers.home_assistant.home import Home
from purport.servers.http import http_app
from purport.servers.options import ServeOptions
from purport.servers.reloading import AppSource, Reloader
from purport.servers.service import Service
from purport.servers.vosk import vosk_app
from purport.servers.web import WebServer
from purport.servers.wyoming import WyomingSession

_log = logging.getLogger(__name__)

_SCHEMES = {"http": "http", "wyoming": "tcp", "vosk": "ws"}


class Server:
    """The ports open once the app is loaded, so whoever can connect gets an answer."""

    def __init__(
        self, source: AppSource, options: ServeOptions, built_in: BuiltInApp | None = None
    ) -> None:
        self._options, self._built_in = options, built_in
        # Wyoming's agent gives the names with each call, so that a rename needs no reload.
        has_agent = built_in is not None or holds_home_assistant(app_path(source.path))
        self._gives_names = has_agent and options.http is None and options.vosk is None
        self._reloader = Reloader(source, self._warm_up)
        self._assist = Assist(options.canonical, options.pass_through)
        access = options.home_assistant
        self._home_assistant = HomeAssistant(access) if access else None
        if options.zeroconf:
            _check_zeroconf(options)
        if options.edit:
            _check_editing(options)
        self._service = Service(self._first_app(), source.path.resolve().stem, options)
        with contextlib.ExitStack() as opened:
            self._sockets = {
                name: opened.enter_context(_listening(options.host, port))
                for name in _SCHEMES
                if (port := getattr(options, name)) is not None
            }
            self._opened = opened.pop_all()
        self.ports: dict[str, int] = {n: s.getsockname()[1] for n, s in self._sockets.items()}
        self._web = WebServer(self._route, self._service)
        self._apps: dict[int | None, ASGIApp] = {}

    def stop(self) -> None:
        """May be called from any thread, or from a signal's handler."""
        self._web.should_exit = True

    async def run(self) -> None:
        async with contextlib.AsyncExitStack() as stack:
            stack.enter_context(self._opened)
            service = self._service
            stack.callback(service.close)
            http = partial(http_app, reloader=self._reloader)
            for name, make in (("http", http), ("vosk", vosk_app)):
                if name in self.ports:
                    self._apps[self.ports[name]] = Guard(make(service), service)
            if "wyoming" in self.ports:
                await stack.enter_async_context(self._wyoming())
            self._announce()
            web = [self._sockets[name] for name in ("http", "vosk") if name in self._sockets]
            helpers = [self._warm_up_and_watch()]
            if self._home_assistant:
                helpers.append(self._home_assistant.follow(self._take))
            await _until_one_ends(self._web.serve(web), *helpers)

    def _first_app(self) -> App:
        if self._home_assistant:
            self._take(asyncio.run(self._home_assistant.first_home()))
        return self._reloader.load()

    def _warm_up(self, app: App) -> None:
        app.warm_up()
        if "wyoming" in self.ports:
            self._assist.warm_up(app)

    async def _warm_up_and_watch(self) -> None:
        """Requests wait for the models, but `describe` and `/health` need not."""
        await self._service.warm_up(self._warm_up)
        _log.info("Ready.")
        await self._reloader.watch(self._service)

    def _take(self, home: Home | None) -> None:
        if self._built_in:
            self._built_in.write(home)
        if (home := home or Home()) != self._assist.home:
            self._assist.home = home
            self._reloader.lists = (Home() if self._gives_names else home).lists

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A stop cancels a client that takes no answer, and Uvicorn would log that as a fault.
        with contextlib.suppress(asyncio.CancelledError):
            await self._apps[scope["server"][1]](scope, receive, send)

    @contextlib.asynccontextmanager
    async def _wyoming(self) -> AsyncIterator[None]:
        async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            with contextlib.suppress(asyncio.CancelledError):  # Python 3.11 would log it
                await WyomingSession(self._service, self._assist, reader, writer).run()

        server = await asyncio.start_server(serve, sock=self._sockets["wyoming"])
        with contextlib.closing(server):
            if self._options.zeroconf:
                await advertise(self._options.host, self.ports["wyoming"])
            yield

    def _announce(self) -> None:
        host, token = self._options.host, self._options.token
        shown = f"[{host}]" if ":" in host else host
        for name, port in self.ports.items():
            _log.info("%s: %s://%s:%d", name, _SCHEMES[name], shown, port)
        open_ports = [name for name in self.ports if name == "wyoming" or not token]
        if open_ports and not is_loopback(host):
            _log.warning("Whoever reaches this machine can use: %s.", ", ".join(open_ports))


async def _until_one_ends(*jobs: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        ended.pop().result()
    finally:
        for task in tasks:
            task.cancel()


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        advice = "Choose another port or --host."
        raise PurportError(
            f"cannot listen on {host}:{port} ({error.strerror}). {advice}"
        ) from error
    # Small answers must not wait for an acknowledgement; connections inherit this.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _check_editing(options: ServeOptions) -> None:
    if options.http is None:
        raise PurportError("--edit is for the playground. Add --http 8000.")
    if not is_loopback(options.host) or options.origins:
        raise PurportError(
            "--edit lets a page write files, so it is for this machine alone. "
            "Leave out --host and --allow-origin, and use a tunnel from elsewhere."
        )


def _check_zeroconf(options: ServeOptions) -> None:
    if options.wyoming is None or is_loopback(options.host) or ":" in options.host:
        raise PurportError(
            "zeroconf announces Wyoming to the IPv4 network. Add --wyoming 10300 --host 0.0.0.0."
        )
    if not importlib.util.find_spec("zeroconf"):
        raise PurportError("zeroconf needs an extra: pip install 'purport[zeroconf]'")


async def advertise(host: str, port: int) -> None:
    from wyoming.zeroconf import HomeAssistantZeroconf

    name = f"purport-{socket.gethostname().partition('.')[0][:40]}-{port}"
    try:
        address = None if host == "0.0.0.0" else socket.gethostbyname(host)
        await HomeAssistantZeroconf(port, name, address).register_server()
    except OSError as error:
        raise PurportError(f"zeroconf found no network ({error}). Leave it out.") from error

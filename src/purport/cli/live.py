"""`purport listen` and `purport serve`."""

import contextlib
import importlib.util
import json
import logging
import re
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from purport.cli.options import (
    AppPath,
    AsJson,
    LanguageCode,
    ListsFile,
    ProfileName,
    StrategyName,
    Threads,
    load_app,
)
from purport.cli.output import describe, print_result
from purport.errors import PurportError
from purport.servers.options import BUILT_IN_APP, QUEUE, HomeAssistantAccess, ServeOptions

if TYPE_CHECKING:
    from purport.dialogue.state import Reply
    from purport.live.stream import Event

_log = logging.getLogger(__name__)

_DEFAULT_PORT, _WYOMING_PORT = 8000, 10300
_SERVE_PACKAGES = ("fastapi", "python_multipart", "uvicorn", "websockets", "wyoming")


def _port(what: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="PORT", min=0, max=65535, help=what)
    return option


def listen(
    app: AppPath,
    source: Annotated[
        str | None,
        typer.Argument(metavar="[-]", help="Read standard input: 16-bit mono samples, or a WAV."),
    ] = None,
    device: Annotated[
        str | None, typer.Option(help="The microphone's number, or a part of its name.")
    ] = None,
    rate: Annotated[int, typer.Option(help="Of raw samples on standard input, in Hz.")] = 16_000,
    wake: Annotated[str | None, typer.Option(help="Take commands only after this phrase.")] = None,
    pause: Annotated[float, typer.Option(help="Seconds of quiet that end an utterance.")] = 0.8,
    partials: Annotated[bool, typer.Option("--partials", help="Show words as they come.")] = False,
    dialogue: Annotated[
        bool | None,
        typer.Option(
            help="Ask questions and take answers; by default, if the app has confirm or ask."
        ),
    ] = None,
    as_json: AsJson = False,
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
    threads: Threads = 1,
) -> None:
    """Understand commands from the microphone, or from audio piped to standard input."""
    from purport.audio.microphone import microphone
    from purport.audio.samples import SAMPLE_RATE
    from purport.live.piped import is_piped, piped_audio
    from purport.live.stream import Stream

    if source not in (None, "-"):
        raise PurportError(f"listen takes no file. Use: purport recognize --split APP {source}")
    loaded = load_app(app, lists, profile, strategy, language, threads)
    with contextlib.suppress(KeyboardInterrupt):
        _log.info("Loading the %s models.", loaded.models.profile.name)
        loaded.warm_up()
        if source or (device is None and is_piped(sys.stdin)):
            _log.info("Listening to standard input.")
            rate, chunks = piped_audio(sys.stdin.buffer, rate)
        else:
            _log.info("Listening to the microphone. Ctrl+C stops.")
            chosen = int(device) if device and device.isdecimal() else device
            rate, chunks = SAMPLE_RATE, microphone(chosen)
        held = (
            loaded.dialogue()
            if (loaded.definition.asks if dialogue is None else dialogue)
            else None
        )
        stream = Stream(loaded, rate, wake=wake, partials=partials, pause=pause, dialogue=held)
        _show(stream.listen(chunks), as_json)


def _show(events: Iterable["Event"], as_json: bool) -> None:
    from purport.dialogue.state import Reply
    from purport.live.stream import Partial, Woken

    count = 0
    for event in events:
        if isinstance(event, Partial):
            _log.info("... %s", event.text)
        elif isinstance(event, Woken):
            _log.info("Awake.")
        elif isinstance(event, Reply):
            count += 1
            _print_reply(str(count), event, as_json)
        else:
            count += 1
            print_result(str(count), event, as_json)


def _print_reply(name: str, reply: "Reply", as_json: bool) -> None:
    if as_json:
        typer.echo(json.dumps({"id": name, **reply.as_json()}))
        return
    if reply.commands:
        replaced = f", in place of {describe(reply.replaces)}" if reply.replaces else ""
        typer.echo(f"{name}: {describe(reply.commands)}{replaced}")
    if reply.prompt:
        typer.echo(f"{name}: > {reply.prompt}")


def serve(
    app: Annotated[
        Path,
        typer.Argument(metavar="APP", help=f"An app's path, or {BUILT_IN_APP} for its sentences."),
    ],
    http: Annotated[int | None, _port("HTTP and the playground; 8000 if no port is given.")] = None,
    wyoming: Annotated[int | None, _port("For Home Assistant; usually 10300.")] = None,
    vosk: Annotated[int | None, _port("Vosk's WebSocket protocol; usually 2700.")] = None,
    host: Annotated[str, typer.Option(help="The address; 0.0.0.0 for all.")] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(envvar="PURPORT_TOKEN", help="Require this bearer token.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Trust this site's pages, and its name as the server's."),
    ] = None,
    edit: Annotated[
        bool, typer.Option("--edit", help="Let the playground save to the app's file.")
    ] = False,
    queue: Annotated[int, typer.Option(min=1, help="Most requests and streams at once.")] = QUEUE,
    hass: Annotated[
        str | None, typer.Option(metavar="URL", help="Take the lists from this Home Assistant.")
    ] = None,
    hass_token: Annotated[
        str | None, typer.Option(envvar="PURPORT_HASS_TOKEN", help="Its long-lived access token.")
    ] = None,
    custom_sentences: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help=f"For {BUILT_IN_APP}: its folder of that name."),
    ] = None,
    pass_through: Annotated[
        bool,
        typer.Option("--pass-through", help="Wyoming: give the open transcript of a rejection."),
    ] = False,
    canonical: Annotated[
        bool | None,
        typer.Option(help="Wyoming: give a sentence of the grammar. On for Home Assistant's."),
    ] = None,
    zeroconf: Annotated[
        bool, typer.Option("--zeroconf", help="Let Home Assistant discover the server.")
    ] = False,
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
    threads: Threads = 1,
) -> None:
    """Serve an app over HTTP, Wyoming and Vosk's protocol, and reload it when it is edited."""
    import asyncio

    if not all(map(importlib.util.find_spec, _SERVE_PACKAGES)):
        raise PurportError("the server needs an extra: pip install 'purport[serve]'")
    from purport.app import load
    from purport.servers.home_assistant.built_in import AGENT_SETTINGS, BuiltInApp
    from purport.servers.reloading import AppSource
    from purport.servers.running import Server

    if hass and not hass_token:
        raise PurportError("--hass needs a token. Set PURPORT_HASS_TOKEN, or give --hass-token.")
    if token is not None and not (token.isascii() and token.split() == [token]):
        raise PurportError("the token must be ASCII without spaces, and not empty. Choose another.")
    built_in = settings = None
    if str(app) == BUILT_IN_APP and not app.exists():
        if not hass:
            raise PurportError(f"{app} needs its address. Add --hass http://homeassistant.local")
        built_in = BuiltInApp(hass, custom_sentences, language)
        app, language = built_in.path, None
        if http is None and vosk is None:
            wyoming, settings = _WYOMING_PORT if wyoming is None else wyoming, AGENT_SETTINGS
    elif custom_sentences:
        raise PurportError(f"--custom-sentences is for the app {BUILT_IN_APP}. Leave it out.")
    options = ServeOptions(
        "127.0.0.1" if host == "localhost" else host,
        _DEFAULT_PORT if http is None and wyoming is None and vosk is None else http,
        wyoming,
        vosk,
        token,
        tuple(map(_origin, allow_origin or ())),
        queue,
        canonical=True if canonical is None and hass else canonical,
        zeroconf=zeroconf,
        edit=edit,
        home_assistant=HomeAssistantAccess(hass, hass_token) if hass and hass_token else None,
        pass_through=pass_through,
    )
    source = AppSource(
        app,
        lists,
        lambda path, given: load(
            path, given, profile, strategy, threads, settings, language=language
        ),
    )
    server = Server(source, options, built_in)

    def stop(number: int, _: object) -> None:
        """Being told to stop is no failure. Told twice, it waits for no download."""
        signal.signal(number, signal.SIG_DFL)
        server.stop()

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    asyncio.run(server.run())


def _origin(url: str) -> str:
    """As browsers write it."""
    if not (match := re.fullmatch(r"(https?)://([^/\s*]+)/?", url.lower())):
        raise PurportError(f"{url!r} is no origin. Give one like https://example.org:8443.")
    scheme, place = match.groups()
    return f"{scheme}://{place.removesuffix(':443' if scheme == 'https' else ':80')}"

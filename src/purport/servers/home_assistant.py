"""Follows the names of what Home Assistant exposes to Assist, through its WebSocket API."""

import asyncio
import contextlib
import itertools
import json
import logging
import re
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from purport.errors import PurportError
from purport.languages import DEFAULT
from purport.servers.options import HomeAssistantAccess

_log = logging.getLogger(__name__)

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_ENDPOINT = "/api/websocket"
_EVENTS = [f"{kind}_registry_updated" for kind in ("entity", "area", "floor", "device")]
_POLL_SECONDS = 60.0  # an entity outside the registry changes with no such event
_SETTLE_SECONDS = 0.5  # one edit fires several events
_RETRY_SECONDS = (1, 2, 5, 15)
_ANSWER_SECONDS = 20.0
_LOST = (OSError, WebSocketException, ValueError, LookupError, TypeError, AttributeError)

_Record = Mapping[str, Any]


@dataclass(frozen=True)
class Home:
    lists: Mapping[str, object] = field(
        default_factory=lambda: {"name": [], "area": [], "floor": []}
    )
    areas: Mapping[str, str] = field(default_factory=dict)  # by the id of a device or an entity


class HomeAssistant:
    def __init__(self, access: HomeAssistantAccess) -> None:
        parts = urlsplit(access.url if "://" in access.url else f"http://{access.url}")
        if parts.scheme not in _SCHEMES or not parts.hostname:
            example = "http://homeassistant.local:8123"
            raise PurportError(f"{access.url!r} is no address. Give one like {example}.")
        path = parts.path.rstrip("/").removesuffix("/api")
        path = path if path.endswith("/websocket") else path + _ENDPOINT
        self._url = f"{_SCHEMES[parts.scheme]}://{parts.netloc}{path}"
        self._token = access.token
        self.home = Home()

    async def start(self) -> None:
        """A refused token is an error. Being out of reach is not: it may still be starting."""
        try:
            async with self._connected() as session:
                self.home = await session.home()
        except _LOST as error:
            _log.warning("Home Assistant is out of reach (%s); trying again.", _cause(error))

    async def follow(self, changed: Callable[[Home], None]) -> None:
        failures = 0
        while True:
            try:
                async with self._connected() as session:
                    for event in _EVENTS:
                        await session.call("subscribe_events", event_type=event)
                    while True:
                        self.home, failures = await session.home(), 0
                        changed(self.home)
                        await session.wait_for_change()
            except (*_LOST, PurportError) as error:
                if not failures:
                    _log.warning("Lost Home Assistant (%s); the lists stay.", _cause(error))
            await asyncio.sleep(_RETRY_SECONDS[min(failures, len(_RETRY_SECONDS) - 1)])
            failures += 1

    @contextlib.asynccontextmanager
    async def _connected(self) -> AsyncIterator["_Session"]:
        # A large home's states run to many megabytes, and the token is not for a proxy to see.
        async with connect(self._url, max_size=2**28, proxy=None, open_timeout=5) as socket:
            session = _Session(socket)
            await session.log_in(self._token)
            yield session


class _Session:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._ids = itertools.count(1)
        self._is_stale = False

    async def log_in(self, token: str) -> None:
        await self._receive()  # auth_required
        await self._socket.send(json.dumps({"type": "auth", "access_token": token}))
        if (await self._receive())["type"] != "auth_ok":
            raise PurportError(
                "Home Assistant refused the token. Create a long-lived one in your profile."
            )

    async def call(self, command: str, **fields: object) -> Any:
        number = next(self._ids)
        await self._socket.send(json.dumps({"id": number, "type": command, **fields}))
        while (answer := await self._receive())["type"] != "result" or answer["id"] != number:
            self._is_stale = True
        if answer["success"]:
            return answer["result"]
        if answer["error"]["code"] == "unauthorized":
            raise PurportError(f"Home Assistant refused {command}. Use an administrator's token.")
        raise ValueError(f"{command}: {answer['error']['message']}")

    async def wait_for_change(self) -> None:
        if not self._is_stale:
            with contextlib.suppress(TimeoutError):
                await self._receive(_POLL_SECONDS)
        await asyncio.sleep(_SETTLE_SECONDS)

    async def home(self) -> Home:
        exposure = (await self.call("homeassistant/expose_entity/list"))["exposed_entities"]
        self._is_stale = False  # the events so far are answered by what is fetched now
        states = await self.call("get_states")
        exposed = [s for s in states if exposure.get(s["entity_id"], {}).get("conversation")]
        satellites = [s for s in states if s["entity_id"].startswith("assist_satellite.")]
        ids = [state["entity_id"] for state in (*exposed, *satellites)]
        entries = await self.call("config/entity_registry/get_entries", entity_ids=ids)
        areas, floors, devices = [
            await self.call(f"config/{kind}_registry/list") for kind in ("area", "floor", "device")
        ]
        names = [v for s in exposed for v in _entity_values(s, entries.get(s["entity_id"]) or {})]
        lists = {"name": names, "area": _place_values(areas), "floor": _place_values(floors)}
        return Home(lists, _areas_by_id(areas, devices, entries))

    async def _receive(self, seconds: float = _ANSWER_SECONDS) -> _Record:
        async with asyncio.timeout(seconds):
            message: _Record = json.loads(await self._socket.recv())
        return message


def _entity_values(state: _Record, entry: _Record) -> list[_Record]:
    domain, _, own = state["entity_id"].partition(".")
    attributes = state["attributes"]
    context = {"domain": domain}
    if attributes.get("device_class"):
        context["device_class"] = attributes["device_class"]
    name = attributes.get("friendly_name") or own.replace("_", " ")
    names = _sayable([name, *(entry.get("aliases") or ())])
    return [{"in": _literal(name), "out": name, "context": context} for name in names]


def _place_values(places: Iterable[_Record]) -> list[_Record]:
    return [
        {"in": _literal(name), "out": place["name"]}
        for place in places
        for name in _sayable([place["name"], *(place.get("aliases") or ())])
    ]


def _areas_by_id(
    areas: Iterable[_Record], devices: Iterable[_Record], entries: Mapping[str, _Record | None]
) -> dict[str, str]:
    """An entity is in its device's area, unless it has one of its own."""
    ids = {device["id"]: device.get("area_id") for device in devices}
    for entity, entry in entries.items():
        ids[entity] = entry and (entry.get("area_id") or ids.get(entry.get("device_id")))
    names = {area["area_id"]: area["name"] for area in areas}
    return {key: names[area] for key, area in ids.items() if area in names}


def _sayable(names: Iterable[object]) -> list[str]:
    """An alias may be null, and a name may be one emoji."""
    texts = (name.strip() for name in names if isinstance(name, str))
    return [text for text in dict.fromkeys(texts) if DEFAULT.spoken.spoken_words(text)]


def _literal(name: str) -> str:
    """`in` is a template, so the brackets of "Lamp (left)" must be escaped."""
    return re.sub(r"[][(){}<>|;\\]", r"\\\g<0>", name)


def _cause(error: Exception) -> str:
    return str(error) or type(error).__name__

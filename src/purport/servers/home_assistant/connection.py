"""Follows a Home Assistant installation, through its restarts too."""

import asyncio
import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException

from purport.errors import PurportError
from purport.servers.home_assistant.home import Home
from purport.servers.home_assistant.registries import read_home
from purport.servers.home_assistant.session import CommandError, logged_in
from purport.servers.options import HomeAssistantAccess

_log = logging.getLogger(__name__)

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_ENDPOINT = "/api/websocket"
_ADVICE = (
    "Give the address at which a browser opens it: http://homeassistant.local for a new "
    "Home Assistant OS, and else mostly with :8123 added."
)
_EVENTS = [
    *(f"{kind}_registry_updated" for kind in ("entity", "area", "floor", "device")),
    *("automation_reloaded", "service_registered", "core_config_updated", "homeassistant_started"),
]
_POLL_SECONDS = 60.0  # an entity outside the registry changes with no event
_SETTLE_SECONDS = 0.2  # one edit fires several events
_RETRY_SECONDS = (1, 2, 5, 15)
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError)
_LOST = (OSError, WebSocketException, CommandError, *_MALFORMED)


class HomeAssistant:
    def __init__(self, access: HomeAssistantAccess) -> None:
        parts = urlsplit(access.url if "://" in access.url else f"http://{access.url}")
        if parts.scheme not in _SCHEMES or not parts.hostname:
            raise PurportError(f"{access.url!r} is no address. {_ADVICE}")
        path = parts.path.rstrip("/").removesuffix("/api")
        path = path if path.endswith("/websocket") else path + _ENDPOINT
        self._url = f"{_SCHEMES[parts.scheme]}://{parts.netloc}{path}"
        self._token = access.token

    async def first_home(self) -> Home | None:
        """A refused token is an error. Being out of reach is not: it may still be starting."""
        try:
            async with logged_in(self._url, self._token) as session:
                return await read_home(session)
        except _LOST as error:
            _log.warning(
                "Home Assistant is out of reach (%s); trying again. %s", _cause(error), _ADVICE
            )
            return None

    async def follow(self, take: Callable[[Home], None]) -> None:
        failures = 0
        while True:
            try:
                async with logged_in(self._url, self._token) as session:
                    for event in _EVENTS:
                        await session.call("subscribe_events", event_type=event)
                    while True:
                        take(await read_home(session))
                        failures = 0
                        await session.wait_for_events(_POLL_SECONDS, _SETTLE_SECONDS)
            except (*_LOST, PurportError) as error:
                if not failures:
                    _log.warning("Lost Home Assistant (%s); the names stay.", _cause(error))
            await asyncio.sleep(_RETRY_SECONDS[min(failures, len(_RETRY_SECONDS) - 1)])
            failures += 1


def _cause(error: Exception) -> str:
    return str(error) or type(error).__name__

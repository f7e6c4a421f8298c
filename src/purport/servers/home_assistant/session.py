"""One connection to Home Assistant's WebSocket API."""

import asyncio
import contextlib
import itertools
import json
from collections.abc import AsyncIterator, Mapping
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from purport.errors import PurportError

_ANSWER_SECONDS = 20.0


class CommandError(Exception):
    """Home Assistant does not know a command, or could not carry it out."""


class Session:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._ids = itertools.count(1)
        self._has_event = False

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
            self._has_event = True
        if answer["success"]:
            return answer["result"]
        if answer["error"]["code"] == "unauthorized":
            raise PurportError(f"Home Assistant refused {command}. Use an administrator's token.")
        raise CommandError(f"{command}: {answer['error']['message']}")

    async def call_optional(self, command: str, **fields: object) -> Any:
        """None where an older version lacks the command, or its entity is gone."""
        try:
            return await self.call(command, **fields)
        except CommandError:
            return None

    async def wait_for_events(self, most_seconds: float, quiet_seconds: float) -> None:
        """Until an event has come since the last wait, and those that follow on it too."""
        if not self._has_event:
            with contextlib.suppress(TimeoutError):
                await self._receive(most_seconds)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(most_seconds):
                while True:
                    await self._receive(quiet_seconds)
        self._has_event = False

    async def _receive(self, seconds: float = _ANSWER_SECONDS) -> Mapping[str, Any]:
        async with asyncio.timeout(seconds):
            message: Mapping[str, Any] = json.loads(await self._socket.recv())
        return message


@contextlib.asynccontextmanager
async def logged_in(url: str, token: str) -> AsyncIterator[Session]:
    # A large home's states run to many megabytes, and the token is not for a proxy to see.
    async with connect(url, max_size=2**28, proxy=None, open_timeout=5) as socket:
        session = Session(socket)
        await session.log_in(token)
        yield session

"""Streams over a WebSocket: what all protocols share, and Purport's own."""

import asyncio
import contextlib
from abc import ABC, abstractmethod
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel
from starlette.websockets import WebSocket, WebSocketDisconnect

from purport.app import App
from purport.audio.samples import SAMPLE_RATE
from purport.dialogue.state import Reply
from purport.errors import PurportError
from purport.live.stream import Event, Stream
from purport.result import Result
from purport.servers.requests import Options, validated
from purport.servers.service import Service

_PIECE = 2**15  # bytes; a long message must not keep the others waiting
_DONE, _REFUSED = 1000, 1008  # codes of closing


class Session(ABC):
    """One client's stream. A fault is sent as `{"error": ...}`, and ends it."""

    def __init__(self, service: Service, socket: WebSocket) -> None:
        self._service = service
        self._socket = socket
        self._stream: Stream | None = None

    @abstractmethod
    def _new_stream(self, app: App) -> Stream: ...

    @abstractmethod
    async def _answer(self, message: str | bytes) -> bool:
        """Whether the session goes on."""

    async def run(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            await self._socket.accept()
            try:
                while await self._answer(await self._receive()):
                    pass
            except PurportError as error:
                await self._send({"error": str(error)})
                await self._socket.close(_REFUSED)
            else:
                await self._socket.close(_DONE)

    async def _receive(self) -> str | bytes:
        async with self._service.awaiting_client():
            message = await self._socket.receive()
        content: str | bytes = message.get("text") or message.get("bytes") or b""
        return content

    async def _send(self, content: dict[str, Any]) -> None:
        async with asyncio.timeout(self._service.options.patience):  # it may have stopped reading
            await self._socket.send_json(content)

    async def _feed(self, audio: bytes) -> list[Event]:
        events = []
        for start in range(0, len(audio), _PIECE):
            # Partial words give way to other clients, and nobody waits for those of a whole file.
            events += await self._run(audio[start : start + _PIECE], len(audio) <= start + _PIECE)
        return events

    async def _finish(self) -> list[Event]:
        return await self._service.run(lambda app: self._current(app).finish(), self._held_seconds)

    async def _run(self, audio: bytes, is_last: bool) -> list[Event]:
        has_time = is_last and self._service.is_idle

        def feed(app: App) -> list[Event]:
            stream = self._current(app)
            stream.partials = has_time
            return stream.feed(audio)

        return await self._service.run(feed, self._held_seconds)

    @property
    def _held_seconds(self) -> float:
        return self._stream.held_seconds if self._stream else 0.0

    def _current(self, app: App) -> Stream:
        self._stream = self._stream or self._new_stream(app)
        self._stream.app = app
        if (dialogue := self._stream.dialogue) and dialogue.app is not app:
            self._stream.dialogue = app.dialogue(dialogue.state)
        return self._stream


class _Query(BaseModel):
    sample_rate: int = SAMPLE_RATE
    wake: str | None = None


class _Control(Options):
    eof: bool = False
    dialogue: bool = False
    state: dict[str, Any] | None = None  # of the dialogue


class NativeSession(Session):
    """Binary messages are audio, and JSON ones set the options or end the stream."""

    def _new_stream(self, app: App) -> Stream:
        query = validated(_Query, dict(self._socket.query_params))
        return Stream(app, query.sample_rate, wake=query.wake)

    async def _answer(self, message: str | bytes) -> bool:
        if isinstance(message, bytes):
            await self._tell(await self._feed(message))
            return True
        control = validated(_Control, message)
        if control.eof:
            await self._tell(await self._finish())
            return False
        await self._service.run(lambda app: self._set(app, control))
        return True

    def _set(self, app: App, control: _Control) -> None:
        stream = self._current(app)
        stream.options = control.for_call()
        stream.dialogue = app.dialogue(control.state) if control.dialogue else None

    async def _tell(self, events: list[Event]) -> None:
        for event in events:
            fields = event.as_json() if isinstance(event, Result | Reply) else asdict(event)
            if isinstance(event, Reply) and self._stream and self._stream.dialogue:
                fields["state"] = self._stream.dialogue.state
            await self._send({"type": type(event).__name__.lower(), **fields})

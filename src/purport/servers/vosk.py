"""The WebSocket protocol of vosk-server: each message of audio gets exactly one answer."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from purport.app import App
from purport.errors import PurportError
from purport.live.stream import Event, Partial, Stream
from purport.result import Hypothesis, Result
from purport.servers.requests import validated
from purport.servers.service import RefusedError, Service
from purport.servers.sockets import Session

_CONTROL_AS_BYTES = re.compile(rb'\{ *"(eof|reset)" *: *1 *\}')  # as some clients send it


class _Config(BaseModel):
    """Others, such as `phrase_list`, are ignored: the app says what can be heard."""

    sample_rate: float = Field(default=8000, allow_inf_nan=False)
    words: bool = True
    max_alternatives: int = 0


class _Control(BaseModel):
    config: _Config | None = None
    eof: bool = False
    reset: bool = False


def vosk_app(service: Service) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            raise RefusedError(426, "this port speaks Vosk's protocol. Connect with a WebSocket.")
        await _VoskSession(service, WebSocket(scope, receive, send)).run()

    return serve


class _VoskSession(Session):
    _config = _Config()
    _partial = ""

    def _new_stream(self, app: App) -> Stream:
        return Stream(app, round(self._config.sample_rate))

    async def _answer(self, message: str | bytes) -> bool:
        if isinstance(message, bytes) and not _CONTROL_AS_BYTES.fullmatch(message):
            await self._send(self._reply(await self._feed(message)))
            return True
        control = validated(_Control, message)
        if control.config:
            self._configure(control.config)
        elif control.eof or control.reset:
            await self._send(self._reply([*await self._finish(), Result()]))
        else:
            raise PurportError(
                "a text message must hold config, eof or reset. Send audio as bytes."
            )
        return not control.eof

    def _configure(self, given: _Config) -> None:
        config = self._config.model_copy(update=given.model_dump(exclude_unset=True))
        if config.sample_rate != self._config.sample_rate:
            self._stream = None
        self._config = config

    def _reply(self, events: Sequence[Event]) -> dict[str, Any]:
        for event in events:
            self._partial = event.text if isinstance(event, Partial) else ""
        if not (results := [event for event in events if isinstance(event, Result)]):
            return {"partial": self._partial}
        accepted = [result for result in results if result.accepted]
        final = self._final(accepted)
        if self._config.max_alternatives <= 0:
            return final
        rivals = accepted[0].nbest[1 : self._config.max_alternatives] if len(accepted) == 1 else []
        return {"alternatives": [{"confidence": 1.0, **final}, *(r.as_json() for r in rivals)]}

    def _final(self, results: Sequence[Result]) -> dict[str, Any]:
        """A long message may end several utterances, which must share its one answer."""
        if not results:
            return {"text": ""}
        words = [
            {"conf": result.confidence, "start": word.start, "end": word.end, "word": word.text}
            for result in results
            for word in result.words
        ]
        joined = Hypothesis(
            " ".join(result.text for result in results),
            [command for result in results for command in result.commands],
            min(result.confidence for result in results),
        )
        return joined.as_json() | ({"result": words} if self._config.words else {})

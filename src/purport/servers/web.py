"""Uvicorn, as it serves the ports of HTTP and of Vosk."""

import asyncio
import socket

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from purport.servers.guard import error_response
from purport.servers.options import MAX_BYTES, ServeOptions
from purport.servers.service import Service, stalled


class WebServer(uvicorn.Server):
    def __init__(self, app: ASGIApp, service: Service) -> None:
        class Protocol(_ImpatientProtocol):
            options = service.options

        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            http=Protocol,
            ws="websockets-sansio",
            ws_max_size=MAX_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=None,  # Vosk's clients may read only after they send
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._service = service

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._service.stop()
        await super().shutdown(sockets)


class _ImpatientProtocol(H11Protocol):
    """Uvicorn waits for ever for a request's headers, and for a body that it has refused."""

    options: ServeOptions
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_the_client()

    def handle_events(self) -> None:
        super().handle_events()
        self._time_the_client()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._time_the_client()

    def _time_the_client(self) -> None:
        """The clock runs while the app has no request, however the bytes trickle in."""
        is_ours = self in self.connections  # neither closed nor a WebSocket by now
        if is_ours and (not self.cycle or self.cycle.response_complete):
            self._timer = self._timer or self.loop.call_later(self.options.patience, self._give_up)
        elif self._timer:
            self._timer.cancel()
            self._timer = None

    def _give_up(self) -> None:
        if self.conn.our_state is h11.IDLE and not self.transport.is_closing():
            refusal = error_response(stalled(self.options))
            headers = [*refusal.raw_headers, (b"connection", b"close")]
            start = h11.Response(status_code=408, headers=headers, reason=b"Request Timeout")
            for event in (start, h11.Data(bytes(refusal.body)), h11.EndOfMessage()):
                self.transport.write(self.conn.send(event) or b"")
        self.transport.close()

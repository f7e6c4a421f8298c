"""A mock of the Supervisor on loopback: its proxy to Home Assistant's WebSocket, and discovery."""

import asyncio
import contextlib
import socket
import threading
from collections.abc import Iterator
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect
from websockets.asyncio.client import connect

from .client import HomeAssistant

TOKEN = "supervisor-token"


class Supervisor:
    def __init__(self, hass: HomeAssistant, url: str) -> None:
        self.url = url
        self.discovered: list[tuple[str, Any]] = []  # each request's authorization and body
        self.is_core_up = True
        self._hass = hass

    async def discovery(self, request: Request) -> dict[str, str]:
        self.discovered.append((request.headers["authorization"], await request.json()))
        return {"result": "ok"}

    async def websocket(self, add_on: WebSocket) -> None:
        if not self.is_core_up:
            await add_on.close()
            return
        await add_on.accept()
        await add_on.send_json({"type": "auth_required"})
        if (await add_on.receive_json())["access_token"] != TOKEN:
            await add_on.send_json({"type": "auth_invalid"})
            return
        url = self._hass.url.replace("http", "ws") + "/api/websocket"
        async with connect(url, proxy=None, max_size=None) as core:

            async def forward() -> None:
                async for message in core:
                    await add_on.send_text(message)

            await core.recv()
            await core.send(f'{{"type": "auth", "access_token": "{self._hass.token}"}}')
            forwarding = asyncio.create_task(forward())
            with contextlib.suppress(WebSocketDisconnect):
                while self.is_core_up:
                    with contextlib.suppress(TimeoutError):
                        await core.send(await asyncio.wait_for(add_on.receive_text(), 0.05))
            forwarding.cancel()


@contextlib.contextmanager
def supervisor(hass: HomeAssistant) -> Iterator[Supervisor]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        mock, app = Supervisor(hass, f"http://127.0.0.1:{listener.getsockname()[1]}"), FastAPI()
        app.post("/discovery")(mock.discovery)
        app.websocket("/core/websocket")(mock.websocket)
        server = uvicorn.Server(uvicorn.Config(app, log_level="critical", ws="websockets-sansio"))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield mock
        finally:
            server.should_exit = True
            thread.join()

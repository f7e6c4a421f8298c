"""Notices that a client of HTTP or of a WebSocket has hung up, and drops its work."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from purport.servers.options import MAX_BYTES

_MESSAGE_BYTES = 256  # what a waiting message costs besides its content


async def until_hang_up(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Run the app, and cancel it if the client goes first."""
    inbox = _Inbox(receive)
    serving = asyncio.ensure_future(app(scope, inbox.receive, send))
    reading = asyncio.ensure_future(inbox.fill())
    try:
        await asyncio.wait([serving, reading], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
    finally:
        serving.cancel()
        reading.cancel()


class _Inbox:
    """Reads ahead, since a hang-up is seen only after all that was sent before it."""

    def __init__(self, receive: Receive) -> None:
        self._receive = receive
        self._messages: asyncio.Queue[Message] = asyncio.Queue()
        self._bytes = 0
        self._was_read = asyncio.Event()

    async def fill(self) -> None:
        """Returns at the hang-up."""
        while not (message := await self._receive())["type"].endswith(".disconnect"):
            self._messages.put_nowait(message)
            self._bytes += _size(message)
            while self._bytes > MAX_BYTES:
                self._was_read.clear()
                await self._was_read.wait()

    async def receive(self) -> Message:
        message = await self._messages.get()
        self._bytes -= _size(message)
        self._was_read.set()
        return message


def _size(message: Message) -> int:
    return _MESSAGE_BYTES + sum(len(message.get(key) or "") for key in ("body", "bytes", "text"))

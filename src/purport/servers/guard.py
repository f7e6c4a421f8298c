"""Stands before HTTP and both WebSockets: other sites' pages, the token, and the limits."""

import hmac
import ipaddress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from purport.errors import ModelError, PurportError
from purport.servers.hang_ups import until_hang_up
from purport.servers.options import MAX_BYTES
from purport.servers.service import RefusedError, Service

_PUBLIC = ("/", "/health", "/openapi.json")  # nothing of the app is in them
_PRIVATE_DOMAINS = (".local", ".internal", ".home.arpa")  # no site can have a name in these
_ERROR_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


def error_response(error: PurportError) -> JSONResponse:
    """In the shape that OpenAI's clients read."""
    usual = 500 if isinstance(error, ModelError) else 400
    status = error.status if isinstance(error, RefusedError) else usual
    kind = "server_error" if status >= 500 else "invalid_request_error"
    content = {"error": {"message": str(error), "type": kind, "param": None, "code": None}}
    return JSONResponse(content, status, _ERROR_HEADERS.get(status))


def is_loopback(host: str) -> bool:
    return _is_address(host) and ipaddress.ip_address(host).is_loopback


class Guard:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service
        self._options = service.options

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, is_socket = HTTPConnection(scope), scope["type"] == "websocket"
        try:
            self._check_site(request)
            self._check_token(request)
            _check_size(int(request.headers.get("content-length", 0)))
            if not is_socket and scope["method"] != "POST":
                await self._app(scope, await self._body(receive), send)
                return
            with self._service.admitted():
                given = receive if is_socket else await self._body(receive)
                await until_hang_up(self._app, scope, given, send)
        except RefusedError as error:
            await error_response(error)(scope, receive, send)

    def _check_site(self, request: HTTPConnection) -> None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not self._is_own_name(host):
            # A site can point its own name at this machine, and its pages are then same-origin.
            message = f"the server is not known as {host!r}. Use its address, or --allow-origin."
            raise RefusedError(403, message)
        if origin is not None:
            is_allowed = origin in (f"http://{host}", f"https://{host}", *self._options.origins)
        else:  # a link from another site may open the page, but nothing may be embedded
            is_link = request.headers.get("sec-fetch-dest") == "document"
            is_allowed = is_link or not request.headers.get("sec-fetch-site", "").endswith("-site")
        if not is_allowed:
            raise RefusedError(403, "pages of other sites are refused. See --allow-origin.")

    def _is_own_name(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or "localhost"
        except ValueError:
            return False
        allowed = [urlsplit(origin).hostname for origin in self._options.origins]
        if _is_address(name) or name in ("localhost", self._options.host.lower(), *allowed):
            return True
        is_private = "." not in name or name.endswith(_PRIVATE_DOMAINS)
        return is_private and not is_loopback(self._options.host)

    def _check_token(self, request: HTTPConnection) -> None:
        scope, token = request.scope, self._options.token
        is_open = scope["path"] in _PUBLIC or scope["path"].startswith("/playground/")
        if token is None or scope.get("method") == "OPTIONS":
            return
        if is_open and scope.get("method") in ("GET", "HEAD"):
            return
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":  # browsers and Vosk's clients cannot set a socket's headers
            given = request.query_params.get("token", "") if scope["type"] == "websocket" else ""
        if not hmac.compare_digest(given.strip().encode(), token.encode()):
            raise RefusedError(401, "the token is missing or wrong. Send 'Authorization: Bearer'.")

    async def _body(self, receive: Receive) -> Receive:
        """Reads the whole body within the limits, and gives a `receive` that repeats it."""
        body, message = bytearray(), {"more_body": True}
        async with self._service.awaiting_client():
            while message.get("more_body"):
                message = dict(part := await receive())
                body += part.get("body", b"")
                _check_size(len(body))
        if part["type"] == "http.disconnect":
            raise RefusedError(400, "the request was cut short. Send it again.")
        whole: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def again() -> Message:
            return whole.pop() if whole else await receive()

        return again


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        message = f"a request may have up to {MAX_BYTES >> 20} MB. Send one utterance at a time."
        raise RefusedError(413, message)


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True

import json
import socket

import pytest
from starlette.responses import Response
from starlette.testclient import TestClient
from websockets.exceptions import InvalidStatus
from wyoming.info import Describe
from wyoming.intent import Recognize

from purport.servers.guard import Guard
from purport.servers.options import MAX_BYTES, ServeOptions
from purport.servers.service import Service

SOCKETS = [("http", "/v1/stream"), ("vosk", "/")]
LATTE = {"text": "a latte"}


def handshake(client, port, path, **options):
    try:
        with client.socket(port, path, **options):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def raw(client, port, data):
    link = socket.create_connection(("127.0.0.1", client.ports[port]), 60)
    link.sendall(data)
    return link


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:1"])
def test_other_sites_are_refused_everywhere(client, origin):
    assert client.http("/v1/parse", LATTE, {"Origin": origin})[0] == 403
    assert [handshake(client, *at, origin=origin) for at in SOCKETS] == [403, 403]


def test_the_servers_own_origin_is_not(client):
    assert client.http("/v1/parse", LATTE, {"Origin": client.url})[0] == 200
    for port, path in SOCKETS:
        assert handshake(client, port, path, origin=f"http://127.0.0.1:{client.ports[port]}") == 101


def test_another_site_may_link_to_the_page_but_embed_nothing(client):
    fetched = {"Sec-Fetch-Site": "cross-site"}
    assert client.http("/", headers=fetched | {"Sec-Fetch-Dest": "document"})[0] == 200
    assert client.http("/v1/app", headers=fetched | {"Sec-Fetch-Dest": "script"})[0] == 403


@pytest.mark.parametrize(
    ("bound", "name", "status"),
    [
        ("127.0.0.1", "localhost:8000", 200),
        ("127.0.0.1", "[::1]:8000", 200),
        ("127.0.0.1", "rebound.example:8000", 403),
        ("127.0.0.1", "127.0.0.1.example", 403),
        ("127.0.0.1", "pi.local", 403),
        ("127.0.0.1", "[", 403),
        ("127.0.0.1", "voice.example", 200),
        ("0.0.0.0", "192.0.2.7:8000", 200),
        ("0.0.0.0", "pi.local:8000", 200),
        ("0.0.0.0", "purport:8000", 200),
        ("0.0.0.0", "rebound.example:8000", 403),
    ],
)
def test_a_name_that_another_site_could_own_is_refused(bound, name, status):
    """No port is opened: the guard is called directly."""
    options = ServeOptions(host=bound, origins=("https://voice.example",))
    guarded = TestClient(Guard(Response(), Service(None, "app", options)))
    assert (
        guarded.get("/", headers={"Host": name, "Origin": f"http://{name}"}).status_code == status
    )


def test_a_token_and_an_allowed_origin(serve, coffee):
    site = "https://kiosk.example"
    client = serve(coffee, token="s3cret", origins=(site,))
    for given, status in [("", 401), ("Bearer s3", 401), ("Bearer é", 401), ("bearer s3cret", 200)]:
        assert (
            client.http("/v1/parse", LATTE, {"Authorization": given, "Origin": site})[0] == status
        )
    statuses = [client.http(path)[0] for path in ("/", "/health", "/v1/app?token=s3cret")]
    assert statuses == [200, 200, 401]
    header = {"Authorization": "Bearer s3cret"}
    for port, path in SOCKETS:
        assert handshake(client, port, path) == 401
        assert handshake(client, port, f"{path}?token=s3cret", origin=site) == 101
        assert handshake(client, port, path, additional_headers=header) == 101


def test_a_large_request_is_refused_before_it_is_sent(client):
    head = b"POST /v1/recognize HTTP/1.1\r\nHost: localhost\r\n"
    with raw(client, "http", head + b"Content-Length: 99999999\r\n\r\n") as link:
        assert b" 413 " in link.recv(99)
    chunk = b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + bytes(MAX_BYTES + 1)
    with raw(client, "http", head + chunk) as link:
        assert b" 413 " in link.recv(99)


def test_a_full_queue_refuses_work_but_not_health(serve, coffee):
    client = serve(coffee, queue=2)
    with client.socket("vosk"), client.socket("http", "/v1/stream"):
        assert client.http("/v1/parse", LATTE)[0] == 503
        assert handshake(client, "vosk", "/") == 503
        assert "busy" in client.wyoming(Recognize("a latte")).data["text"]
        assert client.wyoming(Describe()).type == "info"
        assert client.http("/health")[1]["clients"] == 2
    client.until(lambda: client.http("/v1/parse", LATTE)[0] == 200)


def test_clients_that_stall_lose_their_places(serve, coffee):
    client = serve(coffee, patience=0.3)
    head = b"POST /v1/parse HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"
    with (
        raw(client, "http", head) as upload,
        raw(client, "wyoming", b'{"type": "audio-start"}\n') as satellite,
        client.socket("vosk") as stream,
    ):
        assert b" 408 " in upload.recv(99)
        assert b'"error"' in satellite.recv(99)
        assert "stalled" in json.loads(stream.recv())["error"]
        client.until(lambda: client.http("/health")[1]["clients"] == 0)

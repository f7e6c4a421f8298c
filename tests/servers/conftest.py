import asyncio
import contextlib
import json
import threading
import time
from http.client import HTTPConnection

import numpy as np
import pytest

pytest.importorskip("fastapi")

from websockets.sync.client import connect
from wyoming.asr import Transcribe
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient

import purport
from purport.audio.reading import read_audio
from purport.servers.options import ServeOptions
from purport.servers.reloading import AppSource
from purport.servers.running import Server


class Client:
    """Talks to one server on loopback, in each of its protocols."""

    def __init__(self, ports, stop=None):
        self.ports, self.stop = ports, stop
        self.url = f"http://127.0.0.1:{ports['http']}"

    def http(self, path, body=None, headers=None):
        with contextlib.closing(HTTPConnection("127.0.0.1", self.ports["http"], 60)) as link:
            body = json.dumps(body) if isinstance(body, dict) else body
            link.request("GET" if body is None else "POST", path, body, headers or {})
            response = link.getresponse()
            is_json = response.headers["content-type"] == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    def parse(self, text, **options):
        return self.http("/v1/parse", {"text": text, **options})[1]

    def socket(self, port, path="/", **options):
        return connect(f"ws://127.0.0.1:{self.ports[port]}{path}", proxy=None, **options)

    def vosk(self, audio, size=8000, **config):
        """As vosk-server's own test client goes about it; gives every answer."""
        with self.socket("vosk") as socket:
            if config:
                socket.send(json.dumps({"config": config}))
            answers = []
            for message in [*self.pieces(audio, size), '{"eof" : 1}']:
                socket.send(message)
                answers.append(json.loads(socket.recv(60)))
            return answers

    def wyoming(self, *events, answers=1):
        async def talk():
            async with AsyncTcpClient("127.0.0.1", self.ports["wyoming"]) as client:
                for event in events:
                    await client.write_event(event.event())
                return [await asyncio.wait_for(client.read_event(), 60) for _ in range(answers)]

        found = asyncio.run(talk())
        return found if answers > 1 else found[0]

    def transcribe(self, audio, rate=16000, width=2, channels=1):
        """As Home Assistant goes about it."""
        chunks = (AudioChunk(rate, width, channels, piece) for piece in self.pieces(audio, 2048))
        start = AudioStart(rate, width, channels)
        return self.wyoming(Transcribe(language="en"), start, *chunks, AudioStop())

    @staticmethod
    def pieces(audio, size):
        return [audio[start : start + size] for start in range(0, len(audio), size)]

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)


@contextlib.contextmanager
def _serving(path, lists=None, strategy="grammar", **options):
    source = AppSource(path, lists, lambda at, given: purport.load(at, given, "fast", strategy))
    server = Server(source, ServeOptions(http=0, wyoming=0, vosk=0, **options))
    thread = threading.Thread(target=asyncio.run, args=[server.run()])
    thread.start()
    try:
        yield Client(server.ports, server.stop)
    finally:
        server.stop()
        thread.join()


@pytest.fixture
def serve():
    with contextlib.ExitStack() as stack:
        yield lambda path, **options: stack.enter_context(_serving(path, **options))


@pytest.fixture(scope="session")
def client(coffee):
    with _serving(coffee) as shared:
        yield shared


@pytest.fixture(scope="session")
def order(coffee):
    """Of 16 bits, at 16 kHz: "Can I get a large latte with oat milk?"."""
    return (np.pad(read_audio(coffee / "order.flac"), 8000) * 30000).astype("<i2")

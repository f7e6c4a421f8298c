"""No client holds up another's command, abandoned work is dropped, and a stop is clean."""

import contextlib
import io
import json
import logging
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import soundfile
from wyoming.audio import AudioChunk, AudioStop
from wyoming.event import write_event

import purport
from purport.audio.vad import VoiceActivity
from purport.servers.service import LONG_SECONDS

WAYS = ["http", "wyoming", "vosk"]


def wav(samples):
    soundfile.write(file := io.BytesIO(), samples, 16000, format="WAV")
    return file.getvalue()


@pytest.fixture
def long(order):
    """Twenty seconds without a pause."""
    return np.tile(order[12000:-12000], 12)[: 20 * 16000]


@pytest.fixture
def held(monkeypatch):
    """Keeps the recognition of long speech running a model until `release` is set."""

    class Held:
        started = ended = 0
        release = threading.Event()

    def recognize(app, audio, sample_rate=None, **options):
        heard = app.hear(audio, sample_rate) if sample_rate else audio
        if heard.speech and heard.speech.end - heard.speech.start > LONG_SECONDS:
            Held.started += 1
            try:
                while not Held.release.wait(0.01):
                    VoiceActivity().feed(np.zeros(1024, np.float32))
            finally:
                Held.ended += 1
            return purport.Result(reason="poor match")
        return real(app, heard, **options)

    real = purport.App.recognize
    monkeypatch.setattr(purport.App, "recognize", recognize)
    yield Held
    Held.release.set()


@contextlib.contextmanager
def sent(client, way, samples):
    """A connection that has sent a whole utterance. It gives a function that reads the answer."""
    if way == "vosk":
        with client.socket("vosk") as link:
            link.send(json.dumps({"config": {"sample_rate": 16000}}))
            for message in (samples.tobytes(), '{"eof": 1}'):
                link.send(message)
            yield lambda: "".join(messages(link))
        return
    with socket.create_connection(("127.0.0.1", client.ports[way]), 60) as link:
        with link.makefile("wb") as file:
            if way == "wyoming":
                for event in (AudioChunk(16000, 2, 1, samples.tobytes()), AudioStop()):
                    write_event(event.event(), file)
            else:
                head = "POST /v1/recognize HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                body = wav(samples)
                file.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        yield lambda: b"".join(iter(lambda: link.recv(2**16), b"")).decode()


def messages(link):
    with contextlib.suppress(Exception):
        yield from link


def clients(client):
    return client.http("/health")[1]["clients"]


@pytest.mark.parametrize("way", WAYS)
def test_commands_pass_long_speech_and_a_hang_up_drops_it(client, order, long, held, way, caplog):
    with contextlib.ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(sent(client, way, long))
        client.until(lambda: held.started and clients(client) == 5)
        assert client.http("/v1/recognize", wav(order))[1]["intent"] == "order"
        assert client.transcribe(order.tobytes()).data["text"].endswith("oat milk")
        assert client.vosk(order.tobytes(), sample_rate=16000)
        assert (held.started, held.ended) == (1, 0)
    client.until(lambda: held.started == held.ended and not clients(client))
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_a_wyoming_client_that_closes_its_half_gets_its_command(client, order):
    with socket.create_connection(("127.0.0.1", client.ports["wyoming"]), 60) as link:
        with link.makefile("wb") as file:
            for event in (AudioChunk(16000, 2, 1, order.tobytes()), AudioStop()):
                write_event(event.event(), file)
        link.shutdown(socket.SHUT_WR)
        assert b"oat milk" in b"".join(iter(lambda: link.recv(2**16), b""))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("is_done_in_time", [True, False])
def test_a_stop_finishes_or_refuses_what_is_under_way(
    serve, coffee, long, held, way, is_done_in_time, monkeypatch, caplog
):
    monkeypatch.setattr("purport.servers.service._GRACE_SECONDS", 60 if is_done_in_time else 0.2)
    client = serve(coffee)
    with sent(client, way, long) as answer, client.socket("http", "/v1/stream") as idle:
        client.until(lambda: held.started)
        client.stop()
        assert "stopping" in idle.recv(60)
        if is_done_in_time:
            assert client.http("/v1/parse", {"text": "a latte"})[0] == 503
            held.release.set()
        text = answer()
    result = {"http": "poor match", "wyoming": '"transcript"', "vosk": '{"text":""}'}[way]
    assert (result in text) == is_done_in_time
    assert is_done_in_time or "stopping" in text
    client.until(lambda: held.ended)
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


@pytest.mark.parametrize("port", ["http", "vosk"])
def test_a_client_that_stalls_before_its_headers_end_is_timed_out(serve, coffee, port):
    client = serve(coffee, patience=0.3)

    def answer(start, trickle=b""):
        with socket.create_connection(("127.0.0.1", client.ports[port]), 60) as link:
            link.sendall(start)
            link.settimeout(0.05)
            received, deadline = b"", time.monotonic() + 60
            while b" 408 " not in received and time.monotonic() < deadline:
                try:
                    received += link.recv(2**16)
                except TimeoutError:
                    link.sendall(trickle)
            return received

    begun, whole = (
        b"GET /health HTTP/1.1\r\nX: ",
        b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n",
    )
    with ThreadPoolExecutor() as pool:
        answers = pool.map(answer, [b"", begun, begun, whole + begun], [b"", b"", b"x", b"x"])
    assert all(b"HTTP/1.1 408 Request Timeout" in each for each in answers)

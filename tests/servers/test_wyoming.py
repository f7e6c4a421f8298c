import asyncio
import socket
import threading
from unittest import mock

import numpy as np
import pytest
import soxr
from wyoming.asr import Transcript
from wyoming.audio import AudioStop
from wyoming.event import read_event
from wyoming.info import Describe, Info
from wyoming.intent import Intent, Recognize
from wyoming.ping import Ping

import purport
from purport.servers import running

TEXT = "can i get a large latte with oat milk"


def test_describe_and_health_answer_while_the_models_load(serve, coffee, monkeypatch):
    loaded = threading.Event()
    monkeypatch.setattr(purport.App, "warm_up", lambda _: loaded.wait(60))
    client = serve(coffee)
    info, status = Info.from_event(client.wyoming(Describe())), client.http("/health")[0]
    loaded.set()
    assert status == 200
    for (program,) in (info.asr, info.intent):
        assert program.installed
        assert [(model.installed, model.languages) for model in program.models] == [(True, ["en"])]


def test_speech_gives_its_text_and_a_rejection_none(client, order):
    assert Transcript.from_event(client.transcribe(order.tobytes())).text == TEXT
    assert Transcript.from_event(client.transcribe(order[::-1].tobytes())).text == ""
    assert Transcript.from_event(client.wyoming(AudioStop())).text == ""


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_any_format_of_samples(client, order, width):
    stereo = soxr.resample(order, 16000, 22050).repeat(2).astype("<i4") << 16
    audio = stereo.view(np.uint8).reshape(-1, 4)[:, 4 - width :] ^ (128 * (width == 1))
    assert client.transcribe(audio.tobytes(), 22050, width, 2).data["text"] == TEXT


@pytest.mark.parametrize("kind", [Recognize, Transcript])
def test_text_gives_its_intent(client, kind):
    intent = Intent.from_event(client.wyoming(kind("A mocha at 70 degrees.", context={"a": 1})))
    assert (intent.name, intent.context) == ("order", {"a": 1})
    assert {e.name: e.value for e in intent.entities} == {"drink": "mocha", "degrees": 70}
    assert client.wyoming(kind("what is the time")).type == "not-recognized"


def test_one_connection_serves_many_requests(client):
    answers = client.wyoming(Ping("a"), Recognize("cancel that"), Describe(), answers=3)
    assert [answer.type for answer in answers] == ["pong", "intent", "info"]


def test_audio_past_the_limit_is_refused(client):
    answer = client.transcribe(bytes(2 * 16000 * 40))
    assert answer.type == "error"
    assert "30 s" in answer.data["text"]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (b'{"type": "audio-chunk", "payload_length": 9999999999}\n', "12 MB"),
        (b'{"type": "audio-chunk", "data": {"rate": 16000, "width": 0}}\n', "width"),
        (b'{"type": "recognize", "data": {"text": 5}}\n', "text"),
        (b"[]\n", "no Wyoming event"),
    ],
)
def test_a_bad_event_is_told_its_cause(client, sent, cause):
    with socket.create_connection(("127.0.0.1", client.ports["wyoming"]), 60) as link:
        link.sendall(sent)
        with link.makefile("rb") as answers:
            assert cause in read_event(answers).data["text"]
            assert read_event(answers) is None


def test_zeroconf_registers_the_port_as_wyoming(monkeypatch):
    pytest.importorskip("zeroconf")
    network = mock.AsyncMock()
    monkeypatch.setattr("wyoming.zeroconf.AsyncZeroconf", lambda: network)
    asyncio.run(running.advertise("127.0.0.1", 10300))
    (service,) = network.async_register_service.call_args.args
    assert (service.type, service.port) == ("_wyoming._tcp.local.", 10300)
    assert service.parsed_addresses() == ["127.0.0.1"]

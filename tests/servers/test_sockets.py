import json

import numpy as np
import pytest
import soxr
from websockets.exceptions import ConnectionClosedError, ConnectionClosedOK

TEXT = "can i get a large latte with oat milk"


def texts(answers):
    return [answer["text"] for answer in answers if answer.get("text")]


def test_vosk_takes_8_khz_and_answers_every_message(client, order):
    audio = soxr.resample(np.pad(order, (0, 16000)), 16000, 8000).tobytes()
    *answers, last = client.vosk(audio, 3200)
    (final,) = (answer for answer in answers if "partial" not in answer)
    assert any("latte" in answer.get("partial", "") for answer in answers)
    assert (final["text"], final["intent"], last) == (TEXT, "order", {"text": ""})
    assert [word["word"] for word in final["result"]] == TEXT.split()
    assert final["result"][0].keys() == {"conf", "start", "end", "word"}


def test_vosk_can_be_configured(client, order):
    config = {"sample_rate": 16000.0, "words": 0, "max_alternatives": 2, "phrase_list": ["a"]}
    best = client.vosk(order.tobytes(), **config)[-1]["alternatives"][0]
    assert best["text"] == TEXT
    assert best["confidence"] > 0.5
    assert "result" not in best


def test_vosk_loses_no_utterance_of_one_long_message_and_gives_no_rejection(client, order):
    audio = np.concatenate([np.pad(part, 16000) for part in (order, order[::-1], order)]).tobytes()
    assert texts(client.vosk(audio, len(audio), sample_rate=16000)) == [f"{TEXT} {TEXT}"]


def test_vosk_goes_on_after_a_reset_and_closes_after_eof(client, order):
    with client.socket("vosk") as socket:
        socket.send('{"config": {"sample_rate": 16000}}')
        for ending in ('{"reset" : 1}', b'{"eof" : 1}'):
            socket.send(order.tobytes())
            socket.recv()
            socket.send(ending)
            assert json.loads(socket.recv())["text"] == TEXT
        with pytest.raises(ConnectionClosedOK):
            socket.recv()


def test_the_native_stream_gives_events(client, order):
    with client.socket("http", "/v1/stream?wake=can+I+get") as socket:
        socket.send(json.dumps({"lists": {"size": {"venti": ["large"]}}}))
        for piece in client.pieces(order.tobytes(), 3200):
            socket.send(piece)
        socket.send('{"eof": true}')
        woken, *partials, result = map(json.loads, socket)
    assert (woken["type"], result["type"], result["slots"]["size"]) == ("woken", "result", "venti")
    assert {partial["type"] for partial in partials} == {"partial"}


@pytest.mark.parametrize(
    ("port", "path", "messages", "cause"),
    [
        ("vosk", "/", ["hello"], "Invalid JSON"),
        ("vosk", "/", ["{}"], "config, eof or reset"),
        ("vosk", "/", ['{"config": {"sample_rate": 1}}', b"ab"], "sample rate"),
        ("http", "/v1/stream?sample_rate=high", [b"ab"], "sample_rate"),
    ],
)
def test_a_fault_is_named_and_ends_the_stream(client, port, path, messages, cause):
    with client.socket(port, path) as socket:
        for message in messages:
            socket.send(message)
        assert cause in json.loads(socket.recv())["error"]
        with pytest.raises(ConnectionClosedError):
            socket.recv()

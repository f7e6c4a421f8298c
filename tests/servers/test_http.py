import io
import json
import tempfile

import numpy as np
import pytest
import soundfile
import soxr

openai = pytest.importorskip("openai")

TEXT = "can i get a large latte with oat milk"


def recording(samples, rate=16000, kind="WAV"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format=kind)
    return file.getvalue()


@pytest.fixture
def transcribe(client):
    http = openai.DefaultHttpxClient(trust_env=False)
    with openai.OpenAI(base_url=f"{client.url}/v1", api_key="anything", http_client=http) as api:
        yield lambda audio, **options: api.audio.transcriptions.create(
            model="whisper-1", file=("order", audio), **options
        )


@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3"])
def test_the_openai_client_gets_the_text_and_the_meaning(transcribe, order, kind):
    answer = transcribe(recording(order, kind=kind), language="en", prompt="coffee", temperature=0)
    assert (answer.text, answer.intent, answer.slots["drink"]) == (TEXT, "order", "latte")


@pytest.mark.parametrize(
    "name",
    "short-header.wav zero-header.wav inverted.wav pipe.flac pipe.mp3 order.m4a order.webm".split(),
)
def test_the_order_is_whole_however_it_was_saved(transcribe, cases, name):
    assert transcribe((cases / "files" / name).read_bytes()).text == TEXT


@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3"])
def test_a_cut_file_is_no_shorter_order(client, order, kind):
    audio = recording(order, kind=kind)
    for path in ("/v1/recognize", "/v1/audio/transcriptions"):
        status, answer = client.http(path, audio[: len(audio) * 2 // 3])
        assert status == 400
        assert "cut short" in answer["error"]["message"]


def test_each_response_format_of_openai(transcribe, order):
    audio = recording(order)
    assert transcribe(audio, response_format="text").strip() == TEXT
    assert transcribe(audio, response_format="srt").startswith("1\n00:00:00,")
    assert transcribe(audio, response_format="vtt").startswith("WEBVTT")
    verbose = transcribe(audio, response_format="verbose_json", timestamp_granularities=["word"])
    verbose = openai.types.audio.TranscriptionVerbose.model_validate(verbose.to_dict())
    assert [word.word for word in verbose.words] == verbose.segments[0].text.split() == TEXT.split()
    assert verbose.duration == len(order) / 16000
    assert list(transcribe(audio, stream=True))[-1].text == TEXT


def test_a_rejection_has_no_text_and_a_fault_has_its_cause(transcribe, order):
    assert transcribe(recording(order[::-1])).text == ""
    with pytest.raises(openai.BadRequestError, match="not audio"):
        transcribe(b"hello")
    with pytest.raises(openai.APIStatusError, match="longer than 30 s") as caught:
        transcribe(recording(np.zeros(3600 * 8000, np.int16), 8000, "FLAC"))
    assert caught.value.status_code == 413


def test_a_large_upload_never_touches_the_disk(transcribe, order, monkeypatch):
    monkeypatch.delattr(tempfile.SpooledTemporaryFile, "rollover")
    audio = recording(np.repeat(soxr.resample(order, 16000, 96000)[:, None], 4, axis=1), 96000)
    assert len(audio) > 2 * 2**20
    assert transcribe(audio).text == TEXT


def test_lists_hold_for_one_request(client, order):
    lists = {"drink": {"house special": ["latte"]}}
    assert client.parse("a latte", lists=lists)["slots"] == {"drink": "house special"}
    assert client.parse("a latte")["slots"] == {"drink": "latte"}
    with openai.DefaultHttpxClient(trust_env=False) as http:
        form = {"files": {"file": recording(order)}, "data": {"lists": json.dumps(lists)}}
        answer = http.post(f"{client.url}/v1/recognize", **form).json()
    assert answer["slots"]["drink"] == "house special"
    assert client.http("/v1/recognize", recording(order))[1]["slots"]["drink"] == "latte"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/v1/parse", b"{", "Invalid JSON"),
        ("/v1/parse", b"\xff", "Invalid JSON"),
        ("/v1/parse", {}, "text: Field required"),
        ("/v1/parse", {"text": "a", "list": {}}, "list: Extra"),
        ("/v1/parse", {"text": "a" * 3000}, "limit"),
        ("/v1/parse", {"text": "a", "lists": {"size": 5}}, "'size'"),
        ("/v1/parse", {"text": "a", "lists": {"cup": ["mug"]}}, "no list 'cup'"),
        ("/v1/parse", {"text": "a", "intents": ["dance"]}, "'dance'"),
        ("/v1/recognize", b"", "not audio"),
        ("/v1/recognize?lists=big", b"", "lists: Invalid JSON"),
        ("/v1/audio/transcriptions?response_format=xml", b"", "response_format"),
    ],
)
def test_a_bad_request_is_told_its_cause(client, path, body, cause):
    status, answer = client.http(path, body)
    assert status == 400
    assert cause in answer["error"]["message"]


def test_the_openai_client_finds_the_model_under_any_name(client):
    http = openai.DefaultHttpxClient(trust_env=False)
    with openai.OpenAI(base_url=f"{client.url}/v1", api_key="anything", http_client=http) as api:
        assert list(api.models.list()) == [api.models.retrieve("purport")]
        assert api.models.retrieve("openai/whisper-1").id == "openai/whisper-1"


def test_health_and_openapi(client):
    assert client.http("/health")[1]["status"] == "ok"
    paths = client.http("/openapi.json")[1]["paths"]
    for path in ("/v1/parse", "/v1/recognize", "/v1/audio/transcriptions"):
        assert paths[path]["post"]["requestBody"]["content"]

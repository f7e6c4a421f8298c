import contextlib
import io
import json
import subprocess
import sys
import types

import numpy as np
import pytest
import soundfile
import soxr

from purport.audio.microphone import microphone
from purport.audio.reading import read_audio
from purport.errors import AudioError
from purport.live.piped import piped_audio


def wav(samples, rate, **options):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, **{"format": "WAV", **options})
    return file.getvalue()


def piped(data):
    return piped_audio(io.BufferedReader(io.BytesIO(data)), 16000)


def test_a_result_is_printed_while_the_pipe_is_open(coffee):
    samples = soxr.resample(np.pad(read_audio(coffee / "order.flac"), 24000), 16000, 8000)
    command = ["listen", coffee, "--json", "--rate", "8000", "--profile", "fast"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "purport", *command], **pipes) as process:
        process.stdin.write((samples * 20000).astype("<i2").tobytes())
        process.stdin.flush()
        record = json.loads(process.stdout.readline())
        rest, _ = process.communicate(timeout=60)
    assert (record["id"], record["slots"]["drink"]) == ("1", "latte")
    assert (rest, process.returncode) == (b"", 0)


@pytest.mark.parametrize("kind", ["WAV", "WAVEX"])
def test_a_wav_header_gives_the_rate_and_channels(kind):
    samples = np.arange(100_002, dtype=np.int16).reshape(-1, 3)
    rate, chunks = piped(wav(samples, 22050, format=kind))
    assert rate == 22050
    assert np.array_equal(np.concatenate(list(chunks)), samples)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (wav([0.0], 8000, format="FLAC"), "compressed"),
        (wav([0.0], 8000, subtype="PCM_U8"), "8 bits"),
        (wav([0.0], 8000)[:30], "damaged"),
    ],
)
def test_audio_that_would_be_misread_is_refused(data, cause):
    with pytest.raises(AudioError, match=cause):
        piped(data)


@pytest.fixture
def device(monkeypatch):
    """Stands in for sounddevice, with a microphone that hears one second of a tone at 48 kHz."""
    tone = np.sin(2 * np.pi * 440 * np.arange(48000) / 48000).astype(np.float32)

    def query_devices(device, kind):
        if device is not None:
            raise ValueError(f"No {kind} device matching {device!r}")
        return {"default_samplerate": 48000.0}

    def stream(rate, size, *_, callback):
        for start in range(0, len(tone), size):
            status = types.SimpleNamespace(input_overflow=start == 3 * size)
            callback(tone[start : start + size, None], size, None, status)
        return contextlib.nullcontext()

    parts = {"query_devices": query_devices, "InputStream": stream, "PortAudioError": RuntimeError}
    monkeypatch.setitem(sys.modules, "sounddevice", types.SimpleNamespace(**parts))
    monkeypatch.setattr("purport.audio.microphone._PATIENCE", 0.01)


def test_the_microphone_gives_16_khz_and_tells_when_it_stops(device):
    chunks = []
    with pytest.raises(AudioError, match="has stopped"):
        chunks.extend(microphone())
    samples = np.concatenate(chunks)
    assert len(samples) == pytest.approx(16000, abs=1000)
    assert np.abs(np.fft.rfft(samples, 16000)).argmax() == 440


def test_an_overflow_is_reported_where_it_happened(device, caplog):
    chunks = microphone()
    warnings = [(next(chunks), caplog.text.count("overflowed"))[1] for _ in range(6)]
    assert warnings == [0, 0, 0, 1, 1, 1]


def test_a_missing_device_or_extra_is_named(device, monkeypatch):
    with pytest.raises(AudioError, match="matching 'headset'"):
        next(microphone("headset"))
    monkeypatch.setitem(sys.modules, "sounddevice", None)
    with pytest.raises(AudioError, match=r"purport\[mic\]"):
        next(microphone())


def test_an_app_that_asks_is_listened_to_in_a_dialogue(coffee, write):
    app = (coffee / "app.yaml").read_text().replace("  order:\n", "  order:\n    confirm: true\n")
    audio = wav(np.pad(read_audio(coffee / "order.flac"), 24000), 16000)
    command = [sys.executable, "-m", "purport", "listen", write(app), "--profile", "fast"]
    printed = subprocess.run(command, input=audio, capture_output=True, check=True).stdout
    assert printed == b"1: > Please confirm: can i get a large latte with oat milk?\n"

import io
import os
import sys

import numpy as np
import pytest
import soundfile

from purport import AudioError
from purport.audio.noise import mix
from purport.audio.reading import read_audio, read_utterance


def tone(rate, seconds=2.0):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("a.wav", "PCM_U8", 8000, 1),
        ("a.wav", "ULAW", 8000, 1),
        ("a.wav", "FLOAT", 96000, 6),
        ("a.flac", "PCM_24", 44100, 2),
        ("a.ogg", "VORBIS", 22050, 2),
        ("a.ogg", "OPUS", 48000, 1),
        ("a.mp3", "MPEG_LAYER_III", 44100, 2),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, name, subtype, rate, channels):
    soundfile.write(tmp_path / name, np.tile(tone(rate)[:, None], channels), rate, subtype)
    samples = read_audio(tmp_path / name)
    assert samples.dtype == np.float32
    assert samples[1000:31000] == pytest.approx(tone(16000)[1000:31000], abs=0.05)


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3"])
@pytest.mark.parametrize("kept", [0, 0.001, 0.7])
def test_an_empty_or_cut_file_is_an_error(tmp_path, suffix, kept):
    path = tmp_path / f"a.{suffix}"
    soundfile.write(path, np.random.default_rng(0).uniform(-0.5, 0.5, 80000), 16000)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    with pytest.raises(AudioError, match=f"a.{suffix}: .*(empty|cut short|not audio)"):
        read_audio(path)


@pytest.mark.parametrize("size", [0xFFFFFFFF, 0x7FFFF000])
def test_a_wav_file_written_to_a_pipe_is_whole(tmp_path, size):
    path = tmp_path / "a.wav"
    soundfile.write(path, tone(16000), 16000)
    content = path.read_bytes()
    path.write_bytes(content[:40] + size.to_bytes(4, "little") + content[44:])
    assert len(read_audio(path)) == 32000


def encoded(kind, codec, samples, rate=48000, **options):
    """A file as FFmpeg writes it."""
    av, file = pytest.importorskip("av"), io.BytesIO()
    with av.open(file, "w", kind, options=options) as container:
        stream = container.add_stream(codec, rate, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None].astype("f"), "flt", "mono")
        frame.sample_rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def saved(samples, rate=16000, kind="WAV", **options):
    soundfile.write(file := io.BytesIO(), samples, rate, format=kind, **options)
    return file.getvalue()


def assert_is_tone(content, seconds=2.0):
    samples = read_audio(io.BytesIO(content))
    assert seconds - 0.01 < len(samples) / 16000 < seconds + 0.2
    assert np.abs(np.fft.rfft(samples, 16000)).argmax() == 440
    assert samples.std() == pytest.approx(tone(16000).std(), rel=0.1)


@pytest.mark.parametrize(
    ("kind", "codec", "options"),
    [
        ("ipod", "aac", {}),  # a phone's voice memo
        ("mp4", "aac", {"movflags": "frag_keyframe+empty_moov"}),  # Safari
        ("adts", "aac", {}),
        ("webm", "libopus", {}),
        ("webm", "libopus", {"live": "1"}),  # Chrome, which states no length
    ],
)
def test_what_phones_and_browsers_record(kind, codec, options):
    content = encoded(kind, codec, tone(48000), **options)
    assert_is_tone(content)
    for kept in (0.001, 0.31, 0.7):
        with pytest.raises(AudioError, match=r"cut short|not audio"):
            read_audio(io.BytesIO(content[: int(len(content) * kept)]))


@pytest.mark.parametrize("kind", ["WAV", "AIFF", "FLAC", "OGG", "MP3", "ipod", "adts", "webm"])
def test_a_damaged_file_is_read_or_refused(kind):
    codec, rng = "libopus" if kind == "webm" else "aac", np.random.default_rng(0)
    samples = tone(48000, 0.3)
    whole = saved(samples, 48000, kind) if kind.isupper() else encoded(kind, codec, samples)
    refused = 0
    for _ in range(150):
        content = np.frombuffer(whole, np.uint8).copy()
        content[rng.integers(0, rng.choice([80, len(whole)]), 4)] = rng.integers(0, 256, 4)
        try:
            assert np.isfinite(read_utterance(io.BytesIO(content.tobytes()))).all()
        except AudioError:
            refused += 1
    assert refused


def test_the_extra_for_those_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "purport.audio.containers", raising=False)
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(AudioError, match=r"purport\[codecs\]"):
        read_audio(io.BytesIO(b"\0\0\0\x1cftypM4A "))


def test_a_playlist_is_not_followed(write):
    write(saved(tone(16000)), "other.wav")
    with pytest.raises(AudioError, match="not audio"):
        read_audio(write("ffconcat version 1.0\nfile other.wav\n", "list.m4a"))


@pytest.mark.parametrize("size", [0, 2, 20001, 40000])
def test_a_wav_header_that_states_too_little_hides_nothing(size):
    content = bytearray(saved(tone(16000)))
    content[4:8], content[40:44] = (n.to_bytes(4, "little") for n in (size and size + 36, size))
    assert_is_tone(content)


@pytest.mark.parametrize("tail", [b"LIST\x0c\0\0\0INFOISFT\0\0\0\0", b"TAG" + b"~" * 125, b"\0"])
def test_what_follows_the_samples_of_a_wav_file_is_not_sound(tail):
    assert len(read_audio(io.BytesIO(saved(tone(16000)) + tail))) == 32000


def test_a_flac_file_that_states_no_length_is_whole_unless_cut():
    content = bytearray(saved(tone(16000), kind="FLAC"))
    content[22:26] = bytes(4)
    assert_is_tone(content)
    with pytest.raises(AudioError, match="cut short"):
        read_audio(io.BytesIO(content[: len(content) * 7 // 10]))


@pytest.mark.parametrize("rate", [8000, 22050, 48000])
@pytest.mark.parametrize("is_noisy_first", [True, False])
def test_an_mp3_file_that_states_no_length_is_whole(rate, is_noisy_first):
    """Its frames differ in size, so the first one is no guide."""
    parts = [np.random.default_rng(0).uniform(-0.5, 0.5, rate), np.zeros(4 * rate)]
    samples = np.concatenate(parts if is_noisy_first else parts[::-1])
    content = saved(samples, rate, "MP3", bitrate_mode="VARIABLE", compression_level=0.0)
    untagged = content[content.index(content[:2], content.index(b"Xing") + 150) :]
    assert 5 <= len(read_audio(io.BytesIO(untagged))) / 16000 < 5.3
    assert 10 <= len(read_audio(io.BytesIO(content + content))) / 16000 < 10.8


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="pipes have no path")  # noqa: PTH112
def test_a_pipe_is_read():
    reading, writing = os.pipe()
    os.write(writing, saved(tone(8000), 8000))
    os.close(writing)
    assert len(read_audio(f"/dev/fd/{reading}")) == 32000
    os.close(reading)


@pytest.mark.parametrize("gains", [(1, -1), (1, -0.9), (1, -1, -1, 1), (1, 1), (1, 0), (0, 1)])
def test_channels_never_cancel(gains):
    mixed = read_audio(tone(16000, 25)[:, None] * gains, 16000)
    assert mixed == pytest.approx(tone(16000, 25) * np.abs(gains).mean(), abs=1e-6)


@pytest.mark.parametrize(
    ("audio", "rate", "message"),
    [
        ("missing.wav", None, "no such audio file"),
        (__file__, None, "not audio"),
        (np.zeros(100), None, "sample_rate="),
        (np.zeros(100), 16, "sample rate is 16"),
        (np.full(100, np.nan), 16000, "NaN"),
        (np.zeros((2, 16000)), 16000, "16000 channels"),
        (b"RIFF", 16000, "not samples"),
        (np.zeros(31 * 8000), 8000, "--split"),
    ],
)
def test_bad_audio(audio, rate, message):
    with pytest.raises(AudioError, match=message):
        read_utterance(audio, rate)


def test_noise_is_mixed_at_the_ratio_of_the_loudest_frames():
    speech, noise = np.zeros(8192, np.float32), np.ones(3000, np.float32)
    speech[:2048] = 0.3
    mixed = mix(speech, noise, 20, np.random.default_rng(0))
    assert mixed[0] == pytest.approx(0.5)
    assert mixed[-1] / (mixed[0] - mixed[-1]) == pytest.approx(0.1)

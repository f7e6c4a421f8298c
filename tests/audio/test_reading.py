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

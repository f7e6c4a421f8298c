import sys

import numpy as np
import pytest
import soundfile

from purport import PurportError
from purport.formats.manifest import read_manifest
from purport.synthesis import speaking
from purport.synthesis.speaking import spoken, with_audio


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PURPORT_CACHE", str(tmp_path / "cache"))
    speaking._voice.cache_clear()


@pytest.fixture
def said(monkeypatch):
    """The texts given to a voice that says each as a burst of noise."""
    texts = []

    class Noise:
        def speak(self, text, rng):
            texts.append(text)
            return rng.uniform(-0.5, 0.5, 800).astype(np.float32)

    monkeypatch.setattr(speaking, "_voice", lambda _: Noise())
    return texts


def test_the_test_voice_gives_16_khz_flac():
    pytest.importorskip("piper")
    path = spoken("hello")
    samples, rate = soundfile.read(path)
    assert (soundfile.info(path).format, rate) == ("FLAC", 16000)
    assert 0.2 < len(samples) / rate < 2
    assert np.abs(samples).max() > 0.1


def test_each_text_is_spoken_once_in_each_voice(said):
    paths = [spoken("one"), spoken("two"), spoken("one", "rms"), spoken("one")]
    assert said == ["one.", "two.", "one."]
    assert paths[0] == paths[3]
    assert len(set(paths)) == 3


@pytest.mark.usefixtures("said")
def test_the_manner_is_seeded_by_the_text():
    first = spoken("one").read_bytes()
    spoken("one").unlink()
    assert spoken("one").read_bytes() == first != spoken("two").read_bytes()


def test_only_rows_without_a_recording_are_spoken(said, write):
    path = write('{"text": "one"}\n{"text": "two", "audio": "two.flac"}', "rows.jsonl")
    rows = with_audio(read_manifest(path))
    assert [row.audio for row in rows] == [spoken("one"), path.parent / "two.flac"]
    assert said == ["one."]


@pytest.mark.parametrize("line", ['{"id": "a"}', '{"text": " ... "}'])
def test_a_row_with_nothing_to_say_is_named(write, line):
    with pytest.raises(PurportError, match=r"rows\.jsonl:1: there is nothing to say"):
        with_audio(read_manifest(write(line, "rows.jsonl")))


def test_missing_piper_is_explained(monkeypatch):
    monkeypatch.delitem(sys.modules, "purport.synthesis.voices", raising=False)
    monkeypatch.setitem(sys.modules, "piper", None)
    with pytest.raises(PurportError, match="pip install piper-tts"):
        spoken("hello")

import numpy as np
import onnxruntime
import pytest

from purport.audio.endpoints import Endpointer, find_speech, split_at_pauses
from purport.audio.reading import read_audio
from purport.audio.vad import VoiceActivity
from purport.audio.vad_export import PUBLISHED_MODEL

SECOND = np.zeros(16000, np.float32)


@pytest.fixture(scope="module")
def order(coffee):
    return read_audio(coffee / "order.flac")


def test_the_detector_agrees_with_the_published_one(order):
    session, state = onnxruntime.InferenceSession(PUBLISHED_MODEL), np.zeros((2, 1, 128), "f")
    padded, expected = np.pad(order, (64, 0)), []
    for start in range(0, len(order) - 511, 512):
        inputs = {"input": padded[None, start : start + 576], "state": state, "sr": np.array(16000)}
        probability, state = session.run(None, inputs)
        expected.append(probability.item())
    errors = np.abs(VoiceActivity().feed(order) - expected)  # its LSTM works in integers
    assert errors.max() < 0.03
    assert errors.mean() < 0.003


def test_the_detector_gives_the_same_however_it_is_fed(order):
    detector = VoiceActivity()
    found = np.concatenate([detector.feed(piece) for piece in np.split(order, [100, 700, 9000])])
    assert found == pytest.approx(VoiceActivity().feed(order), abs=1e-5)


@pytest.mark.parametrize("level", [1, 0.008])
def test_hiss_is_skipped_but_not_faint_speech_beside_a_bang(order, level):
    recording = np.pad(order * level / np.abs(order).max(), 3 * 16000)
    recording += np.random.default_rng(0).normal(0, 3e-5, len(recording)).astype(np.float32)
    recording[-16000:-15998] = 1, -1
    speech = find_speech(recording)
    assert 2.5 < speech.start < 3.3
    assert speech.end == pytest.approx(3.3 + len(order) / 16000, abs=0.5)


@pytest.mark.parametrize("level", [1, 1e-3, 30000])
def test_speech_is_found_at_any_level(order, level):
    speech = find_speech(np.concatenate([SECOND, SECOND, order * level, SECOND, SECOND]))
    assert 1.5 < speech.start < 2.3
    assert speech.end == pytest.approx(2.3 + len(order) / 16000, abs=0.5)


@pytest.mark.parametrize("samples", [SECOND, SECOND[:0], SECOND[:10], SECOND + 0.3])
def test_silence_holds_no_speech(samples):
    assert find_speech(samples) is None
    assert not list(split_at_pauses([samples]))


@pytest.mark.parametrize("pieces", [1, 9])
def test_a_recording_is_cut_at_its_pauses(order, pieces):
    recording = np.concatenate([SECOND, SECOND, order] * 8)
    found = list(split_at_pauses(np.array_split(recording, pieces)))
    period = len(recording) / 8 / 16000
    assert [speech.start for speech in found] == pytest.approx(1.8 + period * np.arange(8), abs=0.4)
    for speech in found:
        start = round(speech.start * 16000)
        assert np.array_equal(speech.samples, recording[start : start + len(speech.samples)])


def test_speech_without_a_pause_loses_nothing(order):
    recording = np.resize(order, 70 * 16000)
    found = list(split_at_pauses([recording]))
    assert max(len(speech.samples) for speech in found) <= 30 * 16000
    assert np.array_equal(np.concatenate([speech.samples for speech in found]), recording)


def test_a_stretch_is_known_in_its_pause(order):
    endpointer, early, ended = Endpointer(), None, []
    for block in np.array_split(np.concatenate([SECOND, order, SECOND]), 60):
        ended += endpointer.feed(block, block)
        stretch, is_whole = endpointer.unfinished() or (None, False)
        early = early or (stretch if is_whole else None)
    (stretch,) = ended
    assert early.speech.start == stretch.speech.start
    assert np.array_equal(early.speech.samples, stretch.speech.samples)


def test_only_the_limit_marks_a_stretch_as_cut(order):
    recording = np.concatenate([np.resize(order, 35 * 16000), SECOND, SECOND, order])
    endpointer = Endpointer()
    found = endpointer.feed(recording, recording) + endpointer.finish()
    cuts = [(stretch.starts_cut, stretch.ends_cut) for stretch in found]
    assert cuts == [(False, True), (True, False), (False, False)]

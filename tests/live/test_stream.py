import itertools
import tracemalloc

import numpy as np
import pytest
import soxr
from hypothesis import given, settings
from hypothesis import strategies as st

import purport
from purport.audio.reading import read_audio
from purport.live.intake import Intake
from purport.live.stream import Partial, Stream, Woken

RATE = 16000
SLOTS = {"size": "large", "drink": "latte", "milk": "oat milk"}


def quiet(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def chunks(samples, size=1024):
    return [samples[start : start + size] for start in range(0, len(samples), size)]


def heard(stream, *parts):
    return list(stream.listen(chunks(np.concatenate(parts))))


def meanings(events):
    return [event.slots for event in events if isinstance(event, purport.Result)]


@pytest.fixture(scope="module")
def app(coffee):
    return purport.load(coffee, profile="fast", strategy="grammar")


@pytest.fixture(scope="module")
def order(coffee):
    """ "Can I get a large latte with oat milk?" """
    return read_audio(coffee / "order.flac")


def test_each_utterance_gets_its_result_and_times(app, order):
    first, second = heard(Stream(app), quiet(2), order, quiet(2), order)
    assert first.slots == second.slots == SLOTS
    assert first.words[0].start == pytest.approx(2.2, abs=0.3)
    assert second.words[0].start == pytest.approx(4.2 + len(order) / RATE, abs=0.3)


def test_partial_words_come_first_and_change_no_result(app, order):
    *partials, final = heard(Stream(app, partials=True), quiet(1), order, quiet(1))
    assert len(partials) > 1
    assert all(isinstance(partial, Partial) for partial in partials)
    assert partials[-1].text == final.text
    assert [final] == heard(Stream(app), quiet(1), order, quiet(1))


def test_the_result_is_made_in_the_pause(app, order, monkeypatch):
    stream, calls, recognize = Stream(app), [], app.recognize
    monkeypatch.setattr(app, "recognize", lambda h: calls.append(h) or recognize(h))
    for chunk in chunks(np.concatenate([order, quiet(1)])):
        before = len(calls)
        if events := stream.feed(chunk):
            break
    assert meanings(events) == [SLOTS]
    assert before == len(calls) == 1


@settings(max_examples=25)
@given(st.lists(st.integers(0, 20_000), max_size=12), st.sampled_from([8000, 16000, 44100]))
def test_how_bytes_are_cut_changes_no_sample(cuts, rate):
    data = np.random.default_rng(0).integers(-9000, 9000, 10_000, "<i2").tobytes()
    edges, intake = [0, *sorted(cuts), len(data)], Intake(rate)
    parts = [intake.feed(data[a:b]) for a, b in itertools.pairwise(edges)]
    cut = np.concatenate([*parts, intake.feed(b"", is_last=True)], axis=1)
    np.testing.assert_allclose(cut, Intake(rate).feed(data, is_last=True), atol=1e-5)


@pytest.mark.parametrize("form", ["bytes", "int16", "float64", "stereo", "whole"])
def test_any_form_of_audio_is_taken(app, order, form):
    samples = soxr.resample(np.concatenate([quiet(1), order]), RATE, 44100)
    whole = (samples * 20000).astype("<i2")
    given_chunks = {
        "bytes": chunks(whole.tobytes(), 1001),
        "int16": chunks(whole, 441),
        "float64": chunks(samples.astype(float), 30_000),
        "stereo": chunks(np.column_stack([whole, whole])),
        "whole": [samples],
    }
    assert meanings(Stream(app, 44100).listen(given_chunks[form])) == [SLOTS]


def test_changes_of_level_and_a_bang_hide_nothing(app, order):
    bang = np.random.default_rng(0).uniform(-1, 1, 2000).astype(np.float32)
    parts = [order * 0.001, quiet(1.5), order, quiet(1.5), order * 0.02, bang, quiet(2)]
    events = heard(Stream(app), *parts, order * 0.05)
    assert [event.slots for event in events if event.accepted] == [SLOTS] * 4


@pytest.mark.parametrize("level", [0, 0.3])
def test_endless_silence_or_noise_gives_nothing_in_constant_memory(app, level):
    stream, rng, sizes = Stream(app), np.random.default_rng(0), []
    tracemalloc.start()
    for _ in range(60):
        assert stream.feed(0.1 + rng.normal(0, level, 3 * RATE)) == []
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[-1] < sizes[10] + 100_000


def test_no_piece_of_a_long_talk_is_taken_as_a_command(app, order):
    *pieces, last = Stream(app).listen([np.resize(order, 65 * RATE), quiet(2), order])
    assert {piece.reason for piece in pieces} == {"too long"}
    assert pieces[-1].end == pytest.approx(65, abs=1)
    assert last.slots == SLOTS


def test_options_hold_from_the_next_result_even_in_its_pause(app, order):
    stream = Stream(app, intents=["cancel"])
    assert not heard(stream, order)[0].accepted
    assert stream.feed(np.concatenate([order, quiet(0.5)])) == []
    stream.options["intents"] = ["order"]
    assert meanings(stream.feed(quiet(1))) == [SLOTS]


def test_a_wake_phrase_in_the_same_breath_is_no_part_of_the_command(app, order):
    woken, result = heard(Stream(app, wake="Can I get"), quiet(1), order)
    assert isinstance(woken, Woken)
    assert result.text.endswith("large latte with oat milk")
    assert "get" not in result.text
    assert result.start >= woken.time


def test_without_the_wake_phrase_nothing_comes(app, order):
    assert heard(Stream(app, wake="hey computer", partials=True), order, quiet(1)) == []
    assert heard(Stream(app, wake="hey can I get a large"), order) == []


def test_a_wake_phrase_before_a_pause_allows_one_command_soon(app, order, data):
    wake = read_audio(next((data / "offtopic/audio").glob("alexa-100.*")))
    stream = Stream(app, wake="Alexa")
    woken, result = heard(stream, wake, quiet(1.5), order, quiet(1.5), order)
    assert (type(woken), result.slots) == (Woken, SLOTS)
    assert [type(event) for event in heard(stream, wake, quiet(12), order)] == [Woken]


@pytest.mark.parametrize(
    ("options", "chunk", "cause"),
    [
        ({"sample_rate": 0}, b"", "sample rate"),
        ({"wake": "hi"}, b"", "too short"),
        ({"wake": "?"}, b"", "too short"),
        ({"pause": 0}, b"", "pause"),
        ({"wake_word": "alexa"}, b"", "wake_word"),
        ({}, [np.nan], "NaN"),
        ({}, "order.flac", "recognize_all"),
        ({}, None, "not samples"),
    ],
)
def test_misuse_is_named(app, options, chunk, cause):
    with pytest.raises(purport.PurportError, match=cause):
        Stream(app, **options).feed(chunk)

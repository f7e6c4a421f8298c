import io
import itertools
import time

import numpy as np
import pytest

import purport
from purport.audio.reading import read_audio


@pytest.fixture(scope="module")
def app(coffee):
    return purport.load(coffee, profile="fast")


def test_options_are_asked_for_each_typed_line(app, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\ufeffa latte\r\n\n a latte\n"))
    options = iter([{}, {"intents": ["cancel"]}])
    first, second = purport.turns(app, options=lambda: next(options))
    assert (first.result.intent, first.result.text, first.samples) == ("order", "a latte", None)
    assert second.result.reason == "intent not active"


def test_the_clock_ticks_while_nothing_is_typed(app, monkeypatch):
    ticks = []

    def lines():
        while len(ticks) < 2:
            time.sleep(0.01)
        yield "a latte"

    monkeypatch.setattr("sys.stdin", lines())
    assert len(list(purport.turns(app, tick=lambda: ticks.append(1)))) == 1


def test_recordings_give_their_samples(app, coffee):
    turns = list(purport.turns(app, [coffee / "order.flac"] * 2))
    assert [turn.result.slots["drink"] for turn in turns] == ["latte", "latte"]
    assert app.recognize(turns[0].samples, 16_000).slots == turns[0].result.slots


def test_what_follows_the_apps_own_voice_at_once_is_a_turn_of_its_own(app, coffee, monkeypatch):
    order = read_audio(coffee / "order.flac")
    chunks = np.array_split(order, 30) * 2
    monkeypatch.setattr("purport.audio.microphone.microphone", lambda: iter(chunks))
    count = itertools.count()
    turns = list(purport.turns(app, microphone=True, is_speaking=lambda: next(count) < 30))
    assert [(turn.result.intent, turn.is_overlap) for turn in turns] == [
        ("order", True),
        ("order", False),
    ]
    assert app.recognize(turns[1].samples, 16_000).slots == turns[1].result.slots


def test_errors_reach_the_caller(app, coffee, monkeypatch):
    with pytest.raises(purport.PurportError, match="two sources"):
        purport.turns(app, [coffee / "order.flac"], microphone=True)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff\xfe"), "utf-8"))
    with pytest.raises(purport.PurportError, match="not UTF-8"):
        list(purport.turns(app))

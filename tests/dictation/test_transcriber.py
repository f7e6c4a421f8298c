"""With the real Whisper tiny. The example recording is synthetic speech."""

import json

import numpy as np
import pytest
import soundfile
import typer
from typer.testing import CliRunner

from purport.audio.reading import read_audio
from purport.cli.transcribe import transcribe
from purport.dictation.beam import BeamSearch, Decoded
from purport.dictation.options import Options
from purport.dictation.speakers import SpeakerTurn
from purport.dictation.transcriber import Transcriber
from purport.errors import PurportError
from purport.ngram.adaptive.fitting import train_adaptive
from purport.ngram.arpa_writer import write_arpa
from purport.ngram.corpus import Turn, written_words
from purport.ngram.training import train
from purport.ngram.units import Units

RATE = 16_000
SAID = "can i get a large latte with oat milk"
RESPELLED = SAID.replace("oat milk", "oatmilk")


@pytest.fixture(scope="module")
def order(coffee):
    return read_audio(coffee / "order.flac")


@pytest.fixture(scope="module")
def transcriber():
    return Transcriber(train([SAID]), profile="fast")


def words(text):
    """Tiny mishears the first word."""
    return " ".join(written_words(text)).replace("and i ", "can i ")


@pytest.mark.parametrize("units", [None, Units.of_classes({"size": ["large", "small"]})])
def test_the_model_decides_what_the_sound_leaves_open(order, units):
    for text in (SAID, RESPELLED):
        transcriber = Transcriber(train([text] * 5, units=units))
        assert words(transcriber.transcribe(order, RATE).text) == text


def test_each_channel_gets_the_model_of_its_role(order):
    model = train_adaptive([Turn(SAID, role="left"), Turn(RESPELLED, role="right")] * 200)
    stereo = np.column_stack([np.pad(order, (4 * RATE, 0)), np.pad(order, (0, 4 * RATE))])
    transcriber = Transcriber(model, adapt="speaker", profile="fast", options=Options(lm_weight=2))
    heard = transcriber.transcribe(stereo, RATE, channels=["left", "right"]).segments
    assert [(s.speaker, words(s.text)) for s in heard] == [("right", RESPELLED), ("left", SAID)]
    assert heard[0].start < 0.5 < 3.5 < heard[1].start
    with pytest.raises(PurportError, match="2 channel"):
        transcriber.transcribe(stereo, RATE, channels=["left"])


def test_speech_outside_the_turns_is_kept(transcriber, order):
    length = len(order) / RATE + 1
    turns = [SpeakerTurn("b", length + 1, length + 2), SpeakerTurn("a", 1, length - 1.5)]
    heard = transcriber.transcribe(np.tile(np.pad(order, (0, RATE)), 3), RATE, turns=turns).segments
    assert [(s.speaker, words(s.text)) for s in heard] == [("a", SAID), ("b", SAID), ("b", SAID)]
    assert [s.start for s in heard] == pytest.approx([0, length, 2 * length], abs=0.4)


def test_words_that_really_are_repeated_are_all_kept(transcriber, order):
    hurried = order[RATE // 5 : 3 * RATE]
    assert words(transcriber.transcribe(np.tile(hurried, 5), RATE).text).count("large") == 5


@pytest.mark.parametrize(
    ("decodings", "expected"),
    [
        (["Who?", "Were you there", "or who was?"], "Were you there or who was?"),
        (["Very, very slowly.", "Very. Very.", "Slowly."], "Very, very slowly."),
    ],
)
def test_sparse_text_gives_way_only_to_much_fuller_halves(
    transcriber, order, monkeypatch, decodings, expected
):
    texts = iter(decodings)
    monkeypatch.setattr(BeamSearch, "decode", lambda *_: Decoded(next(texts), looped=False))
    hurried = order[RATE // 5 : 3 * RATE]
    assert transcriber.transcribe(np.tile(hurried, 2), RATE).text == expected


@pytest.mark.parametrize(
    "samples", [np.zeros(0), np.zeros(5 * RATE), np.random.default_rng(0).normal(0, 0.1, 5 * RATE)]
)
def test_nothing_is_heard_without_speech(transcriber, samples):
    assert transcriber.transcribe(samples, RATE).segments == ()


def test_the_command(tmp_path, monkeypatch, order):
    monkeypatch.chdir(tmp_path)
    app = typer.Typer()
    app.command()(transcribe)
    write_arpa(train([SAID]), "m.arpa")
    soundfile.write("a.wav", order, RATE)
    soundfile.write("b.wav", np.zeros(RATE), RATE)

    def run(options):
        line = f"a.wav b.wav --lm m.arpa --profile fast {options}".split()
        return CliRunner().invoke(app, line, catch_exceptions=False).stdout.splitlines()

    assert [words(line) for line in run("--adapt mixture")] == [SAID, ""]
    assert [json.loads(line)["id"] for line in run("--json")] == ["a.wav", "b.wav"]
    assert run("--format vtt -o out") == []
    assert "large latte" in (tmp_path / "out" / "a.vtt").read_text()
    with pytest.raises(PurportError, match="Give a folder"):
        run("-o both.srt")

import io
import json

import numpy as np
import pytest

import purport
from purport import Command
from purport.audio.reading import read_audio
from purport.live.stream import Stream

SCRAP = "scrap 12 of AB123"


@pytest.fixture(scope="module")
def word(data):
    """Recordings of one word."""
    rows = [*map(json.loads, (data / "words" / "train.jsonl").read_text().splitlines())]
    return lambda text: [data / "words" / row["audio"] for row in rows if row["text"] == text]


def after(app, text):
    dialogue = app.dialogue()
    dialogue.parse(text)
    return dialogue


@pytest.mark.parametrize("said", ["yes", "no"])
def test_a_spoken_answer_is_heard_by_an_app_that_lacks_the_word(app, word, said):
    assert [after(app, SCRAP).recognize(path).act for path in word(said)[:4]] == [said] * 4


def test_a_word_that_sounds_like_yes_is_none(app, word):
    paths = [path for path in word("left") if path.name.startswith(("left-03401e", "left-18f8af"))]
    assert paths and not any(after(app, SCRAP).recognize(path).commands for path in paths)


def test_a_bare_number_is_heard_as_the_slot(app, word):
    reply = after(app, "pick AB123").recognize(word("seven")[0])
    assert reply.commands == [Command("pick", {"part": ["AB123"], "qty": [7]})]


def test_a_stream_takes_an_answer_once_and_without_the_wake_phrase(app, word):
    stream = Stream(app, wake="hey warehouse", dialogue=after(app, SCRAP))
    samples = np.pad(read_audio(word("yes")[0]), 24_000)
    (reply,) = stream.listen(np.array_split(samples, 40))
    assert [command.intent for command in reply.commands] == ["scrap"]


def test_turns_carry_the_replies(app, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("pick AB123\nfive\n"))
    first, second = (turn.reply for turn in purport.turns(app, dialogue=app.dialogue()))
    assert (first.prompt, second.commands[0].slots["qty"]) == ("How many?", [5])


@pytest.mark.parametrize("is_speaking", [True, False])
def test_a_dialogue_does_not_answer_its_own_voice(app, word, monkeypatch, is_speaking):
    chunks = np.array_split(np.pad(read_audio(word("yes")[0]), 24_000), 40)
    monkeypatch.setattr("purport.audio.microphone.microphone", lambda: iter(chunks))
    dialogue = after(app, SCRAP)
    (turn,) = purport.turns(
        app, microphone=True, is_speaking=lambda: is_speaking, dialogue=dialogue
    )
    assert (turn.reply is None, dialogue.is_asking) == (is_speaking, is_speaking)

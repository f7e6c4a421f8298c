import json
from urllib.parse import quote

import numpy as np
import pytest
from wyoming.asr import Transcript
from wyoming.handle import Handled
from wyoming.intent import Intent

from purport.audio.reading import read_audio


@pytest.fixture
def asking(serve, write, coffee):
    app = (coffee / "app.yaml").read_text().replace("  order:\n", "  order:\n    confirm: true\n")
    return serve(write(app))


def test_the_client_holds_the_state(asking, coffee):
    _, asked = asking.http("/v1/dialogue/recognize", (coffee / "order.flac").read_bytes())
    assert (asked["commands"], asked["expects"]) == ([], "confirmation")
    _, done = asking.http("/v1/dialogue/parse", {"text": "yes", "state": asked["state"]})
    assert done["commands"] == asked["pending"] == asked["result"]["commands"]
    assert asking.http("/v1/dialogue/parse", {"text": "yes"})[1]["commands"] == []


def test_a_spoken_turn_takes_the_state_as_json(asking, coffee):
    _, asked = asking.http("/v1/dialogue/parse", {"text": "a small latte"})
    path = f"/v1/dialogue/recognize?state={quote(json.dumps(asked['state']))}"
    _, corrected = asking.http(path, (coffee / "order.flac").read_bytes())
    assert corrected["pending"][0]["slots"]["size"] == ["large"]


def test_a_damaged_state_is_a_bad_request(client):
    status, answer = client.http("/v1/dialogue/parse", {"text": "yes", "state": {"stage": 1}})
    assert (status, "state.stage" in answer["error"]["message"]) == (400, True)


def test_home_assistant_gets_a_question_and_each_conversation_its_own_answer(asking):
    def say(text, conversation):
        return asking.wyoming(Transcript(text, context={"conversation_id": conversation}))

    question = Handled.from_event(say("a small latte", "kitchen"))
    assert ("a small latte" in question.text, question.continue_conversation) == (True, True)
    assert say("yes", "hall").type == "not-recognized"
    assert Intent.from_event(say("yes", "kitchen")).name == "order"
    assert say("yes", "kitchen").type == "not-recognized"


def test_home_assistant_hears_an_answer_only_while_a_question_is_open(asking, data):
    rows = map(json.loads, (data / "words" / "train.jsonl").read_text().splitlines())
    path = data / "words" / next(row["audio"] for row in rows if row["text"] == "yes")
    audio = (np.pad(read_audio(path), 8000) * 30000).astype("<i2").tobytes()
    assert asking.transcribe(audio).data["text"] == ""
    asking.wyoming(Transcript("a small latte"))
    assert asking.transcribe(audio).data["text"] == "yes"

import json
from urllib.parse import quote

import pytest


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

"""Against a stand-in that follows Home Assistant's documented WebSocket API."""

import asyncio
import contextlib
import json
import threading

import hassil
import pytest
import yaml
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve as serve_sockets
from wyoming.asr import Transcript
from wyoming.intent import Intent

import purport
from purport.result import Command, Result, Span
from purport.servers import home_assistant
from purport.servers.assist import Assist
from purport.servers.options import HomeAssistantAccess

SENTENCES = """
language: en
intents:
  HassTurnOn:
    data:
      - sentences: ["turn on [the] {name} [in [the] {area}]", "turn on {name} and {name}"]
        requires_context: {domain: [light, fan]}
      - sentences: ["turn on [the] lights in [the] {area}", "light up {floor}"]
        slots: {domain: light}
      - sentences: ["turn on all [the] lights"]
        slots: {domain: light}
      - sentences: ["turn on [the] lights"]
        slots: {domain: light}
        requires_context: {area: {slot: true}}
  HassTurnOff:
    data:
      - sentences: ["{name} off"]
  HassGetState:
    data:
      - sentences: ["[is the] {name} off"]
  HassLightSet:
    data:
      - sentences: ["set [the] {name} to {level:brightness}[%| percent]"]
  HassBroadcast:
    data:
      - sentences: ["announce {message}"]
lists:
  level: {range: {from: 0, to: 100}}
  message: {wildcard: true}
"""


def state(entity, name):
    return {"entity_id": entity, "state": "on", "attributes": {"friendly_name": name}}


class StandIn:
    def __init__(self):
        self.is_up, self.sockets, self.subscribers = True, [], []
        self.exposed = {"light.a": True, "fan.b": True, "light.c": False, "light.d": True}
        names = {"light.a": "Lamp (2)", "fan.b": "Fan", "light.c": "Beacon", "light.d": "💡"}
        self.states = [state(*item) for item in (*names.items(), ("assist_satellite.s", "Ear"))]
        self.entries = {
            "light.a": {"aliases": [None, "Reading Light"], "device_id": None},
            "assist_satellite.s": {"aliases": [], "area_id": None, "device_id": "d1"},
        }

    def result(self, message):
        exposure = {entity: {"conversation": True} for entity, on in self.exposed.items() if on}
        return {
            "subscribe_events": None,
            "get_states": self.states,
            "homeassistant/expose_entity/list": {"exposed_entities": exposure},
            "config/entity_registry/get_entries": {
                entity: self.entries.get(entity) for entity in message.get("entity_ids", ())
            },
            "config/area_registry/list": [
                {"area_id": "k", "name": "Kitchen", "aliases": ["Galley"]}
            ],
            "config/floor_registry/list": [{"floor_id": "u", "name": "Upstairs", "aliases": []}],
            "config/device_registry/list": [{"id": "d1", "area_id": "k"}],
        }[message["type"]]

    def handle(self, socket):
        if not self.is_up or socket.request.path != "/api/websocket":
            return
        self.sockets.append(socket)
        with contextlib.suppress(ConnectionClosed):
            socket.send(json.dumps({"type": "auth_required", "ha_version": "2026.10.0"}))
            if json.loads(socket.recv()) != {"type": "auth", "access_token": "good"}:
                socket.send(json.dumps({"type": "auth_invalid", "message": "Invalid password"}))
                return
            socket.send(json.dumps({"type": "auth_ok", "ha_version": "2026.10.0"}))
            for message in map(json.loads, socket):
                answer = {"type": "result", "success": True, "result": self.result(message)}
                socket.send(json.dumps({"id": message["id"], **answer}))
                if message["type"] == "subscribe_events":
                    self.subscribers.append((socket, message))

    def fire(self, kind):
        for socket, message in self.subscribers:
            if message["event_type"] == kind:
                event = {"event_type": kind, "data": {"action": "update"}}
                socket.send(json.dumps({"id": message["id"], "type": "event", "event": event}))


@pytest.fixture
def home(monkeypatch):
    monkeypatch.setattr(home_assistant, "_RETRY_SECONDS", (0.05,))
    monkeypatch.setattr(home_assistant, "_SETTLE_SECONDS", 0.05)
    stand_in = StandIn()
    with serve_sockets(stand_in.handle, "127.0.0.1", 0) as server:
        stand_in.url = f"http://127.0.0.1:{server.socket.getsockname()[1]}/"
        stand_in.access = HomeAssistantAccess(stand_in.url, "good")
        threading.Thread(target=server.serve_forever).start()
        yield stand_in


def understood(client, text, **context):
    event = client.wyoming(Transcript(text, context={"conversation_id": "1", **context}))
    return (
        {e.name: e.value for e in Intent.from_event(event).entities}
        if "name" in event.data
        else None
    )


def test_the_lists_follow_what_is_exposed(home, serve, write):
    client = serve(write(SENTENCES, "home.yaml"), home_assistant=home.access)
    assert understood(client, "turn on lamp two in the galley") == {
        "name": "Lamp (2)",
        "area": "Kitchen",
    }
    assert understood(client, "turn on the reading light") == {"name": "Reading Light"}
    assert understood(client, "light up upstairs") == {"floor": "Upstairs", "domain": "light"}
    assert understood(client, "turn on the beacon") is None
    client.until(lambda: len(home.subscribers) == 4)
    home.exposed |= {"light.c": True, "fan.b": False}
    home.fire("entity_registry_updated")
    client.until(lambda: understood(client, "turn on the beacon"))
    assert understood(client, "turn on the fan") is None


def test_it_starts_without_home_assistant_and_outlives_a_restart(home, serve, write):
    home.is_up = False
    client = serve(write(SENTENCES, "home.yaml"), home_assistant=home.access)
    assert understood(client, "turn on all lights") == {"domain": "light"}
    home.is_up = True
    client.until(lambda: understood(client, "turn on the fan"))
    home.exposed["light.c"] = True
    home.sockets[-1].close()
    client.until(lambda: understood(client, "turn on the beacon"))


def test_a_wrong_token_is_named(home):
    with pytest.raises(purport.PurportError, match="refused the token"):
        asyncio.run(home_assistant.HomeAssistant(HomeAssistantAccess(home.url, "bad")).start())


def test_the_lights_are_those_of_the_satellites_area_or_none(home, serve, write):
    client = serve(write(SENTENCES, "home.yaml"), home_assistant=home.access)
    here = {"domain": "light", "area": "Kitchen"}
    assert understood(client, "turn on the lights", device_id="d1") == here
    assert understood(client, "turn on the lights", satellite_id="assist_satellite.s") == here
    assert understood(client, "turn on the lights") is None


def test_two_targets_make_two_intents(home, serve, write):
    client = serve(write(SENTENCES, "home.yaml"), home_assistant=home.access)
    start, *intents, stop = client.wyoming(Transcript("turn on fan and lamp 2"), answers=4)
    assert (start.type, stop.type) == ("intents-start", "intents-stop")
    assert [event.data["entities"][0]["value"] for event in intents] == ["Fan", "Lamp (2)"]


NAMES = [{"in": n, "out": n, "context": {"domain": "light"}} for n in ("Lamp 2", "PM2.5 Light")]
LISTS = {"name": NAMES, "area": ["Kitchen"], "floor": ["Upstairs"]}


@pytest.mark.parametrize(
    ("said", "intent", "slots", "sentence"),
    [
        ("turn on the lamp two", "HassTurnOn", {"name": "Lamp 2"}, "turn on the Lamp 2"),
        (
            "p m two point five light on",
            "HassTurnOn",
            {"name": "PM2.5 Light"},
            "turn on PM2.5 Light",
        ),
        (
            "kitchen lights on",
            "HassTurnOn",
            {"area": "Kitchen", "domain": "light"},
            "turn on lights in Kitchen",
        ),
        (
            "lamp two a hundred",
            "HassLightSet",
            {"name": "Lamp 2", "brightness": 100},
            "set Lamp 2 to 100",
        ),
        (
            "say dinner's ready",
            "HassBroadcast",
            {"message": "dinner's ready"},
            "announce dinner's ready",
        ),
        ("lamp two off or what", "HassGetState", {"name": "Lamp 2"}, "is the Lamp 2 off"),
    ],
)
def test_hassil_takes_the_canonical_sentence(write, said, intent, slots, sentence):
    app = purport.load(write(SENTENCES, "home.yaml"), LISTS, strategy="grammar")
    spans = [Span(9, len(said), "brightness")] if "brightness" in slots else []
    loose = Result(said, [Command(intent, {k: [v] for k, v in slots.items()})], spans=spans)
    assert Assist(None).sentence(app, loose) == sentence
    assert Assist(False).sentence(app, loose) == said
    document = yaml.safe_load(SENTENCES)
    document["lists"] |= {name: {"values": values} for name, values in LISTS.items()}
    match = hassil.recognize_best(sentence, hassil.Intents.from_dict(document))
    assert (match.intent.name, {k: e.value for k, e in match.entities.items()}) == (intent, slots)


def test_wyoming_gives_the_canonical_sentence_for_speech(serve, write, order):
    app = """
        language: en
        intents:
          Brew:
            data:
              - sentences: ["can I get a {size} {drink} with oat milk"]
        lists:
          size: {values: [Small, Large]}
          drink: {values: [Latte, Mocha]}
    """
    client = serve(write(app, "home.yaml"), canonical=True)
    assert (
        client.transcribe(order.tobytes()).data["text"] == "can i get a Large Latte with oat milk"
    )

"""Wyoming for Home Assistant, without it. tests/home_assistant has the tests with it."""

import json

import hassil
import pytest
import yaml
from wyoming.asr import Transcript

import purport
from purport.result import Command, Result, Span
from purport.servers.assist import Assist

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
      - sentences: ["turn off the lights of the home"]
        slots: {domain: light}
      - sentences: ["turn off the lights"]
        slots: {domain: light}
        requires_context: {area: {slot: true}}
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


def test_a_rewording_does_not_widen_the_target(write):
    app = purport.load(write(SENTENCES, "home.yaml"), LISTS, strategy="grammar")
    command = Command("HassTurnOff", {"domain": ["light"]})
    assert (
        Assist(None).sentence(app, Result("lights off pronto", [command])) == "turn off the lights"
    )
    assert "home" in Assist(None).sentence(app, Result("all lights off", [command]))


def test_two_targets_make_two_intents_and_an_unknown_area_none(serve, write):
    client = serve(write(SENTENCES, "home.yaml"), lists=write(json.dumps(LISTS), "lists.json"))
    start, *intents, stop = client.wyoming(Transcript("turn on PM2.5 light and lamp 2"), answers=4)
    assert (start.type, stop.type) == ("intents-start", "intents-stop")
    assert [event.data["entities"][0]["value"] for event in intents] == ["PM2.5 Light", "Lamp 2"]
    assert client.wyoming(Transcript("turn on the lights")).type == "not-recognized"


def test_a_verb_of_another_domain_is_not_reworded_to_the_right_one(write):
    lock = {"in": "Door", "out": "Door", "context": {"domain": "lock"}}
    app = purport.load(write(SENTENCES, "home.yaml"), LISTS | {"name": [lock]}, strategy="grammar")
    loose = Result("close the door", [Command("HassTurnOff", {"name": ["Door"]})])
    assert Assist(None).sentence(app, loose) == "close the door"

"""The agent in a small home, judged by its intents. This needs no Home Assistant."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import purport
from purport.servers.assist import Assist
from purport.servers.home_assistant.built_in import AGENT_SETTINGS, BuiltInApp
from purport.servers.home_assistant.home import Entity, Home, Place

DEN, HALL = Place("den", ("Den", "Snug")), Place("hall", ("Front Hall",))
HOME = Home(
    entities=[
        Entity("light.a", ("Tall Lamp",), DEN),
        Entity("light.b", ("Spot",), DEN),
        Entity("light.c", ("Spot",), HALL),
        Entity("switch.d", ("Kettle",), DEN),
        Entity("cover.e", ("Left Shade",), DEN, "shade"),
        Entity("cover.f", ("Right Shade",), DEN, "shade"),
        Entity("lock.g", ("Nuki",), HALL),
        Entity("todo.h", ("Errands",)),
        Entity("fan.i", ("Twin", "Breeze"), HALL),
        Entity("fan.j", ("Twin",), HALL),
    ],
    areas=[DEN, HALL],
    locations={"ear": DEN},
    sentences=["good night", "{anything}", "broken (", "{{ answer }}"],
)


@pytest.fixture(scope="module")
def read():
    built_in, assist = BuiltInApp("http://127.0.0.1", None, None), Assist(None)
    built_in.write(HOME)
    app, assist.home = purport.load(built_in.path, Home().lists, settings=AGENT_SETTINGS), HOME

    def intents(text, **context):
        calls = assist.read(app, text, context)
        return [
            " ".join([intent[4:], *(str(slots[key]) for key in sorted(slots) if key != "said")])
            for intent, slots, _ in (calls if isinstance(calls, list) else ())
        ]

    return intents


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("turn the tall lamp and the kettle off", ["TurnOff Tall Lamp", "TurnOff Kettle"]),
        ("turn the tall lamp off and the kettle", ["TurnOff Tall Lamp", "TurnOff Kettle"]),
        ("tall lamp on and kettle off", ["TurnOn Tall Lamp", "TurnOff Kettle"]),
        ("open the left and right shades", ["TurnOn Left Shade", "TurnOn Right Shade"]),
        ("um, shut the right shade right now, thanks", ["TurnOff Right Shade"]),
        ("add salt and pepper to errands", ["ListAddItem salt and pepper Errands"]),
        ("add salt to errands and lock the door", ["ListAddItem salt Errands", "TurnOn Nuki"]),
        ("timer for 1 hour and 5 minutes and kettle on", ["StartTimer 1 5", "TurnOn Kettle"]),
        ("kettle on and tall lamp off in 5 minutes", ["StartTimer kettle on and tall lamp off 5"]),
        ("turn on the snug spot", ["TurnOn Den Spot"]),
        ("lock the fronthall lock", ["TurnOn Nuki"]),
        ("turn on breeze", ["TurnOn Breeze"]),
        ("turn on the kettle, no, the tall lamp", ["TurnOn Tall Lamp"]),
        ("close the Nuki", []),
        ("um, add room 007 to errands", ["ListAddItem room 007 Errands"]),
        ("turn on twin", []),
        ("turn on the spot", []),
        ("tall lamp and kettle", []),
        ("lock the door and the kettle", []),
        ("set the tall lamp to 50% and the kettle", []),
        ("unlock the door, never mind", []),
        ("turn on the kettle and not the tall lamp", []),
        ("turn on the kettle and " * 30 + "the tall lamp", []),
        ("good night", []),
    ],
)
def test_with_no_satellite(read, text, intents):
    assert read(text) == intents


def test_the_satellites_area_chooses_and_is_sent(read):
    assert read("turn on the spot", device_id="ear") == ["TurnOn Den Spot den"]
    assert read("turn off the lights now", satellite_id="ear") == ["TurnOff Den light den"]


WORDS = "turn on off open close the and , lamp tall kettle shade door nuki front hall now 5 ( 💡"


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9))
def test_no_lock_is_worked_without_its_verb(read, words):
    assert not {"TurnOn Nuki", "TurnOff Nuki"}.intersection(read(" ".join(words)))

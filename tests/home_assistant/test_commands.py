import re

import pytest

from benchmarks.hass import commands

KITCHEN_OFF = [f"turn_off light.{name}" for name in ("counter", "kitchen_ceiling", "oven")]


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        (
            "turn off the floor lamp and the coffee maker",
            ["turn_off light.floor_lamp", "turn_off switch.coffee"],
        ),
        ("lock the front door and the garage door", []),
        ("turn off the lights now", KITCHEN_OFF),
        ("bathroom lights", []),
        ("turn on the ceiling light", ["turn_on light.kitchen_ceiling"]),
        ("turn off the lights and turn off the coffee maker in the office", []),
        ("open the garage door", ["open_cover cover.garage"]),
        ("turn on the garage door", ["turn_on light.opener"]),
    ],
)
def test_from_the_kitchen(house, text, actions):
    assert house.does(text, "kitchen") == actions


def test_a_timer_of_hours_and_minutes_is_one_timer(house):
    outcome = house.say("set a timer named pasta for 1 hour and 10 minutes", "kitchen")
    assert outcome.calls == [("started", {"name": "pasta", "seconds": 4200})]
    assert outcome.speech == "Timer set for 1 hour and 10 minutes named pasta"


def test_a_satellite_on_a_child_device_is_in_its_parents_area(house):
    assert house.does("lights on", "office") == ["turn_on light.desk_1", "turn_on light.desk_2"]


@pytest.mark.parametrize(
    ("text", "speech"),
    [
        ("what time is it", r"\d+:\d\d [AP]M"),
        ("is the front door locked", "Yes"),
        ("how many lights are on", "0"),
        ("what is the office humidity", ".*41.*"),
        ("close the blinds", "Closing"),
        ("close the bedroom curtains", "Closing the curtains"),
        ("add {{ 6 * 7 }} to my chores", r"Added \{\{ 6 \* 7 \}\}"),
        ("turn on the desk lamp", "Sorry, more than one device matched your request"),
        ("sing me a song", "Sorry, I couldn't understand that"),
    ],
)
def test_the_agent_answers(house, text, speech):
    assert re.fullmatch(speech, house.say(text).speech)


def test_loose_and_ambiguous_commands(house):
    cases = commands.written()
    verdicts = {(c.text, c.satellite): c.verdict(house.say(c.text, c.satellite)) for c in cases}
    misses = {case: verdict for case, verdict in verdicts.items() if verdict != "right"}
    assert "wrong action" not in misses.values(), misses
    assert len(misses) <= 0.06 * len(cases), misses


def test_generated_commands_cause_no_wrong_action(house):
    cases = commands.generated(150, seed=1)
    verdicts = {case.text: case.verdict(house.say(case.text, case.satellite)) for case in cases}
    assert [text for text, verdict in verdicts.items() if verdict == "wrong action"] == []
    assert list(verdicts.values()).count("right") >= 0.85 * len(verdicts)


@pytest.mark.parametrize("agent", ["purport", "built-in"])
@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("turn off the lights now", KITCHEN_OFF),
        ("turn on desk lamp two", ["turn_on light.desk_2"]),
        ("lock the hallway lock", ["lock lock.front"]),
        ("send the vacuum home", ["return_to_base vacuum.rosie"]),
        ("shut off the coffee maker", ["turn_off switch.coffee"]),
        ("turn on the ceiling light", ["turn_on light.kitchen_ceiling"]),
        ("put milk on the groceries list", ["add_item todo.groceries"]),
        ("turn on the bathroom lights", []),
        ("hey, what a lovely morning it is", []),
        ("we should have dinner with the neighbours", []),
    ],
)
def test_speech(house, voice, agent, text, actions):
    outcome = house.say(voice(text), "kitchen", agent)
    assert outcome.actions == actions, outcome
    assert bool(outcome.heard) == bool(actions)

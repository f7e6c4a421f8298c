import asyncio

import pytest

import purport
from benchmarks.hass.client import purport_for, until
from purport.servers.home_assistant.connection import HomeAssistant
from purport.servers.options import HomeAssistantAccess

LAMP = ["turn_on light.floor_lamp"]


def test_names_follow_the_aliases_and_what_is_exposed(changing, voice):
    def update(**fields):
        changing.hass.call("config/entity_registry/update", entity_id="light.floor_lamp", **fields)

    update(name="Lantern (tall)", aliases=[None, "Big Bertha", "💡"])
    until(lambda: changing.does("turn on big bertha") == LAMP)
    assert changing.does("turn on lantern tall") == LAMP
    assert changing.does(voice("turn on big Bertha")) == LAMP
    assert changing.does("turn on the floor lamp") == []
    update(aliases=["Beacon"])
    until(lambda: changing.does("turn on the beacon") == LAMP)
    assert changing.say("turn on lantern tall").speech == "Sorry, I couldn't understand that"
    hidden = {"entity_ids": ["light.floor_lamp"], "should_expose": False}
    changing.hass.call("homeassistant/expose_entity", assistants=["conversation"], **hidden)
    until(lambda: "understand" in changing.say("turn on the beacon").speech)


def test_the_name_of_a_child_devices_entity_has_its_parents(changing):
    changing.hass.call(
        "homeassistant/expose_entity",
        assistants=["conversation"],
        entity_ids=["switch.socket"],
        should_expose=True,
    )
    until(lambda: changing.does("turn on office hub ear socket") == ["turn_on switch.socket"])


def test_triggers_and_the_answers_to_questions_are_heard(house, voice):
    answers = [
        {"id": "yes", "sentences": ["yes [please]", "{anything}"]},
        {"id": "no", "sentences": "no"},
    ]
    ask = {"entity_id": "assist_satellite.ear", "question": "Shall I?", "answers": answers}
    nested = {"if": [], "then": [{"action": "assist_satellite.ask_question", "data": ask}]}
    lock = {"action": "lock.lock", "data": {"entity_id": "lock.front"}}
    trigger = {"trigger": "conversation", "command": ["good night", "security level 5"]}
    reloads = house.server.logged("Reloaded")
    house.hass.automate(
        automation=[{"triggers": [trigger], "actions": [lock]}],
        script={"ask": {"sequence": [nested]}},
    )
    until(lambda: house.server.logged("Reloaded") > reloads)
    until(lambda: house.say(voice("yes please")).heard == "yes please")
    for text in ("good night", "security level five"):
        assert house.does(voice(text)) == ["lock lock.front"]
    assert house.does(voice("yes"), "kitchen") == []
    assert not house.say(voice("we should have dinner with the neighbours")).heard


def test_custom_sentences_use_the_rules_and_lists_of_the_built_in_ones(house):
    (folder := house.hass.folder / "custom_sentences/en/more").mkdir(parents=True)
    (folder / "own.yaml").write_text("""
        language: en
        intents:
          HassLightSet:
            data:
              - sentences: ["<turn> {name} into a {brightness} percent candle"]
                response: cosy
        responses: {intents: {HassLightSet: {cosy: "{{ slots.name }} flickers"}}}
    """)
    text = "switch floor lamp into a 5 percent candle"
    until(lambda: house.does(text) == LAMP)
    assert house.say(text).speech == "floor lamp flickers"


def test_the_installations_language_is_followed(changing):
    hass = changing.hass
    try:
        hass.call("config/core/update", language="de")
        until(lambda: changing.does("schalte Floor Lamp ein") == LAMP)
    finally:
        hass.call("config/core/update", language="en")


def test_pass_through_gives_the_transcript_of_a_rejection(house, voice):
    hass = house.hass
    with purport_for(hass, "--pass-through") as server, hass.connected_to(server.uri) as pipelines:
        heard = hass.say(pipelines["built-in"], voice("who wrote the first dictionary")).heard
    assert heard.lower().strip("?.") == "who wrote the first dictionary"


def test_a_wrong_token_is_named(hass):
    for token, cause in (("bad", "refused the token"), (hass.plain_token, "an administrator's")):
        with pytest.raises(purport.PurportError, match=cause):
            asyncio.run(HomeAssistant(HomeAssistantAccess(hass.url, token)).first_home())

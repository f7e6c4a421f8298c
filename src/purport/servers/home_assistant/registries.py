"""Reads a `Home` from Home Assistant's registries, states and automations."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from purport.formats.schema import as_list
from purport.servers.home_assistant.home import Entity, Home, Place
from purport.servers.home_assistant.session import Session

_Record = Mapping[str, Any]


async def read_home(session: Session) -> Home:
    config, states = await session.call("get_config"), await session.call("get_states")
    exposure = (await session.call("homeassistant/expose_entity/list"))["exposed_entities"]
    exposed = {key for key, assistants in exposure.items() if assistants.get("conversation")}
    wanted = [key for key in map(_id, states) if key in exposed or _is_satellite(key)]
    entries = await session.call("config/entity_registry/get_entries", entity_ids=wanted)
    floors = {
        floor["floor_id"]: Place(floor["floor_id"], _place_names(floor))
        for floor in await session.call("config/floor_registry/list")
    }
    areas = {
        area["area_id"]: Place(
            area["area_id"], _place_names(area), floors.get(area.get("floor_id"))
        )
        for area in await session.call("config/area_registry/list")
    }
    devices = {device["id"]: device for device in await session.call("config/device_registry/list")}
    locations = {key: areas[area] for key, area in _area_ids(devices, entries) if area in areas}
    # Before an entity's own name was the alias null, which may be removed, it always counted.
    own_is_alias = any(None in entry.get("aliases", ()) for entry in entries.values() if entry)
    entities = [
        Entity(
            _id(state),
            _entity_names(state, entries.get(_id(state)), devices, own_is_alias),
            locations.get(_id(state)),
            state["attributes"].get("device_class"),
            state["attributes"].get("supported_features") or 0,
        )
        for state in states
        if _id(state) in exposed
    ]
    return Home(
        config["language"],
        entities,
        frozenset(_state_name(state) for state in states if _id(state) not in exposed),
        list(areas.values()),
        list(floors.values()),
        locations,
        frozenset(config["components"]),
        await _sentences(session, states),
    )


def _id(state: _Record) -> str:
    return str(state["entity_id"])


def _is_satellite(entity_id: str) -> bool:
    return entity_id.startswith("assist_satellite.")


def _area_ids(
    devices: Mapping[str, _Record], entries: Mapping[str, _Record | None]
) -> Iterable[tuple[str, str | None]]:
    """Without an area of its own, an entity is in its device's, and a device in its parent's."""
    ids = {
        key: device.get("area_id")
        or devices.get(device.get("parent_device_id", ""), {}).get("area_id")
        for key, device in devices.items()
    }
    for key, entry in entries.items():
        ids[key] = entry and (entry.get("area_id") or ids.get(entry.get("device_id", "")))
    return ids.items()


def _place_names(place: _Record) -> tuple[str, ...]:
    return _cleaned([place["name"], *(place.get("aliases") or ())])


def _entity_names(
    state: _Record, entry: _Record | None, devices: Mapping[str, _Record], own_is_alias: bool
) -> tuple[str, ...]:
    entry = entry or {}
    own = _full_name(entry, devices) if "next_name_part" in entry else _state_name(state)
    aliases = entry.get("aliases", [None]) if own_is_alias else [None, *entry.get("aliases", ())]
    return _cleaned(own if alias is None else alias for alias in aliases)


def _full_name(entry: _Record, devices: Mapping[str, _Record]) -> str:
    """The name that Assist goes by. It is not always the friendly name."""
    parts = [entry.get("name") or entry.get("original_name")]
    for link in ("device", "parent_device"):
        if entry.get("next_name_part") == link:
            entry = devices.get(entry.get(f"{link}_id", ""), {})
            parts.insert(0, entry.get("name_by_user") or entry.get("name"))
    return " ".join(filter(None, parts))


def _state_name(state: _Record) -> str:
    name = state["attributes"].get("friendly_name")
    return str(name or _id(state).partition(".")[2].replace("_", " "))


def _cleaned(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, names))))


async def _sentences(session: Session, states: Iterable[_Record]) -> list[str]:
    triggers = await session.call_optional("conversation/sentences/list")
    found = list(triggers["trigger_sentences"]) if triggers else []
    for state in states:
        if (domain := _id(state).partition(".")[0]) in ("automation", "script"):
            found += _answers(await session.call_optional(f"{domain}/config", entity_id=_id(state)))
    return sorted(set(found))


def _answers(config: object) -> Iterator[str]:
    """The answers of every `ask_question`, at any depth."""
    if isinstance(config, dict):
        if (config.get("action") or config.get("service")) == "assist_satellite.ask_question":
            answers = data.get("answers") if isinstance(data := config.get("data"), dict) else None
            for answer in answers if isinstance(answers, list) else ():  # or else a template
                sentences = as_list(answer.get("sentences")) if isinstance(answer, dict) else None
                yield from map(str, sentences if isinstance(sentences, list) else ())
        config = list(config.values())
    for part in config if isinstance(config, list) else ():
        yield from _answers(part)

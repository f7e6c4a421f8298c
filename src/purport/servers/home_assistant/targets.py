"""Chooses the reading of a sentence that fits the home, and the entities that it means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from purport.servers.home_assistant.home import HERE, Entity, Home, Place
from purport.servers.home_assistant.matcher import Reading
from purport.servers.home_assistant.mentions import Fit

_PLACES = ("area", "floor")
# The domain that an intent acts on where its sentence names none, by the start of its name.
_DOMAINS = {
    "HassClimateSet": "climate",
    "HassFan": "fan",
    "HassLawnMower": "lawn_mower",
    "HassLight": "light",
    "HassMedia": "media_player",
    "HassSetVolume": "media_player",
    "HassVacuum": "vacuum",
}
_CLEAN_AREA, _CLEAN_AREA_FEATURE = "HassVacuumCleanArea", 16_384  # its area is not the vacuum's
_TEMPERATURE = "HassClimateGetTemperature"


@dataclass(frozen=True)
class Order:
    """An intent as Home Assistant takes it, with the reading that it came from."""

    reading: Reading
    slots: Mapping[str, Any]
    entity: Entity | None = None  # if it is for one that it names


class AmbiguousError(Exception):
    """Several entities fit, and nothing tells which is meant."""


def orders(readings: Sequence[Reading], home: Home, here: Place | None) -> list[Order]:
    """Empty if no reading fits. Words that one reading understands are not free text in another."""
    readings = [r for r in readings if r.origin == "custom"] or readings
    least = min((len(reading.free_text) for reading in readings), default=0)
    readings = [reading for reading in readings if len(reading.free_text) == least]
    has_local = any(HERE in reading.slots.values() for reading in readings)

    def rank(reading: Reading) -> tuple[float, int]:
        if not (mention := reading.mention):
            return Fit.PART_OF_NAME + 0.5, 0
        is_elsewhere = has_local and here and all(e.area != here for e in mention.entities)
        length = len(mention.phrase)
        fit = Fit.KIND if is_elsewhere else mention.fit
        return fit, -length if mention.fit == Fit.NAME else length

    for _, group in groupby(sorted(readings, key=rank), rank):
        equals = list(group)
        named = equals[0].mention is not None
        if found := _named(equals, home, here) if named else _unnamed(equals, home, here):
            return found
    return []


def _named(readings: Sequence[Reading], home: Home, here: Place | None) -> list[Order]:
    """Of entities that fit alike, the one in the satellite's area is meant.

    A plural means them all, if they share an area.
    """
    fitting: dict[Entity, Reading] = {}
    for reading in readings:
        for entity in reading.mention.entities if reading.mention else ():
            if _can_take(entity, reading):
                fitting.setdefault(entity, reading)
    chosen = [entity for entity in fitting if here and entity.area == here] or list(fitting)
    groups = {(fitting[entity].mention, entity.area) for entity in chosen}
    means_all = len(groups) == 1 and all(m and m.is_plural and area for m, area in groups)
    if len(chosen) > 1 and not means_all:
        raise AmbiguousError
    return [_for_entity(fitting[entity], entity, home) for entity in chosen]


def _unnamed(readings: Sequence[Reading], home: Home, here: Place | None) -> list[Order]:
    """Where the satellite's area has nothing of the kind, the home's only one is meant."""
    for reading in readings:
        is_local = HERE in reading.slots.values()
        slots = {k: here.names[0] if here and v == HERE else v for k, v in reading.slots.items()}
        placed = None if is_local and not here else Order(reading, slots)
        if reading.intent.startswith("HassShoppingList") and "shopping_list" not in home.components:
            continue
        if not (domain := _domain(reading, placed)):
            if placed:
                return [placed]
            continue
        of_kind = [e for e in home.entities if _is_of_kind(e, domain, slots.get("device_class"))]
        if placed and any(_can_take(entity, reading, slots) for entity in of_kind):
            return [placed]
        if is_local and len(of_kind) == 1 and of_kind[0].names and reading.intent != _CLEAN_AREA:
            return [_for_entity(reading, of_kind[0], home)]
    return []


def _domain(reading: Reading, placed: Order | None) -> object:
    """None if the intent needs no entity, or if it is Home Assistant's to say that none fits."""
    if reading.origin == "custom" or reading.intent == "HassGetState":
        return None
    if reading.intent == _TEMPERATURE:  # an area may have a sensor for it, which is not exposed
        return None if placed else "climate"
    implied = (domain for start, domain in _DOMAINS.items() if reading.intent.startswith(start))
    return reading.slots.get("domain") or next(implied, None)


def _is_of_kind(entity: Entity, domain: object, device_class: object) -> bool:
    return _is_among(entity.domain, domain) and _is_among(entity.device_class, device_class)


def _is_among(own: object, wanted: object) -> bool:
    return wanted is None or own in (wanted if isinstance(wanted, list) else [wanted])


def _can_take(entity: Entity, reading: Reading, slots: Mapping[str, Any] | None = None) -> bool:
    if reading.intent == _CLEAN_AREA:
        return bool(entity.features & _CLEAN_AREA_FEATURE)
    if reading.origin == "custom" and reading.mention:  # its area may be where to send the entity
        return True
    slots = slots or reading.slots
    return all(entity.is_in(slots[key]) for key in _PLACES if slots.get(key, HERE) != HERE)


def _for_entity(reading: Reading, entity: Entity, home: Home) -> Order:
    """With as few slots as let Home Assistant find this entity and no other."""
    name = (reading.mention and reading.mention.name) or entity.names[0]
    slots = {k: v for k, v in reading.slots.items() if v != HERE} | {"name": name}
    namesakes = [
        other
        for other in home.entities
        if other != entity and name.casefold() in map(str.casefold, other.names)
    ]
    rivals = [other for other in namesakes if other.domain == entity.domain]
    if len(rivals) < len(namesakes):
        slots["domain"] = entity.domain
    if rivals and entity.area and all(other.area != entity.area for other in rivals):
        slots.setdefault("area", entity.area.names[0])
    elif rivals:
        slots["name"] = entity.id
    return Order(reading, slots, entity)

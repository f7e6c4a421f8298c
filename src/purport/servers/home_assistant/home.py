"""What Home Assistant exposes to Assist: entities, areas, floors and the user's own sentences."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from purport.languages import DEFAULT

CONTEXT_AREA = "context_area"  # the list that gives "turn on the lights" its area
# Stands in for the satellite's area, so that "the lights" never turns into "all the lights".
HERE = "the satellite's own area"


@dataclass(frozen=True)
class Place:
    """An area or a floor."""

    id: str
    names: tuple[str, ...]  # its own, then its aliases
    floor: "Place | None" = None


@dataclass(frozen=True)
class Entity:
    id: str
    names: tuple[str, ...]  # all by which Home Assistant finds it; there may be none
    area: Place | None = None
    device_class: str | None = None
    features: int = 0

    @property
    def domain(self) -> str:
        return self.id.partition(".")[0]

    @property
    def context(self) -> dict[str, str]:
        """What a sentence may require of it."""
        kind = {"device_class": self.device_class} if self.device_class else {}
        return {"domain": self.domain, **kind}

    def is_in(self, name: object) -> bool:
        """Whether its area or its floor has this name."""
        places = (self.area, self.area and self.area.floor)
        return any(place and place.names[0] == name for place in places)


@dataclass(frozen=True)
class Home:
    language: str = DEFAULT.code
    entities: Sequence[Entity] = ()
    hidden_names: frozenset[str] = frozenset()  # of the entities that are not exposed
    areas: Sequence[Place] = ()
    floors: Sequence[Place] = ()
    locations: Mapping[str, Place] = field(default_factory=dict)  # by a device's or entity's id
    components: frozenset[str] = frozenset()
    sentences: Sequence[str] = ()  # templates of sentence triggers, and of answers to questions

    @cached_property
    def lists(self) -> dict[str, list[object]]:
        return {
            "name": [list_value(n, n, e.context) for e in self.entities for n in _sayable(e.names)],
            "area": _place_values(self.areas),
            "floor": _place_values(self.floors),
        }

    def area_of(self, context: Mapping[str, Any]) -> Place | None:
        """Of the satellite that a Wyoming event came from."""
        ids = (str(context.get(key)) for key in ("satellite_id", "device_id"))
        return next((self.locations[key] for key in ids if key in self.locations), None)


def list_value(said: str, value: str, context: Mapping[str, str]) -> object:
    """`in` is a template, so the brackets of "Lamp (left)" must be escaped."""
    return {"in": re.sub(r"[][(){}<>|;\\]", r"\\\g<0>", said), "out": value, "context": context}


def _place_values(places: Iterable[Place]) -> list[object]:
    return [list_value(name, p.names[0], {}) for p in places for name in _sayable(p.names)]


def _sayable(names: Iterable[str]) -> list[str]:
    """A name may be one emoji."""
    return [name for name in names if DEFAULT.spoken.spoken_words(name)]

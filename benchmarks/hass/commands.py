"""A home, and commands with the service calls that they must cause. All are model-written."""

import itertools
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from .client import Outcome

_FILE = yaml.safe_load(Path(__file__).with_name("house.yaml").read_text(encoding="utf-8"))

HOME: dict[str, Any] = _FILE["home"]
STATES = {entity["id"]: entity for entity in HOME["entities"]}


@dataclass(frozen=True)
class Case:
    text: str
    satellite: str | None
    actions: list[str]  # such as "turn_on light.lamp", which may go on with " brightness=128"

    def verdict(self, outcome: Outcome) -> str:
        done = [
            {name, data.get("entity_id"), *(f"{key}={value}" for key, value in data.items())}
            for name, data in outcome.calls
        ]
        wanted = [set(action.split()) for action in self.actions]
        if any(not any(action <= call for action in wanted) for call in done):
            return "wrong action"
        if all(any(action <= call for call in done) for action in wanted):
            return "right"
        return "wrong action" if done else "nothing done"  # half a command is a wrong one


def written() -> list[Case]:
    cases = []
    for line, actions in _FILE["commands"].items():
        text, _, satellite = line.partition(" @")
        cases.append(Case(text, satellite or None, actions.split(", ") if actions else []))
    return cases


_SWITCHED = {"turn on": "turn_on", "turn off": "turn_off", "switch off": "turn_off"}
_VERBS = {
    "light": _SWITCHED,
    "switch": _SWITCHED,
    "fan": _SWITCHED,
    "lock": {"lock": "lock", "unlock": "unlock"},
    "cover": {"open": "open_cover", "close": "close_cover"},
}
_BEFORE = ("", "", "please ", "um ", "could you ", "okay ", "hey, ", "can you please ", "just ")
_AFTER = ("", "", " please", " now", " right now", " for me", ", thanks", " thank you")
_JOINTS = (" and ", " and ", " and then ", ", ", " and also ")


def generated(count: int, seed: int = 0) -> list[Case]:
    """One command, one verb for two targets, or two commands, all amid fillers.

    A verb that does not fit one of its targets must cause nothing.
    """
    draw = random.Random(seed)
    targets = [(name, ids.split()) for name, ids in _FILE["targets"].items()]
    cases = []
    for index in range(count):
        (first, own), (second, other) = draw.sample(targets, 2)
        while set(own) & set(other):
            second, other = draw.choice(targets)
        verbs, others = (_VERBS[ids[0].partition(".")[0]] for ids in (own, other))
        verb, another = draw.choice(list(verbs)), draw.choice(list(others))
        text, actions = f"{verb} {first}", [f"{verbs[verb]} {entity}" for entity in own]
        if index % 3 == 1:
            text += f" and {second}"
            actions = [*actions, *(f"{verbs[verb]} {e}" for e in other)] if verb in others else []
        elif index % 3 == 2:
            text += f"{draw.choice(_JOINTS)}{another} {second}"
            actions += [f"{others[another]} {entity}" for entity in other]
        cases.append(Case(draw.choice(_BEFORE) + text + draw.choice(_AFTER), "kitchen", actions))
    return cases


def large_home() -> dict[str, Any]:
    """Of 1,000 entities in 20 areas."""
    areas = "Attic Bedroom Cellar Den Garage Garden Gym Hall Kitchen Library".split()
    areas += "Loft Lounge Nursery Office Pantry Patio Porch Shed Studio Study".split()
    places = "Big Ceiling Corner Desk Floor Left Main Right Small Window".split()
    kinds = {"Lamp": "light", "Fan": "fan", "Blind": "cover", "Plug": "switch"}
    kinds["Speaker"] = "media_player"
    entities = [
        {"id": f"{kinds[kind]}.e{index}", "name": f"{area} {place} {kind}", "area": area}
        for index, (area, place, kind) in enumerate(itertools.product(areas, places, kinds))
    ]
    return {"areas": [{"id": area, "name": area} for area in areas], "entities": entities}

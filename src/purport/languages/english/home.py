"""English words for a home's devices."""

import re
from pathlib import Path

from purport.languages.home import HomeWords

_HINTS = {
    "binary_sensor": "sensor detector",
    "climate": "thermostat",
    "cover": "awning blind blinds curtain curtains door gate shade shades shutter shutters window",
    "fan": "fan",
    "lawn_mower": "mower",
    "light": " bulb lamp lamps light lights",
    "lock": "door lock",
    "media_player": "player radio speaker speakers television tv",
    "scene": "scene",
    "script": "script",
    "sensor": "sensor",
    "switch": "outlet plug socket switch",
    "vacuum": "vacuum",
    "valve": "valve",
}

_NOUNS = {
    "binary_sensor.door": "door, sensor",
    "binary_sensor.window": "window, sensor",
    "climate": "thermostat",
    "cover.awning": "awning",
    "cover.blind": "blind",
    "cover.curtain": "curtain, drape",
    "cover.door": "door",
    "cover.garage": "garage door",
    "cover.gate": "gate",
    "cover.shade": "shade, blind",
    "cover.shutter": "shutter",
    "cover.window": "window",
    "fan": "fan",
    "humidifier": "humidifier",
    "humidifier.dehumidifier": "dehumidifier",
    "lawn_mower": "mower, lawn mower, lawnmower",
    "light": "light",
    "lock": "lock, door, deadbolt",
    "media_player": "player, media player, music",
    "media_player.speaker": "speaker, player, media player, music",
    "media_player.tv": "tv, television, player, media player",
    "sensor.battery": "battery, battery level",
    "sensor.humidity": "humidity",
    "sensor.temperature": "temperature",
    "switch": "switch",
    "switch.outlet": "outlet, plug, socket, switch",
    "todo": "list, todo, to do",
    "vacuum": "vacuum, vacuum cleaner, robot vacuum",
    "valve": "valve",
    "valve.water": "valve, water valve",
    "water_heater": "water heater",
}

_OPENING, _CLOSING = ("open", "raise", "lift"), ("close", "shut", "lower")


def _singular(word: str) -> str:
    """Names and sentences are cut alike, so the result need not be a word."""
    return re.sub(r"(?<=ch|sh)es$|(?<=x)es$|'s$|(?<=\w[^s])s$", "", word)


HOME_WORDS = HomeWords(
    sentences=Path(__file__).with_name("home_sentences.yaml"),
    hints={domain: nouns.split(" ") for domain, nouns in _HINTS.items()},
    nouns={kind: nouns.split(", ") for kind, nouns in _NOUNS.items()},
    links=("the", "my", "our", "in", "of", "at"),
    singular=_singular,
    everywhere=("all", "every", "each", "everywhere", "house", "home", "apartment", "flat"),
    own_verbs={
        "cover": (_OPENING, _CLOSING),
        "lock": (("lock",), ("unlock",)),
        "valve": ((*_OPENING, "on"), (*_CLOSING, "off")),
    },
    switching=("on", "off", "out", "turn", "switch", "activate", "deactivate", "start", "stop"),
)

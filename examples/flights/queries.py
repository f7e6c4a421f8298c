"""What a question asks, given the one before it, and the rows that answer it."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

Row = dict[str, Any]

_COLUMNS = {
    "flights": "airline, number, departs, arrives, stops",
    "fares": "airline, number, cabin, fare * factor AS price",
    "airlines": "airline",
    "times": "airline, number, departs, arrives, minutes",
}
# Only these fixed texts become SQL. What the user said is passed as parameters.
_CONDITIONS = {
    "origin": "origin = :origin",
    "destination": "destination = :destination",
    "date": "idle_weekday != :weekday",
    "airline": "airline = :airline",
    "period": "period = :period",
    "stops": "stops = :stops",
    "cabin": "cabin = :cabin",
    "maxFare": "fare * factor <= :maxFare",
    "departAfter": "departs >= :departAfter",
    "departBefore": "departs <= :departBefore",
    "arriveAfter": "arrives >= :arriveAfter",
    "arriveBefore": "arrives <= :arriveBefore",
}
_PICKS = {"cheapest": "fare", "earliest": "departs", "latest": "-departs", "shortest": "minutes"}
_CLOCK_SLOTS = ("departAfter", "departBefore", "arriveAfter", "arriveBefore")
_KEPT_FOR_RETURN = ("airline", "cabin", "stops")


@dataclass(frozen=True)
class Query:
    intent: str = "flights"
    slots: Mapping[str, Any] = field(default_factory=dict)

    @property
    def missing(self) -> list[str]:
        return [slot for slot in ("origin", "destination") if slot not in self.slots]

    def followed_by(self, intent: str, slots: Mapping[str, Any]) -> "Query":
        """The whole query that an utterance means after this one."""
        if intent == "returnTrip":
            kept = {slot: self.slots[slot] for slot in _KEPT_FOR_RETURN if slot in self.slots}
            ends = {"origin": "destination", "destination": "origin"}
            back = {ends[slot]: self.slots[slot] for slot in ends if slot in self.slots}
            return Query(self.intent, {**kept, **back, **slots})
        if intent != "refine" and not Query(intent, slots).missing:
            return Query(intent, slots)
        return Query(self.intent if intent == "refine" else intent, {**self.slots, **slots})


def retrieve(database: sqlite3.Connection, query: Query, today: date) -> list[Row]:
    """A query without a day is for today, and one without a cabin for economy."""
    slots = {"date": today.isoformat(), "cabin": "economy", **query.slots}
    parameters = {slot: _minutes(v) if slot in _CLOCK_SLOTS else v for slot, v in slots.items()}
    parameters["weekday"] = date.fromisoformat(slots["date"]).weekday()
    conditions = " AND ".join(text for slot, text in _CONDITIONS.items() if slot in slots)
    rank = _PICKS[slots["pick"]] if "pick" in slots else "0"
    statement = f"""
        WITH found AS (SELECT *, {rank} AS rank FROM flights, cabins WHERE {conditions})
        SELECT DISTINCT :date AS date, origin, destination, {_COLUMNS[query.intent]} FROM found
        WHERE rank = (SELECT min(rank) FROM found)
        ORDER BY {"price" if query.intent == "fares" else "departs"}"""
    return [dict(row) for row in database.execute(statement, parameters)]


def _minutes(clock: str) -> int:
    hour, minute = clock.split(":")
    return 60 * int(hour) + int(minute)

"""What a question asks, given the one before it, and the rows that answer it."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Any

Row = dict[str, Any]
Slots = Mapping[str, Any]

_COLUMNS = {
    "flights": "airline, number, departs, arrives, stops",
    "fares": "airline, number, cabin, price",
    "airlines": "airline",
    "times": "airline, number, departs, arrives, minutes",
}
_OFFERS = "(SELECT *, fare * factor AS price FROM flights, cabins)"
# Only these fixed texts become SQL. What the user said is passed as parameters.
_CONDITIONS = {
    "origin": "origin = :origin",
    "destination": "destination = :destination",
    "date": "idle_weekday != :date",
    "airline": "airline = :airline",
    "notAirline": "airline NOT IN (SELECT value FROM json_each(:notAirline))",
    "period": "period = :period",
    "notPeriod": "period NOT IN (SELECT value FROM json_each(:notPeriod))",
    "stops": "stops = :stops",
    "cabin": "cabin = :cabin",
    "maxFare": "price <= :maxFare",
    "minFare": "price >= :minFare",
    "maxMinutes": "minutes <= :maxMinutes",
    "departAfter": "departs >= :departAfter",
    "departBefore": "departs <= :departBefore",
    "arriveAfter": "arrives >= :arriveAfter",
    "arriveBefore": "arrives <= :arriveBefore",
}
EXCLUSIONS = ("notAirline", "notPeriod")  # each holds a list
_CLOCKS = ("departAfter", "departBefore", "arriveAfter", "arriveBefore")
_TIMES, _FARES = ("period", "notPeriod", *_CLOCKS), ("maxFare", "minFare")
_SUBJECTS = (_TIMES, _FARES, ("airline", "notAirline"))  # limits that can contradict each other
_PICKS = {"cheapest": "price", "earliest": "departs", "latest": "-departs", "shortest": "minutes"}
# For each comparison: its extreme, the limit that goes beyond it, and the limits that give way.
_COMPARISONS = {
    "cheaper": ("cheapest", "maxFare", _FARES),
    "earlier": ("earliest", "departBefore", _TIMES),
    "later": ("latest", "departAfter", _TIMES),
    "faster": ("shortest", "maxMinutes", ()),
}
_RELATIVE = ("shift", "comparison", "periodToday")  # each becomes other limits
_KEPT_FOR_RETURN = ("airline", "notAirline", "cabin", "stops", "party")


@dataclass(frozen=True)
class Query:
    """Without a day it is for today, and without a cabin for economy."""

    intent: str = "flights"
    slots: Slots = field(default_factory=dict)

    @property
    def missing(self) -> list[str]:
        return [slot for slot in ("origin", "destination") if slot not in self.slots]

    def day(self, today: date) -> date:
        return date.fromisoformat(self.slots["date"]) if "date" in self.slots else today


def followed(
    database: sqlite3.Connection, before: Query, intent: str, said: Slots, today: date
) -> Query:
    """The whole query that an utterance means after the one before it."""
    slots = {slot: value for slot, value in said.items() if slot not in _RELATIVE}
    if "periodToday" in said:
        slots |= {"date": today.isoformat(), "period": said["periodToday"]}
    if "shift" in said and "date" not in slots:
        slots["date"] = (before.day(today) + timedelta(days=int(said["shift"]))).isoformat()
    if intent == "returnTrip":
        kept = {slot: before.slots[slot] for slot in _KEPT_FOR_RETURN if slot in before.slots}
        ends = {"origin": "destination", "destination": "origin"}
        back = {ends[slot]: before.slots[slot] for slot in ends if slot in before.slots}
        return Query(before.intent, _merged(database, kept | back, slots))
    if intent != "refine" and not Query(intent, slots).missing:
        return Query(intent, slots)
    intent = before.intent if intent == "refine" else intent
    query = Query(intent, _merged(database, before.slots, slots))
    return _compared(database, query, said["comparison"], today) if "comparison" in said else query


def retrieve(database: sqlite3.Connection, query: Query, today: date) -> list[Row]:
    columns = _COLUMNS[query.intent]
    if query.intent == "fares" and query.slots.get("party", 1) > 1:
        columns += ", price * :party AS total"
    return _rows(database, query, today, columns)


def _merged(database: sqlite3.Connection, earlier: Slots, said: Slots) -> Slots:
    """A new limit replaces those that no flight could meet along with it."""

    def is_contradicted(old: str) -> bool:
        subject = next((each for each in _SUBJECTS if old in each), ())
        limits = {old: earlier[old]} | {slot: said[slot] for slot in subject if slot in said}
        where, parameters = _where(limits)
        statement = f"SELECT 1 FROM {_OFFERS} WHERE {where} LIMIT 1"
        return len(limits) > 1 and not database.execute(statement, parameters).fetchone()

    kept = {slot: value for slot, value in earlier.items() if not is_contradicted(slot)}
    both = (slot for slot in EXCLUSIONS if slot in kept and slot in said)
    return {**kept, **said} | {slot: sorted({*kept[slot], *said[slot]}) for slot in both}


def _compared(database: sqlite3.Connection, query: Query, comparison: str, today: date) -> Query:
    """The flights beyond all that were listed or, if there is none, the one that comes nearest."""
    pick, limit, loosened = _COMPARISONS[comparison]
    kept = {slot: value for slot, value in query.slots.items() if slot not in (*loosened, "pick")}
    extreme = replace(query, slots={**query.slots, "pick": query.slots.get("pick", pick)})
    for row in _rows(database, extreme, today, f"{_PICKS[pick]} AS best")[:1]:
        bound = abs(row["best"] - 1)
        value = f"{bound // 60:02}:{bound % 60:02}" if limit in _CLOCKS else bound
        beyond = replace(query, slots=kept | {limit: value})
        if row["best"] and retrieve(database, beyond, today):  # nothing leaves before 00:00
            return beyond
    return replace(query, slots=kept | {"pick": pick})


def _rows(database: sqlite3.Connection, query: Query, today: date, columns: str) -> list[Row]:
    day = query.day(today).isoformat()
    where, parameters = _where({"cabin": "economy", **query.slots, "date": day})
    rank = _PICKS[query.slots["pick"]] if "pick" in query.slots else "0"
    statement = f"""
        WITH found AS (SELECT *, {rank} AS rank FROM {_OFFERS} WHERE {where})
        SELECT DISTINCT :day AS date, origin, destination, {columns} FROM found
        WHERE rank = (SELECT min(rank) FROM found)
        ORDER BY {"price" if query.intent == "fares" else "departs"}"""
    return [dict(row) for row in database.execute(statement, parameters | {"day": day})]


def _where(slots: Slots) -> tuple[str, dict[str, Any]]:
    conditions = " AND ".join(text for slot, text in _CONDITIONS.items() if slot in slots)
    return conditions, {slot: _parameter(slot, value) for slot, value in slots.items()}


def _parameter(slot: str, value: Any) -> Any:
    if slot in _CLOCKS:
        hour, minute = value.split(":")
        return 60 * int(hour) + int(minute)
    if slot == "date":
        return date.fromisoformat(value).weekday()
    return json.dumps(value) if slot in EXCLUSIONS else value

"""The dialogue manager. Its whole state is the last query."""

import sqlite3
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import purport

from .queries import EXCLUSIONS, Query, Row, followed, retrieve

APP = Path(__file__).parent
HELP = (
    "Ask for flights, fares, airlines or times between two large US cities. Then narrow it down "
    '("only the morning ones"), ask for the way back, or start over.'
)


@dataclass(frozen=True)
class Answer:
    text: str
    rows: list[Row] | None = None  # None if the timetable was not asked


@dataclass
class Agent:
    database: sqlite3.Connection
    today: date
    context: Query = field(default_factory=Query)

    def options(self) -> purport.CallOptions:
        return {"accept": self.accept, "today": self.today}

    def accept(self, hypothesis: purport.Hypothesis) -> bool:
        """Makes the recogniser go down its N-best list until a hypothesis retrieves something."""
        if hypothesis.intent in ("help", "startOver"):
            return True
        query = self._query(hypothesis)
        return not query.missing and bool(retrieve(self.database, query, self.today))

    def answer(self, result: purport.Result) -> Answer:
        if not result.accepted and result.reason != "refused by the app":
            return Answer('Sorry, I cannot answer that. Say "help" to hear what I can.')
        # If no hypothesis retrieved anything, the best one is still what was asked.
        meaning = result if result.accepted else result.nbest[0]
        if meaning.intent == "help":
            return Answer(HELP)
        self.context = query = self._query(meaning)
        if query.missing:
            places = " and ".join({"origin": "from", "destination": "to"}[s] for s in query.missing)
            return Answer(f"Where {places}?")
        rows = retrieve(self.database, query, self.today)
        return Answer(f"{self._described(query)}: {len(rows) or 'none'} found.", rows)

    def _query(self, meaning: purport.Result | purport.Hypothesis) -> Query:
        query = self.context
        for intent, values in ((c.intent, c.slots) for c in meaning.commands):
            slots = {
                slot: said if slot in EXCLUSIONS else said[-1] for slot, said in values.items()
            }
            if intent == "startOver":
                query = Query()
            elif intent and intent != "help":
                query = followed(self.database, query, intent, slots, self.today)
        return query

    def _described(self, query: Query) -> str:
        limits = dict(query.slots)
        day = date.fromisoformat(limits.pop("date", self.today.isoformat()))
        route = f"from {limits.pop('origin')} to {limits.pop('destination')}"
        rest = "".join(f", {slot} {value}" for slot, value in limits.items())
        return f"{query.intent.capitalize()} {route} on {day:%A} {day.day} {day:%B}{rest}"

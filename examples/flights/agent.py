"""Answers what a dialogue has understood. Its own state is the last query."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import purport
from purport.options import MIN_CONFIDENCE

from .queries import EXCLUSIONS, Query, Row, followed, retrieve

APP = Path(__file__).parent
HELP = (
    "Ask for flights, fares, airlines or times between two large US cities. Then narrow it down "
    '("only the morning ones"), ask for the way back, or start over.'
)
_NOT_UNDERSTOOD = 'Sorry, I did not understand that. Say "help" to hear what I can answer.'
_QUESTIONS = {"origin": "Where from?", "destination": "Where to?"}
_WORDINGS = {
    "origin": "from {}",
    "destination": "to {}",
    "airline": "on {}",
    "notAirline": "not on {}",
    "period": "{} flights",
    "notPeriod": "no {} flights",
    "cabin": "{} class",
    "maxFare": "at most ${}",
    "minFare": "at least ${}",
    "maxMinutes": "at most {} minutes",
    "departAfter": "leaving from {}",
    "departBefore": "leaving by {}",
    "arriveAfter": "arriving from {}",
    "arriveBefore": "arriving by {}",
    "party": "for {}",
    "pick": "the {}",
}


@dataclass(frozen=True)
class Answer:
    text: str
    rows: list[Row] | None = None  # None if the timetable was not asked
    wanted: str | None = None  # the slot that the text asks for


@dataclass
class Agent:
    database: sqlite3.Connection
    today: date
    context: Query = field(default_factory=Query)
    _earlier: Query = field(default_factory=Query)  # the context before, for a correction

    def options(self) -> purport.CallOptions:
        return {"accept": self.accept, "today": self.today}

    def accept(self, hypothesis: purport.Hypothesis) -> bool:
        """Makes the recogniser go down its N-best list until a hypothesis retrieves something."""
        if hypothesis.intent in ("help", "startOver"):
            return True
        query = self._query(self.context, hypothesis.commands)
        return bool(query.missing or retrieve(self.database, query, self.today))

    def respond(self, dialogue: purport.Dialogue, reply: purport.Reply) -> Answer:
        """A guess is asked about as the whole query that it would make."""
        before = self._earlier if reply.replaces else self.context
        if reply.expects == "confirmation" and reply.pending[0].intent not in ("help", "startOver"):
            return Answer(f"Did you mean: {self._described(self._query(before, reply.pending))}?")
        commands = _meant(reply.result) if reply.act == "unclear" else reply.commands
        if not commands and (reply.expects or reply.act != "unclear"):
            return Answer(reply.prompt or "")
        if reply.expects:  # a new query has taken the question's place
            dialogue.state = None
        answer = self._carried_out(before, commands)
        if answer.wanted:
            dialogue.ask(answer.text, purport.Command("refine", {}), answer.wanted)
        return answer

    def answer(self, result: purport.Result) -> Answer:
        """To one utterance, with no chance to ask about it."""
        return self._carried_out(self.context, _meant(result))

    def _carried_out(self, before: Query, commands: Sequence[purport.Command]) -> Answer:
        if not commands or any(c.intent == "refine" and not c.slots for c in commands):
            return Answer(_NOT_UNDERSTOOD)
        if commands[0].intent == "help":
            return Answer(HELP)
        if _has_rival_values(commands):
            return Answer("Please ask for one of those at a time.")
        query = self._query(before, commands)
        is_same, self._earlier, self.context = query == self.context, before, query
        if query.missing:
            return Answer(_QUESTIONS[query.missing[0]], wanted=query.missing[0])
        rows = retrieve(self.database, query, self.today)
        text = f"{self._described(query)}: {len(rows) or 'none'} found."
        return Answer(f"{'That changes nothing. ' * is_same}{text}", rows)

    def _query(self, query: Query, commands: Sequence[purport.Command]) -> Query:
        for intent, values in ((c.intent, c.slots) for c in commands):
            slots = {slot: own if slot in EXCLUSIONS else own[-1] for slot, own in values.items()}
            if intent == "startOver":
                query = Query()
            elif intent and intent != "help":
                query = followed(self.database, query, intent, slots, self.today)
        return query

    def _described(self, query: Query) -> str:
        limits = {
            slot: _WORDINGS.get(slot, "{}").format(" or ".join(v) if slot in EXCLUSIONS else v)
            for slot, v in query.slots.items()
            if slot != "date"
        }
        route = [limits.pop(slot) for slot in _QUESTIONS if slot in limits]
        day = query.day(self.today)
        opening = " ".join([query.intent.capitalize(), *route, f"on {day:%A} {day.day} {day:%B}"])
        return ", ".join([opening, *limits.values()])


def _meant(result: purport.Result) -> list[purport.Command]:
    """If no hypothesis retrieved anything, a sure one is still what was asked."""
    if result.reason == "refused by the app" and result.nbest[0].confidence >= MIN_CONFIDENCE:
        return result.nbest[0].commands
    return result.commands


def _has_rival_values(commands: Sequence[purport.Command]) -> bool:
    """As in "Delta and United", where the later would silently replace the earlier."""
    values: dict[tuple[str | None, str], set[object]] = {}
    for command in commands:
        for slot in command.slots.keys() - EXCLUSIONS:
            values.setdefault((command.intent, slot), set()).update(command.slots[slot])
    return any(len(own) > 1 for own in values.values())

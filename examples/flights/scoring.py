"""Weighted error, as in the ATIS evaluations: a false answer costs twice as much as none."""

import sqlite3
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal

import purport

from .agent import Agent
from .queries import Query

Verdict = Literal["true", "false", "no answer"]
Line = Mapping[str, Any]  # of dev.jsonl or test.jsonl

TODAY = date(2027, 3, 1)  # in those files


def agent_for(line: Line, database: sqlite3.Connection) -> Agent:
    """In the state in which the line was said. Recognise the line with its `options()`."""
    return Agent(database, TODAY, Query(**line.get("context", {})))


def verdict(line: Line, result: purport.Result, database: sqlite3.Connection) -> Verdict:
    """Compares the rows returned with those for the line's label. Some labels must get none."""
    label = purport.Command(line["intent"], {slot: [v] for slot, v in line["slots"].items()})
    labelled = purport.Result(commands=[label], accepted=line["intent"] is not None)
    right, given = (agent_for(line, database).answer(each) for each in (labelled, result))
    if given.rows is not None:
        return "true" if given.rows == right.rows else "false"
    return "true" if given == right or not labelled.accepted else "no answer"


def weighted_error(verdicts: Sequence[Verdict]) -> float:
    """From 0 to 200; answering nothing gives about 100."""
    return 100 * (2 * verdicts.count("false") + verdicts.count("no answer")) / len(verdicts)

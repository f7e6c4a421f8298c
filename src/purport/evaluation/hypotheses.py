"""A recogniser's output: what `purport recognize --json` prints, or any part of that."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from purport.errors import PurportError
from purport.formats.manifest import Row, read_manifest
from purport.formats.nist import read_transcripts, transcript_format
from purport.result import Command, Hypothesis, Result


class Hypotheses(NamedTuple):
    ids: list[str]
    results: list[Result]
    has_meanings: bool  # or else only words


def read_hypotheses(path: Path) -> Hypotheses:
    """JSON Lines, or one of NIST's formats."""
    if transcript_format(path) != "manifest":
        ids, texts = read_transcripts(path)
        return Hypotheses(ids, [Result(" ".join(text.split())) for text in texts], False)
    rows = read_manifest(path)
    has_meanings = any(row.is_labelled for row in rows)
    return Hypotheses([row.id for row in rows], [*map(read_result, rows)], has_meanings)


def read_result(row: Row) -> Result:
    try:
        return result_of({**row.fields, "text": row.text, "intent": row.intent})
    except (AttributeError, TypeError, ValueError) as error:
        example = '{"accepted": true, "confidence": 0.9, "nbest": ["a latte", {"text": "a lot"}]}'
        message = f"this is no result ({error}). Write these keys as in {example}."
        raise PurportError(message, row.where) from error


def result_of(record: Mapping[str, Any]) -> Result:
    """Without `accepted`, a result is accepted if it has an intent."""
    accepted, listed = record.get("accepted"), record.get("nbest") or []
    if not isinstance(accepted, bool | None) or not isinstance(listed, list):
        raise TypeError("accepted must be true or false, and nbest a list")
    accepted = record.get("intent") is not None if accepted is None else accepted
    nbest = [_hypothesis({"text": entry} if isinstance(entry, str) else entry) for entry in listed]
    best = _hypothesis(record)
    text = nbest[0].text if nbest and record.get("text") is None else best.text
    commands = best.commands if accepted else []
    return Result(text, commands, best.confidence, accepted, record.get("reason"), nbest=nbest)


def _hypothesis(record: Mapping[str, Any]) -> Hypothesis:
    intent, slots = record.get("intent"), record.get("slots") or {}
    command = Command(intent, {name: [value] for name, value in slots.items()})
    confidence = float(record.get("confidence") or 0)
    return Hypothesis(
        str(record.get("text") or ""), [command] if intent or slots else [], confidence
    )

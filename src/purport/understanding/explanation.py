"""Says why the decision on a sentence fell as it did."""

import json
from collections.abc import Iterator, Sequence

from purport.result import Result
from purport.understanding.candidates import UNSURE, Candidate, Source
from purport.understanding.decision import shipped_decision

_SHOWN = 4  # pieces of evidence, and rivals
_LEAST_EFFECT = 0.2  # nats
_SOURCES: dict[Source, str] = {
    "template": "The app spells this sentence out.",
    "free text": "The app spells this sentence out, up to the free text that ends it.",
    "correction": "The app spells this sentence out, once its corrections are made.",
    "learned grammar": "The learned grammar proposed the meaning.",
    "pattern": "A pattern proposed the meaning.",
    "likeness": "The meaning was proposed for its likeness to the app's sentences.",
}


def explanation(result: Result, candidates: Sequence[Candidate]) -> Iterator[str]:
    """`candidates` are those that the result was chosen from, best first."""
    if result.accepted:
        yield f"Accepted, with a probability of {result.confidence:.2f}."
    elif result.reason == UNSURE:
        yield f"Unsure: at a probability of {result.confidence:.2f}, it is for asking about."
    else:
        yield f"Rejected: {result.reason}."
    if result.unexplained:
        yield f"No place was found for: {' '.join(result.unexplained)}."
    if not candidates or not (best := candidates[0]).reading.commands:
        return
    yield _SOURCES[best.source]
    yield f"Read back: {json.dumps(best.reading.read_back, ensure_ascii=False)}"
    effects = [*shipped_decision().effects(best.evidence).items()] if best.evidence else []
    for title, sign, ranked in (("Against", -1, effects), ("For", 1, effects[::-1])):
        strong = [f"{name} {nats:+.1f}" for name, nats in ranked if sign * nats >= _LEAST_EFFECT]
        if strong:
            yield f"{title}, in log odds beside a usual command: {'; '.join(strong[:_SHOWN])}."
    for rival in [c for c in candidates[1:] if c.reading.commands and not c.objection][:_SHOWN]:
        yield f"Rival: {rival.reading.commands[0].intent} at {rival.chance:.2f}"

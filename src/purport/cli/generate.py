"""`purport generate`."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from purport.cli.options import (
    AppPath,
    LanguageCode,
    ListsFile,
    ProfileName,
    StrategyName,
    load_for_grammar,
)
from purport.errors import PurportError

if TYPE_CHECKING:
    from purport.grammar.generation import Sentence
    from purport.understanding.reading import Reading

_PATIENCE = 100_000  # sentences in a row that the filter may refuse


def generate(
    app: AppPath,
    count: Annotated[int, typer.Option("--count", "-n", min=0, help="How many sentences.")] = 10,
    seed: Annotated[int, typer.Option(help="The same seed gives the same sentences.")] = 0,
    uniform: Annotated[
        bool, typer.Option("--uniform", help="Draw alternatives alike, not by probability.")
    ] = False,
    intent: Annotated[str | None, typer.Option(help="Only sentences of this intent.")] = None,
    slot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=VALUE]", help="Only sentences with this slot. Repeatable."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a labelled manifest.")] = False,
    lists: ListsFile = None,
    language: LanguageCode = None,
    profile: ProfileName = "accurate",
    strategy: StrategyName = "auto",
) -> None:
    """Print random sentences of an app's grammar, one a line."""
    from purport.authoring.samples import sayable
    from purport.grammar import generation

    grammar = load_for_grammar(app, lists, profile, strategy, language).grammar
    sentences = sayable(generation.generate(grammar, seed, uniform=uniform))
    if intent is not None or slot:
        sentences = _meaning(sentences, intent, slot or [])
    for number, sentence in enumerate(islice(sentences, count), start=1):
        print(_record(number, _read(sentence)) if as_json else " ".join(sentence.words))


def _read(sentence: "Sentence") -> "Reading":
    from purport.understanding.reading import read_spoken

    return read_spoken(sentence.tags, sentence.words)


def _meaning(
    sentences: Iterator["Sentence"], intent: str | None, slots: Sequence[str]
) -> Iterator["Sentence"]:
    def matches(sentence: "Sentence") -> bool:
        for command in _read(sentence).commands:
            filled = {f"{name}={v}" for name, values in command.slots.items() for v in values}
            if intent in (None, command.intent) and filled.union(command.slots).issuperset(slots):
                return True
        return False

    while sentence := next(filter(matches, islice(sentences, _PATIENCE)), None):
        yield sentence
    raise PurportError(
        f"none of {_PATIENCE:,} sentences has that meaning. "
        "Check --intent and --slot against what `purport build` lists."
    )


def _record(number: int, reading: "Reading") -> str:
    record: dict[str, object] = {"id": str(number), "text": reading.text}
    for command in reading.commands[:1]:
        if command.intent is not None:
            record["intent"] = command.intent
        record["slots"] = {name: values[0] for name, values in command.slots.items()}
        record["spans"] = reading.spans
    return json.dumps(record)

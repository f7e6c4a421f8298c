"""What a build made, and what the author should look at."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from purport.acoustic.phones import UNITS
from purport.building.compiled_app import CompiledApp
from purport.grammar.confusions import find_confusions
from purport.grammar.lists import BuiltIn, Range, SlotList, Values
from purport.grammar.tags import Open
from purport.languages.language import Pronouncer
from purport.words import ANY_WORD

_SHOWN, _BRIEFLY_SHOWN = 20, 2


def build_report(app: CompiledApp, weaknesses: Iterable[str], verbose: bool) -> Iterator[str]:
    """First, in a few lines, what to mend: the `weaknesses` of its meanings, and those of sound."""
    pronouncer = app.resolved_language.pronouncer
    guessed = _guessed_words(app, pronouncer()) if pronouncer else {}
    pairs = _confusions(app) if pronouncer else []
    faults = [*weaknesses]
    faults += (f'"{a}" sounds like "{b}". Reword one.' for a, b in pairs[:_BRIEFLY_SHOWN])
    written = {*re.findall(r"[a-z']+", app.stored_definition.lower())}  # and not a built-in type's
    if own := [word for word in guessed if word in written]:
        some = ", ".join(own[: _SHOWN // 4]) + " and more" * (len(own) > _SHOWN // 4)
        faults.append(f"The sound of these was guessed: {some}. Set any under `pronunciations`.")
    yield from ["To mend:", *(f"- {f}" for f in faults)] if faults else ["Nothing to mend."]
    yield f"Intents: {', '.join(app.intents) or 'none; the app only transcribes'}"
    if not verbose:
        return
    yield from _contents(app)
    if guessed:
        yield f"Guessed pronunciations: {len(guessed):,} (set any under `pronunciations`)"
    yield from (f"  {word}: {sounds}" for word, sounds in islice(guessed.items(), _SHOWN))
    if pairs:
        yield "These sound alike but mean different things:"
    yield from (f"  {first} / {second}" for first, second in pairs)


def _contents(app: CompiledApp) -> Iterator[str]:
    network, definition = app.network, app.definition
    slots = sorted(tag.slot for tag in network.tags if isinstance(tag, Open))
    yield f"Slots: {', '.join(slots) or 'none'}"
    for name, content in definition.lists.items():
        yield f"List {name}: {_describe(content)}"
    states, arcs = len(network.arcs.final), len(network.arcs.word)
    yield f"Network: {len(network.words):,} words, {states:,} states, {arcs:,} arcs"
    yield from definition.learning_report
    for name, members in definition.word_classes.items():
        yield f"Class {name}: {', '.join(members)}"


def _describe(content: SlotList) -> str:
    match content:
        case Values(entries):
            return f"{len(entries):,} values"
        case Range(low, high, step):
            return f"{low:.15g} to {high:.15g} in steps of {step:g}"
        case BuiltIn(_, _, shapes) if shapes:
            return f"a code like {' or '.join(shapes)}"
        case BuiltIn(name):
            return f"any {name}"


def _guessed_words(app: CompiledApp, pronouncer: Pronouncer) -> dict[str, str]:
    words = app.network.words
    known = {
        ANY_WORD,
        *pronouncer.look_up(words),
        *(
            " ".join(key)
            for key in app.resolved_language.spoken.read_aloud(app.definition.pronunciations)
        ),
    }
    guessed = sorted(
        pair for pair in zip(words, app.spellings, strict=True) if pair[0] not in known
    )
    return {
        word: " or ".join(" ".join(UNITS[unit] for unit in units) for units in variants)
        for word, variants in guessed
    }


def _confusions(app: CompiledApp) -> list[tuple[str, str]]:
    spellings = dict(zip(app.network.words, app.spellings, strict=True))
    pairs = find_confusions(
        app.definition.grammar(), lambda word: [*map(tuple, spellings.get(word, ()))], _SHOWN
    )
    return [(" ".join(first.words), " ".join(second.words)) for first, second in pairs]

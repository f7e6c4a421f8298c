"""What a build made, and what the author should look at."""

from collections.abc import Iterator

from purport.acoustic.phones import UNITS
from purport.building.compiled_app import CompiledApp
from purport.grammar.confusions import find_confusions
from purport.grammar.lists import BuiltIn, Range, SlotList, Values
from purport.grammar.tags import Intent, Open
from purport.languages.language import Pronouncer
from purport.words import ANY_WORD

_SHOWN = 20


def build_report(app: CompiledApp) -> Iterator[str]:
    network, definition = app.network, app.definition
    intents = sorted(tag.name for tag in network.tags if isinstance(tag, Intent) and tag.name)
    slots = sorted(tag.slot for tag in network.tags if isinstance(tag, Open))
    yield f"Intents: {', '.join(intents) or 'none; the app only transcribes'}"
    yield f"Slots: {', '.join(slots) or 'none'}"
    for name, content in definition.lists.items():
        yield f"List {name}: {_describe(content)}"
    states, arcs = len(network.arcs.final), len(network.arcs.word)
    yield f"Network: {len(network.words):,} words, {states:,} states, {arcs:,} arcs"
    yield from definition.learning_report
    for name, members in definition.word_classes.items():
        yield f"Class {name}: {', '.join(members)}"
    if pronouncer := app.resolved_language.pronouncer:
        yield from _guessed_words(app, pronouncer())
        yield from _confusions(app)


def _describe(content: SlotList) -> str:
    match content:
        case Values(entries):
            return f"{len(entries):,} values"
        case Range(low, high, step):
            return f"{low:.15g} to {high:.15g} in steps of {step:g}"
        case BuiltIn(name):
            return f"any {name}"


def _guessed_words(app: CompiledApp, pronouncer: Pronouncer) -> Iterator[str]:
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
    if guessed:
        yield f"Guessed pronunciations: {len(guessed):,} (set any under `pronunciations`)"
    for word, variants in guessed[:_SHOWN]:
        yield f"  {word}: " + " or ".join(" ".join(UNITS[u] for u in units) for units in variants)


def _confusions(app: CompiledApp) -> Iterator[str]:
    spellings = dict(zip(app.network.words, app.spellings, strict=True))
    pairs = find_confusions(
        app.definition.grammar(), lambda word: [*map(tuple, spellings.get(word, ()))], _SHOWN
    )
    if pairs:
        yield "These sound alike but mean different things:"
    for pair in pairs:
        yield "  " + " / ".join(" ".join(sentence.words) for sentence in pair)

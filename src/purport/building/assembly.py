"""Joins an app's templates, examples and rejects into one grammar."""

from collections.abc import Mapping
from pathlib import Path

from purport.building.definition import Definition
from purport.building.slot_lists import settle_lists
from purport.errors import AppError, Location
from purport.formats.reading import read_source
from purport.grammar.cfg import Production, Symbols
from purport.grammar.lists import SlotList, slot
from purport.grammar.tags import Intent


def assemble(path: Path, given: Mapping[str, SlotList]) -> Definition:
    source = read_source(path)
    if not source.sentences and not source.examples:
        raise AppError("the app has no sentences. Give it templates or examples.", Location(path))
    settled = settle_lists(source, given)
    builder, sentences = source.builder, list(source.sentences)
    for e in source.examples:  # INTERIM
        out: Symbols = (Intent(e.intent),) if e.intent else ()
        done = 0
        for s in e.spans:
            out += (*builder.phrase(e.text[done : s.start]), *slot(s.slot, s.list_name))
            done = s.end
        sentences.append((*out, *builder.phrase(e.text[done:])))
    start = builder.define("sentence", sentences)
    # At no cost and in front, so that a reject wins over any intent with the same words.
    rejects = [Production((Intent(None), *builder.phrase(text))) for text in source.rejects]
    builder.rules[start.name] = [*rejects, *builder.rules[start.name]]
    definition = Definition(
        language=source.language,
        sentences=builder.build(start),
        lists=settled.lists,
        synonyms=settled.synonyms,
        pronunciations=source.pronunciations,
        examples=source.examples,
        rejects=source.rejects,
    )
    return definition.replacing_lists(given)

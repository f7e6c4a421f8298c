"""Writes an app's grammar in the notation that a file's name asks for."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from purport._support.collector import collector_paused
from purport.definition.definition import Definition
from purport.errors import AppError, Location
from purport.files import replacing
from purport.formats.grammars.dialects import Abnf, Dialect, Grxml, Gsl, Jsgf
from purport.formats.grammars.expressions import INTENT
from purport.formats.grammars.jsgf import EXACT
from purport.formats.grammars.reading import GRAMMAR_SUFFIXES, read_grammar
from purport.formats.grammars.srgs_document import KEYPAD
from purport.formats.grammars.weights import normalised
from purport.formats.grammars.writing import Native, Put, Rules, all_parts
from purport.formats.source import Source
from purport.grammar.cfg import Grammar, GrammarBuilder, Production, Ref, Symbols
from purport.words import ANY_WORD, SpokenForms

_DIALECTS: dict[str, Dialect] = {".grxml": Grxml(), ".gram": Abnf(), ".jsgf": Jsgf(), ".gsl": Gsl()}
_SKIP = Ref("skip words")
_SKIP_PROBABILITY = 0.01


def dialect_of(path: Path) -> Dialect:
    if path.suffix.lower() not in _DIALECTS:
        message = f"the name gives no format. End it in one of {', '.join(_DIALECTS)}."
        raise AppError(message, Location(path))
    return _DIALECTS[path.suffix.lower()]


@collector_paused()
def convert_app(definition: Definition, origin: Path, output: Path) -> list[str]:
    """Write the grammar of the app at `origin`, and say where other engines will differ."""
    dialect = dialect_of(output)
    language = "en" if definition.language == KEYPAD else definition.language.replace("_", "-")
    if not re.fullmatch(r"[A-Za-z]+(-[A-Za-z0-9]+)*", language):
        raise AppError(f"{language!r} is no language tag. Use one like en-US.", Location(origin))
    is_grammar = origin.suffix.lower() in GRAMMAR_SUFFIXES and origin.is_file()
    is_foreign = language.lower().partition("-")[0] != "en"
    grammar = _as_written(origin) if is_foreign and is_grammar else definition.grammar()
    try:
        grammar = normalised(
            _with_skip_words(grammar, definition.skip_words, definition.resolved_language.spoken)
        )
        rules = dialect.rules(grammar, is_learned=bool(definition.examples))
        text = "\n".join(dialect.lines(rules, language))
    except AppError as error:
        raise AppError(str(error), Location(output)) from error
    with replacing(output) as partial:
        partial.write_text(text + "\n", encoding="utf-8", newline="\n")
    return list(_differences(rules, definition, is_respelled=is_foreign and not is_grammar))


def _differences(rules: Rules, definition: Definition, is_respelled: bool) -> Iterator[str]:
    parts = set(all_parts(rules))
    if EXACT in rules:
        yield (
            "JSGF cannot express this grammar's recursion, so other engines accept more: "
            "an intent's phrases in any order. SRGS and GSL are exact."
        )
    if any(isinstance(part, Native) for part in parts):
        yield "other engines give a number, date or other typed slot as its words."
    if Put(INTENT, None) in parts:
        yield "other engines accept the sentences under `reject`, with the intent null."
    if definition.pronunciations:
        yield "`pronunciations` must be added to the other engine's dictionary."
    if definition.language == KEYPAD:
        yield "the DTMF keys are written as the words of a voice grammar."
    if is_respelled:
        yield "words are written in ASCII, and digits as English words."


class _WrittenWords(GrammarBuilder):
    def phrase(self, text: str) -> Symbols:
        return tuple(text.split())


def _as_written(path: Path) -> Grammar:
    """Purport's spoken words are English and ASCII, which would spoil another language."""
    source = Source()
    source.builder = _WrittenWords(source.language.spoken)
    read_grammar(path, source)
    return source.builder.build(source.builder.define("sentence", source.sentences))


def _with_skip_words(grammar: Grammar, phrases: Sequence[str], spoken: SpokenForms) -> Grammar:
    """No notation has words that may stand anywhere, so they are offered after every word."""
    if not phrases:
        return grammar

    def offered(symbols: Symbols) -> Symbols:
        spaced = ((s, _SKIP) if isinstance(s, str) and s != ANY_WORD else (s,) for s in symbols)
        return tuple(symbol for pair in spaced for symbol in pair)

    builder = GrammarBuilder(spoken, _SKIP.name)
    again = Production(
        (*builder.choice(map(builder.phrase, phrases)), _SKIP), math.log(_SKIP_PROBABILITY)
    )
    builder.rules[_SKIP.name] = [again, Production((), math.log1p(-_SKIP_PROBABILITY))]
    for name, productions in grammar.rules.items():
        builder.rules[name] = [Production(offered(p.symbols), p.weight) for p in productions]
    return builder.build(builder.define("utterance", [(_SKIP, Ref(grammar.start), _SKIP)]))

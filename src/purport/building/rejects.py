"""The sentences that an app must reject, as productions of its grammar and as plain text."""

from collections.abc import Mapping
from itertools import islice

from purport.formats.source import Source
from purport.grammar.cfg import Grammar, GrammarBuilder, Production, Ref, Symbols
from purport.grammar.generation import generate, likeliest_productions, references
from purport.grammar.lists import LIST_PREFIX, SlotList, with_lists
from purport.grammar.tags import Intent
from purport.words import ANY_WORD

_PREFIX = "reject:"
_DRAWS = 50
_SAMPLES = 10  # of each template


def reject_productions(source: Source) -> list[Production]:
    """They cost nothing, so that a reject wins over any intent with the same words."""
    plain = map(source.builder.phrase, source.rejects)
    templates = (_costless(symbols, source.builder) for symbols in source.reject_templates)
    return [Production((Intent(None), *symbols)) for symbols in (*plain, *templates)]


def reject_sentences(source: Source, lists: Mapping[str, SlotList]) -> list[str]:
    """The plain ones, and a few of each template, for the models that learn from text."""
    sentences = list(source.rejects)
    if source.reject_templates:
        rules = with_lists(Grammar(source.builder.rules, ""), lists, source.language, {}).rules
    for symbols in source.reject_templates:
        grammar = Grammar({**rules, _PREFIX: [Production(symbols)]}, _PREFIX)
        if _PREFIX in likeliest_productions(grammar):  # its lists may be empty
            drawn = (sentence.words for sentence in islice(generate(grammar), _DRAWS))
            texts = (" ".join(word for word in words if word != ANY_WORD) for words in drawn)
            sentences += islice(dict.fromkeys(filter(None, texts)), _SAMPLES)
    return sentences


def _costless(symbols: Symbols, builder: GrammarBuilder) -> Symbols:
    """The symbols, with copies of their rules in which no choice costs anything."""

    def is_copied(name: str) -> bool:
        return not name.startswith(LIST_PREFIX)  # a list can be replaced

    def renamed(symbols: Symbols) -> Symbols:
        return tuple(
            Ref(_PREFIX + s.name) if isinstance(s, Ref) and is_copied(s.name) else s
            for s in symbols
        )

    pending = references(symbols)
    while pending:
        name = pending.pop()
        if is_copied(name) and _PREFIX + name not in builder.rules:
            productions = builder.rules[name]
            builder.rules[_PREFIX + name] = [Production(renamed(p.symbols)) for p in productions]
            pending += (used for p in productions for used in references(p.symbols))
    return renamed(symbols)

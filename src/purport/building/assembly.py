"""Joins an app's templates, examples and rejects into one grammar."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from purport.building.rejects import reject_productions, reject_sentences
from purport.building.slot_lists import settle_lists
from purport.definition.definition import Definition
from purport.errors import AppError, Location
from purport.formats.reading import read_source
from purport.formats.source import Source
from purport.grammar.cfg import Symbols
from purport.grammar.examples import Example
from purport.grammar.features import FeatureGrammar, load_feature_grammar
from purport.grammar.learning import Learned, Report, learn
from purport.grammar.lists import SlotList, Values, is_free_text, slot
from purport.grammar.tags import Intent

_SAMPLE_VALUES = 200  # of each list, from which its sort of phrase is inferred


@dataclass(frozen=True)
class Assembly:
    definition: Definition
    learned: Learned | None
    files: list[Path]  # that it depends on, besides the app's own


def assemble(path: Path, given: Mapping[str, SlotList], language: str | None = None) -> Assembly:
    source = read_source(path, language)
    if not source.sentences and not source.examples:
        raise AppError("the app has no sentences. Give it templates or examples.", Location(path))
    settled = settle_lists(source, given)
    # Generalised, "take a note, {text}" would give "take {text}", which fits far too much.
    texts = {name for name, content in settled.lists.items() if is_free_text(content)}
    general = _general_grammar(source) if source.examples else None
    taught = []
    for example in source.examples:
        if general and all(span.list_name not in texts for span in example.spans):
            taught.append(example)
        else:
            source.sentences.append(_as_template(example, source))
    learned = _learn(taught, general, source, settled.lists) if general and taught else None
    builder = source.builder
    start = builder.define(
        "sentence", [*source.sentences, *([(learned.start,)] if learned else [])]
    )
    builder.rules[start.name] = [*reject_productions(source), *builder.rules[start.name]]
    definition = Definition(
        language=source.language.code,
        sentences=builder.build(start),
        lists=settled.lists,
        synonyms=settled.synonyms,
        pronunciations=source.pronunciations,
        examples=source.examples,
        rejects=reject_sentences(source, settled.lists),
        word_classes=_word_classes(source, learned, path),
        learning_report=list(_described(learned.report)) if learned else [],
        skip_words=source.skip_words,
        phrases=[*source.phrases, *(p.ref.name for p in (learned.phrases if learned else ()))],
        implied_lists=[
            name
            for name, content in settled.lists.items()
            if isinstance(content, Values) and name not in source.lists
        ],
        patterns=source.patterns,
        slot_uses=source.slot_uses,
        lexicon={entry.word: entry.readings for entry in source.learning.lexicon},
        learned_start=learned.start.name if learned else "",
        strict=source.strict,
        confirmed=source.confirmed,
        questions=source.questions,
    )
    files = [*source.files, *filter(None, [source.learning.grammar])]
    return Assembly(definition.taking_lists(given), learned, files)


def _as_template(example: Example, source: Source) -> Symbols:
    symbols: Symbols = (Intent(example.intent),) if example.intent else ()
    done = 0
    for span in example.spans:
        symbols += source.builder.phrase(example.text[done : span.start])
        symbols, done = symbols + slot(span.slot, span.list_name), span.end
    return symbols + source.builder.phrase(example.text[done:])


def _general_grammar(source: Source) -> FeatureGrammar | None:
    if source.learning.grammar:
        return load_feature_grammar(source.learning.grammar)
    return source.language.grammar() if source.language.grammar else None


def _learn(
    examples: Sequence[Example],
    general: FeatureGrammar,
    source: Source,
    lists: Mapping[str, SlotList],
) -> Learned:
    phrases = {
        name: [phrase for entry in content.entries[:_SAMPLE_VALUES] for phrase in entry.phrases]
        if isinstance(content, Values)
        else []
        for name, content in lists.items()
    }
    lexicon = source.language.lexicon(general, source.learning.lexicon)
    return learn(examples, lexicon, source.builder, slot, phrases, source.learning)


def _word_classes(source: Source, learned: Learned | None, path: Path) -> dict[str, list[str]]:
    if learned is None:
        if source.paradigms:
            raise AppError("`classes` are learned from examples. Add some.", Location(path))
        return {}
    return {name: learned.word_class(words) for name, words in source.paradigms.items()}


def _described(report: Report) -> Iterator[str]:
    sizes = report.sizes
    yield f"Examples: {report.examples:,}, of which {report.coverage:.1%} have a full parse"
    yield (
        f"Learned: {sizes.phrasal_rules:,} phrasal and {sizes.lexical_rules:,} lexical rules, "
        f"compiled to {sizes.productions:,} productions of {sizes.nonterminals:,} symbols"
    )
    for rule in report.rules:
        if not rule.lexical:
            intent = f"{rule.intent}: " if rule.intent else ""
            yield f"  {rule.frequency:>5}  {intent}{rule.rule}    ({rule.example})"
    if report.unparsed:
        yield "Kept through their fragments, so they generalise less:"
    for example in report.unparsed:
        line = f"line {example.where.line}: " if example.where else ""
        yield f"  {line}{example.text}: {example.reason}; {example.fragments}"

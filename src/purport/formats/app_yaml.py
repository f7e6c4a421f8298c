"""Purport's own format, `app.yaml`."""

import re
from typing import Annotated, Any

import pydantic

from purport.definition.definition import SlotUse
from purport.definition.patterns import Pattern, form_pattern, lists_of, surface_matcher
from purport.errors import AppError, Location, suggest
from purport.formats.list_notation import read_list
from purport.formats.marked_text import MARK, read_marked
from purport.formats.schema import Section, Texts, as_list, checked
from purport.formats.source import Source
from purport.formats.templates import RULE_PREFIX, read_template
from purport.formats.yaml_file import YamlFile
from purport.grammar.cfg import GrammarBuilder
from purport.grammar.examples import Example
from purport.grammar.learning import LearningOptions, LexiconEntry
from purport.grammar.tags import Intent, Open, Scalar

_TEMPLATE_SYNTAX = re.compile(r"[][(){}<>|]")


class _Pattern(Section):
    words: str | None = None
    form: str | None = None
    slots: dict[str, Scalar] = {}


def _as_patterns(written: object) -> object:
    """Plain text is a pattern of words."""
    items = [written] if isinstance(written, dict) else as_list(written)
    return (
        [{"words": p} if isinstance(p, str) else p for p in items]
        if isinstance(items, list)
        else items
    )


class _Intent(Section):
    examples: Texts = []
    templates: Texts = []
    patterns: Annotated[list[_Pattern], pydantic.BeforeValidator(_as_patterns)] = []
    slots: dict[str, SlotUse] = {}
    strict: bool = False
    confirm: bool = False
    ask: dict[str, str] = {}


class _Learning(Section):
    cut: str | dict[str, Texts] = "deep"
    lexicon: dict[str, Texts] = {}
    grammar: str | None = None
    classes: dict[str, Texts] = {}


class _App(Section):
    language: str | None = None
    lists: dict[str, Any] = {}
    rules: dict[str, str] = {}
    pronunciations: dict[str, Texts] = {}
    intents: dict[str, _Intent] = {}
    sentences: Texts = []  # examples without an intent
    reject: Texts = []
    learning: _Learning = _Learning()


def read_app_yaml(file: YamlFile, source: Source) -> Source:
    app = checked(_App, file.content, file.locate)
    source.state_language(app.language)
    spoken = source.language.spoken
    source.builder = GrammarBuilder(spoken, readings=spoken.read_aloud(app.pronunciations))
    source.pronunciations = app.pronunciations
    source.learning = _learning_options(app.learning, file)
    source.paradigms = app.learning.classes
    for name, written in app.lists.items():
        source.lists[name] = read_list(name, written, file.locate(["lists", name]))
    for word, ways in app.pronunciations.items():
        if not ways or not all(map(spoken.spoken_words, [word, *ways])):
            message = f"{word!r} needs words that sound like it, as in `cortado: cor tah doe`."
            raise AppError(message, file.locate(["pronunciations", word]))
    for name, text in app.rules.items():
        symbols = read_template(text, source, app.rules, file.locate(["rules", name]))
        source.builder.define(RULE_PREFIX + name, [symbols])
        source.phrases.append(RULE_PREFIX + name)
    if bool(app.intents) == bool(app.sentences):
        message = "an app has either `intents` or, if it only transcribes, `sentences`."
        message = message if app.intents else f"intents is missing: {message}"
        raise AppError(message, file.locate(["sentences"] if app.sentences else []))
    for index, text in enumerate(app.sentences):
        source.examples.append(_example(text, None, file.locate(["sentences", index])))
    for name, intent in app.intents.items():
        if not intent.templates and not intent.examples:
            message = f"the intent {name!r} is empty. Give it `examples` or `templates`."
            raise AppError(message, file.locate(["intents", name]))
        for index, text in enumerate(intent.templates):
            where = file.locate(["intents", name, "templates", index])
            source.sentences.append((Intent(name), *read_template(text, source, app.rules, where)))
        for index, text in enumerate(intent.examples):
            where = file.locate(["intents", name, "examples", index])
            source.examples.append(_example(text, name, where))
    for name, intent in app.intents.items():
        for index, pattern in enumerate(intent.patterns):
            where = file.locate(["intents", name, "patterns", index])
            source.patterns.append(_pattern(pattern, name, source, where))
        for slot in intent.slots:
            _check_slot(slot, source, file.locate(["intents", name, "slots", slot]))
        if intent.slots:
            source.slot_uses[name] = intent.slots
        if intent.strict:
            source.strict.append(name)
        if intent.confirm:
            source.confirmed.append(name)
        for slot, question in intent.ask.items():
            _check_slot(slot, source, file.locate(["intents", name, "ask", slot]))
            source.questions.setdefault(name, {})[slot] = question.strip()
    for index, text in enumerate(app.reject):
        if _TEMPLATE_SYNTAX.search(text):
            template, where = _marks_as_lists(text), file.locate(["reject", index])
            source.reject_templates.append(read_template(template, source, app.rules, where))
        else:
            source.rejects.append(text)
    return source


def _pattern(written: _Pattern, intent: str, source: Source, where: Location) -> Pattern:
    if bool(written.words) == bool(written.form):
        raise AppError("a pattern needs either `words` or `form`. Give one of them.", where)
    try:
        if written.words:
            surface_matcher(written.words, source.language.spoken)
        else:
            form_pattern(written.form or "")
    except ValueError as error:
        text = written.words or written.form
        raise AppError(f"cannot read the pattern {text!r}: {error}.", where) from error
    used = [*source.list_uses, *(span.list_name for e in source.examples for span in e.spans)]
    for name in lists_of(written.words or written.form or ""):
        if name not in used:
            advice = suggest(name, list(dict.fromkeys(used)))
            raise AppError(f"no example or template uses the list {name!r}. {advice}", where)
    return Pattern(intent, written.words, written.form, written.slots)


def _check_slot(name: str, source: Source, where: Location) -> None:
    rules = (production.symbols for rule in source.builder.rules.values() for production in rule)
    slots = {
        s.slot for symbols in (*rules, *source.sentences) for s in symbols if isinstance(s, Open)
    }
    slots |= {span.slot for example in source.examples for span in example.spans}
    if name not in slots:
        advice = suggest(name, sorted(slots))
        raise AppError(f"no example or template has the slot {name!r}. {advice}", where)


def _learning_options(section: _Learning, file: YamlFile) -> LearningOptions:
    lexicon = [
        LexiconEntry(word, tuple(readings), file.locate(["learning", "lexicon", word]))
        for word, readings in section.lexicon.items()
    ]
    grammar = file.path.parent / section.grammar if section.grammar else None
    return LearningOptions(section.cut, lexicon, grammar, file.locate(["learning", "cut"]))


def _example(marked: str, intent: str | None, where: Location) -> Example:
    text, spans = read_marked(marked, where)
    return Example(text, intent, spans, where)


def _marks_as_lists(text: str) -> str:
    """A template in which "[office](room)" is that word or any other of the list."""

    def either(mark: re.Match[str]) -> str:
        slot = mark["slot"].strip()
        return f"({mark['text']}|{{{(mark['list'] or slot).strip()}:{slot}}})"

    return MARK.sub(either, text)

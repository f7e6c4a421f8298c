"""Purport's own format, `app.yaml`."""

import re
from typing import Any

from purport.errors import AppError, Location
from purport.formats.list_notation import read_list
from purport.formats.schema import Section, Texts, checked
from purport.formats.source import Source
from purport.formats.templates import RULE_PREFIX, read_template
from purport.formats.yaml_file import YamlFile, plain_value
from purport.grammar.cfg import GrammarBuilder
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.learning import LearningOptions, LexiconEntry
from purport.grammar.tags import Intent
from purport.text.spoken import read_aloud, spoken_words

_SLOT = re.compile(
    r"\[(?P<text>[^][]+)\]\( *(?P<slot>[^():=]+?) *"
    r"(?:: *(?P<list>[^():=]+?) *)?(?:= *(?P<value>[^()]+?) *)?\)"
)
_MARKUP = re.compile(r"[][{}|]")


class _Intent(Section):
    examples: Texts = []
    templates: Texts = []


class _Learning(Section):
    cut: str | dict[str, Texts] = "deep"
    lexicon: dict[str, Texts] = {}
    grammar: str | None = None
    classes: dict[str, Texts] = {}


class _App(Section):
    language: str = "en"
    lists: dict[str, Any] = {}
    rules: dict[str, str] = {}
    pronunciations: dict[str, Texts] = {}
    intents: dict[str, _Intent]
    reject: Texts = []
    learning: _Learning = _Learning()


def read_app_yaml(file: YamlFile) -> Source:
    app = checked(_App, file.content, file.locate)
    builder = GrammarBuilder(readings=read_aloud(app.pronunciations))
    source = Source(builder, app.language, rejects=app.reject, pronunciations=app.pronunciations)
    source.learning = _learning_options(app.learning, file)
    source.paradigms = app.learning.classes
    for name, written in app.lists.items():
        source.lists[name] = read_list(name, written, file.locate(["lists", name]))
    for word, ways in app.pronunciations.items():
        if not ways or not all(map(spoken_words, [word, *ways])):
            message = f"{word!r} needs words that sound like it, as in `cortado: cor tah doe`."
            raise AppError(message, file.locate(["pronunciations", word]))
    for name, text in app.rules.items():
        symbols = read_template(text, source, app.rules, file.locate(["rules", name]))
        source.builder.define(RULE_PREFIX + name, [symbols])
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
    return source


def _learning_options(section: _Learning, file: YamlFile) -> LearningOptions:
    lexicon = [
        LexiconEntry(word, tuple(readings), file.locate(["learning", "lexicon", word]))
        for word, readings in section.lexicon.items()
    ]
    grammar = file.path.parent / section.grammar if section.grammar else None
    return LearningOptions(section.cut, lexicon, grammar, file.locate(["learning", "cut"]))


def _example(marked: str, intent: str, where: Location) -> Example:
    """Read "a [large](size) [mochas](drink=mocha) for [two](count:number)"."""
    if _MARKUP.search(_SLOT.sub("", marked)):
        raise AppError(
            f"cannot read the example {marked!r}. Write a slot as [words](slot); "
            "alternatives and {lists} belong under `templates`.",
            where,
        )
    text, spans, done = "", [], 0
    for match in _SLOT.finditer(marked):
        text += marked[done : match.start()]
        end, name = len(text) + len(match["text"]), match["slot"]
        value = match["value"] and plain_value(match["value"])
        spans.append(SlotSpan(len(text), end, name, match["list"] or name, value))
        text, done = text + match["text"], match.end()
    return Example(text + marked[done:], intent, tuple(spans), where)

"""Rasa's training data, `nlu.yml`: intents with entities, synonyms and lookup tables."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from purport._support.json_text import parse_json
from purport.errors import AppError, Location
from purport.formats.source import Source
from purport.formats.yaml_file import YamlFile
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.lists import Entry
from purport.grammar.tags import Scalar

_KINDS = ("intent", "synonym", "lookup", "regex")
_TO_REJECT = ("out_of_scope", "nlu_fallback")  # Rasa's names for what a bot does not handle
_ENTITY = re.compile(
    r"\[(?P<text>[^][]++)\]"
    r"(?:\((?P<entity>[^:()]++)(?::(?P<value>[^()]++))?\)|(?P<json>\{[^{}]*+\}|\[\s*+\{[^][]*+\]))"
)

_log = logging.getLogger(__name__)


def read_rasa(file: YamlFile, source: Source) -> Source:
    """Stories, rules and responses in the same file are passed over."""
    blocks = file.content["nlu"] if isinstance(file.content, dict) else None
    if not isinstance(blocks, list):
        raise AppError("nlu must be a list, of items like `- intent: greet`.", file.locate(["nlu"]))
    synonyms: dict[str, Scalar] = {}  # the value of each phrase
    lookups: dict[str, list[str]] = defaultdict(list)
    for index, block in enumerate(blocks):
        where = file.locate(["nlu", index])
        kinds = [kind for kind in _KINDS if isinstance(block, dict) and block.get(kind) is not None]
        if len(kinds) != 1:
            raise AppError(f"an item needs one of {', '.join(_KINDS)}. Give it one.", where)
        name, lines = block[kinds[0]], list(_lines(block, ["nlu", index], file))
        if not isinstance(name, Scalar):
            raise AppError(f"the {kinds[0]} must be a name. Put it in quotes.", where)
        if kinds == ["synonym"]:
            synonyms |= {text: name for text, _ in lines}
        elif kinds == ["lookup"]:
            lookups[str(name)] += [text for text, _ in lines]
        elif kinds == ["regex"]:
            _log.warning("%s: the regex %r is not used, as it cannot be spoken.", where, name)
        elif name in _TO_REJECT:
            source.rejects += [_example(text, "", at).text for text, at in lines]
        else:
            source.examples += [_example(text, str(name), at) for text, at in lines]
    _apply_synonyms(source, synonyms, lookups)
    return source


def _lines(
    block: Mapping[str, Any], keys: Sequence[object], file: YamlFile
) -> Iterator[tuple[str, Location]]:
    """The examples are one text of lines that start with a dash, or a list."""
    examples, where = block.get("examples"), file.locate([*keys, "examples"])
    if isinstance(examples, str):
        for number, line in enumerate(examples.split("\n"), start=(where.line or 0) + 1):
            text, at = line.strip(), Location(file.path, number)
            if text and not text.startswith(("-", "#")):
                raise AppError("an example must start with a dash. Add `- ` before it.", at)
            if text[1:] and text.startswith("-"):
                yield text[1:].strip(), at
    elif isinstance(examples, list):
        for index, item in enumerate(examples):
            written = item.get("text") if isinstance(item, dict) else item
            at = file.locate([*keys, "examples", index])
            if not isinstance(written, Scalar):
                raise AppError("an example must be text, or have `text`. Put it in quotes.", at)
            yield str(written).strip(), at
    elif examples is not None or block.keys() - {*_KINDS, "examples", "metadata"}:
        raise AppError("this needs `examples: |`, and a line below for each. Add that.", where)


def _example(marked: str, intent: str, where: Location) -> Example:
    """An entity is a list. It is the slot too, unless it has a role."""
    text, spans, done = "", [], 0
    for match in _ENTITY.finditer(marked):
        text += marked[done : match.start()]
        facts = _facts(match, where)
        entity, value = str(facts["entity"]).strip(), facts.get("value")
        slot, end = str(facts.get("role") or entity), len(text) + len(match["text"])
        spans.append(SlotSpan(len(text), end, slot, entity, value))
        text, done = text + match["text"], match.end()
    text += marked[done:]
    if re.search(r"\][({]", text):
        raise AppError(f"cannot read an entity in {marked!r}. Write [words](entity).", where)
    return Example(text, intent, tuple(spans), where)


def _facts(match: re.Match[str], where: Location) -> Mapping[str, Any]:
    if not match["json"]:
        return match.groupdict()
    advice = 'Write an entity like [Rome]{"entity": "city", "role": "to"}.'
    written = parse_json(match["json"], where, advice)
    facts = written[0] if isinstance(written, list) else written  # words fill one slot
    if not facts.get("entity") or not isinstance(facts.get("value"), Scalar | None):
        raise AppError(f"this is no entity. {advice}", where)
    return dict(facts)


def _apply_synonyms(
    source: Source, synonyms: Mapping[str, Scalar], lookups: Mapping[str, Sequence[str]]
) -> None:
    """A synonym belongs to no entity, so it joins each list that has its value."""
    value_of = {phrase.casefold(): value for phrase, value in synonyms.items()}
    values: dict[str, dict[str, Scalar]] = defaultdict(dict)  # of each list, by their lower case
    for index, example in enumerate(source.examples):
        spans = []
        for span in example.spans:
            phrase = example.text[span.start : span.end]
            value = value_of.get(phrase.casefold()) if span.value is None else span.value
            spans.append(replace(span, value=value))
            meant = phrase if value is None else value
            values[span.list_name].setdefault(str(meant).casefold(), meant)
        source.examples[index] = replace(example, spans=tuple(spans))
    for name, known in values.items():
        said = [(value_of.get(text.casefold(), text), text) for text in lookups.get(name, ())]
        for value, _ in said:
            known.setdefault(str(value).casefold(), value)
        said += [(value, text) for text, value in synonyms.items()]
        said += [(value, str(value)) for value in known.values()]
        source.further_entries[name] = [
            Entry(known[key], (text,))
            for value, text in said
            if (key := str(value).casefold()) in known and source.language.spoken.usual_words(text)
        ]
    for name in sorted(lookups.keys() - values.keys()):
        _log.warning("The lookup %r is not used, as no example has an entity of that name.", name)

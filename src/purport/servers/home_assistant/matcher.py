"""Matches a sentence as Home Assistant does, with hassil, but gives every reading."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hassil import Intents, RecognizeResult, SlotList, TextSlotList, TextSlotValue
from hassil.expression import TextChunk
from hassil.recognize import recognize_ranked
from hassil.util import normalize_text, remove_punctuation

from purport.formats.home_assistant.documents import Documents
from purport.formats.home_assistant.layout import Origin
from purport.formats.home_assistant.merging import ORIGIN, merged
from purport.servers.home_assistant.home import HERE, Place
from purport.servers.home_assistant.mentions import Fit, Mention

_Places = Iterable[tuple[str, str, Place]]  # as `Names.places` gives them


@dataclass(frozen=True)
class Reading:
    intent: str
    slots: Mapping[str, Any]  # `name` is as said, and `area` may be HERE
    mention: Mention | None  # that `name` is, unless that is free text
    said: Mapping[str, str]  # the words of the slots
    origin: Origin
    free_text: str  # of all its wildcards
    response: str | None  # a template
    written: str  # the sentence, with names as Home Assistant writes them


class Matcher:
    def __init__(self, path: Path, language: str) -> None:
        whole = merged(Documents(path, language), language)
        self._intents = Intents.from_dict(whole)
        responses = whole.get("responses") or {}
        self._responses = responses.get("intents") or {}
        self.errors: Mapping[str, str] = responses.get("errors") or {}

    def readings(
        self, text: str, mentions: Sequence[Mention], areas: _Places, floors: _Places
    ) -> list[Reading]:
        """In Home Assistant's order."""
        lists: dict[str, SlotList] = {
            "name": TextSlotList(
                "name",
                [_value(m.phrase, m.phrase, m.name, m.entities[0].context, m) for m in mentions],
            ),
            "area": TextSlotList("area", [_value(p, a.names[0], n) for p, n, a in areas]),
            "floor": TextSlotList("floor", [_value(p, f.names[0], n) for p, n, f in floors]),
        }
        context = {"area": {"value": HERE, "text": ""}}
        results = recognize_ranked(
            text, self._intents, lists, intent_context=context, best_slot_name="name"
        )
        return [r for result in results if (r := self._reading(result, text))]

    def _reading(self, result: RecognizeResult, text: str) -> Reading | None:
        entities = result.entities
        mention = (entities["name"].metadata or {}).get("mention") if "name" in entities else None
        if mention and mention.fit != Fit.NAME and not _has_verb(result, mention):
            return None
        for entity in sorted(entities.values(), key=lambda e: e.text_span or (), reverse=True):
            if entity.text_span and (name := (entity.metadata or {}).get("name")):
                text = text[: entity.text_span[0]] + name + text[entity.text_span[1] :]
        return Reading(
            result.intent.name,
            {slot: _plain(entity.value) for slot, entity in entities.items()},
            mention,
            {slot: entity.text.strip() for slot, entity in entities.items() if entity.text},
            (result.intent_metadata or {})[ORIGIN],
            " ".join(entity.text for entity in entities.values() if entity.is_wildcard),
            (self._responses.get(result.intent.name) or {}).get(result.response),
            text,
        )


def _value(
    phrase: str,
    value: str,
    name: str,
    context: dict[str, str] | None = None,
    mention: Mention | None = None,
) -> TextSlotValue:
    said = TextChunk(normalize_text(remove_punctuation(phrase)).strip())
    return TextSlotValue(said, value, context, {"name": name, "mention": mention})


def _has_verb(result: RecognizeResult, mention: Mention) -> bool:
    """A name alone means "turn it on", which is too little to act on a description."""
    template = result.intent_sentence.text if result.intent_sentence else ""
    required = re.sub(r"\[[^][]*\]|\{name\}", "", template or "")
    return bool(required.strip())


def _plain(value: object) -> object:
    """hassil gives every number as a float."""
    return int(value) if isinstance(value, float) and value.is_integer() else value

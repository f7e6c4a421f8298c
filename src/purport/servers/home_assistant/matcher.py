"""Matches a sentence as Home Assistant does, with hassil, but gives every reading."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hassil import Intents, RecognizeResult, SlotList, TextSlotList, TextSlotValue
from hassil.expression import TextChunk
from hassil.recognize import recognize_ranked
from hassil.util import normalize_text, remove_punctuation, remove_skip_words

from purport.formats.home_assistant.documents import Documents
from purport.formats.home_assistant.layout import Origin
from purport.formats.home_assistant.merging import ORIGIN, merged
from purport.grammar.canonical import Meaning
from purport.languages import Language
from purport.servers.home_assistant.home import HERE, Place
from purport.servers.home_assistant.mentions import Mention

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
    is_bare: bool  # it is only a name, which means "turn it on"

    def means(self, meaning: Meaning) -> bool:
        def folded(slots: Mapping[str, Any]) -> dict[str, str]:
            return {name: str(value).casefold() for name, value in slots.items()}

        return (self.intent, folded(self.slots)) == (meaning.intent, folded(meaning.slots))


class Matcher:
    def __init__(self, path: Path, language: Language) -> None:
        whole = merged(Documents(path, language.code), language.code)
        self._intents, self._language = Intents.from_dict(whole), language
        self._skipped = self._intents.skip_words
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
        return [self._reading(result, text) for result in results]

    def _reading(self, result: RecognizeResult, text: str) -> Reading:
        entities = result.entities
        mention = (entities["name"].metadata or {}).get("mention") if "name" in entities else None
        is_bare = bool(mention) and self._is_alone(text, entities["name"].text_span or (0, 0))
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
            is_bare,
        )

    def _is_alone(self, text: str, span: tuple[int, int]) -> bool:
        """Whether a name has only articles and skip words around it."""
        rest = remove_skip_words(f"{text[: span[0]]} {text[span[1] :]}", self._skipped, False)
        return self._language.wording.articles.issuperset(self._language.spoken.usual_words(rest))


def _value(
    phrase: str,
    value: str,
    name: str,
    context: dict[str, str] | None = None,
    mention: Mention | None = None,
) -> TextSlotValue:
    said = TextChunk(normalize_text(remove_punctuation(phrase)).strip())
    return TextSlotValue(said, value, context, {"name": name, "mention": mention})


def _plain(value: object) -> object:
    """hassil gives every number as a float."""
    return int(value) if isinstance(value, float) and value.is_integer() else value

"""Understands commands in one home, as text for Home Assistant's agent or as intents.

A sentence that Home Assistant's templates spell out is matched by them. Any other is understood by
the app, and put into such sentences, one a command. Either way its targets must be in the home.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from purport.app import App
from purport.errors import AppError
from purport.formats.templates import expansions
from purport.grammar.canonical import Meaning
from purport.recognition.hearing import Heard
from purport.result import Result
from purport.servers.home_assistant.built_in import VERBATIM
from purport.servers.home_assistant.clauses import joints, meanings_of, verb_fits
from purport.servers.home_assistant.home import Home, Place, list_value
from purport.servers.home_assistant.matcher import Matcher, Reading
from purport.servers.home_assistant.mentions import Fit, Mention, Names
from purport.servers.home_assistant.rewording import Rewording, call_lists
from purport.servers.home_assistant.targets import AmbiguousError, Order, orders

_LONGEST_TEXT = 500  # characters; hassil's time grows fast with free text

_Command = list[Reading]  # all the readings of one


class Call(NamedTuple):
    intent: str
    slots: dict[str, Any]
    response: str | None = None  # a template, which Home Assistant renders


class Agent:
    def __init__(self, app: App, matcher: Matcher, home: Home) -> None:
        self.app, self.home = app, home
        self._matcher = matcher
        self._language = app.definition.resolved_language
        self._names = Names(home, self._language)

    def read(self, text: str, here: Place | None) -> list[Call] | str | None:
        """The intents, or else the reason to speak, if the language has one."""
        try:
            found = self._orders(self._commands(text), here)
        except AmbiguousError:
            return self._matcher.errors.get("duplicate_targets")
        if not found:
            return self._matcher.errors.get("no_intent")
        is_new = [not at or o.reading is not found[at - 1].reading for at, o in enumerate(found)]
        return [_call(order, here, speaks) for order, speaks in zip(found, is_new, strict=True)]

    def hear(self, heard: Heard, rewords: bool) -> tuple[str, str]:
        """A sentence for Home Assistant, or else none and the open transcript.

        The grammar has only the exact names. If the transcript of a rejection describes an entity,
        the speech is searched again with that description.
        """

        def text_of(result: Result) -> str:
            sentence = self.sentence(result.text) if result.accepted else ""
            return sentence if rewords or not sentence else result.text

        lists = call_lists(self.app, self.home.lists)
        result = self.app.recognize(heard, lists=lists, transcript=True)
        text, transcript = text_of(result), result.transcript or result.text
        described = [m for m in self._mentions(transcript) if m.fit != Fit.NAME]
        if described and not text:
            names = [*self.home.lists["name"], *map(_list_value, described)]
            lists |= call_lists(self.app, {"name": names})
            text = text_of(self.app.recognize(heard, lists=lists))
        return text, transcript

    def sentence(self, text: str) -> str:
        """What Home Assistant's own agent takes to mean the same; empty if it is no command.

        Speech to text is not told the satellite, so this must be right in every area.
        """
        if any(reading.intent == VERBATIM for reading in self._readings(text)):
            return text
        if written := self._as_written(text):
            return written
        sentences = [self._stock_sentences(command) for command in self._commands(text)]
        if not sentences or not all(sentences):
            return ""
        joint = f" {self._language.home.conjunction} " if self._language.home else ", "
        return joint.join(each for command in sentences for each in command)

    def _commands(self, text: str) -> list[_Command]:
        """Free text may have swallowed a second command, so the app is asked about that too."""
        if len(text) > _LONGEST_TEXT:
            return []
        mentions = self._mentions(text)
        spelled = [r for r in self._readings(text, mentions) if r.intent != VERBATIM]
        if any(not joints(reading.free_text, self._language) for reading in spelled):
            return [spelled]
        exact = [mention for mention in mentions if mention.fit == Fit.NAME]
        for offered in [exact, mentions] if len(exact) < len(mentions) else [exact]:
            if len(commands := self._understood(text, offered, mentions)) > bool(spelled):
                return commands
        return [spelled] if spelled else []

    def _understood(
        self, text: str, offered: Sequence[Mention], mentions: Sequence[Mention]
    ) -> list[_Command]:
        lists = call_lists(self.app, self.home.lists | {"name": [*map(_list_value, offered)]})
        result = self.app.parse(text, lists=lists)
        if not (meanings := meanings_of(result, self._language)):
            return []
        rewording = Rewording(self.app, lists)
        commands = []
        for index, meaning in enumerate(map(rewording.narrowed, meanings)):
            has_own_words = len(meanings) == 1 or meaning.text != result.text
            text, readings = self._spelled_out(meaning, rewording, mentions, has_own_words)
            so_far, is_literal = meanings[: index + 1], rewording.adds_no_word(text, meaning)
            readings = [
                r for r in readings if verb_fits(so_far, _domain(r), is_literal, self._language)
            ]
            if not readings:
                return []
            commands.append(readings)
        return commands

    def _spelled_out(
        self, meaning: Meaning, rewording: Rewording, mentions: Sequence[Mention], is_own: bool
    ) -> tuple[str, _Command]:
        """Its closest sentence, and the readings. Words that are not its own choose no target."""
        for text in rewording.rewordings(meaning):
            if self._language.home or rewording.adds_no_word(text, meaning):
                said = {m.phrase.casefold() for m in mentions}
                known = [m for m in self._mentions(text) if m.phrase.casefold() in said]
                readings = [r for r in self._readings(text, known) if r.intent == meaning.intent]
                if same := [r for r in readings if _means(r, meaning)]:
                    return text, readings if is_own else same
        return "", []

    def _orders(self, commands: Sequence[_Command], here: Place | None) -> list[Order]:
        """All or none."""
        found = [orders(readings, self.home, here) for readings in commands]
        return [order for each in found for order in each] if all(found) else []

    def _stock_sentences(self, command: _Command) -> list[str]:
        """If the targets depend on the area, the words for them stay as they were said."""
        outcomes = [self._outcome(command, here) for here in (None, *self.home.areas)]
        if not (possible := [outcome for outcome in outcomes if outcome]):
            return []
        readings = [order.reading for outcome in possible for order in outcome]
        if _is_stock(readings[0]) and all(reading is readings[0] for reading in readings):
            return [readings[0].written]
        if all(outcome == possible[0] for outcome in outcomes):
            return [self._reworded(order) for order in possible[0]]
        local = next((r for r in readings if not r.mention), readings[0])
        return [local.written if _is_stock(local) else self._reworded(Order(local, local.slots))]

    def _outcome(self, command: _Command, here: Place | None) -> list[Order]:
        try:
            return self._orders([command], here)
        except AmbiguousError:
            return []

    def _reworded(self, order: Order) -> str:
        """Only a sentence that Home Assistant is sure to read so; else the speaker's own."""
        reading, entity = order.reading, order.entity
        if reading.mention and not entity:
            return reading.written
        slots = dict(order.slots)
        if entity:  # a name brings its own domain
            slots = {k: v for k, v in slots.items() if k not in ("domain", "device_class")}
        names = [list_value(slots["name"], slots["name"], entity.context)] if entity else []
        lists = call_lists(self.app, self.home.lists | {"name": names})
        meaning = Meaning(reading.intent, slots, reading.written, reading.said)
        for text in Rewording(self.app, lists, stock_only=True).rewordings(meaning):
            first = next(filter(_is_stock, self._readings(text)), None)
            if first and _means(first, meaning):
                return first.written
        return reading.written

    def _as_written(self, text: str) -> str | None:
        """The trigger or answer that has these words, as it writes them: "channel 5"."""
        words = self._language.spoken.usual_words
        return next((own for own in self._verbatim() if words(own) == words(text)), None)

    def _verbatim(self) -> Iterator[str]:
        for template in self.home.sentences:
            if any(map(str.isdigit, template)):
                try:
                    yield from expansions(template, {})
                except AppError:  # it has a wildcard
                    continue

    def _mentions(self, text: str) -> list[Mention]:
        return self._names.mentions(text[:_LONGEST_TEXT])

    def _readings(self, text: str, mentions: Sequence[Mention] | None = None) -> list[Reading]:
        areas, floors = (self._names.places(text, p) for p in (self.home.areas, self.home.floors))
        mentions = self._mentions(text) if mentions is None else mentions
        return self._matcher.readings(text, mentions, areas, floors)


def _list_value(mention: Mention) -> object:
    return list_value(mention.phrase, mention.phrase, mention.entities[0].context)


def _domain(reading: Reading) -> object:
    return reading.mention.entities[0].domain if reading.mention else reading.slots.get("domain")


def _is_stock(reading: Reading) -> bool:
    """Whether Home Assistant's own agent has it."""
    return reading.origin != "further" and (not reading.mention or reading.mention.fit == Fit.NAME)


def _means(reading: Reading, meaning: Meaning) -> bool:
    def folded(slots: Any) -> dict[str, str]:
        return {name: str(value).casefold() for name, value in slots.items()}

    return (reading.intent, folded(reading.slots)) == (meaning.intent, folded(meaning.slots))


def _call(order: Order, here: Place | None, speaks: bool) -> Call:
    """Responses are written for the slots' words, which travel beside their values."""
    reading, slots = order.reading, dict(order.slots)
    response = reading.response if speaks else None
    if here:
        slots["preferred_area_id"] = here.id
    said = {k: text for k, text in reading.said.items() if slots.get(k) != text and k in slots}
    if response and "slots" in response and said:
        slots["said"] = said
        response = "{% set slots = dict(slots, **slots.said) %}" + response
    return Call(reading.intent, slots, response)

"""Understands commands in one home, as text for Home Assistant's agent or as intents.

Commands that Home Assistant's templates spell out are matched by them. Any other is understood by
the app, and put into such a sentence. Either way its targets must be in the home.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from purport.app import App
from purport.errors import AppError
from purport.formats.templates import expansions
from purport.grammar.canonical import Meaning
from purport.options import MIN_CONFIDENCE
from purport.recognition.hearing import Heard
from purport.result import Result
from purport.servers.home_assistant.built_in import VERBATIM
from purport.servers.home_assistant.clauses import Clauses, Command
from purport.servers.home_assistant.home import Home, Place, list_value
from purport.servers.home_assistant.matcher import Matcher, Reading
from purport.servers.home_assistant.mentions import Fit, Names, longest
from purport.servers.home_assistant.paraphrase import paraphrased
from purport.servers.home_assistant.rewording import Rewording, call_lists
from purport.servers.home_assistant.targets import AmbiguousError, Order, orders

_LONGEST_TEXT = 500  # characters; hassil's time grows fast with free text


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

        The grammar has only the exact names. If the words of a rejection are a command that
        describes an entity, the speech is searched again with that description, and must agree.
        Any speech fits free text, so the words around that must be in the open transcript too.
        """
        lists = call_lists(self.app, self.home.lists)
        result = self.app.recognize(heard, lists=lists, transcript=True)
        transcript = result.transcript or result.text
        sentence = self.sentence(_sure_words(result))
        proposal = "" if sentence else next(filter(self.sentence, (result.text, transcript)), "")
        if described := [m for m in self._names.mentions(proposal) if m.fit != Fit.NAME]:
            names = [*self.home.lists["name"], *(mention.list_value for mention in described)]
            result = self.app.recognize(heard, lists=lists | call_lists(self.app, {"name": names}))
            sentence, words = self.sentence(_sure_words(result)), self._language.spoken.usual_words
            sentence *= words(sentence) == words(self.sentence(proposal))
        if sentence and (framing := self._framing(result.text)):
            transcript = heard.sound(self.app.models).transcript(result.text)
            sentence *= framing.issubset(self._language.spoken.usual_words(transcript))
        return (result.text if sentence and not rewords else sentence), transcript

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
        joint = f" {self._language.wording.conjunction} "
        return joint.join(each for command in sentences for each in command)

    def _framing(self, text: str) -> set[str]:
        """Of a sentence with free text, the words that tell its command: "play"."""
        readings, words = self._readings(text), self._language.spoken.usual_words
        if not readings or not all(reading.free_text for reading in readings):
            return set()
        rest = set(words(text)).difference(words(" ".join(readings[0].said.values())))
        return {word for word in rest if not self._language.wording.is_function_word(word)}

    def _commands(self, text: str) -> list[Command]:
        if not 0 < len(text) <= _LONGEST_TEXT:
            return []
        verbs = self._language.home.verbs if self._language.home else ()  # "switch" and "lock"
        mentions = longest([m for m in self._names.mentions(text) if m.phrase.lower() not in verbs])
        places = self._names.places(text, (*self.home.areas, *self.home.floors))
        targets = [*(mention.phrase for mention in mentions), *(phrase for phrase, *_ in places)]
        clauses = Clauses(text, targets, self._language, self._commanding)
        if (commands := clauses.commands()) or clauses.is_joined():
            return commands
        if clauses.is_corrected():
            targets = sorted(targets, key=text.casefold().rfind)[-1:]
        command = paraphrased(self.app, self.home, text, mentions, targets, self._commanding)
        return [command] if command else []

    def _commanding(self, text: str) -> Command:
        """Only an exact name may stand alone, for "turn it on"."""
        return [
            reading
            for reading in self._readings(text)
            if reading.intent != VERBATIM and (_is_stock(reading) or not reading.is_bare)
        ]

    def _orders(self, commands: Sequence[Command], here: Place | None) -> list[Order]:
        """All or none."""
        found = [orders(readings, self.home, here) for readings in commands]
        return [order for each in found for order in each] if all(found) else []

    def _stock_sentences(self, command: Command) -> list[str]:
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

    def _outcome(self, command: Command, here: Place | None) -> list[Order]:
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
            if first and first.means(meaning):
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

    def _readings(self, text: str) -> list[Reading]:
        areas, floors = (self._names.places(text, p) for p in (self.home.areas, self.home.floors))
        return self._matcher.readings(text, self._names.mentions(text), areas, floors)


def _sure_words(result: Result) -> str:
    """Only the words are needed, so two meanings of the same words are no rivals."""
    chance = sum(each.confidence for each in result.nbest if each.text == result.text)
    is_sure = result.accepted or (result.guess is not None and chance >= MIN_CONFIDENCE)
    return result.text if is_sure else ""


def _is_stock(reading: Reading) -> bool:
    """Whether Home Assistant's own agent has it."""
    return reading.origin != "further" and (not reading.mention or reading.mention.fit == Fit.NAME)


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

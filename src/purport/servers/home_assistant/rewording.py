"""From a command to the sentences of the app's grammar that mean it."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import islice, product

from purport.app import App
from purport.formats.home_assistant.sentences import FURTHER
from purport.formats.list_notation import read_lists
from purport.grammar.canonical import Canonical, Meaning
from purport.grammar.cfg import Grammar
from purport.grammar.counts import NoSuchValue
from purport.grammar.lists import Values
from purport.grammar.tags import Scalar, Tag
from purport.result import Result
from purport.servers.home_assistant.home import CONTEXT_AREA, HERE

_MOST_COMMANDS = 32
_TARGETS = {"name", "area", "floor"}


def call_lists(app: App, names: Mapping[str, object] | None = None) -> dict[str, object]:
    """Those of the lists that the app has, and HERE for its area, unless it fixes that itself."""
    own = app.definition.lists
    here = {CONTEXT_AREA: [HERE]} if own.get(CONTEXT_AREA) == Values(()) else {}
    return {name: values for name, values in (names or {}).items() if name in own} | here


def meanings_of(result: Result) -> list[Meaning]:
    """An intent takes one value a slot, so "the lamp and the fan" makes two."""
    spans = {span.slot: result.text[span.start : span.end] for span in result.spans}
    meanings = (
        Meaning(command.intent, dict(zip(command.slots, values, strict=True)), result.text, spans)
        for command in result.commands
        for values in product(*command.slots.values())
    )
    taken = list(islice(meanings, _MOST_COMMANDS + 1))
    return taken if len(taken) <= _MOST_COMMANDS else []


class Rewording(Canonical):
    """With `stock_only`, it gives only sentences that Home Assistant's own agent takes."""

    def __init__(self, app: App, lists: Mapping[str, object], stock_only: bool = False) -> None:
        definition = app.definition.replacing_lists(read_lists(lists))
        grammar, self._language = definition.grammar(), definition.resolved_language
        if stock_only:
            grammar = Grammar({**grammar.rules, FURTHER: []}, grammar.start)
        super().__init__(grammar, definition.lists, self._language, self._value)

    def narrowed(self, meaning: Meaning) -> Meaning:
        """A command with no target reaches the whole home, which the speaker must have said."""
        if meaning.slots.keys() & _TARGETS:
            return meaning
        said, words = self._language.spoken.usual_words(meaning.text), self._language.home
        if words and any(word in words.everywhere for word in said):
            return meaning
        if any(self.adds_no_word(text, meaning) for text in self.rewordings(meaning)):
            return meaning
        local = meaning._replace(slots={**meaning.slots, "area": HERE})
        return local if self.rewordings(local) else meaning

    def adds_no_word(self, text: str, meaning: Meaning) -> bool:
        words = self._language.spoken.usual_words
        return set(words(text)) <= set(words(meaning.text))

    def _value(self, tags: Sequence[Tag]) -> Scalar | None:
        try:
            return self._language.slot_types.value_of(tags, date.today(), "")
        except NoSuchValue:
            return None

"""What an addition would teach an app, and where it contradicts what the app has."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from purport.authoring.additions import Addition, ListValue, Reject
from purport.authoring.marking import Marker
from purport.authoring.outline import Outline
from purport.grammar.examples import Example
from purport.grammar.lists import Values

_LISTED = "listed under reject"  # the reason of such a rejection


class Remark(NamedTuple):
    text: str
    is_warning: bool = False


def review(
    addition: Addition, outline: Outline, marker: Marker, given_lists: frozenset[str]
) -> Iterator[Remark]:
    if isinstance(addition, ListValue):
        if (value := marker.value(addition.words, addition.list_name)) is not None:
            yield Remark(f"The list already has these words, for “{value}”.", True)
        return
    sentence = addition.sentence if isinstance(addition, Reject) else addition
    words = outline.spoken.usual_words
    said = words(sentence.text)
    same = (example for example in outline.definition.examples if words(example.text) == said)
    for intent in dict.fromkeys(example.intent for example in same):
        yield Remark(f"This is already an example of {intent or 'the app'}.", True)
    result = outline.app.parse(sentence.text)
    if isinstance(addition, Reject):
        if result.reason == _LISTED:
            yield Remark("The app already rejects this.", True)
        return
    if result.reason == _LISTED:
        yield Remark("This contradicts a reject, which wins. Remove that from the file too.", True)
    elif result.accepted and result.intent != addition.intent:
        yield Remark(f"The app now takes this as {result.intent}.", True)
    if addition.intent and addition.intent not in outline.app.intents:
        yield Remark(f"{addition.intent} is a new intent.")
    yield from _of_marks(addition, outline, marker, given_lists)


def _of_marks(
    example: Example, outline: Outline, marker: Marker, given_lists: frozenset[str]
) -> Iterator[Remark]:
    lists, slots = outline.definition.lists, {slot.name for slot in outline.slots(example.intent)}
    for name, count in Counter(span.slot for span in example.spans).items():
        if count > 1:
            yield Remark(f"The slot {name} gets {count} values.", True)
    for span in example.spans:
        words, name = example.text[span.start : span.end], span.list_name
        if span.slot not in slots and example.intent in outline.app.intents:
            yield Remark(f"{example.intent} gains the slot {span.slot}.")
        if name not in lists or marker.value(words, name) is not None:
            continue
        if span.value is not None:
            yield Remark(f"“{words}” becomes a way to say “{span.value}”.")
        elif not isinstance(lists[name], Values):
            yield Remark(f"“{words}” is no value of {name}, and would be taken as text.", True)
        elif name in given_lists:
            yield Remark(f"“{words}” is not in {name}, whose values come from outside.", True)
        else:
            yield Remark(f"“{words}” becomes a new value of {name}.")

"""Gives "it" and "that one" the last value that fits in their place."""

from collections.abc import Callable, Sequence

from purport.dialogue.slots import Slots
from purport.dialogue.state import Draft, Mention, meaning_of
from purport.grammar.hollowing import kind_token
from purport.result import Command, Result
from purport.understanding.courtesies import token_range
from purport.understanding.request import Request

_KEPT = 6  # mentions


def mentioned(
    drafts: Sequence[Draft], earlier: Sequence[Mention], slots: Slots, request: Request
) -> list[Mention]:
    """The things that the drafts name, before the earlier ones. A number is not a thing."""
    new = [
        Mention(value, words)
        for draft in reversed(drafts)
        if any(isinstance(values[0], str) for values in draft.slots.values())
        for slot, own in slots.wordings(draft, request).items()
        for value, words in zip(draft.slots[slot], own, strict=True)
        if isinstance(value, str)
    ]
    return [*dict.fromkeys([*new, *earlier])][:_KEPT]


def resolved(
    result: Result,
    mentions: Sequence[Mention],
    slots: Slots,
    request: Request,
    parse: Callable[[str], Result],
) -> Result | None:
    """The result of the same sentence with a value for its pronoun, if the app takes one."""
    text = result.text
    words = slots.language.spoken.spoken_words(text)
    pronoun = slots.language.answers.reference.search(" ".join(word.text for word in words))
    if not pronoun:
        return None
    first, last = token_range(pronoun)
    start, end = words[first].start, words[last - 1].end
    if any(span.start <= start < span.end for span in result.spans):
        return None
    best: Result | None = None
    for mention in mentions:
        tried = parse(text[:start] + mention.words + text[end:])
        commands = meant.commands if (meant := meaning_of(tried)) else []
        is_same = not result.accepted or [c.intent for c in commands] == [
            c.intent for c in result.commands
        ]
        if is_same and any(_stands_for(pronoun[0], mention, c, slots) for c in commands):
            if tried.accepted:
                return tried
            best = best or tried
    return best


def _stands_for(pronoun: str, mention: Mention, command: Command, slots: Slots) -> bool:
    """In an app that has "what time is it in {city}", "it" is no city."""
    frames = slots.frames(Draft(command.intent, command.slots))
    sentences = [frame.tokens for frame in frames.sentences.values()] if frames else []
    return any(
        not any(pronoun in tokens and kind_token(slot) in tokens for tokens in sentences)
        for slot, values in command.slots.items()
        if mention.value in values
    )

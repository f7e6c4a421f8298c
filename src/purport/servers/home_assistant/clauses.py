"""The commands of an understood sentence, each with its own words, and a check of their verbs."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

from purport.grammar.canonical import Meaning
from purport.languages import Language
from purport.result import Result

_MOST_COMMANDS = 32
_SWITCHES = ("HassTurnOn", "HassTurnOff")


def meanings_of(result: Result, language: Language) -> list[Meaning]:
    """An intent takes one value a slot, so "the lamp and the fan" makes two.

    The text of each is its clause, or else the whole sentence.
    """
    calls = (
        (command.intent, dict(zip(command.slots, values, strict=True)))
        for command in result.commands
        for values in itertools.product(*command.slots.values())
    )
    if len(taken := list(itertools.islice(calls, _MOST_COMMANDS + 1))) > _MOST_COMMANDS:
        return []
    text, meanings = result.text, []
    for (intent, slots), (start, end) in zip(
        taken, _clauses(result, len(taken), language), strict=True
    ):
        spans = {s.slot: text[s.start : s.end] for s in result.spans if start <= s.start < end}
        meanings.append(Meaning(intent, slots, text[start:end], spans))
    return meanings


def joints(text: str, language: Language, at_marks: bool = True) -> list[tuple[int, int]]:
    """Where two commands may meet."""
    word = rf"\b{language.home.conjunction}\b" if language.home else "(?!)"
    pattern = rf",?\s*{word}|[,;]" if at_marks else word
    return [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]


def _clauses(result: Result, count: int, language: Language) -> list[tuple[int, int]]:
    for at_marks in (False, True):
        outside = [
            (start, end)
            for start, end in joints(result.text, language, at_marks)
            if not any(span.start <= start < span.end for span in result.spans)
        ]
        if len(outside) + 1 == count:
            edges = [0, *itertools.chain(*outside), len(result.text)]
            return list(zip(edges[::2], edges[1::2], strict=True))
    return [(0, len(result.text))] * count


def verb_fits(
    meanings: Sequence[Meaning], domain: object, is_literal: bool, language: Language
) -> bool:
    """Whether the last command, if an on or off, has a verb of its domain in its clause or before.

    To Home Assistant, "lock the garage door" would be "open" it, and "close the door" "unlock".
    A command needs no such verb if it `is_literal`: a sentence of the grammar, with words added.
    """
    intent, words = meanings[-1].intent, language.home
    if not words or intent not in _SWITCHES:
        return True
    own = {verb for pair in words.own_verbs.values() for verbs in pair for verb in verbs}
    for meaning in reversed(meanings):
        if meaning.intent != intent:
            return False  # the name stands alone, which would mean "turn it on"
        if verbs := own.union(words.switching).intersection(_frame(meaning, language)):
            break
    if pair := words.own_verbs.get(str(domain)):
        wanted = set(pair[_SWITCHES.index(intent)])
        return bool(verbs & wanted) and not (verbs & own).difference(wanted, words.switching)
    return not verbs.isdisjoint(words.switching) if verbs else is_literal


def _frame(meaning: Meaning, language: Language) -> Counter[str]:
    """The words outside its slots."""
    words = language.spoken.usual_words
    return Counter(words(meaning.text)) - Counter(words(" ".join(meaning.spans.values())))

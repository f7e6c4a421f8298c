"""Tells yes from no, and both from a cancellation, a request to repeat and a doubt."""

import re
from collections.abc import Container, Sequence
from typing import Literal

from purport.languages import Language
from purport.words import Words

Verdict = Literal["yes", "no", "cancel", "repeat", "doubt"]


def verdict(said: Words, language: Language, own_words: Container[str] = ()) -> Verdict | None:
    """Of an answer to a yes-or-no question. `own_words` are those of what was asked about.

    A yes must open the answer, and be followed by nothing that could limit it.
    """
    answers = language.answers
    if bare := bare_verdict(said, language):
        return bare
    rest = after_yes(said, language)
    statement = _before_enquiry(rest, language)
    if answers.doubt.search(" ".join(said)) or answers.repeat.search(" ".join(rest)):
        return "no" if answers.no.match(" ".join(said)) else "doubt"
    if answers.no.search(" ".join(statement)) or answers.change.search(" ".join(rest)):
        return "no"
    if len(rest) == len(_fluent(said, language)):
        return None
    left = _without([answers.yes, answers.approval], statement)
    return "yes" if all(is_padding(w, language) or w in own_words for w in left) else None


def bare_verdict(said: Words, language: Language) -> Verdict | None:
    """Of an utterance that holds nothing else."""
    answers, found = language.answers, list[Verdict]()
    patterns: list[tuple[Verdict, re.Pattern[str]]] = [
        ("repeat", answers.repeat),
        ("doubt", answers.doubt),
        ("cancel", answers.cancel),
        ("cancel", answers.halt),
        ("no", answers.no),
        ("yes", answers.yes),
        ("yes", answers.approval),
    ]
    for name, pattern in patterns:
        if (rest := _without([pattern], said)) != said:
            found.append(name)
            said = rest
    wording = language.wording
    left = _without([wording.courtesies, wording.asides], _fluent(said, language))
    if left or not found:
        return None
    return "no" if found[0] == "doubt" and "no" in found else found[0]


def after_yes(said: Words, language: Language) -> Words:
    """What follows the words of agreement that open an utterance."""
    answers, rest = language.answers, _fluent(said, language)
    while True:
        text = " ".join(rest)
        found = [m for p in (answers.yes, answers.approval) if (m := p.match(text))]
        if not found:
            return rest
        rest = tuple(text[max(match.end() for match in found) :].split())


def is_padding(word: str, language: Language) -> bool:
    wording = language.wording
    return word in language.answers.padding | wording.fillers or wording.is_function_word(word)


def _before_enquiry(said: Words, language: Language) -> Words:
    """In "yes, what does it cost", the question leaves the yes standing."""
    text = " ".join(said)
    enquiry = language.answers.enquiry.search(text)
    return tuple(text[: enquiry.start()].split()) if enquiry else said


def _fluent(said: Words, language: Language) -> Words:
    return tuple(word for word in said if word not in language.wording.fillers)


def _without(patterns: Sequence[re.Pattern[str]], said: Words) -> Words:
    for pattern in patterns:
        said = tuple(pattern.sub("", " ".join(said)).split())
    return said

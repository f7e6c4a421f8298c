"""Tells yes from no, and both from a cancellation, a request to repeat and a doubt."""

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from purport.languages import Language
from purport.understanding.courtesies import plain
from purport.understanding.parts import parts_of
from purport.words import Words

Verdict = Literal["yes", "no", "cancel", "repeat", "doubt"]

_IDLE_PARTS = ("remark", "question", "addition")
_MARK = re.compile("[.,;:!?]")


class Parted(NamedTuple):
    """An answer's three parts, any of which may be empty: "Yes, send it. What does it cost?"."""

    agreement: Words
    statement: Words
    enquiry: Words
    is_outright: bool  # a real yes, or a sentence of its own: not "okay, ..."


def verdict(text: str, language: Language, asked: Collection[str] = ()) -> Verdict | None:
    """Of an answer to a yes-or-no question, whose words are `asked`.

    A yes must open the answer, and be followed by nothing that could limit it.
    """
    answers, said = language.answers, language.spoken.usual_words(text)
    if bare := bare_verdict(said, language):
        return bare
    agreement, statement, enquiry, is_outright = parted(text, language)
    stated, asking = " ".join(statement), " ".join(enquiry)
    if answers.no.match(stated) or answers.cancel.match(stated):
        return "no"
    if (
        answers.doubt.search(stated)
        or answers.doubt.match(asking)
        or answers.repeat.search(f"{stated} {asking}")
    ):
        return "no" if answers.no.search(stated) and not agreement else "doubt"
    if answers.no.search(stated) or answers.change.search(f"{stated} {asking}"):
        return "no"
    left = _without([answers.yes, answers.approval, language.wording.courtesies], statement)
    is_idle = all(is_padding(word, language) or word in asked for word in left)
    if not agreement:  # to ask for something else is to decline
        is_request = bool(statement) and (
            plain(statement, language.wording, ()).is_request
            or bool(language.wording.courtesies.match(stated))
        )
        return "no" if is_request and not is_idle else None
    is_praise = bool(answers.approval.search(stated))
    if _is_limited(left, is_idle or is_praise, asked, language):
        return None
    return "yes" if is_idle or is_outright else None


def bare_verdict(said: Words, language: Language) -> Verdict | None:
    """Of an utterance that holds nothing else."""
    answers, wording, found = language.answers, language.wording, list[Verdict]()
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
    left = _without([wording.courtesies], tuple(w for w in said if w not in wording.fillers))
    # "Okay, sorry" and "yes, hang on" are no yes.
    if not found or (left if found[0] == "yes" else _without([wording.asides], left)):
        return None
    return "no" if found[0] == "doubt" and "no" in found else found[0]


def parted(text: str, language: Language) -> Parted:
    answers, wording = language.answers, language.wording
    words = [w for w in language.spoken.spoken_words(text) if w.text not in wording.fillers]
    said = tuple(word.text for word in words)

    def length(patterns: Sequence[re.Pattern[str]], at: int) -> int:
        matches = (pattern.match(" ".join(said[at:])) for pattern in patterns)
        return max((len(match[0].split()) for match in matches if match), default=0)

    start, agrees, is_outright = 0, False, False
    while step := length([answers.yes, answers.approval, wording.courtesies], start):
        agrees |= bool(length([answers.yes, answers.approval], start))
        is_outright |= bool(length([answers.yes], start))
        start += step
        is_outright |= agrees and text[words[start - 1].end :][:1] in (".", "!")
    start *= agrees

    def opens_clause(at: int) -> bool:
        gap = text[words[at - 1].end : words[at].start]
        return at == start or bool(_MARK.search(gap) or length([answers.link], at - 1))

    end = next(
        (
            at
            for at in range(start, len(said))
            if length([answers.enquiry], at)
            or (length([answers.question], at) and opens_clause(at))
        ),
        len(said),
    )
    while start < end < len(said) and length([answers.link], end - 1):
        end -= 1
    return Parted(said[:start], said[start:end], said[end:], is_outright)


def is_padding(word: str, language: Language) -> bool:
    wording = language.wording
    return (
        word in language.answers.padding
        or word in wording.fillers
        or wording.is_function_word(word)
    )


def _is_limited(rest: Words, is_idle: bool, asked: Collection[str], language: Language) -> bool:
    """As in "yes, tomorrow", "yes, in the garage" and "yes, turn it off"."""
    answers, wording, text = language.answers, language.wording, " ".join(rest)
    parts = (part for part in parts_of(rest, (), wording) if part.form.kind not in _IDLE_PARTS)
    return (
        any(word not in asked for part in parts for word in rest[part.start : part.end])
        or bool(answers.denial.search(text) or answers.limit.search(text))
        or any(word not in asked and answers.halt.match(word) for word in rest)
        or any(not wording.opposites.get(word, frozenset()).isdisjoint(asked) for word in rest)
        or (not is_idle and rest[0] in wording.prepositions | wording.articles)
    )


def _without(patterns: Sequence[re.Pattern[str]], said: Words) -> Words:
    for pattern in patterns:
        said = tuple(pattern.sub("", " ".join(said)).split())
    return said

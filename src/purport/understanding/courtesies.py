"""Leaves out what only makes a request polite or fluent. A token is a word, or `{slot}`."""

import re
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from purport.languages.wording import Wording


class Plain(NamedTuple):
    places: list[int]  # of the tokens that are left
    is_request: bool  # it opened with a way to ask, so it is no question and no remark


def plain(tokens: Sequence[str], wording: Wording, own_words: Container[str] | None) -> Plain:
    """Asides go too, unless they are `own_words` or that is None: "right" may be a direction.

    Where courtesies are all there is, as in "thank you", they stay.
    """
    places = [at for at, token in enumerate(tokens) if token not in wording.fillers]
    question, is_request = wording.parts.get("question"), False

    def cut(pattern: re.Pattern[str], is_free: Callable[[list[str], list[str]], bool]) -> bool:
        said = [tokens[at] for at in places]
        for match in pattern.finditer(" ".join(said)):
            start, end = token_range(match)
            if end - start < len(said) and is_free(said[:start], said[start:end]):
                del places[start:end]
                return True
        return False

    def is_aside(_: list[str], words: list[str]) -> bool:
        return own_words is not None and not all(word in own_words for word in words)

    def asks(before: list[str], _: list[str]) -> bool:
        """In "do we need milk", "we need" asks for nothing."""
        nonlocal is_request
        is_request |= not before
        is_asked = question is not None and question.match(" ".join(tokens[at] for at in places))
        return not before or not (is_asked or before[-1] in wording.auxiliaries)

    while (
        cut(wording.requests, asks)
        or cut(wording.courtesies, lambda *_: True)
        or cut(wording.asides, is_aside)
    ):
        pass
    return Plain(places or [*range(len(tokens))], is_request)


def token_range(match: re.Match[str]) -> tuple[int, int]:
    """Of a match in tokens that are joined by spaces."""
    start = match.string.count(" ", 0, match.start())
    return start, start + match[0].count(" ") + 1


def is_slot(token: str) -> bool:
    return token[0] == "{"

"""Finds the parts of a sentence that can change or undo a request: a time, a condition, a sign."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from purport.languages.wording import NUMBER, VALUE, PartKind, Wording
from purport.understanding.courtesies import is_slot, token_range

_OF_FREE_TEXT = ("time", "condition", "exception", "withdrawal")


class Form(NamedTuple):
    kind: PartKind
    slot: str = ""  # the token of the slot that it bears on
    key: str = ""  # a unit, or the word that is negated


class Part(NamedTuple):
    form: Form
    start: int  # tokens
    end: int


def parts_of(
    tokens: Sequence[str], numbers: Container[str], wording: Wording, is_request: bool = False
) -> Iterator[Part]:
    """`numbers` are the tokens of those slots that hold a number or measure."""
    text = " ".join(t if not is_slot(t) else NUMBER if t in numbers else VALUE for t in tokens)
    for kind, pattern in wording.parts.items():
        if kind == "clause" or (is_request and kind in ("question", "remark")):
            continue
        for match in pattern.finditer(text):
            start, end = token_range(match)
            is_whole = kind in ("question", "remark")
            slot = "" if is_whole else next(filter(is_slot, tokens[start:end]), "")
            yield Part(Form(kind, slot, match.groupdict().get("key") or ""), start, end)
    for at, token in enumerate(tokens):
        end = at + 1
        while token in numbers and end < len(tokens) and tokens[end] in wording.units:
            yield Part(Form("unit", token, wording.units[tokens[end]]), end, end + 1)
            end += 1


def parts_in_value(before: str, words: Sequence[str], wording: Wording) -> Iterator[Part]:
    """What free text may have swallowed: "milk tomorrow", but not the title "tomorrow"."""
    is_introduced = before in wording.introducers
    if (clause := wording.parts.get("clause")) and clause.search(" ".join(words)):
        yield Part(Form("clause"), 0, len(words))
    for form, start, end in parts_of([before, *words], (), wording):
        is_title = start == 1 and (is_introduced or form.kind == "time")
        if end > 1 and form.kind in _OF_FREE_TEXT and not is_title:
            yield Part(form, max(start - 1, 0), end - 1)

"""Sentences with their slots marked: "a [large](size) [mochas](drink=mocha)"."""

import re
from collections.abc import Sequence

from purport.errors import AppError, Location
from purport.formats.yaml_file import plain_value
from purport.grammar.examples import SlotSpan

MARK = re.compile(  # possessive, so that a long run of spaces is not tried in every split
    r"\[(?P<text>[^][]++)\]\( *+(?P<slot>[^():=|]++)"
    r"(?:: *+(?P<list>[^():=]++))?(?:= *+(?P<value>[^()]++))?\)"
)
_TEMPLATE_SYNTAX = re.compile(r"[][{}|]")


def has_marks(text: str) -> bool:
    return bool(MARK.search(text))


def read_marked(marked: str, where: Location | None) -> tuple[str, tuple[SlotSpan, ...]]:
    """The plain text, and its slots. "[two](count:number)" names a slot and its list."""
    if _TEMPLATE_SYNTAX.search(MARK.sub("", marked)):
        raise AppError(
            f"cannot read the example {marked!r}. Write a slot as [words](slot); "
            "alternatives and {lists} belong under `templates`.",
            where,
        )
    text, spans, done = "", [], 0
    for match in MARK.finditer(marked):
        text += marked[done : match.start()]
        name, list_name, value = (part.rstrip() for part in match.groups("")[1:])
        end = len(text) + len(match["text"])
        spans.append(SlotSpan(len(text), end, name, list_name or name, plain_value(value)))
        text, done = text + match["text"], match.end()
    return text + marked[done:], tuple(spans)


def write_marked(text: str, spans: Sequence[SlotSpan]) -> str:
    """The inverse of `read_marked`."""
    marked = text
    for span in reversed(spans):
        label = span.slot + f":{span.list_name}" * (span.list_name != span.slot)
        label += f"={span.value}" * (span.value is not None)
        mark = f"[{text[span.start : span.end]}]({label})"
        marked = marked[: span.start] + mark + marked[span.end :]
    if read_marked(marked, None) != (text, tuple(spans)):
        raise AppError(f"{marked!r} would be misread. Use names and values without ( ) : =.")
    return marked

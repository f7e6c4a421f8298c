"""A manifest of labelled sentences, as an app."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from purport.errors import AppError, Location
from purport.formats.manifest import Row, folded, read_manifest
from purport.formats.source import Source
from purport.grammar.examples import Example, SlotSpan
from purport.grammar.tags import Scalar
from purport.words import SpokenForms


def read_manifest_app(path: Path, source: Source) -> Source:
    source.is_manifest = True
    first_rows: dict[str, Row] = {}
    for row in read_manifest(path):
        first = first_rows.setdefault(folded(row.intent or ""), row)
        if row.intent != first.intent:
            other = f"{first.intent!a} on line {first.where.line}"
            raise AppError(
                f"the intent {row.intent!a} is nearly {other}. Spell both alike.", row.where
            )
        if row.text is None:
            raise AppError('an example needs its "text". Add it, or remove the line.', row.where)
        if row.is_labelled and row.intent is None:
            source.rejects.append(row.text)
        else:
            spans = _spans(row, row.text, source.language.spoken)
            source.examples.append(Example(row.text, row.intent, spans, row.where))
    return source


def _spans(row: Row, text: str, spoken: SpokenForms) -> tuple[SlotSpan, ...]:
    values = dict(row.slots or {})
    places = row.spans if row.spans is not None else _found(values, text, spoken, row.where)
    spans: list[SlotSpan] = []
    done = 0
    for start, end, name in sorted(places, key=lambda place: (place[0], -place[1])):
        if spans and start < end <= done and end - start < done - spans[-1].start:
            continue  # words fill one slot, so the town in "Hotel Paris" is part of the name
        if not done <= start < end <= len(text):
            message = f"the span of {name!r} overlaps another or leaves the text. Mend `spans`."
            raise AppError(message, row.where)
        value = values.pop(name, None)  # `slots` gives only the first of each
        is_own = isinstance(value, Scalar) and value != text[start:end]
        spans.append(SlotSpan(start, end, name, name, value if is_own else None))
        done = end
    return tuple(spans)


def _found(
    values: Mapping[str, Any], text: str, spoken: SpokenForms, where: Location
) -> list[tuple[int, int, str]]:
    """Place slots that come without spans. Long values go first, as short ones may be in them."""
    places = []
    for name, value in sorted(values.items(), key=lambda item: -len(str(item[1]))):
        if not (place := _as_written(str(value), text) or _as_spoken(str(value), text, spoken)):
            message = f"the value of {name!r} is not in the text. Add `spans`; in a table, mark it "
            raise AppError(f"{message}as [words]({name}={value}), or remove the column.", where)
        start, end = place
        places.append((start, end, name))
        text = text[:start] + "\0" * (end - start) + text[end:]
    return places


def _as_written(value: str, text: str) -> tuple[int, int] | None:
    words = (re.sub("['’]", "['’]", re.escape(word)) for word in value.split())
    match = re.search(r"(?<!\w)" + r"\s+".join(words) + r"(?!\w)", text, re.IGNORECASE)
    return match.span() if match else None


def _as_spoken(value: str, text: str, spoken: SpokenForms) -> tuple[int, int] | None:
    """The value 2 is found in "two lattes"."""
    words, wanted = spoken.spoken_words(text), spoken.usual_words(value)
    for start in range(len(words) if wanted else 0):
        if tuple(word.text for word in words[start : start + len(wanted)]) == wanted:
            return words[start].start, words[start + len(wanted) - 1].end
    return None

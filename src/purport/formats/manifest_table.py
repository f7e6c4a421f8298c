"""A manifest as a table: one utterance a row, with a column for its intent and for each slot."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from purport._support.json_text import parse_json
from purport.errors import Location, PurportError
from purport.formats.marked_text import has_marks, read_marked
from purport.formats.table import Line, Table, separators_of, table_from, top_lines
from purport.formats.yaml_file import plain_value

Records = list[tuple[Location, dict[str, Any]]]  # as the lines of a JSON manifest

# Of each key's names, the first that the table has counts. Any other is then a slot's.
_NAMES = {
    "text": ("text", "sentence", "utterance", "example", "phrase", "query", "transcript"),
    "intent": ("intent", "label", "category"),
    **{key: (key,) for key in ("id", "audio", "speaker")},
    **{key: (key, f"{key}s") for key in ("note", "comment", "remark")},
    **{key: (key,) for key in ("slots", "spans", "commands")},
}
_AS_JSON = ("slots", "spans", "commands")
_SLOT_COLUMN = re.compile(r"slots?[.:] ?(.+)", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"-?\d+,\d\d?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_WHOLE_WITH_POINT = re.compile(r"(-?\d+)\.0+")  # a column of numbers with gaps is saved so


def has_header(text: str, path: Path) -> bool:
    """Whether plain text starts like a table, with a column of sentences and some other."""
    found = _header(text, path)
    if not found or len(found[0].filled) < 2:
        return False
    return found[1] == "\t" or len(_keys(found[0].cells)) > 1


def read_records(text: str, path: Path) -> Records:
    if not (found := _header(text, path)):
        message = "no row names a column `text` or `audio`. Put a header above the rows, such as "
        raise PurportError(f"{message}`text,intent`.", Location(path, 1))
    header, separator = found
    records = list(_records(table_from(header, text, separator, path)))
    if not records:
        raise PurportError("there are no rows below the header. Add some.", header.where)
    _check_filled_down(records)
    return records


def _header(text: str, path: Path) -> tuple[Line, str] | None:
    """The row and separator that show the most known columns; of equals, the widest and first."""
    rows = (
        (line, separator)
        for separator in separators_of(text)
        for line in top_lines(text, separator, path)
        if {"text", "audio"}.intersection(_keys(line.cells).values())
    )
    return max(rows, key=lambda row: (len(_keys(row[0].cells)), len(row[0].filled)), default=None)


def _keys(columns: Sequence[str]) -> dict[str, str]:
    """The manifest's key for each column that is no slot."""
    by_name = {column.casefold(): column for column in reversed(columns)}
    found = {key: [by_name[n] for n in names if n in by_name] for key, names in _NAMES.items()}
    return {columns[0]: key for key, columns in found.items() if columns}


def _records(table: Table) -> Iterator[tuple[Location, dict[str, Any]]]:
    keys = _keys(table.header.cells)
    others = [column for column in table.header.filled if column not in keys]
    slots = {column: match[1] for column in others if (match := _SLOT_COLUMN.fullmatch(column))}
    if not slots and "slots" not in keys.values() and "intent" in keys.values():
        slots = {column: _uncapitalised(column, keys) for column in others}
    for where, cells in table.records():
        record: dict[str, Any] = {keys.get(c, c): cell for c, cell in cells.items() if cell}
        if "intent" in keys.values() and record.get("intent", "null").casefold() == "null":
            record["intent"] = None
        for key in record.keys() & _AS_JSON:
            advice = f"The column `{key}` holds JSON, as in a manifest."
            record[key] = parse_json(record[key], where, advice)
        if slots and isinstance(record.setdefault("slots", {}), dict):
            record["slots"] |= {
                name: _value(cells[c], table) for c, name in slots.items() if cells[c]
            }
        if has_marks(record.get("text", "")):
            record |= _unmarked(record, where)
        yield where, record


def _uncapitalised(name: str, known_columns: Iterable[str]) -> str:
    """Beside "Text" and "Intent", the capital of "Size" is only the header's style."""
    if all(column.isupper() for column in known_columns):
        return name.lower()
    is_styled = all(column[0].isupper() for column in known_columns) and not name.isupper()
    return name[0].lower() + name[1:] if is_styled else name


def _value(cell: str, table: Table) -> object:
    number = cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell
    if table.separator != ";" and _THOUSANDS.fullmatch(cell):  # semicolons go with decimal commas
        number = cell.replace(",", "")
    number = whole[1] if (whole := _WHOLE_WITH_POINT.fullmatch(number)) else number
    return value if isinstance(value := plain_value(number), int | float) else cell


def _unmarked(record: Mapping[str, Any], where: Location) -> dict[str, Any]:
    text, spans = read_marked(record["text"], where)
    if any(span.list_name != span.slot for span in spans):
        raise PurportError("here a slot has the list of its own name. Write [words](slot).", where)
    values = {s.slot: text[s.start : s.end] if s.value is None else s.value for s in spans[::-1]}
    given = record.get("slots")
    if isinstance(given, dict) and (unmarked := sorted(given.keys() - values.keys())):
        raise PurportError(f"the slot {unmarked[0]!r} is not marked. Mark all or none.", where)
    places = [(span.start, span.end, span.slot) for span in spans]
    return {"text": text, "slots": given or values, "spans": places}


def _check_filled_down(records: Records) -> None:
    """An empty intent marks a sentence to reject, but merged cells are saved empty too."""
    intents = [record.get("intent", "") for _, record in records]
    named = [intent for intent in intents if intent]
    gaps = [at for at in range(1, len(intents)) if intents[at] is None and intents[at - 1]]
    are_headings = len(set(named)) == len(named) and len(gaps) > 1
    for at, (where, record) in enumerate(records):
        if intents[at] is None and (record.get("slots") or (are_headings and at in gaps)):
            message = "this row has no intent. Fill it in; a merged cell holds only its first row. "
            raise PurportError(f"{message}Put sentences to reject last, without slots.", where)

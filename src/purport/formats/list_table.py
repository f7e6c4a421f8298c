"""Lists from a table: a column for each, or a row for each value with its other ways to say it."""

from pathlib import Path

from purport.errors import AppError, Location
from purport.formats.table import Line, Table, separators_of, table_from, top_lines
from purport.formats.yaml_file import plain_value


def read_list_table(text: str, path: Path) -> dict[str, object]:
    """The lists by name, written as in an app."""
    table = _table(text, path)
    names = [name.casefold() for name in table.header.cells]
    if "list" in names and "value" in names:
        return _by_rows(table, names.index("list"), names.index("value"))
    records = [cells for _, cells in table.records()]
    return {
        name: [_value(cell) for cell in dict.fromkeys(row[name] for row in records) if cell]
        for name in table.header.filled
    }


def _by_rows(table: Table, list_at: int, value_at: int) -> dict[str, object]:
    lists: dict[str, list[object]] = {}
    for where, cells in table.lines:
        if not all(any(cells[at : at + 1]) for at in (list_at, value_at)):
            raise AppError("this row needs a list and a value. Fill both in.", where)
        others = [cell for at, cell in enumerate(cells) if cell and at not in (list_at, value_at)]
        lists.setdefault(cells[list_at], []).append({_value(cells[value_at]): others})
    return dict(lists)


def _value(cell: str) -> object:
    return cell if (value := plain_value(cell)) is None else value


def _table(text: str, path: Path) -> Table:
    """The header is the first row with several cells, unless the table has one column."""
    tops = {each: _below_title(top_lines(text, each, path)) for each in separators_of(text)}
    if not all(tops.values()):
        raise AppError("the table is empty. Name a list at the top of each column.", Location(path))
    # Values hold commas far more often than tabs or semicolons, which come first.
    for separator, lines in tops.items():
        if lines[0].filled[1:] or 2 * sum(len(line.cells) > 1 for line in lines) >= len(lines):
            header = next((line for line in lines if line.filled[1:]), lines[0])
            return table_from(header, text, separator, path)
    separator, lines = next(iter(tops.items()))
    return table_from(lines[0], text, separator, path)


def _below_title(lines: list[Line]) -> list[Line]:
    """A first row of several words, with an empty row below it, is a title."""
    is_apart = len(lines) > 1 and lines[1].number > lines[0].number + 1
    return lines[1:] if is_apart and any(" " in cell for cell in lines[0].cells) else lines

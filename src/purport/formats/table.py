"""CSV and TSV files, as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from purport.errors import Location, PurportError

SUFFIXES = (".csv", ".tsv", ".tab")
SEPARATORS = "\t;,"
TOP_ROWS = 30  # among which the header is looked for

_REMARKS = ("# ", "```")  # the second is around a table that was pasted from Markdown
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)  # a first line that Excel obeys


class Line(NamedTuple):
    where: Location
    cells: Sequence[str]

    @property
    def number(self) -> int:
        return self.where.line or 0

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Table:
    separator: str
    header: Line
    lines: Sequence[Line]  # below it; none is empty

    def records(self) -> Iterator[tuple[Location, dict[str, str]]]:
        """Each row's cells by their columns' names. A first column without one numbers the rows."""
        names = self.header.cells
        for name in filter(None, names):
            if names.count(name) > 1:
                raise PurportError(
                    f"two columns are named {name!r}. Rename one.", self.header.where
                )
        for where, cells in self.lines:
            if cells == names:  # the header again, as at the top of a page
                continue
            for index, cell in enumerate(cells):
                if cell and index and not any(names[index : index + 1]):
                    message = f"{cell!r} is in a column without a name. Name the column, or put "
                    raise PurportError(f"{message}quotes around a cell that holds a comma.", where)
            padded = [*cells, *[""] * len(names)]
            yield where, {name: padded[index] for index, name in enumerate(names) if name}


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def separators_of(text: str) -> str:
    """Those that are worth trying."""
    return stated[1] if (stated := _STATED_SEPARATOR.match(text)) else SEPARATORS


def top_lines(text: str, separator: str, path: Path) -> list[Line]:
    """The first rows. The separator is only a guess, so stray quotes are no fault."""
    return list(islice(read_lines(text, separator, path, strict=False), TOP_ROWS))


def table_from(header: Line, text: str, separator: str, path: Path) -> Table:
    lines = read_lines(text, separator, path)
    return Table(separator, header, [line for line in lines if line.number > header.number])


def read_lines(text: str, separator: str, path: Path, strict: bool = True) -> Iterator[Line]:
    """The rows that are neither empty nor a remark, with the spaces in each cell tidied."""
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number = 1
    if _STATED_SEPARATOR.match(text):
        next(reader)
        number += 1
    try:
        for cells in reader:
            tidied = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells]
            line = Line(Location(path, number), tidied)
            if line.filled and not (len(line.filled) == 1 and line.cells[0].startswith(_REMARKS)):
                yield line
            number = reader.line_num + 1
    except csv.Error as error:
        if strict:
            message = f'cannot read this row ({error}). Close its quotes, and write "" for a quote.'
            raise PurportError(message, Location(path, number)) from error

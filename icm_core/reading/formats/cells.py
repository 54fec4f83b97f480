"""Cut delimited text into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from icm_core.errors import InputError

DELIMITERS = "\t;,|"

# A title, a blank row or two, and then the header.
HEADER_WITHIN = 12


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """Yield each row that is not empty."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            stripped = [cell.strip() for cell in cells]
            if any(stripped) and not re.fullmatch(r"sep=.?|[-:=]{3,}", "".join(stripped)):
                yield Row(reader.line_num, stripped)
    except csv.Error:
        raise InputError(f"Line {reader.line_num} is too long to be a row.") from None


def is_typed_line(text: str) -> bool:
    """One line with figures in it is neither rows nor a header."""
    return "\n" not in text and any(map(str.isdigit, text))


def heading(cell: str) -> str:
    return " ".join(re.sub(r"\(.*|[_:.-]", " ", cell[:60].casefold()).split())


def records(text: str, *columns: str) -> list[list[str]] | None:
    """Return the named columns of each row under a header that has them all, if there is one."""
    if is_typed_line(text):
        return None
    for delimiter in DELIMITERS:
        rows = rows_of(text, delimiter)
        for _, header in zip(range(HEADER_WITHIN), rows, strict=False):
            headings = [heading(cell) for cell in header.cells[:50]]
            if set(columns) <= set(headings):
                positions = [headings.index(column) for column in columns]
                return [
                    _picked(row, positions, len(header.cells))
                    for row in rows
                    if row.cells != header.cells
                ]
    return None


def _picked(row: Row, positions: list[int], width: int) -> list[str]:
    if len(row.cells) < width:
        raise InputError(f"Line {row.line} is cut off.")
    return [row.cells[position] for position in positions]

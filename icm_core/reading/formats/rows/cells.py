"""Cut delimited text into rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from icm_core.errors import InputError
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.figures import Amount

DELIMITERS = "\t;,|"
HEADER_WITHIN = 12  # A title, a blank row or two, and then the header.
_CONTENT = re.compile(r"[^\s,;|].*")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.cells).strip()[:40]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def with_cell(self, column: int | None, text: str) -> "Row":
        return Row(self.line, [text if i == column else c for i, c in enumerate(self.cells)])


class _Lines:
    """The lines that hold something. A search passes over empty ones far faster than a loop."""

    def __init__(self, text: str) -> None:
        self.text, self.number = text, 1

    def __iter__(self) -> Iterator[str]:
        counted = 0
        for match in _CONTENT.finditer(self.text):
            start = self.text.rfind("\n", 0, match.start()) + 1
            self.number += self.text.count("\n", counted, start)
            counted = start
            yield self.text[start : match.end() + 1]


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """Yield each row that is not empty."""
    lines = _Lines(text)
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            stripped = [cell.strip() for cell in cells]
            if any(stripped) and not re.fullmatch(r"sep=.?|[-:=]{3,}", "".join(stripped)):
                yield Row(lines.number, stripped)
    except csv.Error:
        raise InputError(f"Line {lines.number} is too long to be a row.") from None


def as_text(rows: Iterable[Iterable[str]]) -> str:
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def amount_in(cell: str) -> Amount | None:
    try:
        return read_amount(cell) if len(cell) < 40 and re.search(r"\d", cell) else None
    except InputError:
        return None


def is_typed_line(text: str) -> bool:
    """One line with figures in it, or one too long for a cell, is neither rows nor a header."""
    first, _, rest = text.partition("\n")
    return len(first) >= csv.field_size_limit() or (not rest and bool(re.search(r"\d", first)))


def heading(cell: str) -> str:
    return " ".join(re.sub(r"\(.*|[_:.-]", " ", cell[:60].casefold()).split())


def records(text: str, *columns: str) -> list[list[str]] | None:
    """Return the named columns of each row under a header that has them all, if there is one."""
    if is_typed_line(text):
        return None
    for delimiter in (mark for mark in DELIMITERS if mark in text):
        rows = rows_of(text, delimiter)
        for _, header in zip(range(HEADER_WITHIN), rows, strict=False):
            headings = [heading(cell) for cell in header.cells[:50]]
            if set(columns) <= set(headings):
                positions = [headings.index(column) for column in columns]
                below = [row for row in rows if row.cells != header.cells]
                if cut := next((row for row in below if len(row.cells) < len(header.cells)), None):
                    raise InputError(f"Line {cut.line} is cut off.")
                return [[row.cells[position] for position in positions] for row in below]
    return None

"""Cut delimited text into rows of cells, and say what a cell or a heading means."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from icm_core.errors import InputError
from icm_core.reading.languages import values, wording
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.figures import Amount

HEADER_WITHIN = 12  # A title, a blank row or two, and then the header.
WIDEST = 50
YEAR = re.compile(r"20[1-4]\d")
_FILLED_LINE = re.compile(r"(?m)^.*[^\s,;|].*\n?")  # A search passes empty ones faster than a loop.


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.cells).strip()[:40]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def delimiters_in(text: str) -> list[str]:
    """Return the delimiters that the text may use, or none if it cannot be rows at all."""
    first, _, rest = text.partition("\n")
    if len(first) >= csv.field_size_limit() or (not rest and re.search(r"\d", first)):
        return []
    return [mark for mark in "\t;,|" if mark in text]


def rows_of(text: str, delimiter: str) -> Iterator[Row]:
    """Yield each row that is not empty."""
    line, counted, start = 1, 0, 0
    lines = (text[(start := found.start()) : found.end()] for found in _FILLED_LINE.finditer(text))
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            line, counted = line + text.count("\n", counted, start), start
            stripped = [cell.strip() for cell in cells]
            if any(stripped) and not re.fullmatch(r"sep=.?|[-:=]{3,}", "".join(stripped)):
                yield Row(line, stripped)
    except csv.Error:
        line += text.count("\n", counted, start)
        raise InputError(f"Line {line} is too long to be a row.") from None


def as_text(rows: Iterable[Iterable[str]]) -> str:
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def records(text: str, *columns: str) -> list[list[str]] | None:
    """Return the named columns of each row under a header that has them all, if there is one."""
    for delimiter in delimiters_in(text):
        rows = rows_of(text, delimiter)
        for header in islice(rows, HEADER_WITHIN):
            headings = [" ".join(_words(cell)) for cell in header.cells[:WIDEST]]
            if set(columns) <= set(headings):
                below = [row for row in rows if row.cells != header.cells]
                if cut := next((row for row in below if len(row.cells) < len(header.cells)), None):
                    raise InputError(f"Line {cut.line} is cut off.")
                return [[row.cells[headings.index(each)] for each in columns] for row in below]
    return None


def amount_in(cell: str) -> Amount | None:
    try:
        return read_amount(cell) if len(cell) < 40 and re.search(r"\d", cell) else None
    except InputError:
        return None


def role_of(heading: str) -> str:
    """Say what a column with this heading holds, as the languages' `headings` have it."""
    words, roles = _words(heading), values("headings")
    if "%" in heading or words[-1:] == ("id",):
        return "other"
    plain = tuple(word for word in words if (word,) not in values("around_chips"))
    if roles.get(plain) == "chips":
        return "blinds" if re.search(r"(?i)\((in )?bbs?\)", heading) else "chips"
    return roles.get(words, "")


def _words(heading: str) -> tuple[str, ...]:
    return wording(re.sub(r"\(.*|[_:.?-]", " ", heading[:60]))

"""A night's table with a column of knockouts, as tournament software copies it."""

from icm_core.errors import InputError
from icm_core.names import in_quotes
from icm_core.reading.fields.entries import mentioned
from icm_core.reading.formats.rows.cells import Row, rows_of
from icm_core.reading.nights.sheets.headings import find_header

_NEEDED = {"name", "place", "knockouts"}
_COUNTS = {"knockouts": "KOs", "rebuys": "rebuys"}


def as_order(text: str) -> str:
    """Write such a table as a typed order. One with cells that this would lose is left as it is."""
    try:
        header = find_header(text) if "\n" in text else None
    except InputError:
        return text
    if not header or any(
        cell and at not in header.used for at, cell in enumerate(header.row.cells)
    ):
        return text
    columns = header.columns
    if not _NEEDED <= columns.keys() <= {*_NEEDED, *_COUNTS, "player", "won"}:
        return text
    top, *rows = rows_of(text, header.delimiter)
    if top != header.row or not all(
        row.cell(columns["place"]).isdecimal() and len(row.cells) <= len(top.cells) for row in rows
    ):
        return text
    return "\n".join(_line(row, columns) for row in rows)


def _line(row: Row, columns: dict[str, int]) -> str:
    place, name, won = (row.cell(columns.get(role)) for role in ("place", "name", "won"))
    counts = [
        f"({count} {word})"
        for role, word in _COUNTS.items()
        if (count := row.cell(columns.get(role))) not in ("", "0")
    ]
    who = name if mentioned(name) else in_quotes(name)
    return " ".join(filter(None, [f"{place}.", who, won, *counts]))

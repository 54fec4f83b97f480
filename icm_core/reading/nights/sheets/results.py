"""Bring either layout to one form: a result for each player and night, with its cells by role."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from icm_core.reading.fields.entries import is_total
from icm_core.reading.formats.rows.cells import Row, amount_in, rows_of
from icm_core.reading.nights.sheets.days import is_date, is_full_date
from icm_core.reading.nights.sheets.headings import Header
from icm_core.reading.nights.sheets.options import (
    MAX_NIGHTS,
    MAX_ROWS,
    ImportOptions,
    QuestionError,
)

_ABSENT = {"dnp", "abs", "absent", "did not play"}
_BLANKS = {"-", "–", "—", "n/a", "na", *_ABSENT}
_SUMMARY = re.compile(r"(?i)(?:night|game|week|sub) ?totals?|runners|entries|entrants|players")
_NAMING_A_NIGHT = ("date", "night", "season")
_CELLS = {"Places": "place", "Points": "points", "Money won": "won"}
_ORDINAL = re.compile(r"(?i)\d+(?:st|nd|rd|th)")


@dataclass(frozen=True)
class Result:
    line: int
    cells: dict[str, str]

    def __getitem__(self, role: str) -> str:
        return self.cells.get(role, "")


def is_too_long(text: str, header: Header) -> bool:
    """This reads no cell's meaning, so that a refusal is quick."""
    rows = list(islice(_rows(text, header), MAX_ROWS + 1))
    if header.nights:
        results = sum(len(row.cells) - row.cells.count("") - 1 for row in rows)
        return len(header.nights) > MAX_NIGHTS or max(results, len(rows)) > MAX_ROWS
    columns = [header.columns.get(role) for role in _NAMING_A_NIGHT]
    nights = {tuple(map(row.cell, columns)) for row in rows}
    return len(rows) > MAX_ROWS or sum(map(any, nights)) > MAX_NIGHTS


def results_in(text: str, header: Header, typed: ImportOptions) -> list[Result]:
    rows = [row for row in _rows(text, header) if _is_result(row, header)]
    if not header.nights:
        place = header.columns.get("place")
        absent = {row.line for row in rows if row.cell(place).casefold() in _ABSENT}
        results = _filled_down([_result(row, header) for row in rows])
        return [each for each in results if each.line not in absent]
    nights = set(header.nights)
    filled = ((row, at) for row in rows for at in range(len(row.cells)) if _cell(row, at))
    played = sorted((each for each in filled if each[1] in nights), key=lambda each: each[1])
    role = _role_of_cells([row.cell(at) for row, at in played], typed.cells)
    dates = {at: cell for at in header.nights if is_date(cell := header.row.cell(at))}

    def result(row: Row, at: int) -> Result:
        night = {"date": dates.get(at, ""), "night": header.row.cell(at), "column": str(at)}
        return Result(row.line, _result(row, header).cells | night | {role: row.cell(at)})

    return [result(row, at) for row, at in played]


def _rows(text: str, header: Header) -> Iterator[Row]:
    return (row for row in rows_of(text, header.delimiter) if row.line > header.row.line)


def _is_result(row: Row, header: Header) -> bool:
    """A long sheet may repeat its header, end with totals, or have another table beside it."""
    name = row.cell(header.columns["name"])
    has_cells = name or any(row.cell(at) for at in (*header.columns.values(), *header.nights))
    is_sum = not header.is_export and (
        is_total(name) or is_total(row.cells[0]) or _SUMMARY.fullmatch(name)
    )
    return bool(has_cells) and not is_sum and row.cells != header.row.cells


def _result(row: Row, header: Header) -> Result:
    cells = {role: _cell(row, at) for role, at in header.columns.items()}
    name = f"{row.cell(header.columns['name'])} {cells.get('surname', '')}"
    if "date" not in cells and is_full_date(cells.get("night", "")):
        cells["date"] = cells["night"]
    spill = "".join(row.cells[len(header.row.cells) :])
    return Result(row.line, cells | {"name": name.strip(), "spill": spill})


def _cell(row: Row, column: int) -> str:
    return "" if (cell := row.cell(column)).casefold().lstrip("$€£ ") in _BLANKS else cell


def _filled_down(results: list[Result]) -> list[Result]:
    """A sheet with merged cells names each night only on its first row."""
    for role in _NAMING_A_NIGHT:
        if not any(above[role] and above[role] == row[role] for above, row in pairwise(results)):
            for above, row in pairwise(results):
                if role != "date" or row["night"] in ("", above["night"]):
                    row.cells[role] = row[role] or above[role]
    return results


def _role_of_cells(cells: list[str], answer: int | None) -> str:
    """Bare numbers never tell: 1 to 9 may be places, or points for each player outlasted."""
    if answer is not None:
        return list(_CELLS.values())[answer]
    if all(map(_ORDINAL.fullmatch, cells)):
        return "place"
    if all((amount := amount_in(c)) and (amount.currencies or not amount.value) for c in cells):
        return "won"
    question = (
        f"Are the figures under each night, such as {cells[0][:20]}, places, points or money?"
    )
    raise QuestionError(question, "cells", tuple(_CELLS))

"""Bring either layout to one form: a result for each player and night, with its cells by role."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from icm_core.errors import InputError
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

HIDDEN = "hidden row"
_ABSENT = {"dnp", "abs", "absent", "did not play"}
_BLANKS = {"-", "–", "—", "n/a", "na", *_ABSENT}
_SUMMARY = re.compile(
    r"(?i)(?:(?:night|game|week|sub) ?totals?|runners|entries|entrants|(?:# ?|no\.? of )?players"
    r"|field(?: size)?|(?:total |prize )?po(?:t|ol)|average|check|host|venue|date|buy-?in):?"
)
_NUMBERED_NIGHT = re.compile(r"(?i)(?:game|week|night|round|event) ?#?\d")
_KEY = re.compile(r"(?i)(?<!\w)([x*/]) = (?:absent|did(?: not|n['’]t) play)")
_LOSS = re.compile(r"\D?[-−(]\D?\d")
_NAMING_A_NIGHT = ("date", "night", "season")
_CELLS = {"Places": "place", "Points": "points", "Money won": "won"}
_ORDINAL = re.compile(r"(?i)\d+(?:st|nd|rd|th)")


@dataclass(frozen=True)
class Result:
    line: int
    cells: dict[str, str]

    def __getitem__(self, role: str) -> str:
        return self.cells.get(role, "")

    @property
    def night(self) -> tuple[str, ...]:
        return tuple(self[role] for role in (*_NAMING_A_NIGHT, "column"))


def is_too_long(text: str, header: Header) -> bool:
    """Count rows and nights without reading their cells, so that a refusal is quick."""
    rows = list(islice(_rows(text, header), MAX_ROWS + 1))
    if header.nights:
        results = sum(len(row.cells) - row.cells.count("") - 1 for row in rows)
        results //= max(map(len, header.parts.values()), default=1)
        return len(header.nights) > MAX_NIGHTS or max(results, len(rows)) > MAX_ROWS
    columns = [header.columns.get(role) for role in _NAMING_A_NIGHT]
    nights = {tuple(map(row.cell, columns)) for row in rows}
    return len(rows) > MAX_ROWS or sum(map(any, nights)) > MAX_NIGHTS


def results_in(text: str, header: Header, typed: ImportOptions) -> list[Result]:
    rows = [row for row in _rows(text, header) if _is_result(row, header)]
    if key := _KEY.search(text):
        rows = [Row(r.line, ["absent" if c == key[1] else c for c in r.cells]) for r in rows]
    return _across(rows, header, typed) if header.nights else _down(rows, header, text)


def _down(rows: list[Row], header: Header, text: str) -> list[Result]:
    captions = _captions(text, header)
    by_line = {row.line: _result(row, header) for row in rows} | captions
    place = header.columns.get("place")
    skipped = {*captions, *(row.line for row in rows if row.cell(place).casefold() in _ABSENT)}
    return [
        each
        for each in _filled_down([by_line[line] for line in sorted(by_line)])
        if each.line not in skipped and any(each[role] for role in ("name", "place", "won"))
    ]


def _captions(text: str, header: Header) -> dict[int, Result]:
    """With no column for it, each night may have a line above it, as `Game 2 - 9 May 2025`."""
    if header.columns.keys() & {"date", "night"}:
        return {}
    found = {}
    for row in rows_of(text, header.delimiter):
        if row.cell(header.columns.get("place")).isdecimal() or sum(map(bool, row.cells)) > 2:
            continue
        pieces = re.split(r" [-–—@] |: |[|()]", "|".join(row.cells)[:200])
        day = next(filter(is_date, map(str.strip, pieces)), "")
        if day or _NUMBERED_NIGHT.match(row.text):
            found[row.line] = Result(row.line, {"date": day, "night": f"line {row.line}"})
    return found if len(found) > 1 else {}


def _across(rows: list[Row], header: Header, typed: ImportOptions) -> list[Result]:
    nights, parts = set(header.nights), header.parts
    filled = [(at, row) for row in rows for at in range(len(row.cells)) if _cell(row, at)]
    if not parts:
        role = _role_of_cells([row.cell(at) for at, row in filled if at in nights], typed.cells)
        parts = {at: {role: at} for at in nights}
    starts = {at: start for start, columns in parts.items() for at in columns.values()}
    played = {(starts[at], row.line): row for at, row in filled if at in starts}
    dates = {at: cell for at in nights if is_date(cell := header.row.cell(at))}

    def result(row: Row, at: int) -> Result:
        night = {"date": dates.get(at, ""), "night": header.row.cell(at), "column": str(at)}
        own = {role: _cell(row, column) for role, column in parts[at].items()}
        return Result(row.line, _result(row, header).cells | night | own)

    return [result(row, at) for (at, _), row in sorted(played.items())]


def _rows(text: str, header: Header) -> Iterator[Row]:
    return (
        row
        for row in rows_of(text, header.delimiter)
        if row.line > header.row.line and row.cells != [HIDDEN]
    )


def _is_result(row: Row, header: Header) -> bool:
    """A long sheet may repeat its header, end with totals, or have another table beside it."""
    name = row.cell(header.columns["name"])
    has_cells = name or any(row.cell(at) for at in (*header.columns.values(), *header.nights))
    is_placed = row.cell(header.columns.get("place"))[:1].isdecimal()
    is_sum = not header.is_export and (
        is_total(name) or is_total(row.cells[0]) or (_SUMMARY.fullmatch(name) and not is_placed)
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
    """Say what a grid's cells hold. Ask about bare numbers, which may be places or points."""
    if loss := next(filter(_LOSS.match, cells), None):
        raise InputError(
            f"A figure such as {loss[:20]} is a loss, which hides what was paid and won. "
            "Give each player a row for each night, under Date, Player, Buy-in and Won."
        )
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

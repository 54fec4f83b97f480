"""Spreadsheet rows: CSV, TSV or pasted cells, with or without a header."""

import re
from decimal import Decimal
from itertools import islice

from icm_core.errors import InputError
from icm_core.reading.amounts import read_amount
from icm_core.reading.entries import is_total
from icm_core.reading.formats.cells import (
    DELIMITERS,
    HEADER_WITHIN,
    Row,
    heading,
    is_typed_line,
    rows_of,
)
from icm_core.reading.formats.sheet import Sheet, Stack, plain, sheet_of
from icm_core.reading.slips import is_table_talk
from icm_core.reading.tokens import Token
from icm_core.table import MAX_PLAYERS

_HEADINGS = {
    "name": r"(player|screen|nick|user)? ?(name|player)s?",
    "chips": r"(total |current |final )?(chips?|stacks?)( ?(count|stack|size)s?)?|count",
    "blinds": r"bbs?|big blinds",
    "bounty": r"bount(y|ies)|head|ko",
    "prize": r"prizes?( money)?|payouts?",
}

Columns = dict[str, int]


def read(text: str) -> Sheet | None:
    if is_typed_line(text):
        return None
    samples = {mark: list(islice(rows_of(text, mark), HEADER_WITHIN)) for mark in DELIMITERS}
    for find in (_under_header, _without_header):
        for delimiter, sample in samples.items():
            if found := find(sample, delimiter):
                first_row, columns, notes = found
                rows = list(
                    islice(rows_of(text, delimiter), first_row, first_row + MAX_PLAYERS + 2)
                )
                return _sheet(rows, columns, notes)
    return None


def _under_header(sample: list[Row], delimiter: str) -> tuple[int, Columns, list[str]] | None:
    for index, row in enumerate(sample):
        found = [
            (role, column)
            for column, cell in enumerate(row.cells[:50])
            for role, pattern in _HEADINGS.items()
            if re.fullmatch(pattern, heading(cell))
        ]
        columns = dict(found)
        has_figures = columns.keys() & {"chips", "blinds", "prize"}
        if not has_figures or len(row.cells) < 2 or any(map(_amount, row.cells[:50])):
            continue
        if len(columns) < len(found):
            raise InputError(f"Line {row.line} has two columns for one thing. Remove one of them.")
        if "chips" not in columns and "blinds" in columns:
            columns["chips"] = columns["blinds"]
        elif "chips" in columns and re.search(r"(?i)\(bbs?\)", row.cells[columns["chips"]]):
            columns["blinds"] = columns["chips"]
        if "name" not in columns and len(sample) > index + 1:
            words = [
                c
                for c, cell in enumerate(sample[index + 1].cells[:50])
                if cell and not _amount(cell)
            ]
            columns |= {"name": words[0]} if words else {}
        return index + 1, columns | {"end": len(row.cells)}, []
    return None


def _without_header(sample: list[Row], delimiter: str) -> tuple[int, Columns, list[str]] | None:
    """Find rows of a name and a stack, perhaps numbered, perhaps under a title."""
    shapes = [
        "".join("9" if _amount(c) else "a" if c else " " for c in row.cells[:50]).rstrip()
        for row in sample
    ]
    first = next((i for i, shape in enumerate(shapes) if "9" in shape and "a" in shape), None)
    if first is None or shapes[first:].count(shapes[first]) < 2 or shapes[first].count("a") > 1:
        return None
    rows, shape = sample[first:], shapes[first]
    numbers = [column for column, kind in enumerate(shape) if kind == "9"]
    name = shape.index("a")
    if len(numbers) > 1 and numbers[0] < name and rows[0].cells[numbers[0]].rstrip(".").isdecimal():
        numbers.pop(0)  # A seat or a rank.
    if delimiter == "," and _splits_thousands(rows, name, numbers):
        return None  # The typed grammar reads those.
    if len(numbers) > 1:
        raise InputError(
            "There are several columns of numbers. Add a header, such as Name, Chips, Bounty."
        )
    notes = [
        f"Skipped the line “{' '.join(row.cells).strip()[:40]}” above them."
        for row in sample[:first]
    ]
    return first, {"name": name, "chips": numbers[0], "end": len(shape)}, notes


def _splits_thousands(rows: list[Row], name: int, numbers: list[int]) -> bool:
    """Whether the commas are inside a number, as in `Ann,50,000` or `Ann 50,000`."""
    three_digits = [bool(re.fullmatch(r"\d{3}", rows[0].cell(column))) for column in numbers]
    if len(numbers) > 1:
        return all(three_digits[1:])
    ends_in_number = re.compile(r"[^\W\d].* [$€£]?\d[\d.]*[km]?$")
    return three_digits[0] and any(ends_in_number.search(row.cell(name)) for row in rows[:2])


def _sheet(rows: list[Row], columns: Columns, notes: list[str]) -> Sheet:
    if len(rows) > MAX_PLAYERS + 1:
        raise InputError(f"That is past the limit of {MAX_PLAYERS:,} players.")
    if not rows:
        raise InputError("There are no rows under the header.")
    stacks: list[Stack] = []
    prizes = []
    any_bounty = any(row.cell(columns.get("bounty")) for row in rows)
    for row in rows:
        if any(row.cells[columns["end"] :]):
            raise InputError(
                f"Line {row.line} has too many cells. Does a number hold the separator?"
            )
        name, chips = row.cell(columns.get("name")), row.cell(columns.get("chips"))
        unlabelled_total = stacks and stacks[0].name and not name and chips
        if row is rows[-1] and (unlabelled_total or any(map(is_total, row.cells))):
            _check_total(row, columns.get("chips"), stacks)
            continue
        if is_table_talk(name):
            raise InputError(
                f"On line {row.line}, “{name}” does not look like a player. Remove it."
            )
        if prize := row.cell(columns.get("prize")):
            prizes.append(_number(row, columns["prize"], "prize"))
        if "chips" in columns and (name or chips or not prize):
            amount = _number(row, columns["chips"], "stack")
            has_bounty = amount.value and any_bounty
            bounty = _written(_number(row, columns["bounty"], "bounty")) if has_bounty else ""
            unit = "bb" if columns.get("blinds") == columns["chips"] else amount.unit
            stacks.append(Stack(name, amount.value, bounty, unit))

    # A prize beside a player is a rung of the ladder, in whatever order the rows are sorted.
    payouts = "; ".join(map(_written, sorted(prizes, key=lambda prize: -prize.value)))
    if "chips" not in columns:
        if not payouts:
            raise InputError("There are no prizes under the header.")
        return Sheet((f"Read {len(prizes):,} prizes from spreadsheet rows.",), payouts=payouts)
    return sheet_of(stacks, [f"Read {len(stacks):,} spreadsheet rows.", *notes], payouts=payouts)


def _check_total(row: Row, column: int | None, stacks: list[Stack]) -> None:
    counted = sum((stack.chips for stack in stacks), Decimal(0))
    if (total := _amount(row.cell(column))) and total.value != counted:
        raise InputError(
            f"Line {row.line} looks like a total of {total.value:,f}, "
            f"but the stacks add up to {counted:,f}."
        )


def _amount(cell: str) -> Token | None:
    try:
        return read_amount(cell) if len(cell) < 40 else None
    except InputError:
        return None


def _number(row: Row, column: int, noun: str) -> Token:
    cell = row.cell(column)
    if amount := _amount(cell):
        return amount
    fault = f"“{cell[:30]}” is not a {noun} that I can read" if cell else f"there is no {noun}"
    raise InputError(f"On line {row.line}, {fault}.")


def _written(amount: Token) -> str:
    return f"{plain(amount.value)}{amount.unit} {' '.join(amount.currencies)}".strip()

"""Spreadsheet rows: CSV, TSV or pasted cells, with or without a header."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest

from icm_core.errors import InputError
from icm_core.reading.formats.questions import MOST_CHOICES, Answer, doubt
from icm_core.reading.formats.rows import cells
from icm_core.reading.formats.rows.cells import Row, amount_in, is_typed_line, rows_of
from icm_core.reading.formats.rows.columns import Layout, find_layout
from icm_core.reading.formats.rows.figures import check_cells, sheet_from
from icm_core.reading.formats.rows.headings import TITLE, YEAR, marked_out, role_of
from icm_core.reading.sheet import Sheet
from icm_core.table import MAX_PLAYERS, TOO_MANY_PLAYERS

_FINAL_TABLE = 12
_PUT_ZERO = "Put 0 for those who are out."


def read(text: str, *, is_typed: bool = False) -> Sheet | None:
    """Where someone may have typed it, `Ann, 50k` on each line is a list, and not two columns."""
    if is_typed_line(text) or not (layout := find_layout(text := upright(text))):
        return None
    if is_typed and not layout.header and layout.width == 2 and layout.delimiter in ",;":
        return None
    below = islice(rows_of(text, layout.delimiter), layout.first_row, None)
    rows = list(islice(below, MAX_PLAYERS + 2))
    if len(rows) > MAX_PLAYERS + 1:
        raise InputError(TOO_MANY_PLAYERS)
    if not rows:
        raise InputError("There are no rows under the header.")
    if re.search(r'(?:^|[,;\t])"[^"]*$', text.rpartition("\n")[2]):
        raise InputError(f"Line {rows[-1].line} is cut off inside its quotes.")
    return _with_columns_settled(rows, layout)


def upright(text: str) -> str:
    """Turn a table that has its names across the top into one with a row for each player."""
    for mark in (mark for mark in cells.DELIMITERS if mark in text):
        rows = [row.cells for row in islice(rows_of(text, mark), 5)]
        if rows[1:] and len(rows[0]) == len(rows[1]) - 1 and role_of(rows[1][0]):
            rows[0].insert(0, "")  # A paste loses the tab of its empty corner.
        columns = [list(column) for column in zip_longest(*rows, fillvalue="") if any(column)]
        if not 1 < len(rows) < 5 or len(columns) < 2:
            continue
        is_headed = role_of(columns[0][1]) in ("chips", "blinds")
        header = ["Name", *columns.pop(0)[1:]] if is_headed else ["Name", "Chips"]
        are_names = all(name and not (role_of(name) or amount_in(name)) for name, *_ in columns)
        if are_names and len(header) == len(rows) and all(amount_in(each[1]) for each in columns):
            return cells.as_text([header, *columns])
    return text


def _with_columns_settled(rows: list[Row], layout: Layout) -> Sheet:
    for role, noun in (("chips", "chips"), ("name", "names")):
        if len(found := layout.candidates[role]) > 1:
            columns = (_column_answer(rows, layout, role, c) for c in found[: MOST_CHOICES + 1])
            raise doubt(f"Which column is the {noun}?", columns)
    for row in rows:
        check_cells(row, layout)
    as_they_are = partial(_with_status_settled, rows, layout)
    if above := next((row for row in layout.skipped if not TITLE.search(row.text)), None):
        question = f"“{above.text}” on line {above.line} has no stack. If it is a player, add one."
        raise doubt(question, [("It is a title", f"Delete line {above.line}.", as_they_are)])
    if not _may_be_a_title(rows, layout):
        return as_they_are()
    titled = replace(layout, skipped=(*layout.skipped, top := rows[0]))
    answers = [
        ("A title", f"Delete line {top.line}.", partial(_with_status_settled, rows[1:], titled)),
        ("A player", "Add the header Name, Chips.", as_they_are),
    ]
    raise doubt(f"Is “{top.text}” a title or a player?", answers)


def _column_answer(rows: list[Row], layout: Layout, role: str, column: int) -> Answer:
    heading = layout.header.cell(column) if layout.header else ""
    top = " / ".join(row.cell(column) for row in rows[:2])
    chosen = replace(layout, candidates=layout.candidates | {role: [column]})
    return (
        f"{heading[:20] or f'Column {column + 1}'}: {top}",
        f"In a header row, call column {column + 1}, and no other, {role.title()}.",
        partial(_with_columns_settled, rows, chosen),
    )


def _may_be_a_title(rows: list[Row], layout: Layout) -> bool:
    """With no header, `Friday Poker,2026` has the shape of a player."""
    if layout.header:
        return False
    name, chips = layout.columns.get("name"), layout.columns["chips"]
    is_year = bool(YEAR.fullmatch(figure := rows[0].cell(chips)))
    if TITLE.search(rows[0].cell(name)):
        return is_year or (figure.isdecimal() and len(figure) <= 3)
    others_are_round = all(row.cell(chips).endswith(("00", "k", "K")) for row in rows[1:])
    return is_year and others_are_round


def _with_status_settled(rows: list[Row], layout: Layout) -> Sheet:
    """Either the mark or the chips may be stale, and “out” may mean sitting out."""
    chips = layout.columns.get("chips")
    if chips is None or not (out := marked_out(rows, layout.header, {*layout.columns.values()})):
        return _with_money_settled(rows, layout)
    holding = [row for row in out if (amount := amount_in(row.cell(chips))) and amount.value]
    emptied = _emptied(rows, out, chips)
    if not holding:
        return _with_money_settled(emptied, layout)
    kept = _emptied(rows, [row for row in out if not row.cell(chips)], chips)
    clear = "Clear the cells that say that they are out."
    answers = [
        ("They are out", _PUT_ZERO, partial(_with_money_settled, emptied, layout)),
        ("They are still in", clear, partial(_with_money_settled, kept, layout)),
    ]
    first = holding[0].cell(layout.columns.get("name"))[:40] or f"Line {holding[0].line}"
    who = f"{first} and {len(holding) - 1} more are" if holding[1:] else f"{first} is"
    raise doubt(f"{who} marked as out, but with chips. Are they out?", answers)


def _emptied(rows: list[Row], out: list[Row], chips: int | None) -> list[Row]:
    lines = {row.line for row in out}
    return [row.with_cell(chips, "0") if row.line in lines else row for row in rows]


def _with_money_settled(rows: list[Row], layout: Layout) -> Sheet:
    """A lobby shows what a player won in place of their chips, once they are out."""
    chips = layout.columns.get("chips")
    amounts = [amount_in(row.cell(chips)) for row in rows]
    paid = [row for row, a in zip(rows, amounts, strict=True) if a and a.currencies]
    as_they_are = partial(_with_sizes_settled, rows, layout)
    if not paid or len(paid) == sum(bool(a and a.value) for a in amounts):
        return as_they_are()
    emptied = partial(_with_sizes_settled, _emptied(rows, paid, chips), layout)
    answers = [
        ("A prize: they are out", _PUT_ZERO, emptied),
        ("Chips: they are still in", "Take the currency off.", as_they_are),
    ]
    raise doubt(f"Is “{paid[0].cell(chips)}” on line {paid[0].line} a prize or chips?", answers)


def _with_sizes_settled(rows: list[Row], layout: Layout) -> Sheet:
    """At a final table of stacks in thousands, `20` may have lost its k."""
    sheet, chips = sheet_from(rows, layout), layout.columns.get("chips")
    sizes = [stack.amount.value for stack in sheet.stacks] if len(rows) <= _FINAL_TABLE else []
    least = min((size for size in sizes if size >= 1000), default=0)
    figure = r"[1-9]\d{0,2}" if any(r.cell(chips)[-1:] in ("k", "K") for r in rows) else r"[1-9]\d?"
    small = [r for r in rows if re.fullmatch(figure, c := r.cell(chips)) and 20 * int(c) < least]
    if not small:
        return sheet
    scaled = [row.with_cell(chips, f"{row.cell(chips)}k") if row in small else row for row in rows]
    answers: list[Answer] = [
        ("In thousands", "Put k after the figure.", partial(sheet_from, scaled, layout)),
        ("As written", "Put “chips” after the figure.", lambda: sheet),
    ]
    raise doubt(f"Is the stack in “{'” and “'.join(r.text for r in small)}” in thousands?", answers)

"""Read spreadsheet rows, with or without a header, and ask about any that are unclear."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest

from icm_core.errors import InputError
from icm_core.reading.formats.questions import MOST_CHOICES, Answer, doubt
from icm_core.reading.formats.rows import cells
from icm_core.reading.formats.rows.cells import WIDEST, YEAR, Row, amount_in, role_of, rows_of
from icm_core.reading.formats.rows.columns import Layout, find_layout
from icm_core.reading.formats.rows.figures import Record, sheet_from
from icm_core.reading.languages import values, wording
from icm_core.reading.sheet import Sheet
from icm_core.table import MAX_PLAYERS, TOO_MANY_PLAYERS

_FINAL_TABLE = 12
_TITLE = re.compile(
    r"(?i)\b(poker|game|week|night|league|season|tournament|tourney|event|round|day|table|final"
    r"|stacks|chips|counts?|\d+[-/.]\d+[-/.]\d+|(mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_OUT = r"out|bust(?:ed)?(?: out)?|elim(?:inated)?|knocked out|ko'?e?d|éliminé|eliminado|raus"
_SAYS_OUT = re.compile(rf"(?:{_OUT})(?:\W*$| (?:in|by|at|on)\b|\W+\d)|finished\W+(?:in )?\d")


def read(text: str, *, is_typed: bool = False) -> Sheet | None:
    """Where someone may have typed it, `Ann, 50k` on each line is a list, and not two columns."""
    if not (layout := find_layout(text := upright(text))):
        return None
    if is_typed and not layout.header and layout.width == 2 and layout.delimiter in ",;":
        return None
    below = islice(rows_of(text, layout.delimiter), layout.first_row, None)
    if not (rows := list(islice(below, MAX_PLAYERS + 2))):
        raise InputError("There are no rows under the header.")
    if len(rows) > MAX_PLAYERS + 1:
        raise InputError(TOO_MANY_PLAYERS)
    if re.search(r'(?:^|[,;\t])"[^"]*$', text.rpartition("\n")[2]):
        raise InputError(f"Line {rows[-1].line} is cut off inside its quotes.")
    return _with_columns_settled(rows, layout)


def upright(text: str) -> str:
    """Turn a table that has its names across the top into one with a row for each player."""
    for mark in cells.delimiters_in(text):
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
            answers = (_column_answer(rows, layout, role, c) for c in found[: MOST_CHOICES + 1])
            raise doubt(f"Which column is the {noun}?", answers)
    columns = layout.columns
    if long := next((row for row in rows if _spills(row, layout, columns)), None):
        raise InputError(f"Line {long.line} has too many cells. Does a number hold the separator?")
    places = [columns.get(role) for role in Record._fields[1:]]
    return _with_title_settled([Record(row, *map(row.cell, places)) for row in rows], layout)


def _column_answer(rows: list[Row], layout: Layout, role: str, column: int) -> Answer:
    heading = (layout.header and layout.header.cell(column)[:20]) or f"Column {column + 1}"
    label = f"{heading}: {' / '.join(row.cell(column) for row in rows[:2])}"
    how = f"In a header row, call column {column + 1}, and no other, {role.title()}."
    chosen = replace(layout, candidates=layout.candidates | {role: [column]})
    return label, how, partial(_with_columns_settled, rows, chosen)


def _spills(row: Row, layout: Layout, columns: dict[str, int]) -> bool:
    """Whether a row has extra cells, as when an unquoted `50,000` is cut at its comma."""
    if layout.delimiter == "," and (chips := columns.get("chips")) is not None:
        thousands = r"0\d\d" if chips + 1 in columns.values() else r"\d{3}"
        if re.fullmatch(rf"\d{{1,3}},{thousands}", f"{row.cell(chips)},{row.cell(chips + 1)}"):
            return True
    return any(row.cells[layout.width :])


def _with_title_settled(records: list[Record], layout: Layout) -> Sheet:
    """Read the rows, asking first if a top row such as `Friday Poker,2026` is a title."""
    as_they_are, (top, *others) = partial(_with_status_settled, records, layout), records
    if above := next((row for row in layout.skipped if not _TITLE.search(row.text)), None):
        question = f"“{above.text}” on line {above.line} has no stack. If it is a player, add one."
        raise doubt(question, [("It is a title", f"Delete line {above.line}.", as_they_are)])
    if _TITLE.search(top.name):
        is_doubtful = bool(YEAR.fullmatch(top.chips) or re.fullmatch(r"\d{1,3}", top.chips))
    else:
        are_round = all(each.chips.endswith(("00", "k", "K")) for each in others)
        is_doubtful = are_round and bool(YEAR.fullmatch(top.chips))
    if layout.header or not is_doubtful:
        return as_they_are()
    titled = replace(layout, skipped=(*layout.skipped, top.row))
    answers = [
        ("A title", f"Delete line {top.row.line}.", partial(_with_status_settled, others, titled)),
        ("A player", "Add the header Name, Chips.", as_they_are),
    ]
    raise doubt(f"Is “{top.row.text}” a title or a player?", answers)


def _with_status_settled(records: list[Record], layout: Layout) -> Sheet:
    """Read the rows, asking first about a player who is marked as out but still has chips."""
    if "chips" not in layout.columns:
        return sheet_from(records, layout)
    header, used = layout.header or Row(0, []), layout.columns.values()
    roles = {at: role_of(header.cell(at)) for at in range(WIDEST) if at not in used}
    out = {each.row.line for each in records if _is_marked_out(each, roles)}
    held = {r.row.line: a for r in records if (a := amount_in(r.chips)) and a.value}
    paid = {line for line, amount in held.items() if amount.currencies}
    doubted = (out & held.keys()) | (paid if len(paid) < len(held) else set())

    def without(lines: set[int]) -> Sheet:
        emptied = [r._replace(chips="0") if r.row.line in lines else r for r in records]
        return _with_sizes_settled(emptied, layout)

    if not (first := next((each for each in records if each.row.line in doubted), None)):
        return without(out)
    who = first.name[:40] or f"Line {first.row.line}"
    who += f" and {len(doubted) - 1} more have" if len(doubted) > 1 else " has"
    sign = "chips, but a mark for being out" if first.row.line in out else "money in place of chips"
    clear = "Clear the mark that says so, and any currency."
    answers = [
        ("They are out", "Put 0 for those who are out.", partial(without, out | doubted)),
        ("They are still in", clear, partial(without, out - doubted)),
    ]
    raise doubt(f"{who} {sign}. Are they out?", answers)


def _is_marked_out(record: Record, roles: dict[int, str]) -> bool:
    marks = [(roles[at], cell) for at, cell in enumerate(record.row.cells) if cell and at in roles]
    is_marked = any(_means_out(cell[:60].casefold(), role) for role, cell in marks)
    return is_marked or bool(re.fullmatch(_OUT, record.chips.casefold()))


def _means_out(cell: str, role: str) -> bool:
    answer = values("marks").get(wording(cell)) if role in ("in", "out") else None
    if role == "out":  # A yes, a tick, a time, or the name of whoever did it.
        return answer not in ("no", "still_in")
    return answer in ("no", "cross") or bool(_SAYS_OUT.match(cell))


def _with_sizes_settled(records: list[Record], layout: Layout) -> Sheet:
    """Read the rows, asking first if a tiny stack such as `20` has lost its k."""
    sheet = sheet_from(records, layout)
    sizes = [stack.amount.value for stack in sheet.stacks] if len(records) <= _FINAL_TABLE else []
    least = min((size for size in sizes if size >= 1000), default=0)
    figure = r"[1-9]\d{0,2}" if any(r.chips.endswith(("k", "K")) for r in records) else r"[1-9]\d?"
    small = [r for r in records if re.fullmatch(figure, r.chips) and 20 * int(r.chips) < least]
    if not small:
        return sheet
    scaled = [each._replace(chips=f"{each.chips}k") if each in small else each for each in records]
    answers: list[Answer] = [
        ("In thousands", "Put k after the figure.", partial(sheet_from, scaled, layout)),
        ("As written", "Put “chips” after the figure.", lambda: sheet),
    ]
    doubted = "” and “".join(each.row.text for each in small)
    raise doubt(f"Is the stack in “{doubted}” in thousands?", answers)

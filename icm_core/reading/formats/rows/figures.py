"""Read the stacks, bounties and prizes from rows whose columns are known."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from icm_core.errors import InputError
from icm_core.money import apportion
from icm_core.notes import Topic, remark
from icm_core.reading.fields.entries import is_table_talk, is_total
from icm_core.reading.fields.payouts import Ladder, Rung, ladder_of, rung_at
from icm_core.reading.formats.rows.cells import Row, amount_in
from icm_core.reading.formats.rows.columns import Layout
from icm_core.reading.formats.rows.headings import role_of
from icm_core.reading.sheet import Sheet, Stack, sheet_of
from icm_core.reading.text.amounts import refuse_mixed_marks
from icm_core.reading.text.figures import Amount

_OUT = ("out", "bust", "busted", "eliminated")


def sheet_from(rows: list[Row], layout: Layout) -> Sheet:
    payouts = _payouts(rows, layout)
    if "chips" not in layout.columns:
        if not payouts:
            raise InputError("There are no prizes under the header.")
        return Sheet((remark(Topic.READ_PRIZE_ROWS),), payouts=payouts)
    chips = layout.columns["chips"]
    stacks = _stacks(rows, layout.columns, chips in layout.candidates.get("blinds", ()))
    notes = [remark(Topic.READ_ROWS, rows=len(stacks))]
    notes += [remark(Topic.SKIPPED_TITLE, title=row.text) for row in layout.skipped]
    if layout.header and not role_of(heading := layout.header.cell(chips)):
        notes.append(remark(Topic.CHIPS_COLUMN, heading=heading[:40] or f"{chips + 1}"))
    return sheet_of(stacks, notes, payouts=payouts)


def check_cells(row: Row, layout: Layout) -> None:
    """A comma in an unquoted number pushes its thousands into the next cell."""
    spills = any(row.cells[layout.width :])
    if layout.delimiter == "," and (chips := layout.columns.get("chips")) is not None:
        halves = f"{row.cell(chips)},{row.cell(chips + 1)}"
        unused = chips + 1 not in layout.columns.values()
        spills |= bool(re.fullmatch(r"\d{1,3},\d{3}" if unused else r"\d{1,3},0\d\d", halves))
    if spills:
        raise InputError(f"Line {row.line} has too many cells. Does a number hold the separator?")


def _stacks(rows: list[Row], columns: dict[str, int], in_blinds: bool) -> list[Stack]:
    name, chips, bounty = columns.get("name"), columns["chips"], columns.get("bounty")
    # A row may be there only for a prize.
    rows = [r for r in rows if r.cell(name) or r.cell(chips) or not r.cell(columns.get("prize"))]
    total = rows.pop() if rows and _is_stack_total(rows, name, chips) else None
    for row in rows:
        if is_table_talk(row.cell(name)):
            fault = f"On line {row.line}, “{row.cell(name)}” does not look like a player."
            raise InputError(f"{fault} Remove the row, or add an initial to the name.")

    rows = [r.with_cell(chips, "0") if r.cell(chips).casefold() in _OUT else r for r in rows]
    typed = (_number(row, chips, "stack") for row in rows)
    amounts = [Amount(each.value, each.unit, text=each.text) for each in typed]
    refuse_mixed_marks(amounts)
    if total:
        _check_total(total, chips, amounts, "stacks")
    has_bounties = any(row.cell(bounty) for row in rows)
    return [
        Stack(
            row.cell(name),
            replace(amount, unit="bb") if in_blinds else amount,
            _number(row, bounty, "bounty") if has_bounties and amount.value else None,
        )
        for row, amount in zip(rows, amounts, strict=True)
    ]


def _is_stack_total(rows: list[Row], name: int | None, chips: int) -> bool:
    labels = (rows[-1].cell(name), *rows[-1].cells[:chips])
    return any(map(is_total, labels)) or bool(rows[0].cell(name) and not rows[-1].cell(name))


def _payouts(rows: list[Row], layout: Layout) -> Ladder | None:
    prize, place = layout.columns.get("prize"), layout.columns.get("place")
    rows = [row for row in rows if row.cell(prize)]
    prizes = [_number(row, prize, "prize") for row in rows]
    if not prizes:
        return None
    refuse_mixed_marks(prizes)
    if len(rows) > 1 and _is_prize_total(rows, prizes, layout.columns):
        total, _ = rows.pop(), prizes.pop()
        if not any("-" in row.cell(place) for row in rows):
            _check_total(total, prize, prizes, "prizes")

    prizes = _rounded(prizes)
    if "chips" in layout.columns:  # Beside a player, a prize is a rung however the rows are sorted.
        prizes.sort(key=lambda amount: -amount.value)
    elif all(row.cell(place) for row in rows):
        labels = (re.sub(r"\.0+$|[.:)]$", "", row.cell(place)) for row in rows)
        return ladder_of(list(map(rung_at, labels, prizes)))
    return ladder_of(list(map(Rung, prizes)))


def _rounded(prizes: list[Amount]) -> list[Amount]:
    """A formula leaves parts of a cent. The largest parts are rounded up, to keep the total."""
    step = Decimal("0.0001" if prizes[0].unit == "%" else "0.01")
    values = [prize.value for prize in prizes]
    if max(values) < 1 or not any(value % step for value in values):
        return prizes
    steps = apportion(round(sum(values) / step), list(map(float, values)))
    return [replace(prize, value=n * step) for prize, n in zip(prizes, steps, strict=True)]


def _is_prize_total(rows: list[Row], prizes: list[Amount], columns: dict[str, int]) -> bool:
    if any(is_total(cell) or cell.casefold().endswith("pool") for cell in rows[-1].cells):
        return True
    if rows[0].cell(columns.get("place")) and "chips" not in columns:
        return not rows[-1].cell(columns["place"])
    *others, last = (amount.value for amount in prizes)
    has_player = rows[-1].cell(columns.get("name"))
    return len(others) > 1 and abs(last - sum(others)) < len(others) / 100 and not has_player


def _check_total(row: Row, column: int | None, amounts: Sequence[Amount], noun: str) -> None:
    counted = sum(amount.value for amount in amounts)
    if (total := amount_in(row.cell(column))) and round(total.value - counted, 3):
        said = f"Line {row.line} looks like a total of {total.value:,f}"
        raise InputError(f"{said}, but the {noun} add up to {counted:,}.")


def _number(row: Row, column: int | None, noun: str) -> Amount:
    cell = row.cell(column)
    if amount := amount_in(cell):
        return Amount(amount.value, amount.unit, amount.currencies, amount.text)
    fault = f"“{cell[:30]}” is not a {noun} that I can read" if cell else f"there is no {noun}"
    raise InputError(f"On line {row.line}, {fault}.")

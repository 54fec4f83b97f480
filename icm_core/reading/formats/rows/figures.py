"""Read the stacks, bounties and prizes from rows whose columns are known."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from icm_core.errors import InputError
from icm_core.money import apportion
from icm_core.notes import Topic, remark
from icm_core.reading.fields.entries import is_table_talk, is_total
from icm_core.reading.fields.payouts import Ladder, Rung, ladder_of, rung_at
from icm_core.reading.formats.rows.cells import Row, amount_in, role_of
from icm_core.reading.formats.rows.columns import Layout
from icm_core.reading.sheet import Sheet, Stack, sheet_of
from icm_core.reading.text.amounts import refuse_mixed_marks
from icm_core.reading.text.figures import Amount


class Record(NamedTuple):
    """A row, and its cell for each role."""

    row: Row
    name: str
    chips: str
    bounty: str
    prize: str
    place: str


def sheet_from(records: list[Record], layout: Layout) -> Sheet:
    chips = layout.columns.get("chips")
    payouts = _payouts(records, has_players=chips is not None)
    if chips is None:
        if not payouts:
            raise InputError("There are no prizes under the header.")
        return Sheet((remark(Topic.READ_PRIZE_ROWS),), payouts=payouts)
    stacks = _stacks(records, chips, "bb" if chips in layout.candidates.get("blinds", ()) else "")
    notes = [remark(Topic.READ_ROWS, rows=len(stacks))]
    notes += [remark(Topic.SKIPPED_TITLE, title=row.text) for row in layout.skipped]
    if layout.header and not role_of(heading := layout.header.cell(chips)):
        notes.append(remark(Topic.CHIPS_COLUMN, heading=heading[:40] or f"{chips + 1}"))
    return sheet_of(stacks, notes, payouts=payouts)


def _stacks(records: list[Record], column: int, unit: str) -> list[Stack]:
    players = [each for each in records if each.name or each.chips or not each.prize]
    total = players.pop() if players and _ends_in_stack_total(players, column) else None
    if talk := next((each for each in players if is_table_talk(each.name)), None):
        fault = f"On line {talk.row.line}, “{talk.name}” does not look like a player."
        raise InputError(f"{fault} Remove the row, or add an initial to the name.")
    amounts = [_number(each.row, each.chips, "stack") for each in players]
    refuse_mixed_marks(amounts)
    if total:
        _check_total(total.row, total.chips, amounts, "stacks")
    has_bounties = any(each.bounty for each in players)
    return [
        Stack(
            each.name,
            Amount(amount.value, unit or amount.unit, text=amount.text),
            _number(each.row, each.bounty, "bounty") if has_bounties and amount.value else None,
        )
        for each, amount in zip(players, amounts, strict=True)
    ]


def _ends_in_stack_total(players: list[Record], column: int) -> bool:
    labels = (players[-1].name, *players[-1].row.cells[:column])
    return any(map(is_total, labels)) or bool(players[0].name and not players[-1].name)


def _payouts(records: list[Record], *, has_players: bool) -> Ladder | None:
    if not (paid := [each for each in records if each.prize]):
        return None
    prizes = [_number(each.row, each.prize, "prize") for each in paid]
    refuse_mixed_marks(prizes)
    if len(paid) > 1 and _ends_in_prize_total(paid, prizes, has_players):
        total, _ = paid.pop(), prizes.pop()
        if not any("-" in each.place for each in paid):
            _check_total(total.row, total.prize, prizes, "prizes")

    prizes = _rounded(prizes)
    if has_players:  # Beside a player, a prize is a rung however the rows are sorted.
        prizes.sort(key=lambda amount: -amount.value)
    elif all(each.place for each in paid):
        labels = (re.sub(r"\.0+$|[.:)]$", "", each.place) for each in paid)
        return ladder_of(list(map(rung_at, labels, prizes)))
    return ladder_of(list(map(Rung, prizes)))


def _ends_in_prize_total(paid: list[Record], prizes: list[Amount], has_players: bool) -> bool:
    if any(is_total(cell) or cell.casefold().endswith("pool") for cell in paid[-1].row.cells):
        return True
    if paid[0].place and not has_players:
        return not paid[-1].place
    *others, last = (amount.value for amount in prizes)
    return len(others) > 1 and abs(last - sum(others)) < len(others) / 100 and not paid[-1].name


def _rounded(prizes: list[Amount]) -> list[Amount]:
    """A formula leaves parts of a cent. The largest parts are rounded up, to keep the total."""
    step = Decimal("0.0001" if prizes[0].unit == "%" else "0.01")
    values = [prize.value for prize in prizes]
    if max(values) < 1 or not any(value % step for value in values):
        return prizes
    steps = apportion(round(sum(values) / step), list(map(float, values)))
    return [replace(prize, value=n * step) for prize, n in zip(prizes, steps, strict=True)]


def _check_total(row: Row, cell: str, amounts: list[Amount], noun: str) -> None:
    counted = sum(amount.value for amount in amounts)
    if (total := amount_in(cell)) and round(total.value - counted, 3):
        said = f"Line {row.line} looks like a total of {total.value:,f}"
        raise InputError(f"{said}, but the {noun} add up to {counted:,}.")


def _number(row: Row, cell: str, noun: str) -> Amount:
    if amount := amount_in(cell):
        return Amount(amount.value, amount.unit, amount.currencies, amount.text)
    fault = f"“{cell[:30]}” is not a {noun} that I can read" if cell else f"there is no {noun}"
    raise InputError(f"On line {row.line}, {fault}.")

"""Narrow down the columns that could hold the names or the chips, by what is in them."""

import re
from collections.abc import Sequence

from icm_core.reading.formats.rows.cells import Row, amount_in

_LABEL = re.compile(r"(seat ?|#)?\d+(st|nd|rd|th|[.):])?|btn|sb|bb|utg|co|hj", re.IGNORECASE)
_HIGHEST_SEAT = 12


def chip_columns(rows: Sequence[Row], columns: Sequence[int]) -> list[int]:
    """Each test rules columns out only while another is left."""
    left = [column for column in columns if _is_numeric(rows, column)]
    for rules_out in (_is_money_or_share, _is_numbering):
        left = [column for column in left if not rules_out(rows, column)] or left
    return [c for c in left if not any(is_in_blinds(rows, c, chips) for chips in left)]


def rival_columns(rows: Sequence[Row], columns: Sequence[int], chips: int) -> list[int]:
    """Find the columns that look as much like stacks as the one that is headed so."""
    total = _total(rows, chips)
    return [
        column
        for column in columns
        if _is_numeric(rows, column)
        and total / 10 < _total(rows, column) < total * 1000
        and len(set(_cells(rows, column))) > 1  # One figure for all is a starting stack.
        and _cells(rows, column) != _cells(rows, chips)
        and not (_is_money_or_share(rows, column) or _is_numbering(rows, column))
        and not is_in_blinds(rows, column, chips)
    ]


def _total(rows: Sequence[Row], column: int) -> float:
    return float(sum(a.value for a in map(amount_in, _cells(rows, column)) if a))


def name_columns(rows: Sequence[Row], columns: Sequence[int]) -> list[int]:
    left = [c for c in columns if _cells(rows, c) and not _is_numeric(rows, c)]
    for rules_out in (_is_labels, _has_gaps_or_repeats, _is_countries):
        if len(left) > 1:
            left = [column for column in left if not rules_out(rows, column)] or left
    return left


def is_in_blinds(rows: Sequence[Row], small: int, chips: int) -> bool:
    """Whether one column is the other divided by a big blind, and rounded."""
    cells = [(amount_in(row.cell(small)), amount_in(row.cell(chips))) for row in rows]
    pairs = [(blinds.value, stack.value) for blinds, stack in cells if blinds and stack]
    if len(pairs) < 2 or not max(pairs)[0]:
        return False
    blind = max(pairs)[1] / max(pairs)[0]
    return blind >= 10 and all(abs(stack / blind - blinds) <= 1 for blinds, stack in pairs)


def _cells(rows: Sequence[Row], column: int) -> list[str]:
    return [row.cell(column) for row in rows if row.cell(column)]


def _is_numeric(rows: Sequence[Row], column: int) -> bool:
    cells = _cells(rows, column)
    return 2 * sum(amount_in(cell) is not None for cell in cells) > len(cells)


def _is_money_or_share(rows: Sequence[Row], column: int) -> bool:
    amounts = filter(None, map(amount_in, _cells(rows, column)))
    return all(amount.currencies or amount.unit == "%" for amount in amounts)


def _is_numbering(rows: Sequence[Row], column: int) -> bool:
    """Seats or ranks. They stand first, since small numbers further on could be big blinds."""
    cells = [cell.rstrip(".") for cell in _cells(rows, column)]
    is_first = all(_is_numeric(rows, before) for before in range(column))
    return is_first and all(c.isdecimal() and len(c) < 3 and int(c) <= _HIGHEST_SEAT for c in cells)


def _is_labels(rows: Sequence[Row], column: int) -> bool:
    return all(map(_LABEL.fullmatch, _cells(rows, column)))


def _has_gaps_or_repeats(rows: Sequence[Row], column: int) -> bool:
    return len(set(_cells(rows, column))) < len(rows)


def _is_countries(rows: Sequence[Row], column: int) -> bool:
    from babel import Locale  # Its data is slow to load.

    countries = {*Locale("en").territories.values(), "USA", "UK", "England", "Scotland", "Wales"}
    return countries.issuperset(_cells(rows, column))

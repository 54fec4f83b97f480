"""How the tournament ended."""

import re

from icm_core.errors import InputError
from icm_core.reading.amounts import to_minor
from icm_core.reading.entries import read_entries
from icm_core.reading.players import one_each, pick
from icm_core.reading.tokens import tidy
from icm_core.table import Table

_BETWEEN_NAMES = re.compile(r"[,;\n]|(?<![^\s,;])\d+(?:[.)]|(?:st|nd|rd|th):?) ", re.IGNORECASE)


def read_order(text: str, table: Table, me: int) -> tuple[int, ...]:
    """Read the winner alone, or every player from first place down."""
    text = tidy(text).strip()
    names = [name.strip() for name in _BETWEEN_NAMES.split(text)]
    known = {table.name(seat).casefold() for seat in range(len(table))}
    if text.casefold() in known:
        names = [text]
    elif len(names) == 1 and len(text.split()) >= len(table) - 1:
        names = text.split()
    order = []
    for name in filter(None, names):
        try:
            order.append(pick(table.players, name, me))
        except InputError as error:
            raise InputError(str(error), (text.find(name), text.find(name) + len(name))) from None
    if len(set(order)) < len(order):
        raise InputError("A player appears twice.")
    if len(order) not in (1, len(table)):
        raise InputError(f"Give the winner alone, or all {len(table)} players in finishing order.")
    return tuple(order)


def read_collected(text: str, table: Table) -> tuple[int, ...]:
    """Read what the site paid each player in bounties after the deal."""
    if not text.strip():
        return ()
    entries = one_each(table.players, read_entries(text, "amount"), "amounts")
    return tuple(to_minor(entry.amount, table.currency) for entry in entries)

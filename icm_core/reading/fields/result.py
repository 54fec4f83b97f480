"""How the tournament of a deal ended."""

import re
from collections.abc import Sequence

from icm_core.errors import Choice, DoubtError, InputError, pointing_at
from icm_core.names import folded
from icm_core.reading import doubts
from icm_core.reading.fields.finishers import Placed, read_result
from icm_core.reading.fields.players import one_each
from icm_core.reading.fields.roster import Roster
from icm_core.reading.fields.stacks import read_entries
from icm_core.reading.text.amounts import to_minor
from icm_core.table import Table

_LONGEST = 1500  # Enough for a full table with long names.


def read_order(
    text: str,
    table: Table,
    me: int | None,
    *,
    picks: Sequence[int | None] = (),
    out: Sequence[str] = (),
    paid: int = 0,
) -> tuple[int, ...]:
    """Return the winner, the `paid` places, or everyone. The last player may be left out.

    `picks` are from the form's menus, and the text then gives the rest.
    """
    picked = [seat for seat in picks if seat is not None]
    if picked != list(picks[: len(picked)]):
        raise InputError("Pick the places from the winner down, leaving none out.")
    if len(text) > _LONGEST:
        raise InputError(f"A result can be up to {_LONGEST:,} characters long.")

    def read(text: str) -> tuple[int, ...]:
        order = _after_the_picks(_places(text, table, me, out), picked, len(picks), table, text)
        if paid > 1 and len(order) < paid:
            message = f"The deal leaves prizes for {paid} places, so give the top {paid}."
        elif paid <= 1 and len(order) not in (1, len(table)):
            message = f"Give the winner alone, or all {len(table)} players in finishing order."
        else:
            return order
        raise InputError(message, example=", ".join(map(table.name, range(min(len(table), 9)))))

    return doubts.answerable(read, text)


def read_collected(text: str, table: Table, me: int | None = None) -> tuple[int, ...]:
    """Read what the site paid each player in bounties after the deal."""
    if not text.strip():
        return ()
    entries = one_each(table.players, read_entries(text), "amounts", me)
    return tuple(to_minor(entry.amount, table.currency) for entry in entries)


def _places(text: str, table: Table, me: int | None, out: Sequence[str]) -> dict[int, int]:
    """Return the seat in each place that is given."""
    roster = Roster(table.players, me)
    if not any(map(str.isalpha, text)) and "<@" not in text:  # Seat numbers.
        return dict(enumerate(map(roster.pick, re.findall(r"#?\d+", text)), 1))
    names = [*map(table.name, range(len(table))), *out]
    finishers = read_result(text, names, size=len(table)).finishers
    gone = set(map(folded, out)) - set(map(folded, names[: len(table)]))
    playing = [each for each in finishers if folded(each.name) not in gone]
    if playing != finishers[: len(playing)]:
        raise InputError("That puts a player who was already out above one who was still in.")
    places: dict[int, int] = {}
    for each in playing:
        if not each.place or each.place in places:
            raise _tie(playing, each)
        with pointing_at(each.span):
            places[each.place] = roster.pick(each.name)
    return places


def _tie(order: list[Placed], second: Placed) -> InputError:
    names = [each.name for each in order]
    at = names.index(second.name)
    one, other = names[at - 1 : at + 1] if at else names * 2
    swapped = [*names[: at - 1], other, one, *names[at + 1 :]]
    choices = [
        Choice(f"{upper} above {lower}", ", ".join(f'"{name}"' for name in reading))
        for upper, lower, reading in ((one, other, names), (other, one, swapped))
    ]
    return DoubtError(f"Who finished higher, {one} or {other}?", second.span, choices)


def _after_the_picks(
    places: dict[int, int], picked: list[int], menus: int, table: Table, text: str
) -> tuple[int, ...]:
    seats, size = [places[place] for place in sorted(places)], len(table)
    if len(set(seats)) < len(seats):
        raise InputError("A player appears twice.")
    if len(places) == size - 1 and max(places) <= size and not picked:
        (left_out,) = set(range(size)) - set(seats)
        return tuple(places.get(place, left_out) for place in range(1, size + 1))
    start = min(places, default=1)
    has_a_gap = any(place not in places for place in range(start, start + len(places)))
    if start not in (1, len(picked) + 1) or has_a_gap:
        raise InputError("Give every player a place from 1st down, or give none.")
    if seats[: len(picked)] != picked:
        if start == 1 and seats and (menus >= size - 1 or _names_a_winner(text, table)):
            raise InputError("The picks and the typed order disagree. Clear one of them.")
        seats = picked + seats
    if len(set(seats)) < len(seats):
        raise InputError("A player appears twice.")
    if len(seats) == size - 1:
        seats += set(range(size)) - set(seats)
    return tuple(seats)


def _names_a_winner(text: str, table: Table) -> bool:
    """Whether the text says who won, as opposed to just listing players."""
    names = [table.name(seat) for seat in range(len(table))]
    return any(each.place == 1 for each in read_result(text, names, first=2).finishers)

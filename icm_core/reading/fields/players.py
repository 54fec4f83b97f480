"""The players: their stacks and their bounties, each matched to a seat."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError, blame, pointing_at
from icm_core.money import Currency
from icm_core.names import folded, in_quotes
from icm_core.reading.fields.entries import Entry, clean_name
from icm_core.reading.fields.roster import ME, Roster
from icm_core.reading.fields.stacks import read_entries, read_stacks
from icm_core.reading.text.amounts import read_amount, to_chips, to_minor
from icm_core.reading.text.budget import PLAYER_COST, spend
from icm_core.table import Player, Table

_LABEL = re.compile(r"p([1-9]\d{0,5})")


def seat_of(players: Sequence[Player], person: int | None, name: str = "") -> int | None:
    """Return the seat that a person was mentioned in, or else the free one that has their name."""
    held = [seat for seat, player in enumerate(players) if person and player.user_id == person]
    named = [
        seat
        for seat, player in enumerate(players)
        if name and not player.user_id and folded(player.name) == folded(name)
    ]
    return next(iter(held or named), None)


def players_of(
    entries: Sequence[Entry], blind: float | None, names: Mapping[int, str], me: int | None = None
) -> tuple[Player, ...]:
    """Seat each stack's players. `names` has the display names of those who were mentioned."""
    spend(PLAYER_COST * sum(entry.count for entry in entries))
    if me:
        entries = [replace(e, name=f"<@{me}>") if e.name.casefold() in ME else e for e in entries]
    players: list[Player] = []
    taken = {folded(entry.name) for entry in entries if not entry.user_id}
    for entry in entries:
        name = entry.name
        if entry.user_id:
            name = clean_name(names.get(entry.user_id, "")) or f"User {entry.user_id % 10_000}"
            while folded(name) in taken:  # Two people may share a display name.
                name += f" {len(players) + 1}"
            taken.add(folded(name))
        players += [Player(to_chips(entry.amount, blind), name, entry.user_id)] * entry.count

    if len(players) < 2:
        found = f" I read one, with {players[0].chips:,.0f} chips." if players else ""
        raise InputError(f"A deal needs at least two players.{found}", WHOLE_TEXT)
    _refuse_twins(entries, players)
    return tuple(players)


def _refuse_twins(entries: Sequence[Entry], players: list[Player]) -> None:
    seen: set[str | int] = set()
    for entry in entries:
        key = entry.user_id or folded(entry.name)
        label = _LABEL.fullmatch(folded(entry.name))
        is_a_seat = label and int(label[1]) <= len(players) and not players[int(label[1]) - 1].name
        if (key and key in seen) or is_a_seat:
            raise InputError("That name appears twice.", entry.name_span)
        seen.add(key)


def by_seat(
    players: tuple[Player, ...], entries: Sequence[Entry], noun: str, me: int | None = None
) -> dict[int, Entry]:
    """Match entries to seats: by name if they have names, or else one each, in order."""
    if not any(entry.name for entry in entries):
        if (count := sum(entry.count for entry in entries)) != len(players):
            raise InputError(
                f"There are {len(players):,} players, but the {noun} number {count:,}."
            )
        return dict(enumerate(entry for entry in entries for _ in range(entry.count)))

    exact = {player.name: seat for seat, player in enumerate(players)}
    roster, seats = Roster(players, me), dict[int, Entry]()
    for entry in entries:
        if not entry.name:
            raise InputError("Name all of the amounts, or none.", entry.amount.span)
        with pointing_at(entry.name_span):
            seat = exact[entry.name] if entry.name in exact else roster.pick(entry.name)
        if seat in seats:
            raise InputError("That name appears twice.", entry.name_span)
        seats[seat] = entry
    return seats


def one_each(
    players: tuple[Player, ...], entries: Sequence[Entry], noun: str, me: int | None = None
) -> list[Entry]:
    """Return an entry for every seat, or refuse: a missing player is never taken as zero."""
    seats = by_seat(players, entries, noun, me)
    for seat, player in enumerate(players):
        if seat not in seats:
            name = player.name or f"P{seat + 1}"
            raise InputError(f"{name} is missing from the {noun}. Give 0 if that is right.")
    return [seats[seat] for seat in range(len(players))]


def read_bounties(text: str, players: int) -> list[Entry]:
    """Read a list of bounties, or one for all, as in `20 each`."""
    if not (each := re.fullmatch(r"(?i)(\S+) each", text)):
        return read_entries(text)
    if not players:
        raise InputError("Give one bounty for each player.")
    return [Entry(read_amount(each[1]), count=players)]


def with_bounties(
    players: tuple[Player, ...], entries: Sequence[Entry], currency: Currency, me: int | None = None
) -> tuple[Player, ...]:
    pairs = zip(players, one_each(players, entries, "bounties", me), strict=True)
    priced: list[Player] = []
    for (player, entry), run in groupby(pairs):  # A repeat is priced once, however long.
        priced += [replace(player, bounty=to_minor(entry.amount, currency))] * len(list(run))
    return tuple(priced)


def read_new_stacks(table: Table, stacks: str, bounties: str = "", me: int | None = None) -> Table:
    """Return the same table with the stacks, and any bounties, after more hands."""
    with blame("stacks", stacks):
        entries = read_stacks(stacks)
        seats = by_seat(table.players, entries, "stacks", me)
        _ask_about_the_missing(table, seats, len(stacks))
        players = tuple(
            replace(player, chips=to_chips(seats[seat].amount, table.blind))
            for seat, player in enumerate(table.players)
        )
    if bounties:
        with blame("bounties", bounties):
            players = with_bounties(players, read_entries(bounties), table.currency, me)
    return replace(table, players=players).checked()


def _ask_about_the_missing(table: Table, given: Collection[int], end: int) -> None:
    if not (missing := [seat for seat in range(len(table)) if seat not in given]):
        return
    labels = {seat: f"\n{in_quotes(table.name(seat))}: " for seat in missing}
    lines = (f"{label}{table.chips[seat]:.6f}" for seat, label in labels.items())
    unchanged = "".join(line.removesuffix(".000000") for line in lines)
    out = "".join(f"{label}0" for label in labels.values())
    raise DoubtError(
        f"There is no stack here for {', '.join(map(table.name, missing))}.",
        choices=[Choice("Unchanged", unchanged, (end, end)), Choice("Out", out, (end, end))],
    )

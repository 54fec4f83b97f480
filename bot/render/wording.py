"""Phrases and columns that several replies share."""

from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo
from itertools import groupby

import numpy as np

from bot.render.reply import Block, Grid, Line, Moment, Person, line
from icm_core.deal.state import Void
from icm_core.money import Currency
from icm_core.reading.fields.roster import ME
from icm_core.table import FINAL_TABLE, Table
from icm_core.terms import Base, BountyRule, Split, Terms

SPLIT_NAMES = {
    Split.ICM: "ICM",
    Split.EDGE: "ICM with edge",
    Split.CHIP: "Chip chop",
    Split.ROOM: "Room chop",
    Split.EVEN: "Even chop",
    Split.EARNED: "Earned",
    Split.GENEROUS: "Generous",
}
CAPPED_NAMES = {Split.CHIP: "Capped chip chop", Split.ROOM: "Capped room chop"}
BOUNTY_RULES = {
    BountyRule.IN_PLAY: "left in play, outside the deal",
    BountyRule.KEEP: "keep your own",
    BountyRule.BY_CHIPS: "shared by chips",
}
_BASES = {Base.FIRST_PRIZE: "first prize", Base.POOL: "the pool left"}
_THIRD_PERSON = {"are": "is", "have": "has"}
_NAMED_IN_A_BIG_FIELD = 12
_LANDMARKS = ("Top", "Median", "Last")


class Rows:
    """The players that get a row: all at a final table, else the named and three landmarks."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.seats = list(range(min(len(table), FINAL_TABLE)))
        landmarks = {}
        if len(table) > FINAL_TABLE:
            ranked = np.argsort(-table.chips, kind="stable").tolist()
            landmarks = dict(
                zip((ranked[0], ranked[len(table) // 2], ranked[-1]), _LANDMARKS, strict=True)
            )
            named = [seat for seat, player in enumerate(table.players) if player.name]
            named = named[:_NAMED_IN_A_BIG_FIELD]
            unnamed_stacks = {
                table.chips[seat]: seat for seat in reversed(landmarks) if seat not in named
            }
            self.seats = named + [seat for seat in landmarks if seat in unnamed_stacks.values()]
        self.names = [
            table.players[seat].name or landmarks.get(seat) or table.name(seat)
            for seat in self.seats
        ]

    @property
    def numbered(self) -> list[str]:
        return [
            name if name in _LANDMARKS else f"{seat + 1} {name}"
            for seat, name in zip(self.seats, self.names, strict=True)
        ]

    def grid(self, columns: dict[str, list[str]], *, numbered: bool = False) -> Grid:
        return Grid(self.names, columns, self.seats if numbered else ())

    def wide_grid(self, columns: dict[str, list[str]], spare: Sequence[str] = ()) -> Grid:
        """A table whose columns each make sense alone, and so can give way to the names."""
        return Grid(self.names, columns, spare=spare, whole_names=True)

    def money(self, amounts: Sequence[int], *, signed: bool = False) -> list[str]:
        return money_column(self.table.currency, [amounts[s] for s in self.seats], signed=signed)

    def percents(self, shares: Sequence[float]) -> list[str]:
        return [percent(shares[seat], self.table.currency) for seat in self.seats]

    def chips(self) -> list[str]:
        return [self.table.write_chips(self.table.chips[seat]) for seat in self.seats]


def money_column(currency: Currency, amounts: Sequence[int], *, signed: bool = False) -> list[str]:
    """Write amounts so that their points line up: all with cents, or none."""
    cents = not all(map(currency.is_whole, amounts))
    return [currency.number(amount, signed=signed, cents=cents) for amount in amounts]


def percent(share: float, currency: Currency) -> str:
    """Write a share; one that is merely close to none or all never looks like either."""
    if 1e-12 < share < 0.0005 or 0.9995 <= share < 1 - 1e-12:
        return currency.styled("<0.1%" if share < 0.5 else ">99.9%")
    return currency.styled(f"{share:.1%}")


def decimal(value: float, currency: Currency, spec: str, *, signed: bool = False) -> str:
    sign = "+" if signed else ""
    return currency.styled(f"{value:{sign}z{spec}}")  # With z, there is no -0.0.


def called(name: str, *, first_word: bool = False) -> str:
    """Name a player in a sentence. The terminal has no name to put in place of `me`."""
    if name.casefold() not in ME:
        return name
    return "You" if first_word else "you"


def possessive(name: str) -> str:
    return "your" if name.casefold() in ME else f"{name}'s"


def does(name: str, verb: str, *, first_word: bool = False) -> str:
    """Make a verb agree with a player: `Ann calls`, `you call`."""
    verb = verb if name.casefold() in ME else _THIRD_PERSON.get(verb, f"{verb}s")
    return f"{called(name, first_word=first_word)} {verb}"


def listed(names: Sequence[str]) -> str:
    if len(names) > 4:
        return f"{', '.join(names[:3])} and {len(names) - 3:,} others"
    return joined(names)


def joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def ladder(table: Table, prizes: Iterable[int]) -> str:
    """Write prizes from first place down, with runs as counts and a long middle left out."""
    runs = [(prize, len(list(run))) for prize, run in groupby(prizes) if prize]
    shown = runs if len(runs) <= 12 else [*runs[:6], runs[-1]]
    steps = [
        " / ".join([table.currency.format(prize)] * count)
        if count < 3
        else f"{table.currency.format(prize)} ×{count:,}"
        for prize, count in shown
    ]
    if shown is not runs:
        steps.insert(-1, "…")
    return " / ".join(steps)


def prizes_line(table: Table) -> Line:
    if not table.tickets:
        paid = f" ({len(table.prizes):,} paid)" if len(table.prizes) < len(table) else ""
        return line(f"Prizes: {ladder(table, table.prizes)}{paid}")
    seats = f"{count(table.tickets, 'seat')} of {table.currency.format(table.prizes[0])}"
    rest = ladder(table, table.prizes[table.tickets :])
    return line(f"Prizes: {seats}{f', then {rest}' if rest else ''}")


def stacks_line(table: Table) -> Line:
    rows = Rows(table)
    return line("Stacks: ", " · ".join(map("{} {}".format, rows.names, rows.chips())))


def terms_lines(table: Table, terms: Terms) -> list[Block]:
    money, lines = table.currency.format, list[Block]()
    if terms.left:
        share = terms.keep_share
        basis = f" ({share.percent:f}% of {_BASES[share.of]})" if share else ""
        source = "first prize" if len(terms.left) == 1 else "the top prizes"
        basis += "" if terms.listed else f", off {source}"
        lines.append(line(f"Left to play for: {ladder(table, terms.left)}{basis}"))
    if terms.save:
        lines.append(line(f"Save: {money(terms.save)} for the bubble, off first prize"))
    if terms.tip:
        basis = f" ({terms.tip_share.percent:f}%)" if terms.tip_share else ""
        lines.append(line(f"Tip: {money(terms.tip)}{basis}, off every prize in proportion"))
    if terms.unit > 1:
        lines.append(line(f"Rounded to {money(terms.unit)}"))
    return lines


def edges(table: Table, terms: Terms) -> str:
    return ", ".join(f"{table.name(edge.seat)} {edge.gain * 100:+g}%" for edge in terms.edges)


def out_of_range(
    table: Table, amounts: Sequence[int], first: int, locked: int, left: Sequence[int] = ()
) -> list[str]:
    """Say who would get more than any finish pays, or less than they have already won.

    `first` and `locked` are the prizes without what is `left` to play for.
    """
    array, money, alive = np.array(amounts), table.currency.format, table.chips > 0
    first = table.prizes[0] if left else first
    under = (array < locked) & alive
    floor = money(locked + sum(left[int(alive.sum()) - 1 :]))
    faults = [
        ("pays", array > first, f"more than first prize ({money(first)})"),
        ("could pay" if left else "pays", under, f"less than the locked prize ({floor})"),
    ]
    return [
        f"{verb} {listed([table.name(seat) for seat in np.flatnonzero(seats).tolist()])} {fault}"
        for verb, seats, fault in faults
        if seats.any()
    ]


def void_lines(void: Void | None) -> list[Block]:
    if not void:
        return []
    reason = f": {void.reason}" if void.reason else "."
    return [line("Voided by ", Person(void.by), ", ", Moment(void.at), reason)]


def local_time(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M}"


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"

"""How a counter was read, in words."""

from collections.abc import Sequence
from textwrap import shorten
from typing import assert_never

from bot.render import wording
from bot.render.reply import Line, line
from icm_core.deal import clauses as said
from icm_core.table import Table
from icm_core.terms import Split

_SPLITS = {
    Split.ICM: "ICM",
    Split.EDGE: "ICM with edge",
    Split.CHIP: "chip chop",
    Split.ROOM: "room chop",
    Split.EVEN: "even chop",
    Split.EARNED: "Earned",
    Split.GENEROUS: "Generous",
}
_RESTS = {Split.ICM: "by ICM", Split.CHIP: "by chips", Split.EVEN: "evenly"}
_LONGEST_TALK = 200
_MOST_SHOWN = 8  # The table below has every amount, and a message is only so long.


def read_as(table: Table, clauses: Sequence[said.Clause]) -> Line:
    parts = [worded(table, each) for each in clauses if not isinstance(each, said.PassedOver)]
    if len(parts) > _MOST_SHOWN:
        parts[_MOST_SHOWN:] = [f"and {len(parts) - _MOST_SHOWN} more"]
    parts += [worded(table, each) for each in clauses if isinstance(each, said.PassedOver)]
    return line("Read as: ", "; ".join(parts) or "the same offer again")


def worded(table: Table, clause: said.Clause) -> str:
    if isinstance(clause, said.TermClause):
        return _term(table, clause)
    money, name = table.currency.format, table.name
    match clause:
        case said.Gets(seat, amount):
            return f"{name(seat)} gets {money(amount)}"
        case said.AtLeast(seat, amount):
            return f"{name(seat)} gets at least {money(amount)}"
        case said.GetsPercent(seat, percent):
            return f"{name(seat)} gets {percent:f}% of the money being dealt"
        case said.OverIcm(seat, amount, percent):
            size = f"{abs(percent):f}%" if percent else money(abs(amount))
            return f"{name(seat)} gets {size} {'under' if amount + percent < 0 else 'over'} ICM"
        case said.Change(seat, amount, payer, instead):
            change = f"{money(abs(amount))} {'less' if amount < 0 else 'more'}"
            source = "" if payer is None else f" from {name(payer)}"
            return f"{name(seat)} gets {change}{source}{' instead' if instead else ''}"
        case said.OthersGet(amount):
            return f"everyone else gets {money(amount)}"
        case said.Rest(split, seats):
            if seats:
                return f"the rest goes to {wording.listed([name(seat) for seat in seats])}"
            return f"the rest is split {_RESTS[split]}"
        case said.PlayForRest():
            return "play for the rest"
        case said.Pays(payer):
            return f"{name(payer)} pays it"
        case said.PassedOver(runs):
            return "passed over " + shorten(", ".join(f"“{run}”" for run in runs), _LONGEST_TALK)
        case _:
            assert_never(clause)


def _term(table: Table, clause: said.TermClause) -> str:
    money = table.currency.format
    match clause:
        case said.UseSplit(split):
            return _SPLITS[split]
        case said.Halfway(one, other):
            return f"halfway between {_SPLITS[one]} and {_SPLITS[other]}"
        case said.LeaderPremium(premium):
            if not premium:
                return "no premium"
            if premium.share is None:
                return f"leader premium of {money(premium.amount)}"
            return f"leader gets {premium.share * 100:g}% of the gap"
        case said.Keep(left):
            return f"leave {wording.ladder(table, left) or 'nothing'} to play for"
        case said.NewLadder(prizes):
            return f"play on for {wording.ladder(table, prizes)}" if prizes else "play on"
        case said.Tip(amount):
            return f"tip {money(amount)}" if amount else "no tip"
        case said.Save(amount):
            return f"save {money(amount)} for the bubble" if amount else "no save"
        case said.Round(unit):
            return f"round to {money(unit)}"
        case said.Bounties(rule):
            return f"bounties {wording.BOUNTY_RULES[rule]}"
        case said.TakesTicket(seat):
            return f"{table.name(seat)} takes a seat"
        case _:
            assert_never(clause)

"""From a night's options to its record."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, time

from icm_core.errors import WHOLE_TEXT, InputError, blame
from icm_core.league.house import House
from icm_core.league.nights import MAX_FINISHERS, Finisher, Night, Record
from icm_core.league.players import Directory
from icm_core.money import MAX_MINOR_UNITS, Currency
from icm_core.reading.fields.payouts import Ladder, read_ladder
from icm_core.reading.fields.pool import read_buyin
from icm_core.reading.nights.finishers import (
    People,
    as_told,
    finishers_of,
    left_unsaid,
    says_winnings,
    with_winnings,
)
from icm_core.reading.nights.options import (
    NightOptions,
    with_pool_parts,
    with_result,
    with_summary,
    with_takings,
)
from icm_core.reading.nights.prizes import check_affordable, read_prizes
from icm_core.reading.nights.purchases import with_extras, with_knockouts, with_purchases
from icm_core.reading.text.amounts import currency_code, currency_for, read_amount, read_count
from icm_core.reading.text.budget import spend
from icm_core.reading.text.dates import read_day
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_PLAYERS

_EVENING = time(20)  # When a night is taken to be, if only its day is known.
_WEIGHTS = {"half": 0.5, "single": 1, "once": 1, "double": 2, "twice": 2, "triple": 3}
_MOST_WEIGHT = 10


def read_night(
    typed: NightOptions,
    house: House,
    names: Mapping[int, str],
    by: int,
    now: datetime,
    was: Night | None = None,
    playing: Sequence[Finisher] = (),
    directory: Directory | None = None,
) -> Record:
    """A name means the same person as it does in `was`, or among those `playing` in the game."""
    spend(len(typed.rebuys) + len(typed.addons))
    dealt = was.record.finishers[: was.dealt] if was else ()
    known = [*(was.record.finishers if was else ()), *playing]
    people = People(by, names, known, directory or Directory())
    unlisted = 0 if typed.lists_the_deal else len(dealt)
    with blame("pool", typed.pool):
        typed = with_pool_parts(typed)
    with blame("order", typed.order):
        typed = with_summary(typed, unlisted)
    with blame("order", typed.order):
        typed, told = with_result(typed, unlisted, house.day_of(now))
        top, told = told[: len(dealt) - unlisted], told[len(dealt) - unlisted :]
        if was and typed.lists_the_deal:
            told += left_unsaid(was.record.finishers[len(dealt) :], told)
        finishers = finishers_of(as_told(dealt, top, people), told, people)
    with blame("date", typed.date):
        played_at = _played_at(typed, was.record.played_at if was else now, now, house)

    winnings = [each.won for each in told if each.won and (each.won.value or each.is_net)]
    payouts = typed.payouts or ("" if dealt or says_winnings(told) else house.default_structure)
    payouts = house.structures.get(house.structure_named(payouts) or "", payouts)
    with blame("payouts", payouts):
        if not (payouts or dealt or winnings):
            raise InputError("The payouts are needed.")
        ladder = read_ladder(payouts, typed.buyin or house.buyin) if payouts else Ladder(())
    typed = with_takings(typed, ladder.takings).filled({"buyin": house.buyin})
    with blame("entries", typed.entries):
        entries = read_count(typed.entries, MAX_PLAYERS) if typed.entries else len(finishers)
        if entries < len(finishers):
            raise InputError(f"That is fewer than the {len(finishers)} players who are listed.")

    deals = was.record.currency if was and dealt else None
    currency = _currency(typed, ladder, winnings, house, deals)
    with blame("weight", typed.weight):
        weight = _weight(typed.weight) if typed.weight else was.record.weight if was else 1
    record = Record(by, now, played_at, currency, entries, finishers, weight=weight)
    with blame("knockouts", typed.knockouts):
        record = with_knockouts(record, typed.knockouts)
    record, takings = with_purchases(record, typed, house)
    if was and takings is not None:
        record = with_extras(record, was.record)
        takings += sum(each.extra for each in record.finishers)
    with blame("payouts", payouts):
        prizes = read_prizes(ladder, record, typed, house, takings) if payouts else []
    with blame("order", typed.order):
        record = with_winnings(record, told, prizes)
    check_affordable(sum(prizes) if dealt else record.paid_out, record, typed, takings)
    if max(record.paid_out, takings or 0) > MAX_MINOR_UNITS:
        limit = currency.format(MAX_MINOR_UNITS)
        raise InputError(f"That is past the limit of {limit}.", option="payouts")
    return record


def read_order(
    typed: NightOptions, house: House, names: Mapping[int, str], by: int, now: datetime
) -> tuple[Record, bool]:
    """Read who played and when, to find their game. Also return whether prizes were given."""
    with blame("order", typed.order):
        typed = with_summary(typed, 0)
    with blame("order", typed.order):
        typed, told = with_result(typed, 0, house.day_of(now))
        if len(told) > MAX_FINISHERS:
            raise InputError(f"A night takes up to {MAX_FINISHERS} players.")
        finishers = tuple(People(by, names).finisher(each, each.place) for each in told)
    with blame("date", typed.date):
        played_at = _played_at(typed, now, now, house)
    record = Record(by, now, played_at, Currency(), len(finishers), finishers)
    return record, bool(typed.payouts) or says_winnings(told)


def _weight(text: str) -> float:
    number = re.fullmatch(r"(?i)[x×]? ?(\d+(?:\.\d\d?)?) ?[x×]?", text)
    weight = float(number[1]) if number else _WEIGHTS.get(text.casefold())
    if weight is None or weight > _MOST_WEIGHT:
        raise InputError(f"Give a number from 0 to {_MOST_WEIGHT}.", WHOLE_TEXT, example="double")
    return weight


def _played_at(typed: NightOptions, otherwise: datetime, now: datetime, house: House) -> datetime:
    today = house.day_of(now)
    otherwise = datetime.fromisoformat(typed.started) if typed.started else otherwise
    if (day := read_day(typed.date, today) if typed.date else house.day_of(otherwise)) > today:
        raise InputError(f"{day} has not come yet.", example="last friday")
    if day == house.day_of(otherwise):
        return otherwise
    return min(datetime.combine(day, _EVENING, house.zone), now)


def _currency(
    typed: NightOptions, ladder: Ladder, won: list[Amount], house: House, deals: Currency | None
) -> Currency:
    if deals and deals.is_percent:
        raise InputError("That deal is in percents, so its night has no money to record.")
    with blame("payouts"):
        code = currency_code(ladder.amounts, deals.code if deals else "")
    with blame("order", typed.order):
        code = currency_code(won, code)
    with blame("pool", typed.pool):
        code = currency_code([read_amount(typed.pool)] if typed.pool else [], code)
    with blame("buyin", typed.buyin):
        code = currency_code(read_buyin(typed.buyin) if typed.buyin else [], code)
    return deals or currency_for(code, house)

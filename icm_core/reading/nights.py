"""Read what was typed into /night."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError, blame, pointing_at
from icm_core.league.house import ONE_NIGHT, House
from icm_core.league.nights import Costs, Finisher, Night, Record
from icm_core.money import MAX_MINOR_UNITS, Currency
from icm_core.names import folded
from icm_core.notes import Topic
from icm_core.reading.fields.buyers import read_counts, split_price
from icm_core.reading.fields.finishers import Placed, Result, read_result
from icm_core.reading.fields.payouts import Ladder, Rung, prizes_of, read_ladder
from icm_core.reading.fields.payouts.ladder import written
from icm_core.reading.fields.payouts.prizes import ask_if_percents
from icm_core.reading.fields.pool import read_buyin, read_fee
from icm_core.reading.fields.stars_summary import read_summary
from icm_core.reading.fields.takings import Price, Takings
from icm_core.reading.fields.winnings import finishers_of, with_winnings
from icm_core.reading.options import OptionModel
from icm_core.reading.text.amounts import (
    currency_code,
    currency_for,
    read_amount,
    read_count,
    to_minor,
)
from icm_core.reading.text.dates import read_day
from icm_core.reading.text.effort import spend
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_PLAYERS

_EVENING = time(20)  # When a night is taken to be, if only its day is known.


class NightOptions(OptionModel):
    order: str = ""
    payouts: str = ""
    buyin: str = ""
    rebuys: str = ""
    date: str = ""
    addons: str = ""
    entries: str = ""
    pool: str = ""
    fee: str = ""
    night: str = ""  # The code of the night that this corrects.


def read_night(
    typed: NightOptions,
    house: House,
    names: Mapping[int, str],
    by: int,
    now: datetime,
    was: Night | None = None,
) -> Record:
    """If `was` came from a deal, the order holds only those who went out before it."""
    spend(len(typed.rebuys) + len(typed.addons))
    dealt = was.record.finishers[: was.dealt] if was else ()
    played_at = was.record.played_at if was else now
    with blame("order", typed.order):
        if summary := read_summary(typed.order):
            told = [Placed(who, WHOLE_TEXT, place) for place, who in enumerate(summary.names, 1)]
            told, blanks, played_at = (
                told[len(dealt) :],
                summary.options,
                summary.started or played_at,
            )
        else:
            result = read_result(typed.order, first=len(dealt) + 1)
            told, blanks = result.finishers, _options_in(result, house.day_of(now))
        typed = typed.model_copy(
            update={k: text for k, text in blanks.items() if not getattr(typed, k)}
        )
        finishers = [*dealt, *finishers_of(told, names, None if summary else by, len(dealt) + 1)]
        _check(finishers, len(dealt))
    with blame("date", typed.date):
        played_at = _played_at(typed.date, played_at, now, house)

    has_winnings = any(each.won for each in told)
    payouts = typed.payouts or ("" if dealt or has_winnings else house.default_structure)
    payouts = house.structures.get(house.structure_named(payouts) or "", payouts)
    with blame("payouts", payouts):
        if not (payouts or dealt or has_winnings):
            raise InputError("The payouts are needed.")
        ladder = (
            read_ladder(payouts, typed.buyin or house.buyin).for_players(len(finishers))
            if payouts
            else Ladder(())
        )
    blanks = _options_for(ladder.takings)
    typed = typed.model_copy(
        update={k: text for k, text in blanks.items() if not getattr(typed, k)}
    )
    with blame("entries", typed.entries):
        entries = read_count(typed.entries, MAX_PLAYERS) if typed.entries else len(finishers)
        if entries < len(finishers):
            raise InputError(f"That is fewer than the {len(finishers)} players who are listed.")

    amounts = [*ladder.amounts, *(each.won for each in told if each.won)]
    currency = _currency(typed, amounts, house, was.record.currency if was and dealt else None)
    finishers, costs, takings = _purchases(
        typed, house, currency, finishers, len(dealt), entries, by
    )
    with blame("payouts", payouts):
        pool = _pool(typed, ladder, house, currency, takings, entries)
        prizes = _prizes(ladder, currency, pool, len(finishers)) if payouts else []
    if typed.fee and takings and prizes:
        _check_fee(typed.fee, takings, entries, sum(prizes), currency)
    record = Record(by, now, played_at, currency, entries, tuple(finishers), costs)
    with blame("order", typed.order):
        record = with_winnings(record, told, prizes)
    if max(sum(each.won for each in record.finishers), takings or 0) > MAX_MINOR_UNITS:
        raise InputError(
            f"That is past the limit of {currency.format(MAX_MINOR_UNITS)}.", option="payouts"
        )
    return record


def _options_in(result: Result, today: date) -> dict[str, str]:
    """Return what a result says in place of options. A date that cannot be read is only a title."""
    options = _options_for(result.takings) | {"payouts": result.payouts}
    with suppress(InputError):
        if result.date and read_day(result.date, today) <= today:
            options["date"] = result.date
    return options


def _options_for(facts: Takings) -> dict[str, str]:
    def priced(price: Price | None) -> str:
        return "+".join(part.written for part in price.parts) if price else ""

    options = {"entries": str(facts.entries or ""), "buyin": priced(facts.buyin)}
    for option, bought in {"rebuys": facts.rebuys, "addons": facts.addons}.items():
        if bought:
            options[option] = f"{bought.times} at {priced(bought.price)}".removesuffix(" at ")
    if facts.fee:
        options["fee"] = facts.fee.amount.written + " each" * facts.fee.is_for_each
    return options | {"pool": facts.pool.written if facts.pool else ""}


def _prizes(ladder: Ladder, currency: Currency, pool: int | None, players: int) -> list[int]:
    prizes, notes = prizes_of(ladder, currency, pool)
    if any(note.topic is Topic.LOWEST_FIRST for note in notes):
        # After a deal, second can take more than first. Only a result's own writer knows.
        falling = written(Rung(rung.amount, rung.count) for rung in ladder.rungs[::-1])
        message = "Those prizes rise. If a lower place took more, write each sum beside its name."
        raise DoubtError(message, WHOLE_TEXT, [Choice("They are lowest first", falling)])
    if len(prizes := [prize for prize in prizes if prize]) > players:
        raise InputError(f"That pays {len(prizes)} places, and {players} are listed.")
    return prizes


def takes_posted_payouts(typed: NightOptions, house: House, now: datetime) -> bool:
    """Whether this is a new record of tonight that has no payouts of its own."""
    today = house.day_of(now)
    try:
        if typed.payouts or typed.night or read_summary(typed.order):
            return False
        result = read_result(typed.order)
        if result.payouts or any(each.won for each in result.finishers):
            return False
        day = read_day(typed.date, today) if typed.date else today
    except InputError:  # Reading the night will report it.
        return False
    return day in (today, house.day_of(now - ONE_NIGHT))


def _check(finishers: list[Finisher], dealt: int) -> None:
    if len(finishers) < 2:
        raise InputError("A night needs at least two players, winner first.")
    keys = Counter(each.key for each in finishers)
    in_deal = {folded(each.name) for each in finishers[:dealt]}
    for each in finishers[dealt:]:
        if not each.person and folded(each.name) in in_deal:
            raise InputError(f"{each.name} was in the deal. List only those who were out by then.")
        if each.key and keys[each.key] > 1:
            raise InputError(f"{each.name} appears twice.")


def _check_fee(fee: str, takings: int, entries: int, prizes: int, currency: Currency) -> None:
    """A fee cannot change prizes that are given in money, so it has to agree with them."""
    with blame("fee", fee):
        if (left := takings - read_fee(fee, takings, entries, currency)) < prizes:
            raise InputError(
                f"That leaves {currency.format(left)}, and the prizes are "
                f"{currency.format(prizes)}. Change the payouts too, or give them as percents."
            )


def _played_at(text: str, otherwise: datetime, now: datetime, house: House) -> datetime:
    today = house.day_of(now)
    if (day := read_day(text, today) if text else house.day_of(otherwise)) > today:
        raise InputError(f"{day} has not come yet.", example="last friday")
    if day == house.day_of(otherwise):
        return otherwise
    return min(datetime.combine(day, _EVENING, house.zone), now)


def _currency(
    typed: NightOptions, amounts: list[Amount], house: House, deals: Currency | None
) -> Currency:
    if deals and deals.is_percent:
        raise InputError("That deal is in percents, so its night has no money to record.")
    with blame("payouts"):
        code = currency_code(amounts, deals.code if deals else "")
    with blame("pool", typed.pool):
        code = currency_code([read_amount(typed.pool)] if typed.pool else [], code)
    with blame("buyin", buyin := typed.buyin or house.buyin):
        code = currency_code(read_buyin(buyin) if buyin else [], code)
    return deals or currency_for(code, house)


def _purchases(
    typed: NightOptions,
    house: House,
    currency: Currency,
    finishers: list[Finisher],
    dealt: int,
    entries: int,
    me: int,
) -> tuple[list[Finisher], Costs | None, int | None]:
    """Return the players with what they bought, its cost, and the part that went into the pool."""

    def price(text: str) -> list[int]:
        currency_code(amounts := read_buyin(text), currency.code)
        return [to_minor(amount, currency) for amount in amounts]

    finishers[:dealt] = [replace(each, rebuys=0, addons=0) for each in finishers[:dealt]]
    if not (buyin := typed.buyin or house.buyin):
        if typed.rebuys or typed.addons or typed.fee:
            raise InputError("To count that, I need the buy-in.", option="buyin")
        return finishers, None, None
    with blame("buyin", buyin):
        to_pool, *on_top = price(buyin)
    takings, cost = entries * to_pool, to_pool + sum(on_top)
    costs, counts, unnamed = [], [], []
    for option, house_price in {"rebuys": house.rebuy_price, "addons": house.addon_price}.items():
        buyers, own_price = split_price(text := getattr(typed, option), finishers)
        with blame(option, text):
            theirs, others = read_counts(buyers, finishers, me)
            if any(beside_names := [getattr(each, option) for each in finishers]):
                if any(theirs) and theirs != beside_names:
                    raise InputError(
                        "That disagrees with what stands beside the names.", WHOLE_TEXT
                    )
                # A bare count is the whole night's, and so holds those that have a name.
                theirs, others = (
                    beside_names,
                    others if any(theirs) else max(others - sum(beside_names), 0),
                )
            with pointing_at(None):
                parts = price(own_price or house_price or buyin)
        takings += (sum(theirs) + others) * parts[0]
        costs.append(sum(parts) if text or any(theirs) else 0)
        counts.append(theirs)
        unnamed.append(others)
    bought = zip(finishers, *counts, strict=True)
    finishers = [replace(each, rebuys=rebuys, addons=addons) for each, rebuys, addons in bought]
    return finishers, Costs(cost, *costs, *unnamed), takings


def _pool(
    typed: NightOptions,
    ladder: Ladder,
    house: House,
    currency: Currency,
    takings: int | None,
    entries: int,
) -> int | None:
    """Prizes in money need no pool. The record shows how they compare with what was paid in."""
    with blame("pool", typed.pool):
        stated = [read_amount(typed.pool)] if typed.pool else []
        pools = {to_minor(amount, currency) for amount in (*stated, ladder.pool) if amount}
        if len(pools) > 1 or 0 in pools:
            raise InputError("Give one pool, of more than nothing.")
    if pools or not (ladder.rungs and (ladder.has_percent_sign or ladder.is_percent)):
        return min(pools, default=None)
    if takings is None:
        if ladder.has_percent_sign:
            raise InputError("Percents need the buy-in, or the pool.", option="buyin")
        return None
    with blame("fee", fee := typed.fee or house.fee):
        pool = takings - (read_fee(fee, takings, entries, currency) if fee else 0)
    if pool <= 0:
        raise InputError(f"The entries come to {currency.format(pool)}, which is no pool.")
    if not ladder.has_percent_sign and currency.decimal(pool) != 100:
        ask_if_percents(ladder, pool, currency)
    return pool

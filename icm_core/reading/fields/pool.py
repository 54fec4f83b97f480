"""The prize pool: typed, or worked out from the night's entries, rebuys, add-ons and fee."""

import re
from contextlib import suppress

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError, blame
from icm_core.league.house import House
from icm_core.league.nights import Costs
from icm_core.money import MAX_MINOR_UNITS, Currency
from icm_core.notes import Note, Topic, remark
from icm_core.reading.fields.takings import Fee, Purchase, Takings, read_takings
from icm_core.reading.options import PoolOptions
from icm_core.reading.text.amounts import percent_of, to_minor
from icm_core.reading.text.figures import Amount

_MOST_ENTRIES = 1_000_000

BUYIN_BACK = re.compile(r"(?i)(?:(?:the|their|a|one) )?(?:buy[ -]?in(?: back)?|money back)")


def takings_of(options: PoolOptions) -> Takings:
    facts = Takings()
    for option in PoolOptions.model_fields:
        if text := getattr(options, option):
            with blame(option, text):
                facts = facts.with_facts(**vars(read_takings(text, option)))
    return facts


def read_pool(facts: Takings, house: House, currency: Currency) -> tuple[int | None, list[Note]]:
    """Return the pool, if one was given, and the sum that led to it."""
    with blame("pool"):
        typed = to_minor(facts.pool, currency) if facts.pool else None
        if typed == 0:
            raise InputError("The pool is empty.")
    if facts.entries is None:
        has_fee = facts.fee and facts.fee.amount.value
        if facts.buyin or facts.rebuys or facts.addons or facts.added or has_fee:
            message = "To work out the pool, I need the number of entries."
            raise InputError(message, option="entries")
        return typed, []

    pool, notes = _from_entries(facts, facts.entries, house, currency)
    if typed not in (None, pool):
        stated, worked_out = currency.format(typed or 0), currency.format(pool)
        message = f"A pool of {stated} disagrees with the entries, which give {worked_out}."
        raise InputError(message, option="pool")
    return pool, notes


def costs_of(facts: Takings, house: House, currency: Currency) -> Costs | None:
    """Return what each purchase cost a player, with any fee on top, if the buy-in is known."""
    if currency.is_percent or not (facts.buyin or (facts.entries and house.buyin)):
        return None
    entry = facts.buyin.parts if facts.buyin else read_buyin(house.buyin)

    def cost(bought: Purchase | None, house_price: str) -> int:
        usual = read_buyin(house_price) if house_price else entry
        parts = bought.price.parts if bought and bought.price else usual
        return sum(to_minor(part, currency) for part in parts)

    rebuys, addons = (bought.times if bought else 0 for bought in (facts.rebuys, facts.addons))
    with suppress(InputError):  # A house price in another currency says nothing of this game.
        rebuy, addon = cost(facts.rebuys, house.rebuy_price), cost(facts.addons, house.addon_price)
        return Costs(cost(None, ""), rebuy, addon, rebuys, addons)
    return None


def read_buyin(text: str) -> list[Amount]:
    """Return what goes into the pool, and then any fee on top, as in `40+5`."""
    facts = read_takings(text, "buyin")
    if not facts.buyin or facts != Takings(buyin=facts.buyin):
        raise InputError("Give the price of one entry.", WHOLE_TEXT, example="40+5")
    return facts.buyin.parts


def buyin_back(buyin: str) -> str:
    """Return the buy-in as typed, for a save that gives it back."""
    if not buyin:
        raise InputError("I do not know the buy-in, so give the sum.", WHOLE_TEXT, example="40")
    price, *fee = read_buyin(buyin)
    if fee:
        sums = (f"{price.value:f}", f"{price.value + fee[0].value:f}")
        choices = [Choice(f"Save {sum}", sum) for sum in sums]
        raise DoubtError("Does the save give back the fee too?", WHOLE_TEXT, choices)
    return price.text


def read_fee(text: str, takings: int, entries: int, currency: Currency) -> int:
    """A fee is a percent of the takings, a sum `each` entry, or one sum."""
    if not (fee := read_takings(text, "fee").fee):
        raise InputError("Give a percent, a sum each, or one sum.", WHOLE_TEXT, example="10%")
    return _charged(fee, takings, entries, currency)


def _charged(fee: Fee, takings: int, entries: int, currency: Currency) -> int:
    if fee.amount.unit == "%":
        return percent_of(fee.amount, takings)
    return to_minor(fee.amount, currency) * (entries if fee.is_for_each else 1)


def _from_entries(
    facts: Takings, entries: int, house: House, currency: Currency
) -> tuple[int, list[Note]]:
    if entries > _MOST_ENTRIES:
        raise InputError(f"The limit is {_MOST_ENTRIES:,} entries.", option="entries")
    with blame("buyin"):
        if not (facts.buyin or house.buyin):
            raise InputError("To work out the pool, I need the buy-in.")
        parts = facts.buyin.parts if facts.buyin else read_buyin(house.buyin)
        buyin, *on_top = (to_minor(part, currency) for part in parts)
    takings = entries * buyin
    values = {"entries": entries, "entries_price": buyin, "entries_by_house": not facts.buyin}

    for option, house_price in {"rebuys": house.rebuy_price, "addons": house.addon_price}.items():
        if not (bought := getattr(facts, option)):
            continue
        with blame(option):
            prices = bought.price or (read_buyin(house_price) if house_price else ())
            price = to_minor(prices[0], currency) if prices else buyin
        takings += bought.times * price
        by_house = bool(house_price and not bought.price)
        values |= {option: bought.times, f"{option}_price": price, f"{option}_by_house": by_house}

    if facts.fee or house.fee:
        with blame("fee"):
            fee = facts.fee and _charged(facts.fee, takings, entries, currency)
            values["fee"] = read_fee(house.fee, takings, entries, currency) if fee is None else fee
        takings -= values["fee"]
        values["fee_by_house"] = not facts.fee
    if facts.added:
        values["added"] = to_minor(facts.added, currency)
        takings += values["added"]
    if not 0 < takings <= MAX_MINOR_UNITS:
        message = f"The entries come to {currency.format(takings)}, which is no pool."
        raise InputError(message, option="entries")
    fees = [remark(Topic.BUYIN_FEE, fee=fee) for fee in on_top]
    return takings, [remark(Topic.POOL_FROM_ENTRIES, pool=takings, **values), *fees]

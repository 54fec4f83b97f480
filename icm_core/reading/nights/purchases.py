"""What a night's players paid in."""

from dataclasses import replace

from icm_core.errors import WHOLE_TEXT, InputError, blame, pointing_at
from icm_core.league.house import House
from icm_core.league.nights import Costs, Record
from icm_core.reading.fields.pool import read_buyin
from icm_core.reading.nights.buyers import read_counts, split_price
from icm_core.reading.nights.options import NightOptions
from icm_core.reading.text.amounts import to_minor


def with_purchases(record: Record, typed: NightOptions, house: House) -> tuple[Record, int | None]:
    """Return the record with what was bought, and the part of its cost that went into the pool."""

    def price(text: str) -> list[int]:
        return [to_minor(amount, record.currency) for amount in read_buyin(text)]

    if not typed.buyin:
        if typed.rebuys or typed.addons or typed.fee:
            raise InputError("To count that, I need the buy-in.", option="buyin")
        return record, None
    with blame("buyin", typed.buyin):
        entry = price(typed.buyin)
    takings, costs, counts, unnamed = record.entries * entry[0], [], [], []
    for option, house_price in {"rebuys": house.rebuy_price, "addons": house.addon_price}.items():
        buyers, own_price = split_price(text := getattr(typed, option), record.finishers)
        with blame(option, text):
            theirs, others = _counts(buyers, record, option)
            with pointing_at(None):
                parts = price(own_price or house_price or typed.buyin)
        takings += (sum(theirs) + others) * parts[0]
        costs.append(sum(parts) if any(theirs) or others else 0)
        counts.append(theirs)
        unnamed.append(others)
    bought = zip(record.finishers, *counts, strict=True)
    finishers = tuple(replace(who, rebuys=rebuys, addons=addons) for who, rebuys, addons in bought)
    return replace(record, finishers=finishers, costs=Costs(sum(entry), *costs, *unnamed)), takings


def _counts(buyers: str, record: Record, option: str) -> tuple[list[int], int]:
    """A bare count is the whole night's, and so holds those that stand beside a name."""
    theirs, others = read_counts(buyers, record.finishers, record.by)
    beside_names = [getattr(each, option) for each in record.finishers]
    if theirs == beside_names or not any(beside_names):
        return theirs, others
    if any(theirs) or (buyers and others < sum(beside_names)):
        raise InputError("That disagrees with what stands beside the names.", WHOLE_TEXT)
    return beside_names, others - sum(beside_names) if buyers else 0

"""What each of a night's places is paid."""

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError, blame
from icm_core.league.house import House
from icm_core.league.nights import Record
from icm_core.notes import Topic
from icm_core.reading.fields.payouts import Ladder, prizes_of
from icm_core.reading.fields.payouts.ladder import written
from icm_core.reading.fields.payouts.prizes import ask_if_percents
from icm_core.reading.fields.pool import read_fee
from icm_core.reading.nights.options import NightOptions
from icm_core.reading.text.amounts import read_amount, to_minor


def read_prizes(
    ladder: Ladder, record: Record, typed: NightOptions, house: House, takings: int | None
) -> list[int]:
    ladder, currency = ladder.for_players(len(record.finishers)), record.currency
    rungs, pool = ladder.rungs, _pool(ladder, record, typed, house, takings)
    if (paid := sum(rung.count for rung in rungs if rung.amount.value)) > len(record.finishers):
        raise InputError(f"That pays {paid} places, and {len(record.finishers)} are listed.")
    if pool is None and all(rung.place for rung in rungs):  # After a deal, second can take most.
        return [to_minor(rung.amount, currency) for rung in rungs for _ in range(rung.count)]
    prizes, notes = prizes_of(ladder, currency, pool)
    if any(note.topic is Topic.LOWEST_FIRST for note in notes):
        choices = [Choice("The winner took most", written(rungs[::-1], ladder.pool))]
        choices += [Choice("The winner took least", written(rungs))] if pool is None else []
        raise DoubtError("Those prizes rise. What did the winner take?", WHOLE_TEXT, choices)
    return prizes


def check_affordable(paid: int, record: Record, typed: NightOptions, takings: int | None) -> None:
    """Refuse a pool or a fee that leaves less than the prizes that were given in money."""
    money = record.currency.format
    with blame("pool", typed.pool):
        if typed.pool and to_minor(read_amount(typed.pool), record.currency) < paid:
            raise InputError(f"That is less than the {money(paid)} that was won.")
    with blame("fee", typed.fee):
        if typed.fee and takings and paid:
            left = takings - read_fee(typed.fee, takings, record.entries, record.currency)
            if left < paid:
                raise InputError(
                    f"That leaves {money(left)}, and the prizes are {money(paid)}. "
                    "Change the payouts too, or give them as percents."
                )


def _pool(
    ladder: Ladder, record: Record, typed: NightOptions, house: House, takings: int | None
) -> int | None:
    """Return the stated pool, or work it out if the prizes are percents and so need one."""
    currency, said = record.currency, ladder.takings
    # One that is worked out from the entries in the payouts would miss the rebuys beside names.
    own = ladder.pool if said.pool or ladder.pool != said.pool_amount else None
    with blame("pool", typed.pool):
        stated = [own, read_amount(typed.pool) if typed.pool else None]
        pools = {to_minor(amount, currency) for amount in stated if amount}
        if len(pools) > 1 or 0 in pools:
            raise InputError("Give one pool, of more than nothing.")
    if pools or not (ladder.has_percent_sign or ladder.is_percent):
        return min(pools, default=None)
    if takings is None:
        if ladder.has_percent_sign:
            raise InputError("Percents need the buy-in, or the pool.", option="buyin")
        return None
    with blame("fee", fee := typed.fee or house.fee):
        pool = takings - (read_fee(fee, takings, record.entries, currency) if fee else 0)
    pool += to_minor(said.added, currency) if said.added else 0
    if pool <= 0:
        raise InputError(f"The entries come to {currency.format(pool)}, which is no pool.")
    if not (ladder.has_percent_sign or ladder.pool):
        ask_if_percents(ladder, pool, currency)
    return pool

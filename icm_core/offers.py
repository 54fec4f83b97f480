"""Turn terms into the amounts that a table can shake hands on."""

from dataclasses import dataclass

import numpy as np

from icm_core.deals import Amounts, bounty_shares, ticket_takers
from icm_core.engine.arrays import Floats
from icm_core.errors import InputError
from icm_core.money import apportion, nearest
from icm_core.pot import Pot
from icm_core.premiums import with_premium
from icm_core.table import Table
from icm_core.terms import Ask, Split, Terms


@dataclass(frozen=True)
class Figures:
    """An offer's money, by seat. Worked out once, then stored and never recomputed."""

    amounts: Amounts
    icm: Amounts
    bounties: Amounts
    takers: tuple[int, ...]
    first: int  # First prize and the locked prize, after the terms.
    locked: int
    capped: bool


def price(table: Table, terms: Terms) -> Figures:
    """Return an offer's figures, or refuse terms that cannot be met."""
    if table.currency.is_percent:
        raise InputError("An offer is in money, so percent payouts need a pool.", option="pool")

    pot = Pot(table, terms)
    base, capped = _base(pot)
    amounts = _with_shared_asks(pot, base)
    for ask in _asks_with_a_payer(pot, amounts):
        amounts = _paid_by_one(pot, amounts, ask)
    return Figures(
        amounts=tuple(amounts),
        icm=pot.icm_to_the_cent,
        bounties=bounty_shares(table, terms),
        takers=ticket_takers(table, tuple(amounts), terms.takers),
        first=pot.first,
        locked=pot.locked,
        capped=capped,
    )


def _base(pot: Pot) -> tuple[Floats, bool]:
    """Return the split before anyone names an amount, and whether first prize capped it."""
    if premium := pot.terms.premium:
        split = with_premium(pot, premium)
        return (split.exact if premium.payer is None else pot.icm), split.capped

    shares = pot.exact(pot.terms.split).copy()
    capped = pot.terms.split in (Split.CHIP, Split.ROOM) and shares.max() > pot.first + 0.5
    while capped and (excess := np.maximum(shares - pot.first, 0).sum()) > 1e-6:
        shares = np.minimum(shares, pot.first)
        chips_below = pot.table.chips * (shares < pot.first)
        if chips_below.any():
            shares += excess * chips_below / chips_below.sum()
    return shares, bool(capped)


def _with_shared_asks(pot: Pot, base: Floats) -> list[int]:
    table, asks, money = pot.table, pot.terms.asks, pot.table.currency.format
    fixed = {ask.seat: ask.amount for ask in asks if ask.payer is None}
    rest = pot.total - sum(fixed.values())
    payers = sorted(set(range(len(table))) - {ask.seat for ask in asks})
    if not payers:
        return _whole_list(pot)

    for ask in asks:
        if ask.amount > pot.first:
            name = table.name(ask.seat)
            raise InputError(f"{name} cannot get more than first prize, {money(pot.first)}.")
    cost = sum(amount - base[seat] for seat, amount in fixed.items())
    spare = np.maximum(base[payers] - pot.locked, 0).sum()
    if cost > spare + 1e-6:
        raise InputError(
            f"That takes the others below the locked prize of {money(pot.locked)}: "
            f"it asks {money(max(nearest(cost - spare), 1))} too much."
        )

    free = [seat for seat in range(len(table)) if seat not in fixed]
    exact = np.maximum(pot.charge(base, cost, payers)[free], 0)
    rounded = apportion(
        rest, exact, unit=pot.terms.unit, priority=table.chips[free], ceiling=pot.first
    )
    by_seat = fixed | dict(zip(free, rounded, strict=True))
    return [by_seat[seat] for seat in range(len(table))]


def _whole_list(pot: Pot) -> list[int]:
    amounts = [ask.amount for ask in sorted(pot.terms.asks, key=lambda ask: ask.seat)]
    if over := sum(amounts) - pot.total:
        money = pot.table.currency.format
        raise InputError(
            f"The amounts total {money(sum(amounts))}, which is {money(abs(over))} "
            f"{'more' if over > 0 else 'less'} than the {money(pot.total)} being dealt."
        )
    return amounts


def _asks_with_a_payer(pot: Pot, amounts: list[int]) -> list[Ask]:
    """These are paid after rounding, so that nobody else's amount moves by even a cent."""
    terms = pot.terms
    asks = [ask for ask in terms.asks if ask.payer is not None]
    if terms.premium and terms.premium.payer is not None:
        extra = nearest(with_premium(pot, terms.premium).extra / terms.unit) * terms.unit
        asks += [
            Ask(leader, min(amounts[leader] + extra, pot.first), terms.premium.payer)
            for leader in pot.table.leaders
        ]
    return asks


def _paid_by_one(pot: Pot, amounts: list[int], ask: Ask) -> list[int]:
    assert ask.payer is not None
    payer, money = pot.table.name(ask.payer), pot.table.currency.format
    if ask.payer == ask.seat or any(other.seat == ask.payer for other in pot.terms.asks):
        raise InputError(f"{payer} cannot both name an amount and pay for one.")
    cost = ask.amount - amounts[ask.seat]
    if cost > 0 and amounts[ask.payer] - cost < pot.locked:
        raise InputError(
            f"Paying {money(cost)} takes {payer} below the locked prize of {money(pot.locked)}."
        )
    paid = amounts.copy()
    paid[ask.seat] += cost
    paid[ask.payer] -= cost
    return paid

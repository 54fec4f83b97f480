"""A counter revises the terms that stand. Whatever it does not mention stays as it is."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from icm_core.deal import clauses as said
from icm_core.deal.asks import as_listed, with_asks, without_asks, without_replaced_gifts
from icm_core.deal.counter_terms import with_terms
from icm_core.errors import InputError
from icm_core.money import apportion, nearest
from icm_core.pricing.figures import Figures, adjusted_split
from icm_core.pricing.pot import Pot
from icm_core.table import Table
from icm_core.terms import NamedAmount, Split, Terms, paid_places


def revised(table: Table, terms: Terms, figures: Figures, clauses: Sequence[said.Clause]) -> Terms:
    """Return the terms after a counter to the offer that has these `terms` and `figures`."""
    clauses = [clause for clause in clauses if not isinstance(clause, said.PassedOver)]
    floors = [clause for clause in clauses if isinstance(clause, said.AtLeast)]
    others: list[said.Clause] = [clause for clause in clauses if clause not in floors]
    if floors and all(isinstance(clause, said.Pays) for clause in others):
        # A payer pays for these floors, not for an earlier ask.
        if not (short := [floor for floor in floors if figures.amounts[floor.seat] < floor.amount]):
            return terms
        others += map(_as_total, short)
    while True:  # Meeting one floor may take another player under theirs.
        revision = _revised(table, terms, figures, others)
        amounts = adjusted_split(table, revision).amounts
        if not (short := [floor for floor in floors if amounts[floor.seat] < floor.amount]):
            return revision
        others += map(_as_total, short)


def _as_total(floor: said.AtLeast) -> said.Gets:
    return said.Gets(floor.seat, floor.amount)


def _revised(table: Table, terms: Terms, figures: Figures, clauses: list[said.Clause]) -> Terms:
    terms = with_terms(table, terms, clauses)
    redone = [c for c in clauses if isinstance(c, said.Change) and c.instead]
    terms = without_replaced_gifts(table, terms, redone)
    terms, asks = _with_payer(terms, _asks(table, terms, clauses), clauses)
    _refuse_two_amounts(table, asks)

    rests = [clause for clause in clauses if isinstance(clause, said.Rest | said.PlayForRest)]
    is_complete = sum(ask.payer is None for ask in asks) == len(table)
    if len(rests) > 1:
        raise InputError("That says twice what happens to the rest.")
    if rests and isinstance(rest := rests[0], said.Rest) and not asks and not rest.seats:
        return _with_rest_alone(table, terms, rest)
    if not is_complete:
        _refuse_doubtful_totals(table, figures, asks)
    if is_complete or (rests and rests != [said.Rest(Split.ICM)]):
        return _with_every_amount(table, terms, asks, rests[0] if rests else None)
    return with_asks(table, terms, asks)


def _asks(table: Table, terms: Terms, clauses: list[said.Clause]) -> list[NamedAmount]:
    asks: list[NamedAmount] = []
    for clause in clauses:
        match clause:
            case said.Gets(seat, amount):
                asks.append(NamedAmount(seat, amount))
            case said.OverIcm(seat, amount, percent):
                icm = Pot(table, terms).worth_to_the_cent[seat]
                asks.append(NamedAmount(seat, icm + amount + nearest(float(icm * percent / 100))))
            case said.Change(seat, amount, None, True):
                unasked = adjusted_split(table, without_asks(terms, {seat})).amounts[seat]
                asks.append(NamedAmount(seat, unasked + amount))
            case said.Change(seat, amount, payer):
                asks.append(NamedAmount(seat, amount, payer, is_change=True))
    if percents := [clause for clause in clauses if isinstance(clause, said.GetsPercent)]:
        # Shared out together, so that percents which total 100 lose no cent.
        weights = [float(clause.percent) for clause in percents]
        amounts = apportion(nearest(Pot(table, terms).total * sum(weights) / 100), weights)
        asks += map(NamedAmount, (clause.seat for clause in percents), amounts)
    others = sorted(set(range(len(table))) - {ask.seat for ask in asks})
    for clause in clauses:
        if isinstance(clause, said.OthersGet):
            if not others:
                raise InputError("Everyone has an amount already, so there is nobody else.")
            asks += [NamedAmount(seat, clause.amount) for seat in others]
    return asks


def _with_payer(
    terms: Terms, asks: list[NamedAmount], clauses: list[said.Clause]
) -> tuple[Terms, list[NamedAmount]]:
    """Apply `Ann pays it` to this counter's asks, or else to the latest earlier ask."""
    payers = {clause.payer for clause in clauses if isinstance(clause, said.Pays)}
    if len(payers) > 1:
        raise InputError("Name one payer, or say who gets how much more from whom.")
    if not payers:
        return terms, asks
    payer, earlier = payers.pop(), terms.named
    names_premium = any(isinstance(clause, said.LeaderPremium) for clause in clauses)
    if not asks and not names_premium and earlier:
        asks, earlier = [replace(earlier[-1], payer=None)], earlier[:-1]
    elif terms.premium and (names_premium or not asks):
        terms = replace(terms, premium=replace(terms.premium, payer=payer))
    elif not asks:
        raise InputError("Nothing has been asked for, so there is nothing to pay.")
    elif all(ask.payer not in (None, payer) for ask in asks):
        raise InputError("Name one payer, or say who gets how much more from whom.")
    billed = [ask if ask.payer is not None else replace(ask, payer=payer) for ask in asks]
    return replace(terms, named=earlier), billed


def _refuse_two_amounts(table: Table, asks: list[NamedAmount]) -> None:
    """Refuse two amounts for one player, unless both are extra sums from named payers."""
    for ask in asks:
        own = [other for other in asks if other.seat == ask.seat]
        if len(own) > 1 and (ask.payer is None or not ask.is_change):
            raise InputError(f"{table.name(ask.seat)} is given two amounts.")


def _refuse_doubtful_totals(table: Table, figures: Figures, asks: list[NamedAmount]) -> None:
    for ask in asks:
        if not ask.is_change and ask.amount < figures.amounts[ask.seat] / 2:
            name, named = table.name(ask.seat), table.currency.format(ask.amount)
            raise InputError(
                f"That would leave {name} with only {named}. If that is meant, give every "
                f"player's amount. For an increase, say {named} more.",
                example=f"{name} gets {named} more",
            )


def _with_rest_alone(table: Table, terms: Terms, rest: said.Rest) -> Terms:
    """Share out what the standing asks leave, for a counter that gives no amounts."""
    if rest.split is Split.ICM:
        return with_asks(table, terms, [])
    if not terms.named:
        return with_terms(table, terms, [said.UseSplit(rest.split)])
    amounts = adjusted_split(table, terms).amounts
    asks = [NamedAmount(seat, amounts[seat]) for seat in {ask.seat for ask in terms.named}]
    return _with_every_amount(table, terms, asks, rest)


def _with_every_amount(
    table: Table, terms: Terms, asks: list[NamedAmount], rest: said.Rest | said.PlayForRest | None
) -> Terms:
    if any(ask.payer is not None for ask in asks):
        raise InputError("With every amount settled, there is nothing for one player to pay.")
    totals = {ask.seat: ask.amount for ask in asks}
    for seat in (ask.seat for ask in asks if ask.is_change):
        totals[seat] += adjusted_split(table, terms).amounts[seat]
    if any(total < 0 for total in totals.values()):
        raise InputError("That leaves a player with less than nothing.")
    amounts = np.array([totals.get(seat, 0) for seat in range(len(table))])
    unnamed = [seat for seat in range(len(table)) if seat not in totals]
    spare = Pot(table, terms).total - sum(totals.values())

    if isinstance(rest, said.PlayForRest):
        if unnamed:
            message = "Say how much to leave to play for, or give every player's amount."
            raise InputError(message, example="leave 10%")
        terms = replace(terms, left=paid_places([max(terms.keep + spare, 0)]), keep_share=None)
    elif not rest and terms.keep and spare == -terms.keep:  # The amounts are the whole pool.
        terms = replace(terms, left=(), keep_share=None)
    elif rest:
        seats = list(rest.seats) or unnamed or list(range(len(table)))
        if missing := [table.name(seat) for seat in unnamed if seat not in seats]:
            raise InputError(f"That gives no amount for {', '.join(missing)}.")
        if rest.split is Split.ICM:
            raise InputError("ICM shares all of the money, not what is left.", example="ICM")
        weights = table.chips[seats] if rest.split is Split.CHIP else np.ones(len(seats))
        priority = table.chips[seats]
        amounts[seats] += apportion(max(spare, 0), weights, unit=terms.unit, priority=priority)
    return as_listed(terms, amounts.tolist())

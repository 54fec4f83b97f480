"""Work out the amounts that an offer's terms pay each player."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from icm_core.arrays import Floats
from icm_core.errors import InputError
from icm_core.money import Amounts
from icm_core.pricing.named_amounts import AdjustedSplit
from icm_core.pricing.pot import Pot
from icm_core.pricing.premiums import premium_split
from icm_core.pricing.quote import bounty_shares, ticket_takers
from icm_core.table import Table
from icm_core.terms import EARNED_AND_GENEROUS, Terms


@dataclass(frozen=True)
class Figures:
    """An offer's money, by seat. Worked out once, then stored and never recomputed."""

    amounts: Amounts
    icm: Amounts  # The amounts that would be worth ICM.
    bounties: Amounts
    takers: tuple[int, ...]
    first: int  # First prize and the locked prize, after the terms.
    locked: int
    capped: bool
    # Earned or Generous, before anyone named an amount. A later release may estimate it anew.
    suggested: Amounts = ()
    is_played_out: bool = False
    worth: Amounts = ()  # The amounts, and each player's ICM share of what is left to play for.
    whole_icm: Amounts = ()  # What `worth` is compared with.


class _Base(NamedTuple):
    """The split before anyone names an amount."""

    exact: Floats
    amounts: Amounts
    capped: bool = False  # At first prize.


class SumError(InputError):
    """Amounts, by seat, that do not add up to the `total` being dealt."""

    def __init__(self, message: str, amounts: Amounts = (), total: int = 0) -> None:
        super().__init__(message)
        self.amounts, self.total = amounts, total


def price(table: Table, terms: Terms) -> Figures:
    """Return an offer's figures, or refuse terms that cannot be met."""
    if table.currency.is_percent:
        raise InputError("An offer is in money, so percent payouts need a pool.", option="pool")

    pot = Pot(table, terms)
    base = _base(pot)
    amounts = AdjustedSplit(pot, base.exact, base.amounts).amounts
    is_suggested = terms.split in EARNED_AND_GENEROUS and pot.can_be_split
    return Figures(
        amounts=amounts,
        icm=pot.worth_to_the_cent,
        bounties=bounty_shares(table, terms),
        takers=ticket_takers(table, amounts, terms.takers),
        first=pot.first,
        locked=pot.locked,
        capped=base.capped,
        suggested=premium_split(pot, terms.split).amounts if is_suggested else (),
        is_played_out=pot.is_played_out,
        worth=pot.with_what_is_left(amounts),
        whole_icm=pot.with_nothing_left.worth_to_the_cent,
    )


def adjusted_split(table: Table, terms: Terms) -> AdjustedSplit:
    """Return how the terms' named amounts were met, ready to meet more."""
    pot = Pot(table, terms)
    base = _base(pot)
    return AdjustedSplit(pot, base.exact, base.amounts)


def _base(pot: Pot) -> _Base:
    terms = pot.terms
    if terms.listed:
        return _Base(_whole_list(pot), terms.listed)
    if terms.premium or terms.split in EARNED_AND_GENEROUS:
        split = premium_split(pot, terms.premium or terms.split)
        if terms.premium and terms.premium.payer is not None:  # `AdjustedSplit` bills them.
            return _Base(pot.worth, pot.worth_to_the_unit, split.capped)
        return _Base(split.exact, split.amounts, split.capped)
    capped = pot.capped(terms.split)
    exact = pot.exact(terms.split) if capped is None else capped
    return _Base(exact, pot.rounded(exact, pot.first), capped is not None)


def _whole_list(pot: Pot) -> Floats:
    listed, money = pot.terms.listed, pot.table.currency.format
    if over := sum(listed) - pot.total:
        raise SumError(
            f"The amounts total {money(sum(listed))}, which is {money(abs(over))} "
            f"{'more' if over > 0 else 'less'} than the {money(pot.total)} being dealt.",
            listed,
            pot.total,
        )
    return np.array(listed, dtype=np.float64)

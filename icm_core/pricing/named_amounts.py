"""Named amounts: move money from a split to whoever asks, one ask after another."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from icm_core.arrays import Floats
from icm_core.errors import InputError
from icm_core.money import Amounts, apportion, nearest
from icm_core.pricing.pot import Pot
from icm_core.pricing.premiums import premium_split
from icm_core.terms import NamedAmount

MAX_NAMED_AMOUNTS = 50


class Step(NamedTuple):
    """An ask, with what its seat had just before and just after it."""

    ask: NamedAmount
    before: int
    after: int

    @property
    def gain(self) -> int:
        return self.after - self.before


class AdjustedSplit:
    """The rounded `amounts` once the terms' named ones are met. Refuses if they cannot be.

    From 400 / 320 / 280, the last player names 296. The others hold 200 and 120 above the locked
    prize, so they pay the 16 as 10 and 6. Then the second takes 4 more from the first alone.

    >>> from icm_core.table import Player, Table
    >>> from icm_core.terms import Terms
    >>> table = Table((Player(50), Player(30), Player(20)), (500, 300, 200))
    >>> named = (NamedAmount(2, 296), NamedAmount(1, 4, payer=0, is_change=True))
    >>> base = (400, 320, 280)
    >>> AdjustedSplit(Pot(table, Terms(named=named)), np.array(base, float), base).amounts
    (386, 318, 296)
    """

    def __init__(self, pot: Pot, base: Floats, base_amounts: Amounts) -> None:
        if len(pot.terms.named) > MAX_NAMED_AMOUNTS:
            raise InputError("That is a lot of changes to one split. Give every amount instead.")
        self._pot, self._base, self._shares = pot, base, base.copy()
        self._named: list[int] = []  # Earliest first.
        self.amounts = base_amounts
        self.steps: list[Step] = []
        self.premium_paid = 0  # To each leader, by a payer who was named.
        if (premium := pot.terms.premium) and premium.payer is not None:
            extra = nearest(premium_split(pot, premium).extra / pot.terms.unit) * pot.terms.unit
            for leader in pot.table.leaders:
                self.premium_paid = min(extra, max(pot.first - self.amounts[leader], 0))
                self._transfer(leader, self.premium_paid, premium.payer)
        for ask in pot.terms.named:
            self.meet(ask)

    def meet(self, *asks: NamedAmount) -> None:
        """Meet one ask that has a payer, or at once any number that have none."""
        if not self._pot.total:
            message = "This offer pays nothing now. Give other prizes, or start again from a split."
            raise InputError(message, example="ICM")
        before = self.amounts
        totals = {ask.seat: ask.amount + (before[ask.seat] if ask.is_change else 0) for ask in asks}
        seat, payer = asks[0].seat, asks[0].payer
        self._named = [other for other in self._named if other not in (*totals, payer)]
        if payer is None:
            self._charge_the_others(totals)
        else:
            self._transfer(seat, totals[seat] - before[seat], payer)
        self._named += totals
        self.steps += [Step(ask, before[ask.seat], totals[ask.seat]) for ask in asks]

    def _transfer(self, seat: int, amount: int, payer: int) -> None:
        """Move rounded money, so that nobody else's amount changes by even a cent."""
        name, payer_name = self._pot.table.name(seat), self._pot.table.name(payer)
        if payer == seat:
            raise InputError(f"{name} cannot both name an amount and pay for it.")
        if amount < 0:
            raise InputError(
                f"{name} gets more than that already, so {payer_name} has nothing to pay."
            )
        self._shares = np.array(self.amounts, dtype=np.float64)
        self._shares[payer] -= amount
        self._shares[seat] += amount
        _check_range(self._pot, self._base, self._shares)
        self.amounts = tuple(map(int, self._shares))

    def _charge_the_others(self, totals: Mapping[int, int]) -> None:
        if len(self._named) + len(totals) == len(self.amounts):
            del self._named[0]  # Somebody has to be left to pay.
        payers = [seat for seat in range(len(self.amounts)) if seat not in (*self._named, *totals)]
        exact_cost = sum(total - self._shares[seat] for seat, total in totals.items())
        self._shares = self._pot.charge(self._shares, exact_cost, payers)
        self._shares[list(totals)] = list(totals.values())
        _check_range(self._pot, self._base, self._shares)

        cost = sum(total - self.amounts[seat] for seat, total in totals.items())
        changed = {**totals, **self._after_paying(cost, payers)}
        self.amounts = tuple(changed.get(seat, had) for seat, had in enumerate(self.amounts))

    def _after_paying(self, cost: int, payers: list[int]) -> dict[int, int]:
        """Round what the payers have left. Any whom that would move the wrong way stay put."""
        while cost:
            left = sum(self.amounts[seat] for seat in payers) - cost
            paid = dict(zip(payers, self._rounded(left, payers), strict=True))
            payers = [seat for seat in paid if (self.amounts[seat] - paid[seat]) * cost >= 0]
            if len(payers) == len(paid):
                return paid
        return {}

    def _rounded(self, total: int, seats: list[int]) -> Amounts:
        shares, pot = np.maximum(self._shares[seats], 0), self._pot
        return apportion(
            total,
            shares if shares.any() else np.ones(len(seats)),
            unit=pot.terms.unit,
            priority=pot.table.chips[seats],
            ceiling=pot.first,
        )


def _check_range(pot: Pot, base: Floats, shares: Floats) -> None:
    """Refuse an ask that takes anyone above first prize or below the locked prize."""
    money, unit = pot.table.currency.format, pot.terms.unit
    lowest = np.minimum(base // unit * unit, pot.locked)
    highest = np.maximum(np.ceil(base / unit) * unit + pot.total % unit, pot.first)
    if (over := shares - highest).max() > 1e-6:
        name = pot.table.name(int(over.argmax()))
        raise InputError(f"That gives {name} more than first prize, {money(pot.first)}.")
    if (short := lowest - shares).max() > 1e-6:
        seat = int(short.argmax())
        raise InputError(
            f"That takes {pot.table.name(seat)} below the locked prize of {money(pot.locked)}, "
            f"by {money(max(nearest(pot.locked - shares[seat]), 1))}."
        )

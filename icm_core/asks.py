"""Named amounts: move money from a split to whoever asks, one ask after another."""

import numpy as np

from icm_core.deals import Amounts
from icm_core.engine.arrays import Floats
from icm_core.errors import InputError
from icm_core.money import apportion, nearest
from icm_core.pot import Pot
from icm_core.premiums import with_premium
from icm_core.terms import Ask

MAX_ASKS = 50


def after_asks(pot: Pot, base: Floats) -> Amounts:
    """Return the rounded amounts once the terms' asks are met, or refuse if they cannot be."""
    if len(pot.terms.asks) > MAX_ASKS:
        raise InputError("That is a lot of changes to one split. Give every amount instead.")
    ledger = _Ledger(pot, base)
    if (premium := pot.terms.premium) and premium.payer is not None:
        extra = nearest(with_premium(pot, premium).extra / pot.terms.unit) * pot.terms.unit
        for leader in pot.table.leaders:
            due = min(ledger.rounded()[leader] + extra, pot.first)
            ledger.transfer(leader, max(due, ledger.rounded()[leader]), premium.payer)
    for ask in pot.terms.asks:
        ledger.meet(ask)
    _check_range(pot, base, ledger.shares)
    return ledger.rounded()


class _Ledger:
    def __init__(self, pot: Pot, base: Floats) -> None:
        self.pot, self.shares = pot, base.copy()
        self.is_rounded = bool(pot.terms.listed)
        self.named: list[int] = []  # Earliest first.

    def meet(self, ask: Ask) -> None:
        _check_ask(self.pot, ask)
        self.named = [seat for seat in self.named if seat not in (ask.seat, ask.payer)]
        if ask.payer is not None:
            self.transfer(ask.seat, ask.amount, ask.payer)
        else:
            if len(self.named) == len(self.shares) - 1:
                del self.named[0]  # Somebody has to be left to pay.
            payers = [seat for seat in self._unnamed() if seat != ask.seat]
            self.shares = self.pot.charge(self.shares, ask.amount - self.shares[ask.seat], payers)
            self.shares[ask.seat], self.is_rounded = ask.amount, False
        self.named.append(ask.seat)

    def transfer(self, seat: int, amount: int, payer: int) -> None:
        """Round first, so that nobody else's amount moves by even a cent."""
        name, payer_name = self.pot.table.name(seat), self.pot.table.name(payer)
        if payer == seat:
            raise InputError(f"{name} cannot both name an amount and pay for it.")
        self.shares, self.is_rounded = np.array(self.rounded(), dtype=np.float64), True
        if amount < self.shares[seat]:
            raise InputError(
                f"{name} gets more than that already, so {payer_name} has nothing to pay."
            )
        self.shares[payer] -= amount - self.shares[seat]
        self.shares[seat] = amount

    def rounded(self) -> Amounts:
        """Named amounts stand as they are. The others share what is left, in whole units."""
        amounts, free, pot = self.shares.copy(), self._unnamed(), self.pot
        if not self.is_rounded:
            rest = max(pot.total - int(amounts[self.named].sum()), 0)
            amounts[free] = apportion(
                rest,
                np.maximum(amounts[free], 0),
                unit=pot.terms.unit,
                priority=pot.table.chips[free],
                ceiling=pot.first,
            )
        return tuple(map(int, amounts))

    def _unnamed(self) -> list[int]:
        return [seat for seat in range(len(self.shares)) if seat not in self.named]


def _check_ask(pot: Pot, ask: Ask) -> None:
    name, money = pot.table.name(ask.seat), pot.table.currency.format
    if ask.amount > pot.first:
        raise InputError(f"{name} cannot get more than first prize, {money(pot.first)}.")
    if ask.amount < pot.locked:
        raise InputError(
            f"{money(ask.amount)} is less than the locked prize of {money(pot.locked)}, which "
            f"{name} has won already."
        )


def _check_range(pot: Pot, base: Floats, shares: Floats) -> None:
    """An ask may not push anyone out of range, though a chop may have left them there."""
    money, unit = pot.table.currency.format, pot.terms.unit  # Rounding alone is no fault.
    lowest = np.minimum(base // unit * unit, pot.locked)
    highest = np.maximum(np.ceil(base / unit) * unit + pot.total % unit, pot.first)
    if (short := lowest - shares).max() > 1e-6:
        name, excess = pot.table.name(int(short.argmax())), nearest(short[short > 0].sum())
        raise InputError(
            f"That takes {name} below the locked prize of {money(pot.locked)}: "
            f"it asks {money(max(excess, 1))} too much."
        )
    if (over := shares - highest).max() > 1e-6:
        name = pot.table.name(int(over.argmax()))
        raise InputError(f"That gives {name} more than first prize, {money(pot.first)}.")

"""Suggest a payout ladder: how many places to pay, and what, in banknotes."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

import numpy as np

from icm_core.arrays import Floats
from icm_core.money import Currency, apportion

_LARGEST_FIELDS = (5, 9, 15, 20, 27, 36, 45)  # That pay one place, two places, and so on.
_FINAL_TABLE = 9  # Below it, places are commonly paid in bands.
_PERCENT_PAID = 15  # Of a larger field.
_BANKNOTES = (5, 10, 20, 50, 100, 500, 1000, 5000, 10_000, 50_000, 100_000)
_NOTES_A_PLACE = 5  # With fewer on average, rounding would decide the ladder's shape.
# A power bends every step alike. Moving halfway to winner-takes-all, as `compare` does for a final
# table, would give half of a large field's pool to its winner.
_POWERS = {-3: 0.1, -2: 0.4, -1: 0.7, 0: 1.0, 1: 1.4, 2: 2.0, 3: 3.0}


@dataclass(frozen=True)
class LadderPlan:
    """A pool to share out. It must hold at least one `unit` for each place."""

    pool: int
    places: int
    unit: int
    buyin: int = 0
    shares: Sequence[float] = ()  # A league's own ladder, which wins over the buy-in.

    def prizes(self, steepness: int = 0) -> tuple[int, ...]:
        """Give each place the least prize, and share the rest. First place takes any odd amount.

        >>> LadderPlan(pool=280, places=3, unit=10, buyin=20).prizes()
        (140, 80, 60)
        """
        least = least_prize(self.buyin, self.unit)
        if least * self.places > self.pool:
            least = self.unit
        if self.shares:
            exact = np.multiply(self.shares, self.pool / sum(self.shares))
            least = max(min(least, int(exact[-1] // self.unit) * self.unit), self.unit)
            weights = np.maximum(exact - least, 0)
        else:
            weights = 1 / np.arange(1, self.places + 1)
        odd = self.pool % self.unit
        rest = self.pool - odd - least * self.places
        share_out = apportion if self.shares else _in_falling_steps
        first, *others = share_out(rest, weights ** _POWERS[steepness], unit=self.unit)
        return (least + first + odd, *(least + extra for extra in others))

    def next_steepness(self, steepness: int, way: int) -> int | None:
        """Return the nearest that moves first prize that way, since rounding can hide a step."""
        first = self.prizes(steepness)[0]
        while (steepness := steepness + way) in _POWERS:
            if (self.prizes(steepness)[0] - first) * way > 0:
                return steepness
        return None


def _in_falling_steps(total: int, weights: Floats, *, unit: int) -> Sequence[int]:
    """Apportion so that final-table prizes all differ, if there are enough banknotes."""
    parts = apportion(total, weights, unit=unit)
    top = parts[:_FINAL_TABLE]
    steps = [unit * max(len(top) - 1 - place, 0) for place in range(len(parts))]
    if len(set(top)) == len(top) or sum(steps) > total:
        return parts
    parts = apportion(total - sum(steps), weights, unit=unit)
    return [step + part for step, part in zip(steps, parts, strict=True)]


def usual_places(entries: int) -> int:
    """
    >>> [usual_places(entries) for entries in (5, 6, 9, 10, 15, 1000)]
    [1, 2, 2, 3, 3, 150]
    """
    return max(bisect_left(_LARGEST_FIELDS, entries) + 1, entries * _PERCENT_PAID // 100)


def least_prize(buyin: int, unit: int) -> int:
    return max(-(-buyin // unit), 1) * unit


def banknote(
    pool: int, places: int, buyin: int, currency: Currency, percents: Sequence[float]
) -> int:
    """Prefer a note that the host was paid in, and that leaves a saved ladder's `percents` exact.

    Only the smallest games fall back on coins.
    """
    whole: int = 10**currency.digits
    largest = max(pool // (_NOTES_A_PLACE * places), _BANKNOTES[0] * whole)
    notes = [note * whole for note in _BANKNOTES if note * whole <= min(largest, buyin or largest)]
    divisor = gcd(pool, buyin, *(round(pool * percent / 100) for percent in percents))
    in_hand = [note for note in notes if not divisor % note]
    coins = [whole] if whole <= (buyin or pool // _NOTES_A_PLACE) else []
    least = buyin if buyin * places <= pool else 0
    units = [*reversed(in_hand), *notes[:1], *coins]
    return next((unit for unit in units if least_prize(least, unit) * places <= pool), 1)

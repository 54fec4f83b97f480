"""Money as whole minor units, and the rounding that keeps a split's sum."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from icm_core.arrays import Floats, Numbers

MAX_MINOR_UNITS = 10**12

Amounts = tuple[int, ...]  # By seat.

# Each style is named by its own example; the table turns the first style's marks into its own.
NUMBER_STYLES = {
    "1,234.56": str.maketrans({}),
    "1.234,56": str.maketrans(",.", ".,"),
    "1 234,56": str.maketrans(",.", "\N{NO-BREAK SPACE},"),
    "1'234.56": str.maketrans(",", "'"),
}

SYMBOLS = {
    **dict.fromkeys(["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"], "$"),
    **dict.fromkeys(["SEK", "NOK", "DKK"], "kr"),
    "JPY": "¥", "CNY": "¥", "EUR": "€", "GBP": "£", "INR": "₹", "KRW": "₩", "RUB": "₽",
    "BRL": "R$", "PLN": "zł", "ILS": "₪", "PHP": "₱", "TRY": "₺", "UAH": "₴", "VND": "₫",
}  # fmt: skip


@dataclass(frozen=True)
class Currency:
    """What amounts are counted in, and how they are written.

    `code` is an ISO code, a symbol that several currencies share, `%`, or empty if none was given.

    >>> Currency("EUR", style="1.234,56").format(123450)
    '€1.234,50'
    """

    code: str = ""
    digits: int = 2
    style: str = "1,234.56"

    @property
    def is_percent(self) -> bool:
        return self.code == "%"

    def decimal(self, minor: int) -> Decimal:
        return Decimal(minor).scaleb(-self.digits)

    def number(self, minor: int, *, signed: bool = False, cents: bool = False) -> str:
        """Write an amount with no symbol. With `cents`, they show even if there are none."""
        whole, part = divmod(abs(minor), 10**self.digits)
        sign = "-" if minor < 0 else "+" if signed and minor else ""
        fraction = "." + str(part).zfill(self.digits) if part or (cents and self.digits) else ""
        return self.styled(f"{sign}{whole:,}{fraction}")

    def format(self, minor: int, *, signed: bool = False) -> str:
        sign = "-" if minor < 0 else "+" if signed and minor else ""
        number, symbol = self.number(abs(minor)), SYMBOLS.get(self.code, self.code)
        if self.is_percent:
            return f"{sign}{number}%"
        return f"{sign}{number} {symbol}" if symbol.isalpha() else f"{sign}{symbol}{number}"

    def is_whole(self, minor: int) -> bool:
        return not minor % 10**self.digits

    def styled(self, number: str) -> str:
        marks = NUMBER_STYLES[self.style]
        return number.translate(marks) if marks else number


def apportion(
    total: int,
    weights: Numbers,
    *,
    unit: int = 1,
    priority: Numbers | None = None,
    ceiling: float = np.inf,
) -> tuple[int, ...]:
    """Share `total` by `weights` in multiples of `unit`, by largest remainder.

    A tie goes to the higher `priority`, then to the first listed. If `total` is no multiple of
    `unit`, the odd amount goes to the next remainder in line. So a bigger share never gets less
    than a smaller one. A share is rounded up past `ceiling` only if no other can be.

    >>> apportion(1000, [383.93, 327.5, 288.57], unit=5)
    (385, 325, 290)
    >>> apportion(194, [65.64, 64.93, 63.43], unit=10)
    (70, 64, 60)
    """
    if not total:
        return (0,) * len(weights)
    shares = np.asarray(weights)
    exact = shares * (total / unit / shares.sum())
    noise = 1e-9 + 1e-14 * exact.item(exact.argmax())
    units = np.floor(exact + noise)
    remainders = exact - units
    amounts = units.astype(np.int64) * unit
    spare, odd = divmod(total - int(amounts.sum()), unit)

    ranked = (-remainders).argsort()
    falling = remainders[ranked]
    tier = np.zeros(len(units))  # Remainders that differ only by float noise share one.
    tier[ranked[1:]] = (falling[:-1] - falling[1:] > noise).cumsum()
    rank = np.zeros(len(units)) if priority is None else np.asarray(priority)
    line = np.lexsort((-rank, tier, amounts > ceiling - unit, remainders <= noise))

    amounts[line[:spare]] += unit
    if odd:
        amounts[line[spare]] += odd
    return tuple(amounts.tolist())


def apportion_within(
    total: int, weights: Floats, lowest: Floats, highest: Floats, *, unit: int, priority: Floats
) -> tuple[int, ...]:
    """Apportion, but hold a share at any bound that it would pass. The bounds must allow `total`.

    >>> weights, bounds = np.array([13.0, 14.0, 13.0]), np.array([[0, 0, 0], [40, 10, 40]])
    >>> apportion_within(40, weights, *bounds, unit=10, priority=np.zeros(3))
    (20, 10, 10)
    """
    amounts, free = np.zeros(len(weights), np.int64), np.ones(len(weights), np.bool_)
    while True:
        left = total - int(amounts[~free].sum())
        shares = weights[free] if weights[free].any() else np.ones(free.sum())
        amounts[free] = apportion(left, shares, unit=unit, priority=priority[free])
        bounded = amounts.clip(lowest, highest).astype(np.int64)
        excess = int(bounded.sum()) - total
        if not excess:
            return tuple(bounded.tolist())
        # Holding one side at a time always leaves the others room for the rest.
        held = bounded > amounts if excess > 0 else bounded < amounts
        amounts[held], free[held] = bounded[held], False


def percentage(percent: Decimal, whole: int) -> int:
    """Return that percent of `whole`, exactly rounded; a half goes up."""
    return int(percent * whole / 100 + Decimal("0.5"))


def nearest(amount: float) -> int:
    """Round to the nearest minor unit; a half, even one that float noise has shaved, goes up."""
    return math.floor(amount + 0.5 + 1e-7)

"""Single amounts and counts, and the currency that amounts are in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from icm_core.errors import WHOLE_TEXT, Choice, DoubtError, InputError
from icm_core.league.house import House
from icm_core.money import MAX_MINOR_UNITS, SYMBOLS, Currency, percentage
from icm_core.reading.languages import vocabulary
from icm_core.reading.text import digits
from icm_core.reading.text.budget import spend
from icm_core.reading.text.figures import Amount, Figures
from icm_core.table import MAX_STACK

_SHARED_SYMBOLS = ("$", "¥", "kr")
_CODES = {symbol.casefold(): code for code, symbol in SYMBOLS.items()} | {
    symbol: symbol for symbol in _SHARED_SYMBOLS
}
_WITHOUT_CENTS = ("¥", "JPY", "KRW", "VND")
_PLAIN = re.compile(r"[1-9][0-9]{0,14}")
_SMALLEST_STACK = Decimal("0.000001")


def read_amount(text: str) -> Amount:
    if _PLAIN.fullmatch(text):  # Most cells of a big file, quickly.
        spend(len(text))
        return Amount(Decimal(text), "", (), text, (0, len(text)))
    words, whole = Figures(text, vocabulary("common"), one_amount=True), (0, len(text))
    last = len(words) - (words.key(len(words) - 1) in (".", "!", "chips"))
    amounts = [amount for end, _, amount in words.figures_at(0) if end >= last]
    if not amounts:
        raise InputError("One amount is needed here.", whole)
    if len({amount.value for amount in amounts}) > 1:
        raise two_readings(amounts)
    if amounts[-1].value < 0:
        raise InputError("An amount cannot be negative.", whole)
    return amounts[-1]


def two_readings(amounts: Sequence[Amount]) -> DoubtError:
    span = amounts[0].span or WHOLE_TEXT
    choices = [Choice(f"{each.value.normalize():f}", each.written, span) for each in amounts]
    return DoubtError(f"This could be {' or '.join(c.label for c in choices)}.", span, choices)


def refuse_mixed_marks(amounts: Sequence[Amount]) -> None:
    """Ask about a number such as 7.125 if another, such as 12.5, uses its mark for decimals."""
    numbers = [amount.text.lstrip("$€£ ") for amount in amounts]
    if marks := digits.decimal_marks(numbers):
        for amount, number in zip(amounts, numbers, strict=True):
            if (found := digits.THREE_DECIMALS.fullmatch(number)) and found[1] in marks:
                raise two_readings([amount, replace(amount, value=amount.value / 1000)])


def read_count(text: str, most: int) -> int:
    words = Figures(text, vocabulary("common", "pool"), one_amount=True)
    end, count = words.count_at(0)
    if not end and (figures := words.figures_at(0)):
        end, _, amount = figures[-1]
        count = (
            most + 1 if amount.unit or amount.currencies or amount.value % 1 else int(amount.value)
        )
    ends = [end, *words.ends("players", end), *words.ends("entries", end)]
    if not (end and len(words) in ends and 0 <= count <= most):
        raise InputError(f"A whole number up to {most:,} is needed here.", (0, len(text)))
    return count


def to_chips(amount: Amount, blind: float | None) -> float:
    if amount.unit == "%":
        raise InputError("Chips are needed here, not a percent.", amount.span)
    if amount.unit == "bb" and blind is None:
        message = "Chips and big blinds are mixed. Give the blind, or use one or the other."
        raise InputError(message, amount.span)
    chips = amount.value * Decimal(str(blind)) if amount.unit else amount.value
    if chips > MAX_STACK or 0 < chips < _SMALLEST_STACK:
        message = f"That is past the limit on a stack, {_SMALLEST_STACK} to {MAX_STACK:,}."
        raise InputError(message, amount.span)
    return float(chips)


def to_minor(amount: Amount, currency: Currency) -> int:
    """Return an amount of money in minor units; a fraction of one is refused, not rounded."""
    if amount.unit and not (amount.unit == "%" and currency.is_percent):
        raise InputError("An amount of money is needed here.", amount.span)
    if amount.currencies and currency.is_percent:
        raise InputError("The payouts are percents, so money needs a pool as well.", amount.span)
    for mark in amount.currencies:
        _narrowed(currency.code, _code(mark, amount), amount)
    minor = amount.value.scaleb(currency.digits)
    if minor > MAX_MINOR_UNITS:
        raise InputError(
            f"That is past the limit of {currency.format(MAX_MINOR_UNITS)}.", amount.span
        )
    if minor % 1:
        raise InputError(
            f"That is finer than the smallest unit, {currency.format(1)}.", amount.span
        )
    return int(minor)


def percent_of(amount: Amount, base: int) -> int:
    if amount.value > 100:
        raise InputError("That is more than 100%.", amount.span)
    return percentage(amount.value, base)


def currency_code(amounts: Iterable[Amount], known: str = "") -> str:
    """Return the one currency that the amounts are in, or empty if none says."""
    for amount in amounts:
        for mark in amount.currencies:
            known = _narrowed(known, _code(mark, amount), amount)
    return known


def currency_for(code: str, house: House) -> Currency:
    """Return the currency for a typed code. The house's applies unless the two disagree."""
    if code in ("", SYMBOLS.get(house.currency)):
        code = house.currency
    if code in SYMBOLS or not code.isupper():
        return Currency(code, 0 if code in _WITHOUT_CENTS else 2, house.style)
    from babel.numbers import get_currency_precision  # Slow to load, and seldom needed.

    return Currency(code, get_currency_precision(code), house.style)


def _code(mark: str, amount: Amount) -> str:
    code = _CODES.get(mark.casefold(), mark.upper())
    if code not in SYMBOLS and code not in _SHARED_SYMBOLS:
        from babel.numbers import is_currency

        if not is_currency(code):
            raise InputError(f"{mark} is not a currency that I know.", amount.span)
    return code


def _narrowed(known: str, code: str, amount: Amount) -> str:
    if known in ("", code, SYMBOLS.get(code)):
        return code
    if code == SYMBOLS.get(known):
        return known
    raise InputError(f"There are two currencies here, {known} and {code}.", amount.span)

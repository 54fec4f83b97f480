"""Decide where numbers begin and end in a run of digits, commas, dots and spaces.

A comma or a space may group thousands or part a list; a dot or a comma may be a decimal mark.
Where the text does not settle it, both readings are shown and neither is taken.
"""

import re
from collections.abc import Iterable
from decimal import Decimal

from icm_core.errors import Choice, DoubtError, InputError, Span

_GROUPED = re.compile(
    r"[1-9]\d{0,2}(?P<mark>[,.' ])\d{3}(?:(?P=mark)\d{3})*(?:(?!(?P=mark))[.,]\d+)?"
)
_INDIAN = re.compile(r"[1-9]\d?(?:,\d\d)+,0\d\d(?:\.\d+)?")
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_FEW_DECIMALS = re.compile(r"\d+([.,])\d\d?")
THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_MOST_DIGITS = 24


class TwoReadingsError(InputError):
    """Digits that read two ways. Whoever knows where they stand can turn this into a question."""

    def __init__(self, *ways: list[str]) -> None:
        self.ways = [" / ".join(way).replace(",", "") for way in ways]
        super().__init__(f"This could be {' or '.join(way[:60] for way in self.ways)}.")

    def asked(self, span: Span) -> DoubtError:
        return DoubtError(str(self), span, [Choice(way[:60], way, span) for way in self.ways])


def is_grouped(digits: str, mark: str) -> bool:
    """Whether the digits could be one number with `mark` between its thousands."""
    match = _GROUPED.fullmatch(digits)
    return bool(match and match["mark"] == mark)


def is_surely_grouped(digits: str, mark: str) -> bool:
    """Whether the digits are grouped, and have a short head or a zero that no list would."""
    return is_grouped(digits, mark) and (digits.index(mark) < 3 or f"{mark}0" in digits)


def split_commas(piece: str, *, has_company: bool, has_unit: bool) -> list[str]:
    """Cut a run without spaces into numbers. `has_company` says that others stand apart from it.

    >>> split_commas("100,200,300", has_company=False, has_unit=False)
    ['100', '200', '300']
    >>> split_commas("100,200,300", has_company=True, has_unit=False)
    ['100,200,300']
    """
    if "," not in piece:
        return [piece]
    if not has_company and (listed := re.fullmatch(r"(\d\d?,\d{3})((?:,[1-9]\d\d)+)", piece)):
        raise TwoReadingsError([piece], [listed[1], *listed[2][1:].split(",")])
    decimal_comma = re.fullmatch(r"\d+,\d\d?|0,\d+", piece) and (has_company or has_unit)
    if (
        decimal_comma
        or is_surely_grouped(piece, ",")
        or (is_grouped(piece, ",") and has_company)
        or any(is_grouped(piece, mark) for mark in ".' ")
        or _INDIAN.fullmatch(piece)
    ):
        return [piece]
    return regroup(piece.split(","), ",")


def regroup(parts: list[str], mark: str) -> list[str]:
    """Read parts that were cut at `mark` as a list, joining those that can only be thousands.

    >>> regroup(["50", "000", "1", "500", "800"], " ")
    ['50 000', '1 500', '800']
    """
    joined = [parts[0]]
    for part in parts[1:]:
        attaches = part.startswith("0") or len(joined[-1]) < 3
        if (
            attaches
            and len(joined[-1]) < _MOST_DIGITS
            and is_grouped(joined[-1] + mark + part, mark)
        ):
            joined[-1] += mark + part
        else:
            joined.append(part)

    groups = [number for number in joined if mark in number]
    if any(f"{mark}0" in number for number in groups):
        paired = re.sub(
            r"(?<![^/])(\d{3})/(\d{3})(?![^/])", rf"\1{mark}\2", "/".join(joined)
        ).split("/")
        if paired != joined:
            raise TwoReadingsError(paired, joined)
        return joined
    written_in_full = any(len(part) > 3 for part in parts)
    if len(groups) > 1 and not written_in_full:
        raise TwoReadingsError(joined, parts)
    return parts


def values_of(number: str, *, scale: int = 1, fractional: bool = False) -> list[Decimal]:
    """Return what one number may be. Three digits after a mark are thousands, unless `fractional`.

    >>> [str(*values_of(number)) for number in ("74.600.000", "368,55", "1 000,50")]
    ['74600000', '368.55', '1000.50']
    """
    if len(number) > _MOST_DIGITS:
        return []
    if number.isdecimal():
        return [Decimal(number) * scale]
    match = _GROUPED.fullmatch(number)
    if match and THREE_DECIMALS.fullmatch(number) and (fractional or scale > 1):
        as_decimal = Decimal(number.replace(",", ".")) * scale
        # 2,000k and 1.240m are common. 2.000k and 1,240m depend on the writer's country.
        if (match["mark"], scale > 1000) in ((".", False), (",", True)) and scale > 1:
            return [as_decimal, as_decimal * 1000]
        if scale != 1000:
            return [as_decimal]
    if match:
        number = number.replace(match["mark"], "")
    elif _INDIAN.fullmatch(number):
        number = number.replace(",", "")
    return [Decimal(number.replace(",", ".")) * scale] if _DECIMAL.fullmatch(number) else []


def value_of(number: str) -> Decimal:
    if not (values := values_of(number)):
        raise InputError("That is not a number that I can read.")
    return values[0]


def plain(number: Decimal) -> str:
    """Write a number so that no reading can take its decimals for thousands.

    >>> [plain(Decimal(number)) for number in ("50.00", "7.5", "7.125")]
    ['50', '7.50', '7.1250']
    """
    whole, _, decimals = f"{number:f}".partition(".")
    decimals = decimals.rstrip("0")
    if not decimals:
        return whole
    return f"{whole}.{decimals.ljust(4 if len(decimals) == 3 else 2, '0')}"


def decimal_marks(numbers: Iterable[str]) -> set[str]:
    """Return the marks that have one or two digits after them. Beside 12.5, 7.125 is in doubt."""
    return {found[1] for number in numbers if (found := _FEW_DECIMALS.fullmatch(number))}

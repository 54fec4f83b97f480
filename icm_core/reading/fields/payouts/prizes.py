"""Turn a ladder into the money that each place is paid."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from icm_core.errors import Choice, DoubtError, InputError
from icm_core.money import Currency, apportion
from icm_core.notes import Note, Topic, remark
from icm_core.reading.fields.payouts.ladder import Ladder, Rung, written
from icm_core.reading.text.amounts import to_minor
from icm_core.reading.text.budget import spend

_LIKE_PERCENTS = 120  # Mistyped percents may total a little over 100.

_Number = TypeVar("_Number", int, float)


def prizes_of(ladder: Ladder, currency: Currency, pool: int | None) -> tuple[list[int], list[Note]]:
    """Return every place's prize in minor units, and notes on the reading."""
    rungs, notes = ladder.rungs, []
    all_percent = ladder.is_percent and (currency.is_percent or pool is not None)
    is_percent = [all_percent or rung.amount.unit == "%" for rung in rungs]
    percent = sum(
        r.amount.value * r.count for r, flag in zip(rungs, is_percent, strict=True) if flag
    )
    if percent > 100:
        raise InputError(f"The percents total {percent:.10g}, which is over 100.")
    if all_percent and percent < 100:
        _ask_if_short(ladder, Decimal(100 - percent))
        notes.append(remark(Topic.LONGER_LADDER, total=f"{percent:f}"))
    if any(is_percent) and not all_percent and pool is None:
        raise InputError("Percents and money are mixed, so a pool is needed.", option="pool")
    if pool and not any(is_percent) and ladder.total < _LIKE_PERCENTS and not ladder.tickets:
        ask_if_percents(ladder, pool, currency)

    values = [
        rung.amount.value * pool / 100
        if flag and pool
        else Decimal(to_minor(rung.amount, currency))
        for rung, flag in zip(rungs, is_percent, strict=True)
    ]
    if (
        values == sorted(values)
        and values[0] < values[-1]
        and not any(r.place or r.is_ticket for r in rungs)
    ):
        rungs, values = rungs[::-1], values[::-1]
        notes.append(remark(Topic.LOWEST_FIRST))
    place = 1
    for (higher, lower), (above, rung) in zip(pairwise(values), pairwise(rungs), strict=True):
        place += above.count
        if lower > higher:
            raise InputError(f"Place {place} pays more than place {place - 1}.", rung.amount.span)

    total = sum(value * rung.count for value, rung in zip(values, rungs, strict=True))
    if pool is not None and total > pool:
        raise InputError(f"The prizes total more than the pool of {currency.format(pool)}.")
    if pool is not None and total < pool and not all_percent:
        notes.append(remark(Topic.LEFT_FOR_LOWER_PLACES, left=int(pool - total)))
    spend(sum(rung.count for rung in rungs))
    if not all(value == int(value) for value in values):  # Percents of a pool can split a cent.
        exact = _for_each_place(map(float, values), rungs)
        return sorted(apportion(int(total + Decimal("0.5")), exact))[::-1], notes
    return _for_each_place(map(int, values), rungs), notes


def _for_each_place(values: Iterable[_Number], rungs: Iterable[Rung]) -> list[_Number]:
    pairs = zip(values, rungs, strict=True)
    return [each for value, rung in pairs for each in [value] * rung.count]


def _ask_if_short(ladder: Ladder, missing: Decimal) -> None:
    """Ask about a dropped zero, if ten times the smallest percent would make them total 100."""
    last = min(ladder.rungs, key=lambda rung: rung.amount.value).amount
    if len(ladder.rungs) > 1 and last.span and missing > 0 and last.value * 9 == missing:
        whole = f"{last.value + missing:f}%"
        message = f"The percents total {100 - missing:f}. Is {last.text} meant to be {whole}?"
        raise DoubtError(message, last.span, [Choice(whole, whole, last.span)])


def ask_if_percents(ladder: Ladder, pool: int, currency: Currency) -> None:
    in_pool_units = ladder.total.scaleb(currency.digits)
    if in_pool_units != pool and not any(rung.amount.currencies for rung in ladder.rungs):
        choices = [Choice("Money", _marked(ladder, f" {currency.code or '$'}"))]
        if ladder.total <= 100:
            choices.insert(0, Choice("Percents of the pool", _marked(ladder, "%")))
        question = f"These total {ladder.total:f}, so they could be money or percents of the pool."
        raise DoubtError(f"{question} Which are they?", choices=choices)


def _marked(ladder: Ladder, mark: str) -> str:
    rungs = [
        replace(rung, amount=replace(rung.amount, text=f"{rung.amount.value:f}{mark}"))
        for rung in ladder.rungs
    ]
    return written(sorted(rungs, key=lambda rung: -rung.amount.value), ladder.pool)

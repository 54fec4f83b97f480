"""The prize ladder, in money, percents or satellite seats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Self

from icm_core.errors import InputError
from icm_core.reading.fields.takings import Takings
from icm_core.reading.text.figures import Amount
from icm_core.table import MAX_PLAYERS, ordinal


@dataclass(frozen=True)
class Rung:
    amount: Amount
    count: int = 1
    place: int | None = field(default=None, compare=False)  # As typed. The order is what counts.
    is_ticket: bool = False


@dataclass(frozen=True)
class Ladder:
    """The rungs from first place down, as typed."""

    rungs: Sequence[Rung]
    pool: Amount | None = None  # Stated among the payouts, as in `50/30/20 of $1000`.
    takings: Takings = field(default_factory=Takings, compare=False)  # What made the pool.
    is_for_each: bool = False  # Its one rung is every player's, as in `$60 each`.

    def for_players(self, count: int) -> Self:
        return (
            replace(self, rungs=[replace(self.rungs[0], count=count)]) if self.is_for_each else self
        )

    @property
    def amounts(self) -> list[Amount]:
        return [rung.amount for rung in self.rungs] + ([self.pool] if self.pool else [])

    @property
    def tickets(self) -> int:
        return sum(rung.count for rung in self.rungs if rung.is_ticket)

    @cached_property
    def total(self) -> Decimal:
        return sum((rung.amount.value * rung.count for rung in self.rungs), Decimal(0))

    @property
    def has_percent_sign(self) -> bool:
        return any(rung.amount.unit == "%" for rung in self.rungs)

    @cached_property
    def is_percent(self) -> bool:
        """Whether every rung is a percent: by its sign, or because bare numbers total 100."""
        amounts = [rung.amount for rung in self.rungs]
        if all(amount.unit == "%" for amount in amounts):
            return True
        has_money = self.tickets or any(amount.currencies for amount in amounts)
        return self.total == 100 and not has_money


def ladder_of(rungs: list[Rung]) -> Ladder:
    if sum(rung.count for rung in rungs) > MAX_PLAYERS:
        raise InputError(f"That is past the limit of {MAX_PLAYERS:,} places.")
    return Ladder(tuple(_in_place_order(rungs)))


def written(rungs: Iterable[Rung], pool: Amount | None = None) -> str:
    """Write rungs with their places, in a form that has one reading."""
    parts, place = [], 1
    for rung in rungs:
        first = rung.place or place
        place = first + rung.count
        places = ordinal(first) + (f"-{ordinal(place - 1)}" if rung.count > 1 else "")
        label = f"{rung.count} seats of" if rung.is_ticket else places
        parts.append(f"{label} {rung.amount.text or rung.amount.value}")
    return "; ".join([*parts, f"pool {pool.text}"] if pool else parts)


def _in_place_order(rungs: list[Rung]) -> list[Rung]:
    if all(rung.place for rung in rungs):
        rungs = sorted(rungs, key=lambda rung: rung.place or 0)
    place = 1
    for index, rung in enumerate(rungs):
        if rung.place and rung.place != place:
            fault = (
                f"Place {place} has no prize"
                if rung.place > place
                else f"Place {rung.place} has two prizes"
            )
            example = written(Rung(rung.amount, rung.count) for rung in rungs[:9])
            raise InputError(f"{fault}.", rung.amount.span, example=example)
        if rung.is_ticket and index:
            raise InputError("Seats come first, and all at one value.", rung.amount.span)
        place += rung.count
    return rungs

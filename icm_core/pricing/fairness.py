"""Is an offer fair? What it is worth to each player, beside their range and beside playing on."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from icm_core.equity.icm import finish_chances
from icm_core.errors import InputError
from icm_core.money import Amounts
from icm_core.pricing.figures import price
from icm_core.pricing.pot import Pot
from icm_core.pricing.premiums import suggested
from icm_core.pricing.quote import differences
from icm_core.table import Table
from icm_core.terms import Edge, NamedAmount, Split, Terms

_LEEWAY = 0.005  # Of the prizes. An offer that misses a range by less is still reasonable.
_LEAST_WHOLE_ASK = 20  # Under this, rounding up to a whole amount would ask for too much.


class Verdict(StrEnum):
    TAKE = "take"
    REASONABLE = "reasonable"
    REFUSE = "refuse"


class Thresholds(NamedTuple):
    """The least amounts, paid now, that get each verdict."""

    reasonable: int
    take: int


@dataclass(frozen=True)
class Appraisal:
    """An offer's `amounts`, paid now. Each worth adds a share of what is left to play for."""

    table: Table
    terms: Terms
    amounts: Amounts
    edges: tuple[Edge, ...] = ()  # What the asker believes, which is no term of the offer.

    @cached_property
    def pot(self) -> Pot:
        return Pot(self.table, replace(self.terms, edges=self.edges))

    @cached_property
    def split_pot(self) -> Pot:
        """The pot that the fair splits share: the money paid now, or else all of it."""
        return self.pot if self.pot.can_be_split else self.pot.with_nothing_left

    @property
    def left(self) -> tuple[int, ...]:
        """The prizes left to play for, from first place down."""
        return self.terms.left

    @cached_property
    def worth(self) -> Amounts:
        return self.pot.with_what_is_left(self.amounts)

    @cached_property
    def fair_shares(self) -> Amounts:
        """ICM, with any edge."""
        return self.ranges[Split.ICM]

    @cached_property
    def gains(self) -> Amounts:
        return differences(self.worth, self.fair_shares)

    @cached_property
    def ranges(self) -> dict[Split, Amounts]:
        """What ICM, Earned and Generous are worth to each player, to the cent."""
        return self._worth_by_split(unit=1)

    def thresholds(self, seat: int) -> Thresholds:
        """Return the least amounts for each verdict, allowing for the terms' own rounding."""
        exact = [worth[seat] for worth in self.ranges.values()]
        rounded = [worth[seat] for worth in self._rounded_ranges.values()]
        leeway = int(_LEEWAY * (self.pot.total + self.terms.keep))
        take = max(min(max(rounded), max(exact)), max(exact) - leeway)
        later = self.worth[seat] - self.amounts[seat]
        locked = self.pot.locked + later if self.pot.alive[seat] else 0
        reasonable = min(max(min(exact) - leeway, locked), *rounded, take)
        return Thresholds(max(reasonable - later, 0), take - later)

    def verdict(self, seat: int) -> Verdict:
        least = self.thresholds(seat)
        if self.amounts[seat] >= least.take:
            return Verdict.TAKE
        return Verdict.REASONABLE if self.amounts[seat] >= least.reasonable else Verdict.REFUSE

    def ask(self, seat: int) -> int | None:
        """The top of the range, rounded up unless the others would then be told to refuse."""
        if self.verdict(seat) is Verdict.TAKE or not self.pot.total:
            return None
        take = self.thresholds(seat).take
        ask = min(self.round_up(take, self.terms.unit), self.pot.first)
        if not self.edges and self._is_too_much(NamedAmount(seat, ask)):
            top = max(worth[seat] for worth in self._rounded_ranges.values())
            ask = min(ask, top - (self.worth[seat] - self.amounts[seat]))
        return ask if ask > self.amounts[seat] else None

    def if_asked(self, ask: NamedAmount) -> tuple[Split, Amounts] | None:
        """Return the split that an ask starts from, and its amounts, if it can be offered."""
        if not self.pot.can_be_split:
            return None
        terms = asking_for(ask, self.table, self.terms)
        with suppress(InputError):
            return (terms.split, price(self.table, terms).amounts) if self.pot.alive.all() else None
        return None

    def round_up(self, amount: int, unit: int = 1) -> int:
        """Round up to a sum that a player would say."""
        whole: int = 10**self.table.currency.digits
        unit = unit if unit > 1 or amount < _LEAST_WHOLE_ASK * whole else whole
        return -(-amount // unit) * unit

    def chance_more(self, seat: int) -> float:
        """How often the same finish would pay more with no deal. `left` is paid either way."""
        return sum(chance for prize, chance in self._outcomes(seat) if prize > self.amounts[seat])

    def chance_less(self, seat: int) -> float:
        return sum(chance for prize, chance in self._outcomes(seat) if prize < self.amounts[seat])

    def _is_too_much(self, ask: NamedAmount) -> bool:
        if not (asked := self.if_asked(ask)):
            return False
        _, amounts = asked
        return any(paid < self.thresholds(seat).reasonable for seat, paid in enumerate(amounts))

    @cached_property
    def _rounded_ranges(self) -> dict[Split, Amounts]:
        return self.ranges if self.terms.unit == 1 else self._worth_by_split(self.terms.unit)

    def _worth_by_split(self, unit: int) -> dict[Split, Amounts]:
        pot = Pot(self.table, replace(self.split_pot.terms, unit=unit))
        splits = _fair_splits(pot)
        edges = self._for_edges(unit)
        return {
            split: _added(pot.with_what_is_left(amounts), edges)
            for split, amounts in splits.items()
        }

    def _for_edges(self, unit: int) -> Amounts:
        pot = self.split_pot
        with_edges = pot.rounded(pot.exact(Split.EDGE), unit=unit)
        return differences(with_edges, pot.rounded(pot.worth, unit=unit))

    def _outcomes(self, seat: int) -> list[tuple[int, float]]:
        return list(zip(self.pot.prizes, self._finish[seat], strict=True))

    @cached_property
    def _finish(self) -> list[list[float]]:
        return finish_chances(self.table.chips)


def asking_for(ask: NamedAmount, table: Table, terms: Terms) -> Terms:
    """Start from the nearest of ICM, Earned and Generous, so that the others can accept it too."""
    splits = _fair_splits(Pot(table, terms))
    nearest = min(splits, key=lambda split: abs(splits[split][ask.seat] - ask.amount))
    return replace(terms, split=nearest, premium=None, listed=(), named=(ask,))


def _fair_splits(pot: Pot) -> dict[Split, Amounts]:
    premiums = {split: each.amounts for split, each in suggested(pot).items()}
    return {Split.ICM: pot.worth_to_the_unit} | premiums


def _added(amounts: Amounts, others: Amounts) -> Amounts:
    return tuple(amount + other for amount, other in zip(amounts, others, strict=True))

"""The money being dealt, once the terms are taken out, and each rule's exact shares of it."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from icm_core.arrays import Floats, Indices
from icm_core.equity import Model, earned, icm
from icm_core.errors import InputError
from icm_core.money import Amounts, apportion, apportion_within, nearest
from icm_core.table import Table, by_place
from icm_core.terms import Split, Terms

_NOISE = 1e-6  # Of a minor unit.


class Pot:
    """A table's prizes after the tip, the save and the money left to play for.

    What is left comes off place by place. Listed amounts need only sum, so beside them a place
    may go negative, and then there is no ladder that a split could share.
    """

    def __init__(self, table: Table, terms: Terms, model: Model = icm.equities) -> None:
        self.table, self.terms, self.model = table, terms, model
        self.alive = table.chips > 0
        self.whole = self._after_tip_and_save()
        left = by_place(terms.left, len(table))
        self.prizes = [prize - part for prize, part in zip(self.whole, left, strict=True)]
        self.total = sum(self.prizes)
        places = np.count_nonzero(self.alive)
        self.locked = max(self.prizes[places - 1], 0)
        self.can_be_split = self.total > 0 and min(self.prizes[:places]) >= self.locked
        self.first = max(self.prizes if self.can_be_split else self.whole)
        if terms.left:
            self._check_what_is_left(int(places))
        if terms.unit > 1 and 0 < self.total < terms.unit * len(table):
            unit, total = map(table.currency.format, (terms.unit, self.total))
            message = f"{unit} is too coarse a unit to share {total} among {len(table):,} players."
            raise InputError(message, option="round")

    @cached_property
    def worth(self) -> Floats:
        if self.can_be_split:
            return np.array(self.model(self.table.chips, self.prizes))
        return self.with_nothing_left.worth - self._worth_of_left

    @cached_property
    def with_nothing_left(self) -> "Pot":
        if not self.terms.left:
            return self
        return Pot(self.table, replace(self.terms, left=()), self.model)

    def with_what_is_left(self, amounts: Amounts) -> Amounts:
        """Return what amounts paid now are worth, with each player's ICM share of what is left."""
        if not self.terms.left:
            return amounts
        if amounts == self.worth_to_the_cent:  # Rounding twice could move a cent.
            return self.with_nothing_left.worth_to_the_cent
        return tuple(np.add(amounts, self._shares_of_left).tolist())

    @cached_property
    def _worth_of_left(self) -> Floats:
        return np.array(self.model(self.table.chips, self.terms.left))

    @cached_property
    def _shares_of_left(self) -> Amounts:
        return apportion(self.terms.keep, self._worth_of_left, priority=self.table.chips)

    @property
    def has_earned(self) -> bool:
        return bool(self.alive.sum() <= earned.MOST_PLAYERS)

    @property
    def in_play(self) -> tuple[tuple[float, ...], Amounts]:
        """The stacks that have chips, and the prizes that they can still win."""
        chips = self.table.chips[self.alive].tolist()
        return tuple(chips), tuple(self.prizes[: len(chips)])

    @property
    def is_played_out(self) -> bool:
        played = self.table.played
        return played is not None and (played.chips, played.prizes) == self.in_play

    @cached_property
    def earned(self) -> Floats:
        """What each stack wins when played out: by a play-out of this pot, or else by estimate."""
        if not self.has_earned:
            message = f"Earned is for up to {earned.MOST_PLAYERS} players with chips."
            raise InputError(message, option="split", example="generous")
        if self.table.played and self.is_played_out:
            worth = self.worth.copy()
            worth[self.alive] = self.table.played.worth
            return worth
        if self.terms.left and self.prizes != sorted(self.prizes, reverse=True):
            return self._earned_as_listed()
        return np.array(earned.model(self.table.blinds)(self.table.chips, self.prizes))

    def exact(self, split: Split) -> Floats:
        """Return the unrounded shares under ICM or a chop. `premiums.py` has the other splits."""
        match split:
            case Split.ICM:
                return self.worth
            case Split.EDGE:
                chips = self.table.chips.copy()
                for edge in self.terms.edges:
                    chips[edge.seat] *= 1 + edge.gain
                return np.array(self.model(chips, self.prizes))
            case Split.CHIP:
                return self._chop(self.table.shares, floor=0)
            case Split.ROOM:
                return self._chop(self.table.shares, floor=self.locked)
            case Split.EVEN:
                return self._chop(self.alive / self.alive.sum(), floor=0)
        raise ValueError(split)

    def capped(self, split: Split) -> Floats | None:
        """Return a chop with what passes first prize shared out by chips, if anything does."""
        shares = self.exact(split)
        if split not in (Split.CHIP, Split.ROOM) or shares.max() <= self.first + 0.5:
            return None
        while (excess := np.maximum(shares - self.first, 0).sum()) > _NOISE:
            shares = np.minimum(shares, self.first)
            chips_below = self.table.chips * (shares < self.first)
            if chips_below.any():
                shares += excess * chips_below / chips_below.sum()
        return shares

    @cached_property
    def worth_to_the_cent(self) -> Amounts:
        if self.can_be_split:
            return self.rounded(self.worth, unit=1)
        whole = self.with_nothing_left.worth_to_the_cent
        return tuple(np.subtract(whole, self._shares_of_left).tolist())

    @cached_property
    def worth_to_the_unit(self) -> Amounts:
        return self.amounts(Split.ICM)

    @cached_property
    def earned_to_the_unit(self) -> Amounts:
        return self.rounded_from_icm(self.earned)

    def amounts(self, split: Split) -> Amounts:
        """Round ICM or a chop. Only a chop that passes first prize already is rounded past it."""
        exact = self.exact(split)
        return self.rounded(exact, np.inf if exact.max() > self.first + 0.5 else self.first)

    def rounded(self, exact: Floats, ceiling: float = np.inf, unit: int = 0) -> Amounts:
        """Round shares so that they sum to the total. Percents just go to the nearest."""
        unit = unit or self.terms.unit
        if self.table.currency.is_percent:
            return tuple(nearest(share / unit) * unit for share in exact.tolist())
        return apportion(self.total, exact, unit=unit, priority=self.table.chips, ceiling=ceiling)

    def rounded_from_icm(self, exact: Floats, via: tuple[Floats, Amounts] | None = None) -> Amounts:
        """Round a split so that nobody who pays toward it gains on ICM, and no gainer loses.

        The same holds against `via`, a split that this one builds on, where both can be met.
        """
        if self.table.currency.is_percent:
            return self.rounded(exact)
        unit = self.terms.unit
        within = partial(apportion_within, self.total, exact, unit=unit, priority=self.table.chips)
        lowest, highest = self._bounds(exact, self.worth, self.worth_to_the_unit)
        if via:
            low, high = self._bounds(exact, *via)
            low, high = np.maximum(low, lowest), np.minimum(high, highest)
            if (low <= high).all() and low.sum() <= self.total <= high.sum():
                amounts = within(low, high)
                if np.count_nonzero(np.mod(amounts, unit)) <= 1:  # The odd amount is in one piece.
                    return amounts
        return within(lowest, highest)

    def charge(self, shares: Floats, cost: float, payers: list[int] | Indices) -> Floats:
        """Take `cost` from the payers, in proportion to what they hold above the locked prize."""
        spare = np.maximum(shares[payers] - self.locked, 0)
        weights = spare if spare.any() else np.ones(len(payers))
        charged = shares.copy()
        charged[payers] -= cost * weights / weights.sum()
        return charged

    def _earned_as_listed(self) -> Floats:
        """Estimate Earned for a ladder that rises, by using the gains of the listed prizes."""
        listed = self.with_nothing_left
        gains = listed.earned - listed.worth
        room = np.where(gains > 0, self.first, self.locked) - self.worth
        moving = np.abs(gains) > _NOISE
        return self.worth + gains * float(np.min(room[moving] / gains[moving], initial=1))

    def _bounds(self, exact: Floats, base: Floats, amounts: Amounts) -> tuple[Floats, Floats]:
        """Return each seat's least and most, moving from `base`, which rounds to `amounts`."""
        unit, moves, had = self.terms.unit, exact - base, np.array(amounts, np.float64)
        least, most = -(-self.locked // unit) * unit, self.first // unit * unit
        return (
            np.where(moves > -_NOISE, had, np.minimum(had, least)),
            np.where(moves < _NOISE, had, np.maximum(had, most)),
        )

    def _chop(self, weights: Floats, floor: int) -> Floats:
        alive = np.count_nonzero(self.alive)
        shares = floor + weights * (sum(self.prizes[:alive]) - floor * alive)
        if alive < len(self.table):
            shares[~self.alive] = np.mean(self.prizes[alive:])
        return shares

    def _after_tip_and_save(self) -> list[int]:
        table, terms, money = self.table, self.terms, self.table.currency.format
        prizes = by_place(table.prizes, len(table))
        for option, amount in {"keep": terms.keep, "save": terms.save, "tip": terms.tip}.items():
            if amount and table.tickets:
                message = f"A satellite seat cannot be cut, so no {option} can come out of it."
                raise InputError(message, option=option)

        if terms.tip >= table.pool:
            raise InputError(f"A tip of {money(terms.tip)} leaves no prizes.", option="tip")
        if terms.tip:
            prizes = list(apportion(table.pool - terms.tip, prizes))

        last = np.count_nonzero(self.alive) - 1
        if terms.save:
            if prizes[last]:
                raise InputError("Everyone is paid, so there is no bubble to save.", option="save")
            bubble = prizes.index(0)
            if terms.save > prizes[bubble - 1] - (terms.save if bubble == 1 else 0):
                message = f"A save of {money(terms.save)} pays more than the place above it."
                raise InputError(message, option="save")
            prizes[0] -= terms.save
            prizes[bubble] = terms.save
        return prizes

    def _check_what_is_left(self, places: int) -> None:
        left, money = self.terms.left, self.table.currency.format
        if len(left) > places:
            fault = f"That leaves prizes for {len(left):,} places, and {places:,} players are in."
        elif list(left) != sorted(left, reverse=True):
            fault = "A lower place cannot be left more than a higher one."
        elif self.can_be_split or (self.terms.listed and self.total >= 0):
            return
        elif self.total < 0:
            fault = f"That leaves {money(-self.total)} more to play for than there is."
        elif len(left) == 1 and left[0] > (most := self.whole[0] - self.whole[places - 1]):
            fault = (
                f"Leaving {money(left[0])} takes first prize below the locked prize of "
                f"{money(self.whole[places - 1])}. The most that can be left is {money(most)}."
            )
        elif self.total:
            fault = "That leaves too much of one prize to split the rest. Give every amount."
        else:
            fault = "That leaves nothing to split."
        raise InputError(fault, option="keep")

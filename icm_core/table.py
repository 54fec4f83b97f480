"""The players, their stacks and the prizes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeVar

import numpy as np

from icm_core.arrays import Floats
from icm_core.errors import InputError
from icm_core.money import MAX_MINOR_UNITS, Currency

MAX_PLAYERS = 100_000
MAX_STACK = 10**15
MAX_NAME = 64

TOO_MANY_PLAYERS = f"That is past the limit of {MAX_PLAYERS:,} players."

# The most players that get a row each, a finish table, a bubble matrix or a seat in a deal.
FINAL_TABLE = 25

_Prize = TypeVar("_Prize", int, float)


@dataclass(frozen=True)
class Player:
    chips: float
    name: str = ""
    user_id: int | None = None
    bounty: int = 0


@dataclass(frozen=True)
class Blinds:
    small: float
    big: float
    ante: float = 0  # From everyone.
    big_blind_ante: float = 0


@dataclass(frozen=True)
class PlayedWorth:
    """What the players with chips won in a play-out. It holds for these stacks and prizes alone."""

    chips: tuple[float, ...]
    prizes: tuple[int, ...]
    worth: tuple[float, ...]


@dataclass(frozen=True)
class Table:
    """A tournament as it stands. A seat is a position in `players`; money is in minor units."""

    players: tuple[Player, ...]
    prizes: tuple[int, ...]
    currency: Currency = field(default_factory=Currency)
    tickets: int = 0  # How many of the top prizes are satellite seats, which cannot be cut.
    blinds: Blinds | None = None
    played: PlayedWorth | None = None

    def checked(self) -> Self:
        """Refuse new input that is no tournament. A stored table never comes through here."""
        if len(self.players) < 2:
            raise InputError("A deal needs at least two players.", option="stacks")
        if not self.chips.any():
            raise InputError("Nobody has any chips.", option="stacks")
        if np.count_nonzero(self.chips) < 2:
            raise InputError("Only one player has chips, so nothing is left.", option="stacks")
        if not self.pool:
            raise InputError("The prizes are all zero.", option="payouts")
        if self.pool > MAX_MINOR_UNITS:
            limit = self.currency.format(MAX_MINOR_UNITS)
            raise InputError(f"The prizes are past the limit of {limit}.", option="payouts")
        return self

    def __len__(self) -> int:
        return len(self.players)

    @property
    def blind(self) -> float | None:
        """The big blind, which is 1 where the stacks are counted in big blinds."""
        return self.blinds.big if self.blinds else None

    @cached_property
    def chips(self) -> Floats:
        return np.array([player.chips for player in self.players], dtype=np.float64)

    @cached_property
    def shares(self) -> Floats:
        return self.chips / float(self.chips.sum())

    @cached_property
    def bounty_pool(self) -> int:
        return sum(player.bounty for player in self.players)

    @property
    def pool(self) -> int:
        return sum(self.prizes)

    @cached_property
    def leaders(self) -> list[int]:
        return list((self.chips == self.chips.max()).nonzero()[0].tolist())

    def name(self, seat: int) -> str:
        return self.players[seat].name or f"P{seat + 1}"

    def write_chips(self, chips: float) -> str:
        return self.currency.styled(f"{chips:,.6f}".rstrip("0").rstrip("."))


def by_place(prizes: Sequence[_Prize], places: int) -> list[_Prize]:
    """Return a prize for each of the top places, with 0 for those that are not paid."""
    padded = list(prizes[:places])
    padded.extend([0] * (places - len(padded)))
    return padded


def ordinal(place: int) -> str:
    """
    >>> [ordinal(place) for place in (1, 2, 11, 23)]
    ['1st', '2nd', '11th', '23rd']
    """
    suffix = (
        "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    )
    return f"{place}{suffix}"

"""What a table can agree on, apart from the stacks and prizes. Money is in minor units."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from icm_core.money import percentage

# How long an offer stands.
DEFAULT_MINUTES = 10
MAX_MINUTES = 24 * 60


class Split(StrEnum):
    ICM = "icm"
    EDGE = "edge"
    CHIP = "chip"
    ROOM = "room"
    EVEN = "even"
    EARNED = "earned"
    GENEROUS = "generous"


EARNED_AND_GENEROUS = (Split.EARNED, Split.GENEROUS)


class BountyRule(StrEnum):
    IN_PLAY = "left in play"
    KEEP = "keep your own"
    BY_CHIPS = "by chips"


class Knockout(StrEnum):
    PROGRESSIVE = "progressive"
    PLAIN = "plain"

    @property
    def paid_at_once(self) -> float:
        return 0.5 if self is Knockout.PROGRESSIVE else 1.0


class Base(StrEnum):
    FIRST_PRIZE = "first prize"
    POOL = "pool"


@dataclass(frozen=True)
class Share:
    percent: Decimal
    of: Base

    def taken_from(self, whole: int) -> int:
        return percentage(self.percent, whole)


@dataclass(frozen=True)
class Edge:
    """A seat's stack counts as `gain` bigger: 0.2 for +20%."""

    seat: int
    gain: float


@dataclass(frozen=True)
class Premium:
    """Extra for the leader: a `share` of the gap from ICM to the chip chop, or else a sum."""

    share: float | None = None
    amount: int = 0
    payer: int | None = None


@dataclass(frozen=True)
class NamedAmount:
    """A named amount for one seat. With no `payer`, all who have not named theirs pay for it."""

    seat: int
    amount: int
    payer: int | None = None
    is_change: bool = False  # Whether `amount` is so much more, or less if negative.


Proposal = Split | Premium | NamedAmount  # What can be picked from a reply, and offered.


@dataclass(frozen=True)
class Terms:
    left: tuple[int, ...] = ()  # The prizes left to play for, from first place down.
    keep_share: Share | None = None  # Where `left` came from a percent.
    save: int = 0
    tip: int = 0
    tip_share: Share | None = None  # Where `tip` came from a percent.
    unit: int = 1
    edges: tuple[Edge, ...] = ()
    bounty_rule: BountyRule = BountyRule.IN_PLAY
    split: Split = Split.ICM
    premium: Premium | None = None
    listed: tuple[int, ...] = ()  # Every amount, in place of the split and the premium.
    named: tuple[NamedAmount, ...] = ()  # Each moves money on from where the one before left it.
    takers: tuple[int, ...] = ()  # Who has asked for a satellite seat.

    @property
    def keep(self) -> int:
        return sum(self.left)


def paid_places(prizes: Iterable[int]) -> tuple[int, ...]:
    """Return a ladder down to its last paid place.

    >>> paid_places([300, 100, 0]), paid_places([0])
    ((300, 100), ())
    """
    ladder = list(prizes)
    while ladder and not ladder[-1]:
        ladder.pop()
    return tuple(ladder)

"""What a counter can say. Money is in minor units, and players are seats."""

from dataclasses import dataclass
from decimal import Decimal

from icm_core.terms import BountyRule, Premium, Share, Split


@dataclass(frozen=True)
class Gets:
    seat: int
    amount: int


@dataclass(frozen=True)
class AtLeast:
    seat: int
    amount: int


@dataclass(frozen=True)
class GetsPercent:
    """A percent of the money being dealt."""

    seat: int
    percent: Decimal


@dataclass(frozen=True)
class OverIcm:
    """So much above ICM, or below it if negative: a sum, or else a percent."""

    seat: int
    amount: int = 0
    percent: Decimal = Decimal(0)


@dataclass(frozen=True)
class Change:
    """So much more, or less if negative: on top of what the seat has asked for, or `instead`."""

    seat: int
    amount: int
    payer: int | None = None
    instead: bool = False
    keeps_other_gifts: bool = False  # Or `instead` may move a gift that the payer made to another.


@dataclass(frozen=True)
class OthersGet:
    """An amount for each seat that the counter gives no other."""

    amount: int


@dataclass(frozen=True)
class Rest:
    """How to share what the counter's amounts leave: among `seats`, or else whoever has none."""

    split: Split
    seats: tuple[int, ...] = ()


@dataclass(frozen=True)
class PlayForRest:
    pass


@dataclass(frozen=True)
class Pays:
    payer: int


@dataclass(frozen=True)
class UseSplit:
    split: Split


@dataclass(frozen=True)
class Halfway:
    one: Split
    other: Split


@dataclass(frozen=True)
class LeaderPremium:
    premium: Premium | None


@dataclass(frozen=True)
class Keep:
    """Prizes to leave, from first place down. The rest is split."""

    left: tuple[int, ...]
    share: Share | None = None


@dataclass(frozen=True)
class NewLadder:
    """Nothing now, and play on: for these `prizes`, or else for the prizes after the save."""

    prizes: tuple[int, ...] = ()


@dataclass(frozen=True)
class Tip:
    amount: int
    share: Share | None = None


@dataclass(frozen=True)
class Save:
    amount: int


@dataclass(frozen=True)
class Round:
    unit: int


@dataclass(frozen=True)
class Bounties:
    rule: BountyRule


@dataclass(frozen=True)
class TakesTicket:
    seat: int


@dataclass(frozen=True)
class PassedOver:
    """Words that were taken for table talk. They change nothing, but the speaker is told."""

    runs: tuple[str, ...]


SplitClause = UseSplit | Halfway | LeaderPremium | NewLadder
TermClause = SplitClause | Keep | Tip | Save | Round | Bounties | TakesTicket
AmountClause = Gets | AtLeast | GetsPercent | OverIcm | Change | OthersGet | Rest | PlayForRest
Clause = TermClause | AmountClause | Pays | PassedOver

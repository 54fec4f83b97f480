"""What people can do to a deal.

`by` is the person acting, `seen` is the revision on the card or form that they acted from, and
`seat` is an index into `Deal.seats`.
"""

from dataclasses import dataclass

from icm_core.table import Table
from icm_core.terms import Terms


@dataclass(frozen=True)
class CastVote:
    """Accept or decline for one's own seat. A seat that it is `claiming` goes with the vote."""

    by: int
    seen: int
    accepts: bool
    claiming: int | None = None


@dataclass(frozen=True)
class VoteFor:
    """The opener answers for players who are not on Discord. None takes their answers back."""

    by: int
    seen: int
    seats: tuple[int, ...]
    accepts: bool | None


@dataclass(frozen=True)
class Withdraw:
    by: int


@dataclass(frozen=True)
class Counter:
    """Make a new offer. With `accepts`, its maker says yes to it in the same step."""

    by: int
    seen: int
    terms: Terms
    accepts: bool = False


@dataclass(frozen=True)
class Restack:
    """New stacks for the deal's whole table. Anyone with no chips is out, until given some."""

    by: int
    seen: int
    table: Table


@dataclass(frozen=True)
class Claim:
    by: int
    seat: int


@dataclass(frozen=True)
class Leave:
    """Give up a seat that one claimed, and its vote."""

    by: int


@dataclass(frozen=True)
class Reseat:
    by: int
    seat: int
    holder: int | None


@dataclass(frozen=True)
class Cancel:
    by: int


@dataclass(frozen=True)
class Approve:
    """Someone who agreed an earlier deal of the game, and has no seat in this one, agrees to it."""

    by: int
    seen: int


Action = (
    CastVote | VoteFor | Withdraw | Counter | Restack | Claim | Leave | Reseat | Cancel | Approve
)

"""What is known of a game. Its deals, its night and its debts all go by its code."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from icm_core.deal.state import PaidBy
from icm_core.league.nights import Costs
from icm_core.money import Currency
from icm_core.table import Player, Table

ONE_NIGHT = timedelta(hours=12)  # After this long with no news, a game is over.
FRESH = timedelta(minutes=20)  # Older stacks are confirmed before they are used.


@dataclass(frozen=True)
class Payouts:
    """The whole ladder, with the places that have been paid already, and what bought it."""

    prizes: tuple[int, ...]
    currency: Currency
    tickets: int = 0
    entries: int = 0  # 0 if nobody has said.
    costs: Costs | None = None


@dataclass(frozen=True)
class ChipCount:
    """The table as someone last gave it."""

    table: Table
    by: int
    at: datetime


@dataclass(frozen=True)
class Game:
    begun_by: int
    updated_at: datetime
    payouts: Payouts | None = None
    count: ChipCount | None = None
    players: tuple[Player, ...] = ()  # All who have been at its table, those still in first.
    paid_by: PaidBy | None = None  # None until a player, a house rule or a site's file says.
    posted: int | None = None  # The key of the /payouts request whose ladder stands.

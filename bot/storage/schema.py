"""The tables as they are today. Every change to them needs a file in migrations/versions."""

from datetime import UTC, datetime, timedelta
from typing import Generic, TypeVar, cast

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
)
from sqlalchemy.schema import SchemaItem

from bot.storage.documents.base import Document
from bot.storage.documents.deal import DealDocument
from bot.storage.documents.game import GameDocument, NightDocument
from bot.storage.documents.house import HouseDocument
from bot.storage.documents.request import RequestDocument
from bot.storage.unreadable import Unreadable

_Document = TypeVar("_Document", bound=Document)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class Moment(TypeDecorator[datetime]):
    """Microseconds since 1970, because SQLite would drop a time zone."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MICROSECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MICROSECOND


class Json(TypeDecorator[_Document], Generic[_Document]):
    impl = Text
    cache_ok = True

    def __init__(self, kind: type[_Document]) -> None:
        super().__init__()
        self.kind = kind

    def process_bind_param(self, value: _Document | None, dialect: Dialect) -> str | None:
        return None if value is None else value.model_dump_json()

    def process_result_value(self, value: str | None, dialect: Dialect) -> _Document | None:
        if value is None:
            return None
        try:
            return self.kind.model_validate_json(value)
        except Exception:  # The upgrade of a damaged old document can fail in any way.
            return cast(_Document, Unreadable(value))


metadata = MetaData()

# What a reply's buttons and forms need, under the id of the interaction that asked.
requests = Table(
    "requests",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("server_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("used_at", Moment, nullable=False, index=True),
    Column("request", Json(RequestDocument), nullable=False),
)

# A private reply's game has its asker as its owner.
games = Table(
    "games",
    metadata,
    Column("code", Text, primary_key=True),
    Column("server_id", BigInteger, index=True),
    Column("audience_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("owner_id", BigInteger, nullable=False),
    Column("updated_at", Moment, nullable=False, index=True),
    Column("has_table", Boolean, nullable=False, server_default=false()),
    Column("game", Json(GameDocument), nullable=False),
    Index("ix_games_tonight", "channel_id", "owner_id", "updated_at"),
)

# The `deal` document is the truth. The columns after it are copies, to search by.
deals = Table(
    "deals",
    metadata,
    Column("code", Text, primary_key=True),
    Column("server_id", BigInteger),
    Column("audience_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("deal", Json(DealDocument), nullable=False),
    Column("status", Text, nullable=False),
    Column("deadline", Moment, nullable=False),
    Column("agreed_at", Moment),
    Column("game", Text, nullable=False, server_default="", index=True),
    Index("ix_deals_history", "server_id", "agreed_at", "audience_id"),
    Index("ix_deals_audiences", "server_id", "status", "audience_id"),
    Index("ix_deals_deadline", "status", "deadline"),
)

# Who is in each deal: its players, for history, and everyone who touched it, for erasure.
deal_keys = Table(
    "deal_keys",
    metadata,
    Column("code", ForeignKey("deals.code", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("server_id", BigInteger),
    Column("agreed_at", Moment),
    Index("ix_deal_keys_history", "key", "server_id", "agreed_at"),
)

# Running totals, changed in the same transaction as the deals that they add up.
standings = Table(
    "standings",
    metadata,
    Column("server_id", BigInteger, primary_key=True),
    Column("audience_id", BigInteger, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("currency", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("digits", Integer, nullable=False),
    Column("deals", Integer, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("over_icm", BigInteger, nullable=False),
    Column("played_for", BigInteger, nullable=False, server_default="0"),
)

# Accounts with their display names, and screen names. Like house rules, they hold server-wide.
players = Table(
    "players",
    metadata,
    Column("server_id", BigInteger, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("attached_to", Text),
    Index("ix_players_attached", "server_id", "attached_to"),
)

# Each time that a key was attached to a player, or parted from them.
player_changes = Table(
    "player_changes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("server_id", BigInteger, nullable=False, index=True),
    Column("audience_id", BigInteger, nullable=False),
    Column("key", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("attaches", Boolean, nullable=False),
    Column("by", BigInteger, nullable=False),
    Column("at", Moment, nullable=False),
)

# A night has its game's code.
nights = Table(
    "nights",
    metadata,
    Column("code", Text, primary_key=True),
    Column("server_id", BigInteger, nullable=False),
    Column("audience_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("played_at", Moment, nullable=False),
    Column("night", Json(NightDocument), nullable=False),
    Column("copy_of", Text),
    Column("import_id", BigInteger),  # Shared by the nights that came from one file.
    Index("ix_nights_dates", "server_id", "played_at", "audience_id"),
    Index("ix_nights_audiences", "server_id", "audience_id"),
)

# A copy of each player's part in each night that stands, so that a season reads no documents.
finishes = Table(
    "finishes",
    metadata,
    Column("code", ForeignKey("nights.code", ondelete="CASCADE"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("key", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("is_placed", Boolean, nullable=False),
    Column("entries", Integer, nullable=False),
    Column("currency", Text, nullable=False),
    Column("digits", Integer, nullable=False),
    Column("won", BigInteger, nullable=False),
    Column("paid_in", BigInteger),
    Column("buyin", BigInteger),
    Column("knockouts", Double, nullable=False, server_default="0"),
    Column("weight", Double, nullable=False, server_default="1"),
)

# Changes that Discord may not be showing. A code is a deal's, a night's, or both.
redraws = Table(
    "redraws",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("code", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("due_at", Moment),
)

servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("house", Json(HouseDocument)),
    Column("removed_at", Moment),
)

synced_commands = Table(
    "synced_commands",
    metadata,
    Column("application_id", BigInteger, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)

# Who stands behind each seat of a deal whose transfers count as debts.
debt_seats = Table(
    "debt_seats",
    metadata,
    Column("code", ForeignKey("deals.code", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("server_id", BigInteger, nullable=False),
    Column("player", Text, nullable=False, index=True),
    Column("name", Text, nullable=False),
)


def _between_two(name: str, *more: SchemaItem) -> Table:
    return Table(
        name,
        metadata,
        Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        *(Column(c, BigInteger, nullable=False) for c in ("server_id", "audience_id", "amount")),
        *(Column(c, Text, nullable=False) for c in ("payer", "payer_name", "payee", "payee_name")),
        Column("currency", Text, nullable=False),
        Column("digits", Integer, nullable=False),
        Index(f"ix_{name}_audience", "server_id", "audience_id"),
        Index(f"ix_{name}_latest", "server_id", "id"),
        Index(f"ix_{name}_payer", "payer", "server_id", "payee"),
        Index(f"ix_{name}_payee", "payee", "server_id"),
        *more,
        sqlite_autoincrement=True,  # An id is never used again, so a stale click finds nothing.
    )


# What is still owed. A change replaces the row, and a balance that is cleared has none.
balances = _between_two(
    "balances",
    Column("sent", BigInteger, nullable=False),
)

# What each payment took off each balance.
payments = _between_two(
    "payments",
    Column("payment", BigInteger, nullable=False, index=True),
    Column("marked_by", BigInteger, nullable=False, index=True),
    Column("marked_at", Moment, nullable=False),
    Column("undone_at", Moment),
)

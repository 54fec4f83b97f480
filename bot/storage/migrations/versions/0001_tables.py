"""Create the tables."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "requests",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("server_id", BigInteger),
        Column("channel_id", BigInteger, nullable=False),
        Column("used_at", BigInteger, nullable=False, index=True),
        Column("request", Text, nullable=False),
    )
    op.create_table(
        "deals",
        Column("code", Text, primary_key=True),
        Column("server_id", BigInteger),
        Column("audience_id", BigInteger, nullable=False),
        Column("channel_id", BigInteger, nullable=False),
        Column("message_id", BigInteger),
        Column("deal", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("deadline", BigInteger, nullable=False),
        Column("agreed_at", BigInteger),
    )
    op.create_index("ix_deals_history", "deals", ["server_id", "agreed_at", "audience_id"])
    op.create_index("ix_deals_deadline", "deals", ["status", "deadline"])
    op.create_table(
        "deal_keys",
        Column("code", Text, ForeignKey("deals.code", ondelete="CASCADE"), primary_key=True),
        Column("key", Text, primary_key=True),
        Column("server_id", BigInteger),
        Column("agreed_at", BigInteger),
    )
    op.create_index("ix_deal_keys_history", "deal_keys", ["key", "server_id", "agreed_at"])
    op.create_table(
        "standings",
        Column("server_id", BigInteger, primary_key=True),
        Column("audience_id", BigInteger, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("currency", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("digits", Integer, nullable=False),
        Column("deals", Integer, nullable=False),
        Column("amount", BigInteger, nullable=False),
        Column("over_icm", BigInteger, nullable=False),
    )
    op.create_table(
        "servers",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("house", Text),
        Column("removed_at", BigInteger),
    )
    op.create_table(
        "synced_commands",
        Column("application_id", BigInteger, primary_key=True, autoincrement=False),
        Column("digest", Text, nullable=False),
    )

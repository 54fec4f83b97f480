"""Format 3: add games, and give each deal one. An old document is converted as it is read."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("server_id", sa.BigInteger, index=True),
        sa.Column("audience_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("owner_id", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False, index=True),
        sa.Column("has_table", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("game", sa.Text, nullable=False),
    )
    op.create_index("ix_games_tonight", "games", ["channel_id", "owner_id", "updated_at"])
    op.add_column("deals", sa.Column("game", sa.Text, nullable=False, server_default=""))
    op.execute("UPDATE deals SET game = code")
    op.create_index("ix_deals_game", "deals", ["game"])

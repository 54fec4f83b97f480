"""Format 3: add games, and give each deal one. An old document is converted as it is read."""

import json
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.storage.documents.house import HouseDocument
from bot.storage.places import new_code
from icm_core.errors import IcmError
from icm_core.league.house import House
from icm_core.reading.fields.payouts import read_ladder
from icm_core.reading.text.amounts import currency_for

revision = "0008"
down_revision = "0007"

_POSTED_FOR = timedelta(hours=12) // timedelta(microseconds=1)
# Each card that was linked to another had the key `game:` and the code of its table's first card.
_LINKED = sa.text(
    "SELECT substr(key, 6) AS first, deals.code, deals.agreed_at FROM deal_keys"
    " JOIN deals ON deals.code = deal_keys.code WHERE key LIKE 'game:%'"
    " UNION SELECT deals.code, deals.code, deals.agreed_at FROM deal_keys"
    " JOIN deals ON deals.code = substr(key, 6) WHERE key LIKE 'game:%'"
)


def upgrade() -> None:
    games = op.create_table(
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
    op.add_column("nights", sa.Column("copy_of", sa.Text))
    op.add_column("nights", sa.Column("import_id", sa.BigInteger))
    op.add_column("deals", sa.Column("game", sa.Text, nullable=False, server_default=""))
    op.execute("UPDATE deals SET game = code")
    op.create_index("ix_deals_game", "deals", ["game"])
    op.add_column("finishes", sa.Column("buyin", sa.BigInteger))
    op.add_column("finishes", sa.Column("knockouts", sa.Double, nullable=False, server_default="0"))
    op.add_column("finishes", sa.Column("weight", sa.Double, nullable=False, server_default="1"))
    _copy_buyins()
    _join_linked_cards()
    _keep_posted_payouts(games)
    op.drop_table("posted_payouts")


def _copy_buyins() -> None:
    connection = op.get_bind()
    copy = sa.text("UPDATE finishes SET buyin = :buyin WHERE code = :code")
    for code, night in connection.execute(sa.text("SELECT code, night FROM nights")).all():
        with suppress(ValueError, LookupError, TypeError):  # It has no buy-in, or is damaged.
            buyin = int(json.loads(night)["records"][-1]["costs"]["buyin"])
            connection.execute(copy, {"code": code, "buyin": buyin})


def _join_linked_cards() -> None:
    """An agreed deal has its night's code, so the other cards for its table join it.

    A table could agree again only after a void, so its latest agreement is the one that stands.
    """
    connection = op.get_bind()
    cards = sorted(connection.execute(_LINKED), key=lambda card: card.agreed_at or 0)
    agreed = {card.first: card.code for card in cards if card.agreed_at}
    join = sa.text("UPDATE deals SET game = :game WHERE code = :code AND agreed_at IS NULL")
    for card in cards:
        connection.execute(join, {"code": card.code, "game": agreed.get(card.first, card.first)})
    op.execute(sa.text("DELETE FROM deal_keys WHERE key LIKE 'game:%' OR key LIKE 'table:%'"))


def _keep_posted_payouts(games: sa.Table) -> None:
    """Payouts that were posted tonight start their channel's game."""
    posted = "SELECT p.*, house FROM posted_payouts p LEFT JOIN servers ON id = server_id"
    for row in op.get_bind().execute(sa.text(posted)).all():
        with suppress(IcmError, ValueError):  # They are damaged, and can be posted again.
            place = {key: getattr(row, key) for key in ("server_id", "audience_id", "channel_id")}
            posted_at = row.lapses_at - _POSTED_FOR
            game = {"updated_at": posted_at, "game": _game(row, posted_at)}
            op.bulk_insert(games, [{"code": new_code(), "owner_id": 0} | place | game])


def _game(row: sa.Row[Any], posted_at: int) -> str:
    ladder = read_ladder(row.payouts)
    house = HouseDocument.model_validate_json(row.house).load() if row.house else House()
    codes = (code for amount in ladder.amounts for code in amount.currencies)
    currency = currency_for(next(codes, ""), house)
    prizes = [
        int(rung.amount.value.scaleb(currency.digits))
        for rung in ladder.rungs
        for _ in range(rung.count)
    ]
    game = {
        "begun_by": 0,  # Who posted them was not stored.
        "updated_at": datetime.fromtimestamp(posted_at / 1e6, UTC).isoformat(),
        "payouts": {"prizes": prizes, "currency": asdict(currency)},
        "posted": row.request_id,
    }
    return json.dumps({"format": 3, "value": game})

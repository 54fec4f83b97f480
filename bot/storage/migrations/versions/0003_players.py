"""Know the players, and count in the standings the money that was played for."""

import re
from collections import Counter
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.storage.migrations.old_deals import read_deal

revision = "0003"
down_revision = "0002"

_PLACEHOLDER = re.compile(r"name:(me|i|myself|hero|villain|(p|player ?|seat ?|erased )\d{1,2})")


def upgrade() -> None:
    op.create_index("ix_deals_audiences", "deals", ["server_id", "status", "audience_id"])
    players = op.create_table(
        "players",
        sa.Column("server_id", sa.BigInteger, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("attached_to", sa.Text),
    )
    op.create_index("ix_players_attached", "players", ["server_id", "attached_to"])
    op.create_table(
        "player_changes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("server_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("audience_id", sa.BigInteger, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("attaches", sa.Boolean, nullable=False),
        sa.Column("by", sa.BigInteger, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.add_column(
        "standings", sa.Column("played_for", sa.BigInteger, nullable=False, server_default="0")
    )

    names, winnings = _read_deals()
    op.bulk_insert(players, [{"server_id": s, "key": k, "name": n} for (s, k), n in names.items()])
    _mend_standings(winnings)


def _read_deals() -> tuple[dict[tuple[int, str], str], Counter[tuple[int, int, str, str]]]:
    names, winnings = {}, Counter[tuple[int, int, str, str]]()
    agreed = sa.text(
        "SELECT code, server_id, audience_id, deal FROM deals "
        "WHERE server_id IS NOT NULL AND agreed_at IS NOT NULL ORDER BY agreed_at"
    )
    for code, server, audience, document in op.get_bind().execute(agreed):
        for key, name in (read_deal(code, document, _names) or {}).items():
            names[server, key] = name
        if won := read_deal(code, document, _winnings):
            key, currency, amount = won
            winnings[server, audience, key, currency] += amount
    return names, winnings


def _names(deal: dict[str, Any]) -> dict[str, str]:
    """Only a seat that was made by mentioning someone bears their own name."""
    return {f"id:{s['named_after']}": s["name"] for s in deal["seats"] if s["named_after"]}


def _winnings(deal: dict[str, Any]) -> tuple[str, str, int] | None:
    if not deal["results"] or deal["void"]:
        return None
    offer = deal["offers"][-1]
    seat = deal["seats"][offer["seats"][deal["results"][-1]["order"][0]]]
    key = f"id:{seat['holder']}" if seat["holder"] else f"name:{seat['name'].casefold()}"
    return key, offer["table"]["currency"]["code"], int(offer["terms"]["keep"])


def _mend_standings(winnings: Counter[tuple[int, int, str, str]]) -> None:
    execute = op.get_bind().execute
    credit = sa.text(
        "UPDATE standings SET played_for = :won WHERE server_id = :server "
        "AND audience_id = :audience AND player = :player AND currency = :currency"
    )
    for where, won in winnings.items():
        row = dict(zip(("server", "audience", "player", "currency"), where, strict=True))
        execute(credit, row | {"won": won})
    execute(sa.text("UPDATE standings SET name = '' WHERE player LIKE 'id%'"))
    for key in execute(sa.text("SELECT DISTINCT player FROM standings")).scalars().all():
        if _PLACEHOLDER.fullmatch(key):
            execute(sa.text("DELETE FROM standings WHERE player = :key"), {"key": key})

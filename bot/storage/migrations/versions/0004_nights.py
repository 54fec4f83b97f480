"""Add nights, and start one for each deal that was agreed in a server."""

import json
import re
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.storage.migrations.old_deals import read_deal

revision = "0004"
down_revision = "0003"

_BATCH = 500
_PLACEHOLDER = re.compile(r"me|i|myself|hero|villain|(p|player ?|seat ?|erased )\d{1,2}")
_AGREED = sa.text(
    "SELECT code, server_id, audience_id, channel_id, agreed_at, deal FROM deals"
    " WHERE status = 'agreed' AND server_id IS NOT NULL AND code > :after"
    " ORDER BY code LIMIT :batch"
)


def upgrade() -> None:
    nights = op.create_table(
        "nights",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("audience_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("message_id", sa.BigInteger),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("night", sa.Text, nullable=False),
    )
    op.create_index("ix_nights_dates", "nights", ["server_id", "played_at", "audience_id"])
    op.create_index("ix_nights_audiences", "nights", ["server_id", "audience_id"])
    finishes = op.create_table(
        "finishes",
        sa.Column(
            "code", sa.Text, sa.ForeignKey("nights.code", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("is_placed", sa.Boolean, nullable=False),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.Column("currency", sa.Text, nullable=False),
        sa.Column("digits", sa.Integer, nullable=False),
        sa.Column("won", sa.BigInteger, nullable=False),
        sa.Column("paid_in", sa.BigInteger),
    )
    connection, after = op.get_bind(), ""
    while rows := connection.execute(_AGREED, {"after": after, "batch": _BATCH}).all():
        made = {row.code: night for row in rows if (night := read_deal(row.code, row.deal, _night))}
        op.bulk_insert(
            nights, [_night_row(row, made[row.code]) for row in rows if row.code in made]
        )
        op.bulk_insert(finishes, [row for each in made.items() for row in _finish_rows(*each)])
        after = rows[-1].code


def _night(deal: dict[str, Any]) -> dict[str, Any]:
    offer = deal["offers"][-1]
    order = deal["results"][-1]["order"] if deal["results"] else []
    if not set(order) <= set(range(len(offer["seats"]))):
        raise ValueError("The result names a seat that is not in the deal.")
    if order and len(offer["seats"]) == 2:
        order = [order[0], 1 - order[0]]
    finishers = [
        {
            "key": _key(deal["seats"][index]),
            "name": deal["seats"][index]["name"],
            "place": order.index(position) + 1 if position in order else None,
            "won": offer["figures"]["amounts"][position]
            + offer["figures"]["bounties"][position]
            + (offer["terms"]["keep"] if order[:1] == [position] else 0),
        }
        for position, index in enumerate(offer["seats"])
    ]
    record = {
        "by": deal["opener"],
        "at": deal["agreed_at"],
        "played_at": deal["agreed_at"],
        "currency": offer["table"]["currency"],
        "entries": len(deal["seats"]),
        "finishers": finishers,
    }
    return {"format": 2, "records": [record], "dealt": len(finishers), "void": deal["void"]}


def _key(seat: dict[str, Any]) -> str:
    if seat["holder"]:
        return f"id:{seat['holder']}"
    name = seat["name"].casefold()
    is_nobody = 0 in (seat["holder"], seat["named_after"]) or _PLACEHOLDER.fullmatch(name)
    return "" if is_nobody else f"name:{name}"


def _night_row(deal: sa.Row[Any], night: dict[str, Any]) -> dict[str, Any]:
    same = {key: getattr(deal, key) for key in ("code", "server_id", "audience_id", "channel_id")}
    return same | {"played_at": deal.agreed_at, "night": json.dumps(night, ensure_ascii=False)}


def _finish_rows(code: str, night: dict[str, Any]) -> list[dict[str, Any]]:
    (record,) = night["records"]
    currency = {"currency": record["currency"]["code"], "digits": record["currency"]["digits"]}
    return [
        finisher
        | currency
        | {"code": code, "position": position, "entries": record["entries"]}
        | {"place": finisher["place"] or night["dealt"], "is_placed": bool(finisher["place"])}
        for position, finisher in enumerate([] if night["void"] else record["finishers"])
    ]

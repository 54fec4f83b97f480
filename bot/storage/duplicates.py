"""One game counts once. Deals for the same table are linked, and only one can be agreed."""

from datetime import timedelta
from hashlib import blake2b
from typing import Any

from sqlalchemy import ColumnElement, Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.schema import deal_keys, deals
from bot.storage.unreadable import loaded, or_none
from icm_core.deal.state import Deal, Status
from icm_core.errors import DealError
from icm_core.table import Table

_ONE_SITTING = timedelta(hours=6)


def game_keys(deal: Deal) -> set[str]:
    tables = {_table_key(offer.table) for offer in deal.offers}
    return tables | ({_game_key(deal.same_game_as)} if deal.same_game_as else set())


async def first_for_table(connection: AsyncConnection, deal: Deal, audience: int) -> str | None:
    """Return the code of a recent deal before the same audience, with these stacks and prizes."""
    alike = select(deals).where(
        _has_key(_table_key(deal.offer.table)),
        deals.c.audience_id == audience,
        deals.c.status != Status.CANCELLED,
        deals.c.deadline > deal.offer.at - _ONE_SITTING,
    )
    rows = await connection.execute(alike.order_by(deals.c.deadline.desc()))
    for row in rows:
        if (other := or_none(_deal_in, row)) and not other.void:
            return other.same_game_as or str(row.code)
    return None


async def refuse_if_agreed(connection: AsyncConnection, code: str, deal: Deal) -> None:
    first = deal.same_game_as or code
    later = await connection.scalars(select(deal_keys.c.code).filter_by(key=_game_key(first)))
    if not (others := {first, *later} - {code}):
        return
    agreed = select(deals).where(deals.c.code.in_(others), deals.c.status == Status.AGREED)
    for row in await connection.execute(agreed):
        other = or_none(_deal_in, row)
        if not (other and other.void):  # One that cannot be read still counts in the standings.
            # Only a later card can be set apart, and only until it is agreed.
            who = "this card's opener can" if deal.same_game_as else "open a new card and"
            raise DealError(
                f"This table has already agreed deal {row.code}, so that did not count. "
                f"If this is another game, {who} say so under More."
            )


def _deal_in(row: Row[Any]) -> Deal:
    deal: Deal = loaded(row.deal.load, row.code)
    return deal


def _has_key(key: str) -> ColumnElement[bool]:
    return deals.c.code.in_(select(deal_keys.c.code).filter_by(key=key))


def _game_key(first: str) -> str:
    return f"game:{first}"


def _table_key(table: Table) -> str:
    """Names and their order are left out, since two people seldom type them alike."""
    prizes = [float(table.currency.decimal(prize)) for prize in table.prizes if prize]
    figures = repr((sorted(table.chips.tolist()), prizes))
    return f"table:{blake2b(figures.encode(), digest_size=8).hexdigest()}"

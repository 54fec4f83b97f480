"""The names that someone goes by in each league, and which of them are surely their own."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.game.deals import StoredDeal
from bot.storage.schema import deal_keys, deals, player_changes, players
from bot.storage.unreadable import or_none
from icm_core.league.players import account_of, player_key


@dataclass(frozen=True)
class Alias:
    server: int
    key: str
    name: str
    # Anyone can add any screen name, so that alone gives no say over the records under it.
    is_proven: bool


async def aliases_of(
    connection: AsyncConnection, who: int | str, server: int | None
) -> list[Alias]:
    """Return a player's own name in each league, and the typed names that are attached to it."""
    here = {"server_id": server} if server else {}
    rows = await connection.execute(select(players).filter_by(key=player_key(who), **here))
    found = [Alias(row.server_id, row.key, row.name, is_proven=True) for row in rows]
    for above in found:  # The list grows, so that this reaches names at any remove.
        attached = select(players).filter_by(server_id=above.server, attached_to=above.key)
        for row in await connection.execute(attached):
            if not account_of(row.key):
                is_proven = isinstance(who, int) and (
                    (above.is_proven and await _attacher(connection, above.server, row.key) != who)
                    or await _has_held(connection, above.server, row.key, who)
                )
                found.append(Alias(above.server, row.key, row.name, is_proven))
    return found


async def _attacher(connection: AsyncConnection, server: int, key: str) -> int | None:
    """Return who last attached this name to a player."""
    makers = select(player_changes.c.by).filter_by(server_id=server, key=key, attaches=True)
    by: int | None = await connection.scalar(makers.order_by(player_changes.c.id.desc()).limit(1))
    return by


async def _has_held(connection: AsyncConnection, server: int, key: str, person: int) -> bool:
    """Whether they held a seat with this name in a deal that its table agreed."""
    agreed = select(deal_keys.c.code).filter_by(server_id=server)
    agreed = agreed.where(deal_keys.c.agreed_at.is_not(None))
    both = agreed.filter_by(key=key).intersect(agreed.filter_by(key=player_key(person)))
    return any(
        seat.holder == person and player_key(seat.name) == key
        for row in await connection.execute(select(deals).where(deals.c.code.in_(both)))
        if (stored := or_none(StoredDeal.of, row))
        for seat in stored.deal.seats
    )

"""A league's games: each is a night, with the deals that were agreed in it."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.game.deals import StoredDeal
from bot.storage.game.nights import Period, StoredNight, latest_first
from bot.storage.league import players
from bot.storage.league.league import Scope
from bot.storage.schema import deal_keys, deals, finishes, nights
from bot.storage.unreadable import or_none
from icm_core.league.players import player_key


@dataclass(frozen=True)
class PlayedGame:
    """None stands for a record that cannot be read."""

    code: str
    night: StoredNight | None
    deals: list[StoredDeal | None]  # Oldest first, without those that were replaced.


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def games(
        self,
        scope: Scope,
        *,
        player: int | str | None = None,
        period: Period | None = None,
        skip: int = 0,
        limit: int,
    ) -> list[PlayedGame]:
        """Return games, latest first."""
        query = latest_first(scope, period, skip, limit)
        async with self._database.read() as connection:
            if player:
                query = query.where(_played_in(await _keys_of(connection, scope, player)))
            games = {
                row.code: PlayedGame(row.code, or_none(StoredNight.of, row), [])
                for row in await connection.execute(query)
            }
            # The scope is checked here, so that the database looks the deals up by their game.
            agreed = select(deals).where(deals.c.game.in_(games), deals.c.agreed_at.is_not(None))
            for row in await connection.execute(agreed.order_by(deals.c.agreed_at)):
                if scope.sees(row.server_id, row.audience_id):
                    games[row.game].deals.append(or_none(StoredDeal.of, row))
        return list(games.values())


def _played_in(keys: Collection[str]) -> ColumnElement[bool]:
    """Match the games that these keys played in. A voided one is found through its deals."""
    finished = exists().where(finishes.c.code == nights.c.code, finishes.c.key.in_(keys))
    seated = exists().where(deal_keys.c.code == deals.c.code, deal_keys.c.key.in_(keys))
    dealt = exists().where(deals.c.game == nights.c.code, deals.c.agreed_at.is_not(None), seated)
    return finished | dealt


async def _keys_of(connection: AsyncConnection, scope: Scope, player: int | str) -> set[str]:
    """Return all of a player's keys. A name also matches an account's display name."""
    keys = set(map(player_key, players.spellings(player)))
    if isinstance(player, str):
        keys |= await players.accounts_called(connection, scope.server, player)
    return await players.keys_of(connection, scope.server, *keys)

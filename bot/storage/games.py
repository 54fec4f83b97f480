"""Each channel's games. A channel's game is its latest, until that has gone quiet for a night."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Row, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database
from bot.storage.documents.game import GameDocument
from bot.storage.places import Place, new_code
from bot.storage.schema import games
from bot.storage.unreadable import loaded, or_none
from icm_core.game.state import ONE_NIGHT, Game

EVERYONE = 0  # The owner of a game that is not private.


@dataclass(frozen=True)
class StoredGame:
    code: str
    place: Place
    game: Game

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        return cls(row.code, Place.of(row), loaded(row.game.load, row.code))


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def tonight(self, channel: int, now: datetime, owner: int = EVERYONE) -> list[StoredGame]:
        """Return the games that are still on in a channel, latest first."""
        query = select(games).filter_by(channel_id=channel, owner_id=owner)
        query = query.where(games.c.updated_at > now - ONE_NIGHT)
        async with self._database.read() as connection:
            rows = await connection.execute(query.order_by(games.c.updated_at.desc()))
        return [stored for row in rows if (stored := or_none(StoredGame.of, row))]

    async def get(self, code: str) -> StoredGame | None:
        async with self._database.read() as connection:
            return await find(connection, code)

    async def add(self, game: Game, place: Place, owner: int = EVERYONE) -> StoredGame:
        stored = StoredGame(new_code(), place, game)
        where = {"server_id": place.server, "audience_id": place.audience, "owner_id": owner}
        row = {"code": stored.code, "channel_id": place.channel, **where, **_columns(game)}
        async with self._database.write() as connection:
            await connection.execute(insert(games), row)
        return stored

    async def change(self, code: str, step: Callable[[Game], Game]) -> StoredGame | None:
        """Apply `step` to the game as it stands, if it is still stored."""
        async with self._database.write() as connection:
            if not (before := await find(connection, code, to_change=True)):
                return None
            await rewrite(connection, code, game := step(before.game))
        return replace(before, game=game)


async def find(
    connection: AsyncConnection, code: str, *, to_change: bool = False
) -> StoredGame | None:
    """A deal or a night from before format 3 has no game stored."""
    query = select(games).filter_by(code=code)
    row = (await connection.execute(query.with_for_update() if to_change else query)).first()
    return or_none(StoredGame.of, row) if row else None


async def rewrite(connection: AsyncConnection, code: str, game: Game) -> None:
    await connection.execute(update(games).filter_by(code=code).values(_columns(game)))


def _columns(game: Game) -> dict[str, object]:
    return {"updated_at": game.updated_at, "game": GameDocument.of(game)}

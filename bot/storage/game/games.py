"""Each channel's games. A channel's game is its latest, until that has gone quiet for a night."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from sqlalchemy import Row, bindparam, delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.documents.game import GameDocument
from bot.storage.engine.database import Database
from bot.storage.places import Place, new_code
from bot.storage.schema import deals, games, nights
from bot.storage.unreadable import loaded, or_none
from icm_core.deal.state import Status
from icm_core.game.state import ONE_NIGHT, Game

EVERYONE = 0  # The owner of a game that is not private.
_MOST_AT_ONCE = 12
_HAS_DEAL = exists().where(deals.c.game == games.c.code)
_HAS_NIGHT = exists().where(nights.c.code == games.c.code)
# Built once, since nearly every command runs it.
_TONIGHT = (
    select(
        games, _HAS_DEAL.where(deals.c.status == Status.AGREED).label("has_deal"), nights.c.night
    )
    .select_from(games.outerjoin(nights, nights.c.code == games.c.code))
    .where(
        games.c.channel_id.in_(bindparam("channels")),
        games.c.owner_id.in_(bindparam("owners")),
        games.c.updated_at > bindparam("since"),
    )
    .order_by(games.c.updated_at.desc())
    .limit(_MOST_AT_ONCE)
)


@dataclass(frozen=True)
class StoredGame:
    code: str
    place: Place
    game: Game
    is_private: bool = False
    is_settled: bool = False  # It has an agreed deal or a night. Only `tonight` looks.
    has_night: bool = False  # One that is not void. Only `tonight` looks.
    is_over: bool = False  # Its night has a winner. Only `tonight` looks.

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        game = loaded(row.game.load, row.code)
        return cls(row.code, Place.of(row), game, row.owner_id != EVERYONE)

    @classmethod
    def with_progress(cls, row: Row[Any]) -> Self:
        night = row.night and loaded(row.night.load, row.code)
        has_night = bool(night) and not night.void
        is_over = has_night and any(each.place == 1 for each in night.record.finishers)
        is_settled = bool(row.has_deal or is_over)
        return replace(cls.of(row), is_settled=is_settled, has_night=has_night, is_over=is_over)


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def tonight(
        self, channels: Collection[int], now: datetime, owners: Collection[int] = (EVERYONE,)
    ) -> list[StoredGame]:
        """Return the games that are still on in these channels, latest first."""
        async with self._database.read() as connection:
            return await _tonight(connection, channels, now, owners)

    async def get(self, code: str) -> StoredGame | None:
        async with self._database.read() as connection:
            return await find(connection, code)

    async def add(
        self,
        game: Game,
        place: Place,
        owner: int = EVERYONE,
        unless: Callable[[StoredGame], bool] = lambda _: False,
    ) -> StoredGame:
        """Start a game, `unless` another command has just started it. Then return that one."""
        stored = StoredGame(new_code(), place, game, owner != EVERYONE)
        async with self._database.write() as connection:
            await self._database.take_turns(connection, place.channel)
            here = await _tonight(connection, [place.channel], game.updated_at, [owner])
            if started := next(filter(unless, here), None):
                return started
            await add(connection, stored, owner)
        return stored

    async def change(self, code: str, step: Callable[[Game], Game]) -> StoredGame | None:
        """Apply `step` to the game as it stands, if it is still stored."""
        async with self._database.write() as connection:
            if not (before := await find(connection, code, to_change=True)):
                return None
            await rewrite(connection, code, game := step(before.game))
        return replace(before, game=game)

    async def purge(self, now: datetime) -> None:
        """Of the games that are over, delete those that came to nothing, and wipe the others."""
        is_over = games.c.updated_at <= now - ONE_NIGHT
        async with self._database.write() as connection:
            await connection.execute(delete(games).where(is_over, ~_HAS_DEAL, ~_HAS_NIGHT))
            named = select(games).where(is_over, games.c.has_table).with_for_update()
            for row in (await connection.execute(named)).all():
                if stored := or_none(StoredGame.of, row):
                    wiped = replace(stored.game, count=None, players=())
                    await rewrite(connection, row.code, wiped)


async def _tonight(
    connection: AsyncConnection, channels: Collection[int], now: datetime, owners: Collection[int]
) -> list[StoredGame]:
    wanted = {"channels": list(channels), "owners": list(owners), "since": now - ONE_NIGHT}
    rows = await connection.execute(_TONIGHT, wanted)
    return [stored for row in rows if (stored := or_none(StoredGame.with_progress, row))]


async def find(
    connection: AsyncConnection, code: str, *, to_change: bool = False
) -> StoredGame | None:
    """A deal or a night from before format 3 has no game stored."""
    query = select(games).filter_by(code=code)
    row = (await connection.execute(query.with_for_update() if to_change else query)).first()
    return or_none(StoredGame.of, row) if row else None


async def add(connection: AsyncConnection, stored: StoredGame, owner: int = EVERYONE) -> None:
    place = stored.place
    where = {"server_id": place.server, "audience_id": place.audience, "owner_id": owner}
    row = {"code": stored.code, "channel_id": place.channel, **where, **_columns(stored.game)}
    await connection.execute(insert(games), row)


async def rewrite(connection: AsyncConnection, code: str, game: Game) -> None:
    await connection.execute(update(games).filter_by(code=code).values(_columns(game)))


def _columns(game: Game) -> dict[str, object]:
    has_table = bool(game.count or game.players)
    return {"updated_at": game.updated_at, "has_table": has_table, "game": GameDocument.of(game)}

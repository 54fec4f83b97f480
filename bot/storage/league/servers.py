"""Each server's house rules, and the erasure of everything that a server has stored."""

from collections.abc import Callable
from datetime import datetime

from cachetools import TTLCache
from sqlalchemy import delete, select, update

from bot.errors import UnreadableError
from bot.storage.documents.house import HouseDocument
from bot.storage.engine.database import Database
from bot.storage.league.balances import Balances
from bot.storage.schema import (
    deals,
    games,
    nights,
    player_changes,
    players,
    requests,
    servers,
    standings,
)
from bot.storage.unreadable import Unreadable
from icm_core.league.house import House

_DAMAGED = (
    "The house rules are damaged. Someone with Manage Server can start them afresh, "
    "by setting any rule with /league rules."
)


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        # A server's commands all reach one process. The expiry covers a hand-over between two.
        self._houses: TTLCache[int, House] = TTLCache(maxsize=5000, ttl=60)

    async def house(self, server: int) -> House:
        if (house := self._houses.get(server)) is None:
            async with self._database.read() as connection:
                saved = await connection.scalar(select(servers.c.house).filter_by(id=server))
            house = self._houses.setdefault(server, _loaded(saved))
        return house

    async def change_house(self, server: int, step: Callable[[House], House]) -> House:
        async with self._database.write() as connection:
            known = self._database.insert(servers).values(id=server)
            await connection.execute(known.on_conflict_do_nothing())
            locked = select(servers.c.house).filter_by(id=server).with_for_update()
            house = step(_loaded(await connection.scalar(locked)))
            document = HouseDocument.of(house)
            await connection.execute(update(servers).filter_by(id=server).values(house=document))
        self._houses[server] = house
        return house

    async def drop_damaged_house(self, server: int) -> None:
        async with self._database.write() as connection:
            locked = select(servers.c.house).filter_by(id=server).with_for_update()
            if isinstance(await connection.scalar(locked), Unreadable):
                await connection.execute(update(servers).filter_by(id=server).values(house=None))

    async def known(self) -> dict[int, datetime | None]:
        """Return each server that has data, and when it removed the bot, if it has."""
        async with self._database.read() as connection:
            rows = await connection.execute(select(servers.c.id, servers.c.removed_at))
            return {row.id: row.removed_at for row in rows}

    async def set_removed(self, server: int, at: datetime | None) -> None:
        """Note when the bot left a server, or with None, that it is back."""
        async with self._database.write() as connection:
            await connection.execute(update(servers).filter_by(id=server).values(removed_at=at))

    async def erase(self, server: int) -> None:
        async with self._database.write() as connection:
            for table in (games, deals, nights, standings, requests, players, player_changes):
                await connection.execute(delete(table).filter_by(server_id=server))
            await (await Balances.locked(self._database, connection, server)).clear()
            await connection.execute(delete(servers).filter_by(id=server))
        self._houses.pop(server, None)
        await self._database.scrub()


def _loaded(document: HouseDocument | Unreadable | None) -> House:
    if isinstance(document, Unreadable):
        raise UnreadableError(_DAMAGED)
    return document.load() if document else House()

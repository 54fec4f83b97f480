"""Save the nights from one imported file together, and undo them together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Select, delete, func, insert, select

from bot.storage.engine.database import Database
from bot.storage.game import night_rows
from bot.storage.game.nights import StoredNight
from bot.storage.league.league import Scope
from bot.storage.league.players import store_names
from bot.storage.places import Place
from bot.storage.schema import finishes, nights, players
from bot.storage.unreadable import or_none
from icm_core.league.nights import Night
from icm_core.league.players import Directory

_BATCH = 100  # Of nights, so that other answers get their turn in between.


@dataclass(frozen=True)
class Held:
    """What a league has, for an import to be compared with."""

    seen: dict[str, Night]
    hidden: dict[str, Night]
    known: Directory  # With every typed name in a night that is seen.
    count: int


class Import(NamedTuple):
    id: int
    nights: int
    first: datetime
    last: datetime


class Imports:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def held(self, scope: Scope) -> Held:
        seen, hidden, count = dict[str, Night](), dict[str, Night](), 0
        every = select(nights).filter_by(server_id=scope.server).order_by(nights.c.played_at)
        async with self._database.read(in_transaction=True) as connection:
            async for rows in (await connection.stream(every)).partitions(_BATCH):
                count += len(rows)
                for stored in filter(None, (or_none(StoredNight.of, row) for row in rows)):
                    (seen if stored.place in scope else hidden)[stored.code] = stored.night
            people = (
                await connection.execute(select(players).filter_by(server_id=scope.server))
            ).all()
        names = {f.key: f.name for night in seen.values() for f in night.record.finishers if f.key}
        names |= {row.key: row.name for row in people}
        attached_to = {row.key: row.attached_to for row in people if row.attached_to}
        return Held(seen, hidden, Directory(attached_to, names), count)

    async def add(
        self,
        import_id: int,
        new: Sequence[tuple[str, Night, str | None]],
        names: Mapping[int, str],
        place: Place,
        held: int,
    ) -> bool:
        """Save each code, night and hidden night that it copies, or none of them.

        Return False if the league no longer has the `held` nights that these were compared with.
        """
        assert place.server
        where = {"server_id": place.server, "audience_id": place.audience}
        where |= {"channel_id": place.channel, "import_id": import_id}
        count = select(func.count()).select_from(nights).filter_by(server_id=place.server)
        async with self._database.write() as connection:
            await self._database.take_turns(connection, place.server)
            if await connection.scalar(count) != held:
                return False
            await store_names(self._database, connection, place.server, names)
            for start in range(0, len(new), _BATCH):
                rows, parts = [], []
                for code, night, copy_of in new[start : start + _BATCH]:
                    rows.append(
                        {"code": code, "copy_of": copy_of, **where, **night_rows.columns(night)}
                    )
                    parts += night_rows.finish_rows(code, night)
                await connection.execute(insert(nights), rows)
                if parts:
                    await connection.execute(insert(finishes), parts)
        return True

    async def latest(self, scope: Scope, limit: int) -> list[Import]:
        query = _imports(scope).order_by(nights.c.import_id.desc()).limit(limit)
        async with self._database.read() as connection:
            return list(map(Import._make, await connection.execute(query)))

    async def find(self, import_id: int, scope: Scope) -> Import | None:
        query = _imports(scope).where(nights.c.import_id == import_id)
        async with self._database.read() as connection:
            return next(map(Import._make, await connection.execute(query)), None)

    async def undo(self, import_id: int, scope: Scope) -> int:
        """Return how many nights went."""
        theirs = delete(nights).filter_by(import_id=import_id).where(*scope.rows_of(nights))
        async with self._database.write() as connection:
            await self._database.take_turns(connection, scope.server)
            return (await connection.execute(theirs)).rowcount


def _imports(scope: Scope) -> Select[int, int, datetime, datetime]:
    import_id, played_at = nights.c.import_id, nights.c.played_at
    query = select(import_id, func.count(), func.min(played_at), func.max(played_at))
    return query.where(import_id.is_not(None), *scope.rows_of(nights)).group_by(import_id)

"""A league's nights. Each is read through a scope, and changed under a lock on its row."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import blake2b
from typing import Any, Self

from sqlalchemy import ColumnElement, Row, Select, Text, exists, select, type_coerce, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.game import night_rows, redraws
from bot.storage.league import players
from bot.storage.league.league import Scope
from bot.storage.places import CODE_LETTERS, Place
from bot.storage.schema import finishes, nights, servers
from bot.storage.unreadable import loaded, or_none
from icm_core.errors import IcmError
from icm_core.game.likeness import Likeness, likeness, possible_period
from icm_core.league.nights import Night, Record
from icm_core.league.players import player_key
from icm_core.league.seasons import Finish

Period = tuple[datetime, datetime]

_CODE_LENGTH = 10  # One more than a deal's, so that the two never clash.
_MOST_NEARBY = 200
_UNSEEN = "There is no night with that code that you can see here."


@dataclass(frozen=True)
class StoredNight:
    code: str
    place: Place
    night: Night
    copy_of: str | None = None  # A night that says the same, which its recorder could not see.
    is_imported: bool = False  # If so, any deal that it had stayed behind.
    redraw: int | None = field(default=None, compare=False)  # Owed by the change that made this.

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        night = loaded(row.night.load, row.code)
        return cls(row.code, Place.of(row), night, row.copy_of, bool(row.import_id))


class Nights:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, code: str, night: Night, place: Place, scope: Scope, *, is_another: bool = False
    ) -> tuple[StoredNight, bool]:
        """Return the night and whether it is new. If not, it is the one that was there first.

        To ask about a night that is out of `scope` would give it away. So a copy of one is saved
        like any other, and a season leaves it out for those who can see both.
        """
        async with self._database.write() as connection:
            await night_rows.lock_game(self._database, connection, code)
            await self._database.take_turns(connection, scope.server)
            if row := (await connection.execute(select(nights).filter_by(code=code))).first():
                return StoredNight.of(row), False
            nearby = await _nearby(connection, night.record, Scope(scope.server, None))
            for other, alike in nearby:
                if other.place in scope and alike.most_players and alike.evening and not is_another:
                    return other, False
            hidden = (o.code for o, alike in nearby if alike.is_copy and o.place not in scope)
            known = self._database.insert(servers).values(id=scope.server)
            await connection.execute(known.on_conflict_do_nothing())
            await night_rows.add(
                connection, code, night, scope.server, place.audience, place.channel
            )
            if copy_of := next(hidden, None):
                await connection.execute(update(nights).filter_by(code=code), {"copy_of": copy_of})
        return StoredNight(code, place, night, copy_of), True

    async def nearby(self, record: Record, scope: Scope) -> list[tuple[StoredNight, Likeness]]:
        """Return the nights that stand from when this one may have been played, latest first."""
        async with self._database.read() as connection:
            return await _nearby(connection, record, scope)

    async def count_separately(self, code: str, scope: Scope) -> None:
        seen = update(nights).filter_by(code=code).where(*scope.rows_of(nights))
        async with self._database.write() as connection:
            await connection.execute(seen.values(copy_of=None))

    async def find(self, code: str, scope: Scope) -> StoredNight | None:
        query = select(nights).filter_by(code=code).where(*scope.rows_of(nights))
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return StoredNight.of(row) if row else None

    async def get(self, code: str, scope: Scope) -> StoredNight:
        if not (stored := await self.find(code, scope)):
            raise IcmError(_UNSEEN)
        return stored

    async def posted(self, code: str) -> StoredNight | None:
        """Return a night if it has a message to keep up to date."""
        query = select(nights).filter_by(code=code).where(nights.c.message_id.is_not(None))
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        return or_none(StoredNight.of, row) if row else None

    async def change(self, code: str, step: Callable[[Night], Night]) -> tuple[StoredNight, bool]:
        """Apply `step` to the night as it stands. Return the night, and whether it changed."""
        async with self._database.write() as connection:
            locked = select(nights).filter_by(code=code).with_for_update()
            if (row := (await connection.execute(locked)).first()) is None:
                raise IcmError(_UNSEEN)
            before, redraw = StoredNight.of(row), None
            if has_changed := (night := step(before.night)) != before.night:
                await night_rows.rewrite(connection, code, night)
                redraw = await redraws.owe(connection, code)
        return replace(before, night=night, redraw=redraw), has_changed

    async def set_message(self, code: str, channel: int, message: int) -> None:
        posted = update(nights).filter_by(code=code).values(channel_id=channel, message_id=message)
        async with self._database.write() as connection:
            await connection.execute(posted)

    async def latest(
        self, scope: Scope, period: Period | None, *, skip: int = 0, limit: int
    ) -> list[StoredNight | None]:
        """Return nights, latest first, with None for each that cannot be read."""
        query = latest_first(scope, period, skip, limit)
        async with self._database.read() as connection:
            return [or_none(StoredNight.of, row) for row in await connection.execute(query)]

    async def finishes(self, scope: Scope, period: Period) -> list[Finish]:
        """Return every finish in the period, oldest first."""
        counted = select(nights.c.code).join(finishes).where(*scope.rows_of(nights)).subquery()
        is_copy = exists().where(counted.c.code == nights.c.copy_of)
        query = (
            select(finishes.c.code, *(finishes.c[name] for name in Finish._fields[1:]))
            .join(nights)
            .where(*scope.rows_of(nights), *_within(period))
            .where(nights.c.copy_of.is_(None) | ~is_copy)
            .order_by(nights.c.played_at)
        )
        found: list[Finish] = []
        async with self._database.read(in_transaction=True) as connection:
            # A part at a time, so that other answers get their turn in between.
            async for rows in (await connection.stream(query)).partitions(5000):
                found += map(Finish._make, rows)
        return found

    async def hides(self, scope: Scope) -> bool:
        return await scope.hides(self._database, nights)

    async def listing(self, who: int | str, server: int | None) -> list[str]:
        """Return the codes of the nights that have an id or a typed name in any version."""
        word = str(who) if isinstance(who, int) else json.dumps(player_key(who), ensure_ascii=False)
        query = select(nights.c.code).filter_by(**({"server_id": server} if server else {}))
        mentions_them = type_coerce(nights.c.night, Text).contains(word, autoescape=True)
        async with self._database.read() as connection:
            return list(await connection.scalars(query.where(mentions_them)))


def code_for(request: int) -> str:
    """One request has one code, so a second click on Save cannot make a second night."""
    digest = blake2b(str(request).encode(), digest_size=_CODE_LENGTH).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest)


def latest_first(scope: Scope, period: Period | None, skip: int, limit: int) -> Select[Any]:
    query = select(nights).where(*scope.rows_of(nights), *_within(period))
    return query.order_by(nights.c.played_at.desc(), nights.c.code).offset(skip).limit(limit)


def _within(period: Period | None) -> list[ColumnElement[bool]]:
    return [nights.c.played_at >= period[0], nights.c.played_at < period[1]] if period else []


async def _nearby(
    connection: AsyncConnection, record: Record, scope: Scope
) -> list[tuple[StoredNight, Likeness]]:
    query = select(nights).where(*scope.rows_of(nights), *_within(possible_period(record)))
    rows = await connection.execute(query.order_by(nights.c.played_at.desc()).limit(_MOST_NEARBY))
    others = [o for row in rows if (o := or_none(StoredNight.of, row)) and not o.night.void]
    keys = {f.key for each in (record, *(o.night.record for o in others)) for f in each.finishers}
    known = await players.directory(connection, scope.server, keys)
    return [(other, likeness(record, other.night.record, known)) for other in others]

"""A league's nights. Each is read through a scope, and changed under a lock on its row."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any, Self

from sqlalchemy import ColumnElement, Row, Text, select, type_coerce, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage import night_rows, players, redraws
from bot.storage.database import Database
from bot.storage.league import Scope
from bot.storage.places import CODE_LETTERS, Place
from bot.storage.schema import finishes, nights, servers
from bot.storage.unreadable import loaded, or_none
from icm_core.errors import IcmError
from icm_core.league.nights import Night, may_be_one_game
from icm_core.league.players import player_key
from icm_core.league.seasons import Finish

Period = tuple[datetime, datetime]

_CODE_LENGTH = 10  # One more than a deal's, so that the two never clash.
_MORNING_AFTER = timedelta(hours=20)
_UNSEEN = "There is no night with that code that you can see here."


@dataclass(frozen=True)
class StoredNight:
    code: str
    place: Place
    night: Night
    redraw: int | None = field(default=None, compare=False)  # Owed by the change that made this.

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        return cls(row.code, Place.of(row), loaded(row.night.load, row.code))


class Nights:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, request: int, night: Night, place: Place, scope: Scope, *, is_another: bool = False
    ) -> tuple[StoredNight, bool]:
        """Return the night and whether it is new. If not, it is the one that was there first."""
        code = code_for(request)
        async with self._database.write() as connection:
            await self._database.take_turns(connection, scope.server)
            if row := (await connection.execute(select(nights).filter_by(code=code))).first():
                return StoredNight.of(row), False
            if not is_another and (twins := await _twins(connection, night, scope)):
                return twins[0], False
            known = self._database.insert(servers).values(id=scope.server)
            await connection.execute(known.on_conflict_do_nothing())
            await night_rows.add(
                connection, code, night, scope.server, place.audience, place.channel
            )
        return StoredNight(code, place, night), True

    async def twin_of(self, night: Night, scope: Scope) -> StoredNight | None:
        """Return a night that may be the same game."""
        async with self._database.read() as connection:
            return next(iter(await _twins(connection, night, scope)), None)

    async def twin_without_deal(self, night: Night, scope: Scope) -> StoredNight | None:
        """Return a night from /night that may be the same game."""
        async with self._database.read() as connection:
            twins = await _twins(connection, night, scope)
        return next((twin for twin in twins if not twin.night.dealt), None)

    async def get(self, code: str, scope: Scope) -> StoredNight:
        query = select(nights).filter_by(code=code).where(*scope.rows_of(nights))
        async with self._database.read() as connection:
            if (row := (await connection.execute(query)).first()) is None:
                raise IcmError(_UNSEEN)
        return StoredNight.of(row)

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
        query = select(nights).where(*scope.rows_of(nights), *_within(period))
        query = query.order_by(nights.c.played_at.desc(), nights.c.code).offset(skip).limit(limit)
        async with self._database.read() as connection:
            return [or_none(StoredNight.of, row) for row in await connection.execute(query)]

    async def finishes(self, scope: Scope, period: Period) -> list[Finish]:
        """Return every finish in the period, oldest first."""
        query = (
            select(finishes.c.code, *(finishes.c[name] for name in Finish._fields[1:]))
            .join(nights)
            .where(*scope.rows_of(nights), *_within(period))
            .order_by(nights.c.played_at)
        )
        found: list[Finish] = []
        async with self._database.read() as connection:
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


def _within(period: Period | None) -> list[ColumnElement[bool]]:
    return [nights.c.played_at >= period[0], nights.c.played_at < period[1]] if period else []


async def _twins(connection: AsyncConnection, night: Night, scope: Scope) -> list[StoredNight]:
    at = night.record.played_at
    period = at - _MORNING_AFTER, at + _MORNING_AFTER
    nearby = select(nights).where(*scope.rows_of(nights), *_within(period))
    found = (or_none(StoredNight.of, row) for row in await connection.execute(nearby))
    others = [other for other in found if other and not other.night.void]
    keys = {f.key for each in (night, *(o.night for o in others)) for f in each.record.finishers}
    known = await players.directory(connection, scope.server, keys)
    return [other for other in others if may_be_one_game(night, other.night, known.player)]

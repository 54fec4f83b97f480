"""The queue of cards and nights' messages that still have to be redrawn in Discord.

Each change has its own row, and clears no other. One flag for the card would not do: a later change
could clear it while an earlier edit was still on its way.
"""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.engine.database import Database
from bot.storage.schema import redraws

_MOST_DOUBLINGS = 6


async def owe(connection: AsyncConnection, code: str) -> int:
    """Note that a deal's card or a night's message must be drawn, and return the note's id."""
    id = secrets.randbits(63)
    await connection.execute(insert(redraws), {"id": id, "code": code, "tries": 0})
    return id


class Redraws:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def owe(self, code: str) -> int:
        async with self._database.write() as connection:
            return await owe(connection, code)

    async def clear(self, *ids: int) -> None:
        async with self._database.write() as connection:
            await connection.execute(delete(redraws).where(redraws.c.id.in_(ids)))

    async def take_due(self, now: datetime, pause: timedelta, limit: int) -> dict[str, list[int]]:
        """Return the ids that are due, by code, and put each off for twice as long as before.

        A new one first waits for `pause`, in which whoever made the change can draw it.
        """
        due: dict[str, list[int]] = {}
        is_new = redraws.c.due_at.is_(None)
        late = select(redraws).where(redraws.c.due_at <= now).order_by(redraws.c.due_at)
        async with self._database.read() as connection:
            if not await connection.scalar(select(redraws.c.code).limit(1)):
                return due
        async with self._database.write() as connection:
            for row in await connection.execute(
                late.limit(limit).with_for_update(skip_locked=True)
            ):
                due.setdefault(row.code, []).append(row.id)
                again = now + pause * 2 ** min(row.tries, _MOST_DOUBLINGS)
                put_off = update(redraws).values(tries=row.tries + 1, due_at=again)
                await connection.execute(put_off.filter_by(id=row.id))
            await connection.execute(update(redraws).where(is_new).values(due_at=now + pause))
        return due

"""Saved requests, so that a reply's buttons and forms work after a restart."""

import asyncio
from datetime import datetime
from typing import Any

from cachetools import TTLCache
from sqlalchemy import delete, select

from bot.errors import DatabaseDownError, UnreadableError
from bot.storage.documents.request import RequestDocument
from bot.storage.engine.database import Database
from bot.storage.schema import requests
from bot.storage.unreadable import Unreadable


class Requests:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._unwritten: dict[int, dict[str, Any]] = {}
        # While the database is down, a form that was just opened must still give its answer.
        self._unsaved: TTLCache[int, RequestDocument] = TTLCache(maxsize=200, ttl=900)
        self._writing = asyncio.Lock()
        insert = database.insert(requests)
        self._upsert = insert.on_conflict_do_update(
            index_elements=["id"],
            set_={"used_at": insert.excluded.used_at, "request": insert.excluded.request},
        )

    async def store(
        self, key: int, request: RequestDocument, server: int | None, channel: int, now: datetime
    ) -> None:
        """Store a request over any with its key. Those that arrive together share one commit."""
        where = {"server_id": server, "channel_id": channel}
        self._unwritten[key] = {"id": key, **where, "used_at": now, "request": request}
        async with self._writing:
            if key not in self._unwritten:
                return
            batch = dict(self._unwritten)
            for stale in batch:
                self._unsaved.pop(stale, None)
            try:
                async with self._database.write() as connection:
                    await connection.execute(self._upsert, list(batch.values()))
            except DatabaseDownError:
                self._unsaved.update({key: row["request"] for key, row in batch.items()})
                raise
            finally:
                for written in batch:
                    del self._unwritten[written]

    async def get(self, key: int) -> RequestDocument | None:
        request: RequestDocument | None = self._unwritten.get(key, {}).get(
            "request", self._unsaved.get(key)
        )
        if request is None:
            async with self._database.read() as connection:
                request = await connection.scalar(
                    select(requests.c.request).where(requests.c.id == key)
                )
        if isinstance(request, Unreadable):
            raise UnreadableError
        return request

    async def drop(self, *keys: int) -> None:
        async with self._database.write() as connection:
            for key in keys:
                await connection.execute(delete(requests).filter_by(id=key))

    async def purge(self, unused_since: datetime) -> None:
        async with self._database.write() as connection:
            await connection.execute(delete(requests).where(requests.c.used_at < unused_since))

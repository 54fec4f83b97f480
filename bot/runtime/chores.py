"""Timed work: expiring offers, owed redraws and purges. One failure does not stop the rest."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import discord
from discord.ext import tasks

from bot.commands.deal import cards
from bot.errors import DatabaseDownError, UnreadableError
from bot.interactions.replying import network
from bot.interactions.resources import Resources
from icm_core.deal.negotiation import lapse

log = logging.getLogger(__name__)

_BATCH = 100
_REDRAWS_AT_ONCE = 4  # Discord allows a bot 50 requests a second in all.


class Chores:
    def __init__(self, client: discord.Client, resources: Resources) -> None:
        self._client, self._config, self._storage = client, resources.config, resources.storage
        self._unreadable: set[str] = set()
        self._loops = (self.expire_offers, self.catch_up, self.purge)

    def start(self) -> None:
        for loop in self._loops:
            loop.start()

    def stop(self) -> None:
        for loop in self._loops:
            loop.cancel()

    @tasks.loop(seconds=10)
    async def expire_offers(self) -> None:
        with _surviving("Expiry"):
            now = discord.utils.utcnow()
            for code in await self._storage.deals.overdue(now, _BATCH, but=self._unreadable):
                with _surviving(f"The expiry of deal {code}"):
                    await self._expire(code)

    @tasks.loop(seconds=5)
    async def catch_up(self) -> None:
        # Longer than a draw may take, so that no edit is still on its way when this one goes.
        pause = timedelta(seconds=network.PATIENCE * 1.5)
        with _surviving("Catching up"):
            take_due = self._storage.redraws.take_due
            while due := await take_due(discord.utils.utcnow(), pause, _REDRAWS_AT_ONCE):
                await asyncio.gather(*(self._redraw(code, ids) for code, ids in due.items()))
            if self._storage.database.needs_scrub:
                await self._storage.database.scrub()

    @tasks.loop(hours=1)
    async def purge(self) -> None:
        storage, now = self._storage, discord.utils.utcnow()
        unused = now - timedelta(days=self._config.purge_after_days)
        for store, before in (
            (storage.requests.purge, unused),
            (storage.deals.purge, unused),
            (storage.games.purge, now),
        ):
            with _surviving("A purge"):
                await store(before)
        with _surviving("A purge"):
            await storage.database.scrub()
        if self._client.is_ready():
            await self.note_removals()

    async def note_removals(self) -> None:
        """Catch up on servers that the bot left or rejoined unawares, and erase the long gone.

        Only the process that holds a server's shard can tell, so only that one erases it.
        """
        config, servers, now = self._config, self._storage.servers, discord.utils.utcnow()
        overdue = now - timedelta(days=config.erase_removed_after_days)
        with _surviving("The check for removals"):
            for server, removed_at in (await servers.known()).items():
                if not config.holds(server):
                    continue
                if self._client.get_guild(server):
                    if removed_at:
                        await servers.set_removed(server, None)
                elif not removed_at:
                    await servers.set_removed(server, now)
                elif removed_at <= overdue:
                    await servers.erase(server)
                    log.info("Erased server %d, which removed the bot", server)

    async def _expire(self, code: str) -> None:
        now = discord.utils.utcnow()
        try:
            before, after = await self._storage.deals.change(code, lambda deal: lapse(deal, now))
        except UnreadableError:
            self._unreadable.add(code)
            return
        if after != before:  # Or else another process got there first.
            await cards.refresh(self._client, self._storage, after)

    async def _redraw(self, code: str, ids: list[int]) -> None:
        with _surviving(f"The redraw of {code}"):
            if await cards.redraw_by_code(self._client, self._storage, code):
                await self._storage.redraws.clear(*ids)


@contextmanager
def _surviving(chore: str) -> Iterator[None]:
    try:
        yield
    except DatabaseDownError:
        pass  # It has been logged, and the next round tries again.
    except Exception:
        log.exception("%s failed", chore)

"""What the handlers share: one of these belongs to each running client."""

import asyncio
import itertools
from collections.abc import Iterator
from enum import Enum, auto
from typing import Any

from cachetools import LRUCache, TTLCache

from bot.config import Config
from bot.errors import BusyError
from bot.interactions.replying.rewrites import Rewrites
from bot.options import CardText
from bot.storage import Storage
from bot.workers import HeavyWork, Painter

_CROWD = 100  # About half a second of answers.
_MOST_REMEMBERING = 20
_LAST_WORD = 1  # Seconds in which to tell someone that their job was stopped.


class Lane(Enum):
    """Each lane has its own rate limit, so that many calculations never block a vote."""

    REQUESTS = auto()
    CARDS = auto()


class Resources:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.storage = Storage(config.database_url.get_secret_value())
        self.heavy = HeavyWork()
        self.painter = Painter(enabled=config.charts)
        self.handlers: set[asyncio.Task[Any]] = set()
        self.rewrites = Rewrites()
        # Refused text from a card's form, to fill that form in when its button is pressed again.
        self.drafts: TTLCache[tuple[int, str, int, str], CardText] = TTLCache(1000, ttl=900)
        # Refusals that have had their answer, by the id of their Fix button.
        self.answered: LRUCache[str, bool] = LRUCache(5000)
        # Held by an answer while its table is stored. A burst waits for it, rather than piling up.
        self.remembering = asyncio.Semaphore(_MOST_REMEMBERING)
        self._turnstile = asyncio.Lock()
        self._waiting = 0
        self._uses: TTLCache[tuple[int, Lane], Iterator[int]] = TTLCache(20_000, ttl=60)

    def admit(self, user: int, lane: Lane) -> None:
        uses = self._uses.setdefault((user, lane), itertools.count(1))
        if next(uses) > self.config.requests_per_minute:
            raise BusyError("That is a lot at once, so this one was not taken. Wait a minute.")

    @property
    def is_crowded(self) -> bool:
        return self._waiting >= _CROWD

    async def wait_for_a_turn(self) -> None:
        """Let a burst through one at a time, so that replies go out in between."""
        self._waiting += 1
        try:
            async with self._turnstile, self.remembering:
                await asyncio.sleep(0)
        finally:
            self._waiting -= 1

    async def finish(self, grace: float) -> None:
        """Give the answers in progress a few seconds to go out, and then stop their workers."""
        if self.handlers:
            await asyncio.wait(self.handlers, timeout=grace)
        self.heavy.close()
        self.painter.close()
        if self.handlers:
            await asyncio.wait(self.handlers, timeout=_LAST_WORD)

    async def close(self) -> None:
        await self.storage.database.close()

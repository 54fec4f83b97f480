"""Who last wrote each message, so that slow work never lands on a reply that has moved on."""

import asyncio
from typing import Any

from cachetools import TTLCache


class Rewrites:
    def __init__(self) -> None:
        self._writers: TTLCache[int, int] = TTLCache(5000, ttl=900)
        self._jobs: dict[int, asyncio.Task[Any]] = {}

    async def begin(self, message: int, interaction: int) -> None:
        """Make this interaction the message's writer, and stop any work for the one before."""
        self._writers[message] = interaction
        if job := self._jobs.pop(message, None):
            job.cancel()
            await asyncio.wait([job])  # Its place in the queue may be wanted at once.

    def last_writer(self, message: int) -> int | None:
        return self._writers.get(message)

    def stop_on_next(self, message: int, job: asyncio.Task[Any]) -> None:
        def forget(_: object) -> None:
            if self._jobs.get(message) is job:
                del self._jobs[message]

        self._jobs[message] = job
        job.add_done_callback(forget)

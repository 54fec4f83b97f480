"""Charts are drawn in one process of the lowest priority, and dropped if it falls behind."""

import asyncio
import gc
from functools import partial

from bot.errors import WorkStoppedError
from bot.render.pictures.charts import Chart
from bot.workers.process import Limits, Worker

_WAITING = 4
_LIMITS = Limits(seconds=60, megabytes=512, niceness=19)


class Painter:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._room = _WAITING
        self._turn = asyncio.Lock()
        self._worker: Worker | None = None

    @property
    def is_free(self) -> bool:
        """Whether a chart would be taken now."""
        return self._enabled and bool(self._room)

    async def draw(self, chart: Chart) -> bytes | None:
        if not self._room:
            return None
        self._room -= 1
        try:
            async with self._turn:
                return await self._draw(chart) if self._enabled else None
        finally:
            self._room += 1

    def close(self) -> None:
        self._enabled = False
        self._dismiss()

    async def _draw(self, chart: Chart) -> bytes:
        self._worker = self._worker or Worker(_LIMITS)
        try:
            return await self._worker.run(partial(_png, chart))
        except WorkStoppedError:
            self._dismiss()
            raise

    def _dismiss(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None


def _png(chart: Chart) -> bytes:
    from bot.render.pictures.drawing import png  # So that only the worker pays for matplotlib.

    image = png(chart)
    gc.collect()  # A figure is full of cycles, and holds megabytes of pixels.
    return image

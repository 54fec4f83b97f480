"""Other processes, for work that would hold up the event loop. Every queue here is bounded."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from bot.errors import BusyError
from bot.render.charts import Chart

_Result = TypeVar("_Result")

_HEAVY_AT_ONCE = 2
_HEAVY_WAITING = 8
_CHARTS_WAITING = 4


class HeavyWork:
    """Runs each big job in a process of its own, which hands its memory back when it ends."""

    def __init__(self) -> None:
        self._running = asyncio.Semaphore(_HEAVY_AT_ONCE)
        self._users: set[int] = set()

    async def run(self, user: int, job: Callable[[], _Result]) -> _Result:
        if user in self._users:
            raise BusyError("Your last big request is still running. Try again when it is in.")
        if len(self._users) >= _HEAVY_AT_ONCE + _HEAVY_WAITING:
            raise BusyError("Several big requests are waiting. Try again in a few seconds.")
        self._users.add(user)
        try:
            async with self._running:
                worker = _worker(niceness=10)
                try:
                    return await asyncio.wrap_future(worker.submit(job))
                finally:
                    worker.shutdown(wait=False, cancel_futures=True)
        finally:
            self._users.remove(user)


class Painter:
    """Draws charts in one process of the lowest priority, and drops them if it falls behind."""

    def __init__(self, *, enabled: bool) -> None:
        self._room = _CHARTS_WAITING if enabled else 0
        self._worker: ProcessPoolExecutor | None = None

    async def draw(self, chart: Chart) -> bytes | None:
        if not self._room:
            return None
        self._room -= 1
        self._worker = self._worker or _worker(niceness=19)
        try:
            return await asyncio.wrap_future(self._worker.submit(_png, chart))
        except BrokenExecutor:
            self.close()
            raise
        finally:
            self._room += 1

    def close(self) -> None:
        if self._worker:
            self._worker.shutdown(wait=False, cancel_futures=True)
        self._worker = None


def _worker(niceness: int) -> ProcessPoolExecutor:
    # A fork would inherit the bot's sockets and threads.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(1, context, initializer=_prepare, initargs=(niceness,))


def _prepare(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot to handle.
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _png(chart: Chart) -> bytes:
    from bot.render.drawing import png  # So that only the worker pays for matplotlib.

    image = png(chart)
    gc.collect()  # A figure is full of cycles, and holds megabytes of pixels.
    return image

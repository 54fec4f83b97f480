import asyncio
import os
import signal
import sys
from dataclasses import replace
from functools import partial

import psutil
import pytest

from bot.errors import BusyError, WorkStoppedError
from bot.render.pictures.charts import Bars
from bot.workers import HeavyWork, Painter, Weight
from bot.workers.queues import ROOMS
from icm_core.money import Currency

FOREVER = signal.pause


async def started(work, users, weight):
    jobs = [asyncio.create_task(work.run(user, FOREVER, weight)) for user in users]
    await asyncio.sleep(0)
    return jobs


def workers():
    children = psutil.Process().children()
    return [child for child in children if "resource_tracker" not in " ".join(child.cmdline())]


def threads_after_a_product():
    import numpy as np

    np.ones((500, 500)) @ np.ones((500, 500))
    return psutil.Process().num_threads()


@pytest.mark.parametrize(("weight", "room"), [(Weight.BIG, 10), (Weight.LONG, 3)])
async def test_a_full_queue_refuses_more_and_holds_up_no_small_job(weight, room):
    work = HeavyWork()
    jobs = await started(work, range(room), weight)

    with pytest.raises(BusyError, match="Your last"):
        await work.run(0, os.getpid, weight)
    with pytest.raises(BusyError, match="Several"):
        await work.run(room, os.getpid, weight)
    assert await work.run(0, os.getpid, Weight.SMALL) != os.getpid()

    for job in jobs:
        job.cancel()
    await asyncio.wait(jobs)
    assert await work.run(0, os.getpid, weight) != os.getpid()


async def test_a_job_is_stopped_at_its_deadline(monkeypatch):
    room = ROOMS[Weight.BIG]
    monkeypatch.setitem(ROOMS, Weight.BIG, replace(room, limits=replace(room.limits, seconds=0.2)))
    work, others = HeavyWork(), workers()
    (job,) = await started(work, [1], Weight.BIG)
    (process,) = set(workers()) - set(others)

    with pytest.raises(WorkStoppedError, match=r"more than 0\.2 seconds"):
        await job
    assert not psutil.wait_procs([process], timeout=30)[1]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps memory")
async def test_a_job_is_stopped_at_its_memory():
    with pytest.raises(WorkStoppedError, match="more than 512 MB"):
        await HeavyWork().run(1, partial(bytearray, 600 * 2**20), Weight.SMALL)


async def test_a_worker_that_dies_is_reported():
    with pytest.raises(WorkStoppedError, match="stopped before it was done"):
        await HeavyWork().run(1, partial(os._exit, 1), Weight.SMALL)


async def test_closing_stops_the_running_and_the_waiting():
    work = HeavyWork()
    jobs = await started(work, range(2), Weight.LONG)
    work.close()
    for job in jobs:
        with pytest.raises(WorkStoppedError, match="The bot is stopping"):
            await job


async def test_a_worker_has_no_blas_threads(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    # Its own, and the one that watches the bot.
    assert await HeavyWork().run(1, threads_after_a_product, Weight.SMALL) == 2


async def test_charts_past_the_backlog_are_dropped():
    painter, chart = Painter(enabled=True), Bars("Title", ["1 Ann"], {"ICM": [1]}, Currency())
    images = await asyncio.gather(*(painter.draw(chart) for _ in range(6)))
    painter.close()
    assert [image is not None for image in images] == [True] * 4 + [False] * 2

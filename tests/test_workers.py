import asyncio
import os

import pytest

from bot.errors import BusyError
from bot.render.charts import Bars
from bot.workers import HeavyWork, Painter


async def test_heavy_work_is_one_job_a_user_and_ten_in_all():
    work = HeavyWork()
    jobs = [asyncio.create_task(work.run(user, os.getpid)) for user in range(10)]
    await asyncio.sleep(0)

    with pytest.raises(BusyError, match="Your last"):
        await work.run(0, os.getpid)
    with pytest.raises(BusyError, match="Several"):
        await work.run(10, os.getpid)

    for waiting in jobs[1:]:
        waiting.cancel()
    assert await jobs[0] != os.getpid()
    assert await work.run(0, os.getpid) != os.getpid()


async def test_charts_past_the_backlog_are_dropped():
    painter, chart = Painter(enabled=True), Bars("Title", ["1 Ann"], {"ICM": [(1.0, "1")]})
    images = await asyncio.gather(*(painter.draw(chart) for _ in range(6)))
    painter.close()
    assert [image is not None for image in images] == [True] * 4 + [False] * 2

"""Time /league import for a year of weekly games, for ten years, and at its limit.

python -m benchmarks.imports
"""

import asyncio
import random
import time
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from tempfile import TemporaryDirectory

from bot.calculations.imports import plan
from bot.storage import Storage
from bot.storage.engine import upkeep
from bot.storage.league.league import Scope
from bot.storage.places import Place
from icm_core.league.house import House
from icm_core.reading.nights.sheets.files import tables_in
from icm_core.reading.nights.sheets.options import MAX_NIGHTS, ImportOptions

_NOW = datetime(2026, 1, 1, tzinfo=UTC)
_PRIZES = (120, 72, 48, *[0] * 9)


def _file(nights: int) -> bytes:
    rows = ["Date,Player,Place,Buy-in,Won"]
    for week in range(nights):
        day, people = date(2025, 12, 26) - timedelta(weeks=week), random.Random(week)
        finishers = enumerate(zip(people.sample(range(30), 12), _PRIZES, strict=True), 1)
        rows += [f"{day},Name {who},{place},20,{won}" for place, (who, won) in finishers]
    return "\n".join(rows).encode()


async def _measure(storage: Storage, data: bytes) -> list[float]:
    scope, marks = Scope(1, None), [time.perf_counter()]
    typed = ImportOptions(text=tables_in(data))
    nights = plan(typed, await storage.imports.held(scope), House(), 1, _NOW).nights
    marks.append(time.perf_counter())
    new = [(str(number), night, None) for number, night in enumerate(nights)]
    await storage.imports.add(1, new, {}, Place(1, 1, 1), held=0)
    marks.append(time.perf_counter())
    assert not plan(typed, await storage.imports.held(scope), House(), 1, _NOW).nights
    marks.append(time.perf_counter())
    await storage.imports.undo(1, scope)
    marks.append(time.perf_counter())
    return [end - start for start, end in pairwise(marks)]


async def main() -> None:
    for nights in (52, 520, MAX_NIGHTS):
        with TemporaryDirectory() as folder:
            storage = Storage(f"sqlite:///{folder}/league.db")
            await upkeep.migrate(storage.database)
            took = await _measure(storage, _file(nights))
            await storage.database.close()
        steps = zip(("preview", "save", "preview again", "undo"), took, strict=True)
        print(f"{nights:,} nights of 12:", ", ".join(f"{step} {s:.2f} s" for step, s in steps))


if __name__ == "__main__":
    asyncio.run(main())

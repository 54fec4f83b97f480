"""Time /league season, from the query to the text, as a league's history and its season grow.

python -m benchmarks.league
"""

import asyncio
import random
import time
from datetime import UTC, date, datetime, timedelta
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from bot.render.league import season as page
from bot.render.markup import to_discord
from bot.storage import Storage
from bot.storage.engine import upkeep
from bot.storage.game import night_rows
from bot.storage.league.league import Scope
from bot.storage.schema import finishes, nights
from icm_core.league.nights import Costs, Finisher, Night, Record
from icm_core.league.seasons import Season, tally
from icm_core.money import Currency

_SCOPE = Scope(1, frozenset(range(10)))
_SEASON = Season("2026", date(2026, 1, 1), date(2026, 12, 31), best=10)
_PRIZES = (6000, 3600, 2400, 0, 0, 0)
_BATCH = 1000


def _night(number: int, players: int, in_season: int) -> Night:
    start, step = datetime(2026, 1, 1, tzinfo=UTC), timedelta(minutes=5)
    at = start + step * (number if number < in_season else -number)
    people = random.Random(number).sample(range(players), len(_PRIZES))
    finishers = tuple(
        Finisher(f"name:player {who}", f"Player {who}", place, won)
        for place, (who, won) in enumerate(zip(people, _PRIZES, strict=True), 1)
    )
    return Night((Record(1, at, at, Currency("EUR"), len(_PRIZES), finishers, Costs(2000, 0, 0)),))


async def _fill(storage: Storage, count: int, in_season: int) -> None:
    """The league has as many different players as nights."""
    for first in range(0, count, _BATCH):
        made = {n: _night(n, count, in_season) for n in range(first, first + _BATCH)}
        rows = [
            {"code": str(n), "server_id": 1, "audience_id": n % 10, "channel_id": 1}
            | night_rows.columns(night)
            for n, night in made.items()
        ]
        parts = [row for n, night in made.items() for row in night_rows.finish_rows(str(n), night)]
        async with storage.database.write() as connection:
            await connection.execute(insert(nights), rows)
            await connection.execute(insert(finishes), parts)


async def _season(storage: Storage) -> float:
    started = time.perf_counter()
    found = await storage.nights.finishes(_SCOPE, _SEASON.period(UTC))
    known = await storage.players.directory(_SCOPE.server, {finish.key for finish in found})
    totals, hides = tally(_SEASON, found, known.player), await storage.nights.hides(_SCOPE)
    to_discord(page.render(_SEASON, totals, known, "1,234.56", hides=hides, shared=False))
    return time.perf_counter() - started


async def main() -> None:
    for count, in_season in ((10_000, 500), (100_000, 500), (10_000, 10_000)):
        with TemporaryDirectory() as folder:
            storage = Storage(f"sqlite:///{folder}/league.db")
            await upkeep.migrate(storage.database)
            await _fill(storage, count, in_season)
            took = median([await _season(storage) for _ in range(7)])
            await storage.database.close()
        print(f"{count:,} nights, {in_season:,} in the season: {took * 1000:.0f} ms", flush=True)


if __name__ == "__main__":
    asyncio.run(main())

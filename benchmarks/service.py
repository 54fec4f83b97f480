"""Time the real process on loopback, beside a command that does nothing.

python -m benchmarks.service [latency] [burst] [memory] [records]
"""

import asyncio
import itertools
import os
import random
import shutil
import sqlite3
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from bot.storage.engine import upkeep
from bot.storage.engine.database import Database
from tests.process.running import Host, Process, until
from tests.process.stand_in import Interaction, StandIn

_users = itertools.count(100)
_random = random.Random(0)


@asynccontextmanager
async def serving(database: Path) -> AsyncIterator[tuple[StandIn, Process]]:
    """Start the bot on a database that is already set up, as on every start but the first."""
    url = f"sqlite:///{database}"
    async with Database(url) as empty:
        await upkeep.migrate(empty)
    async with StandIn() as discord, Host(discord, database_url=url, charts=True) as host:
        yield discord, await host.serve()


def nine_players(discord: StandIn) -> Awaitable[Interaction]:
    """The same players with the same chips in play, so that every table joins one game."""
    cuts = [0, *sorted(_random.sample(range(5, 4000, 5), 8)), 4000]
    chips = (high - low for low, high in itertools.pairwise(cuts))
    stacks = ", ".join(f"Player{n} {k}k" for n, k in zip("ABCDEFGHI", chips, strict=True))
    payouts = "$3000 2000 1400 1000 800 600 500 400 300"
    return discord.slash(next(_users), "icm", stacks=stacks, payouts=payouts)


async def medians(asks: dict[str, Callable[[], Awaitable[Interaction]]], n: int) -> list[float]:
    """Return each ask's median milliseconds to its figures. They take turns, with a pause."""
    times: dict[str, list[float]] = {name: [] for name in asks}
    for _, name in itertools.product(range(n), asks):
        asked = await (await asks[name]()).answer()
        times[name].append((asked.answered_at - asked.sent_at) * 1000)
        await asyncio.sleep(0.02)
    return [median(taken) for taken in times.values()]


def megabytes(bot: Process) -> tuple[float, float]:
    """Return the resident memory of the bot, and of its workers."""
    process = psutil.Process(bot.child.pid)
    workers = sum(child.memory_info().rss for child in process.children())
    return process.memory_info().rss / 1e6, workers / 1e6


async def latency(database: Path) -> None:
    async with serving(database) as (discord, _), StandIn() as other, Host(other) as host:
        await host.serve(module="benchmarks.idle_bot")
        asks = {"idle": lambda: nine_players(other), "icm": lambda: nine_players(discord)}
        idle, ours = await medians(asks, 300)
    assert all("Fair shares" in asked.text for asked in discord.interactions.values())
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT count(*) FROM games").fetchone() == (1,)
    print(f"Nine-player /icm: {ours:.2f} ms against {idle:.2f} ms, {ours / idle:.1f} times")


async def burst(database: Path) -> None:
    """Send 500 at once, beside a huge field and a play-out."""
    table = {"stacks": "9k 8k 7k 6k 5k 4k 3k 2k 1k", "payouts": "50 30 20", "blind": "500"}
    async with serving(database) as (discord, bot):
        heavy = [
            await discord.slash(1, "icm", stacks="Me 9k, 5k x99999", payouts="1st-15000th 10"),
            await discord.slash(2, "icm", view="playout", **table),
        ]
        await until(lambda: all(interaction.acknowledged_at for interaction in heavy))
        asked = [await nine_players(discord) for _ in range(500)]
        await asyncio.gather(*(interaction.answer() for interaction in asked))
        memory = megabytes(bot)[0]
        await asyncio.gather(*(interaction.answer() for interaction in heavy))
    assert all("Fair shares" in interaction.text for interaction in asked)

    first = max(interaction.acknowledged_at - interaction.sent_at for interaction in asked)
    last = max(interaction.answered_at - interaction.sent_at for interaction in asked)
    field, played = (interaction.answered_at - interaction.sent_at for interaction in heavy)
    print(
        f"Burst of 500: all answered or acknowledged after {first:.2f} s, and answered after "
        f"{last:.2f} s, in {memory:.0f} MB. Beside it, 100,000 players took {field:.1f} s and a "
        f"play-out {played:.1f} s"
    )


async def memory(database: Path) -> None:
    async with serving(database) as (discord, bot):
        for done in range(10, 10_001, 10):
            batch = [await nine_players(discord) for _ in range(10)]
            await asyncio.gather(*(interaction.answer() for interaction in batch))
            if done in (1000, 5000, 10_000):
                own, workers = megabytes(bot)
                print(f"After {done:,}: {own:.0f} MB, and {workers:.0f} MB in workers")


async def season(discord: StandIn, database: Path) -> None:
    """Agree 100 deals among nine players, the way that players would."""
    for _ in range(100):
        players = _random.sample(range(1, 10), 3)
        stacks = ", ".join(f"<@{player}> {_random.randrange(5, 99)}k" for player in players)
        opened = await discord.slash(1, "deal", stacks=stacks, payouts="500 300 200")
        card = (await opened.answer()).original
        for player in players:
            await (await discord.click(player, card, "Accept")).answer()
        with closing(sqlite3.connect(database)) as connection:  # The next is another evening's.
            connection.executescript("UPDATE games SET updated_at = 0")


def multiply(database: Path, copies: int) -> None:
    """Repeat that season, each copy a day earlier than the last."""
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < {copies - 1})"
    earlier = "agreed_at - i * 86400000000"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(f"""
            {numbers} INSERT INTO deals SELECT code || i, server_id, audience_id, channel_id,
                message_id, deal, status, deadline, {earlier}, game || i FROM deals, n;
            {numbers} INSERT INTO nights
                (code, server_id, audience_id, channel_id, played_at, night)
                SELECT code || i, server_id, audience_id, channel_id,
                played_at - i * 86400000000, night FROM nights, n;
            {numbers} INSERT INTO deal_keys SELECT code || i, key, server_id, {earlier}
                FROM deal_keys, n;
            UPDATE standings SET deals = deals * {copies}, amount = amount * {copies},
                over_icm = over_icm * {copies};
        """)


async def records(database: Path) -> None:
    seed = database.with_name("seed.db")
    async with StandIn() as discord, Host(discord, database_url=f"sqlite:///{database}") as host:
        await host.serve()
        await season(discord, database)
        await (await host.run("backup", str(seed))).exit_code()
    async with StandIn() as small, StandIn() as large, Host(small) as one, Host(large) as other:
        for host, copies in ((one, 100), (other, 1000)):
            multiply(database := Path(shutil.copy(seed, f"{seed}.{copies}")), copies)
            await host.serve(database_url=f"sqlite:///{database}")
        for command, options in (
            ("history", {}),
            ("history", {"player": "<@3>"}),
            ("season", {"view": "standings"}),
        ):
            asks = {
                discord.address: partial(discord.slash, 1, f"league {command}", **options)
                for discord in (small, large)
            }
            few, many = await medians(asks, 100)
            print(
                f"{command}{' by player' * bool(options)}: {few:.1f} ms at 10,000 deals, "
                f"{many:.1f} ms at 100,000, {many / few:.2f} times"
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (latency, burst, memory, records)}
    for name in sys.argv[1:] or parts:
        with TemporaryDirectory() as folder:
            asyncio.run(parts[name](Path(folder, "bot.db")))
        print(f"  at a load of {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")

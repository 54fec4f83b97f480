"""Time /league owed in the real process, at 10,000 nights and at 100,000.

python -m benchmarks.debts

The rows are written straight to the tables. There is a new player for every five nights, each night
has two transfers, and half of all transfers are never marked paid.
"""

import asyncio
import random
from datetime import UTC, datetime
from functools import partial
from tempfile import TemporaryDirectory

from sqlalchemy import insert

from benchmarks.service import medians
from bot.storage import Storage
from bot.storage.engine import upkeep
from bot.storage.league.balances import columns_of
from bot.storage.schema import balances, payments, players, servers
from icm_core.league.debts import Balance, Party
from icm_core.league.players import player_key
from icm_core.money import Currency
from tests.process.running import Host
from tests.process.stand_in import CHANNEL, SERVER, Interaction, StandIn


async def fill(url: str, nights: int) -> None:
    chance, now = random.Random(0), datetime.now(UTC)
    keys = [player_key(person) for person in range(1, nights // 5)]
    owed, paid = {}, []
    for number in range(2 * nights):
        payer, payee = (Party(key, "") for key in chance.sample(keys, 2))
        row = columns_of(SERVER, Balance(CHANNEL, Currency(), payer, payee, 50_00))
        if number % 2:
            paid.append(row | {"payment": -number, "marked_by": 1, "marked_at": now})
        else:
            owed[frozenset((payer, payee))] = row | {"sent": 0}
    named = [{"server_id": SERVER, "key": key, "name": f"Player {key[3:]}"} for key in keys]

    database = Storage(url).database
    await upkeep.migrate(database)
    async with database.write() as connection:
        await connection.execute(insert(servers).values(id=SERVER))
        for table, rows in ((players, named), (balances, list(owed.values())), (payments, paid)):
            await connection.execute(insert(table), rows)
    await database.close()


async def ask(discord: StandIn, button: str) -> Interaction:
    asked: Interaction = await discord.slash(3, "league owed")
    if button:
        asked = await discord.click(3, (await asked.answer()).original, button)
    return asked


async def main() -> None:
    with TemporaryDirectory() as folder:
        async with StandIn() as small, StandIn() as large, Host(small) as one, Host(large) as other:
            for host, nights in ((one, 10_000), (other, 100_000)):
                await fill(url := f"sqlite:///{folder}/{nights}.db", nights)
                await host.serve(database_url=url)
            assert " owes " in (await (await ask(large, "")).answer()).text
            for button in ("", "Mine", "Payments"):
                asks = {each.address: partial(ask, each, button) for each in (small, large)}
                few, many = await medians(asks, 30)
                print(
                    f"{button or '/league owed'}: {few:.1f} ms at 10,000 nights, "
                    f"{many:.1f} ms at 100,000, {many / few:.2f} times"
                )


if __name__ == "__main__":
    asyncio.run(main())

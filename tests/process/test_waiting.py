"""Waits that outlast the bot's deadlines, which the launcher at the foot of this file shortens."""

import asyncio
import json
import re
import time

import pytest
from aiohttp import web

from bot.storage import Storage
from bot.storage.engine import upkeep
from tests.process.launch import point_at_stand_in
from tests.process.running import until
from tests.process.stand_in import StandIn

IMPATIENT = "tests.process.test_waiting"
DEADLINE = 1.5


class Limited(StandIn):
    """The first edit made with the bot's own token meets a global limit of two deadlines."""

    def __init__(self):
        super().__init__()
        self.limit_ends_at, self.refused = None, 0
        self.editing = self.most_at_once = 0

    async def _edit(self, request):
        if "channel" not in request.match_info:
            return await super()._edit(request)
        self.limit_ends_at = self.limit_ends_at or time.monotonic() + 2 * DEADLINE
        if (left := self.limit_ends_at - time.monotonic()) > 0:
            self.refused += 1
            body = json.dumps({"message": "Slow down", "retry_after": left, "global": True})
            headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
            return web.Response(status=429, body=body.encode(), headers=headers)
        self.editing += 1
        self.most_at_once = max(self.most_at_once, self.editing)
        await asyncio.sleep(0.1)
        self.editing -= 1
        await super()._edit(request)
        room = {"Limit": "99", "Remaining": "99", "Reset-After": "1"}
        headers = {f"X-RateLimit-{name}": value for name, value in room.items()}
        body = json.dumps(self.messages[request.match_info["message"]]).encode()
        return web.Response(body=body, content_type="application/json", headers=headers)


@pytest.fixture
async def discord():
    async with Limited() as discord:
        yield discord


async def open_deal(discord, game):
    stacks = f"A{game}x {game}5k, B{game}x 3k"
    opened = await discord.slash(game, "deal", stacks=stacks, payouts=f"{500 + game} 300")
    return (await opened.answer()).original


async def test_cards_catch_up_a_few_at_a_time_after_a_long_global_limit(host, discord, sqlite_url):
    bot = await host.serve(module=IMPATIENT)
    cards = [await open_deal(discord, game) for game in range(1, 13)]
    storage = Storage(sqlite_url)
    host.push_async_callback(storage.database.close)
    codes = [re.search(r"Deal `(\w+)`", card["content"])[1] for card in cards]
    for card, code in zip(cards, codes, strict=True):
        card["content"] = "Stale"
        await storage.redraws.owe(code)

    await until(lambda: discord.refused)
    assert "Offer 1" in (await open_deal(discord, 13))["content"]
    await until(lambda: all("Offer 1" in card["content"] for card in cards))

    assert "not redrawn: TimeoutError" in bot.output
    assert discord.refused == 1
    assert discord.most_at_once <= 4


async def test_a_start_waits_for_another_process_to_migrate(host, discord, database_url):
    database = Storage(database_url).database
    async with database, database.write() as connection:
        await upkeep.upgrade(database, connection)
        bot = await host.run("serve", module=IMPATIENT, database_url=database_url)
        await until(lambda: "Waiting for" in bot.output or bot.child.returncode is not None)

    await until(lambda: discord.sockets or bot.child.returncode is not None)
    assert bot.child.returncode is None, bot.output
    assert "Offer 1" in (await open_deal(discord, 1))["content"]


if __name__ == "__main__":
    from bot.__main__ import main
    from bot.interactions.replying import network
    from bot.runtime.chores import Chores
    from bot.storage.engine import database

    network.PATIENCE = database._PATIENCE = DEADLINE
    Chores.catch_up.change_interval(seconds=0.2)
    point_at_stand_in()
    main()

"""Votes, counters and payments on a bad network, with kill -9 between a commit and its edit.

Each table keeps its own model of its deal. After each move, the database must match the model, and
the card must come to match it with no further click. CATCH_UP_SEEDS names other seeds to run.
"""

import asyncio
import os
import random
import re
from contextlib import suppress
from dataclasses import dataclass, replace

import pytest

from bot.storage import Storage
from bot.storage.league.league import Scope
from bot.storage.schema import redraws
from tests.process.bad_network import FAULTS, BadNetwork
from tests.process.running import until
from tests.process.stand_in import SERVER

SEEDS = os.environ.get("CATCH_UP_SEEDS", "1").split()
TABLES = 8
ICM = 38393  # The leader's share of 500, 300 and 200, with half of the chips against 30% and 20%.


@pytest.fixture
async def discord():
    async with BadNetwork() as discord:
        yield discord


class Bot:
    def __init__(self, host, url):
        self.host, self.url = host, url
        self.lives, self.is_up = [], False

    async def start(self):
        module = "tests.process.bad_network"
        self.lives.append(await self.host.serve(module=module, database_url=self.url))
        self.is_up = True

    async def die_when_asked(self):
        while await self.host.discord.kill_wanted.wait():
            self.is_up = False
            await self.lives[-1].kill()
            self.host.discord.kill_wanted.clear()
            await self.start()

    async def send(self, interact, is_done):
        """Return the interaction, or None if the bot died before `is_done`."""
        await until(lambda: self.is_up)
        life = len(self.lives)
        with suppress(ConnectionError):
            sent = await interact()
            await until(lambda: is_done(sent) or len(self.lives) > life)
            return sent if is_done(sent) else None
        return None

    async def ask(self, interact):
        """For a step that changes nothing, and so can be repeated."""
        while not (sent := await self.send(interact, lambda sent: sent.answered.is_set())):
            pass
        return sent


@dataclass(frozen=True)
class Model:
    offer: int = 1
    leader_gets: int = ICM
    accepted: frozenset = frozenset()
    has_result: bool = False
    paid: tuple = ()


class Table:
    def __init__(self, number, seed, bot, discord, storage):
        self.bot, self.discord, self.storage = bot, discord, storage
        self.number, self.players = number, [10 * number + seat for seat in (1, 2, 3)]
        self.random, self.model, self.moves = random.Random(f"{seed} {number}"), Model(), 0
        self.dies_at = self.random.randrange(6) if number <= 2 else None

    async def open(self):
        stacks = ", ".join(
            f"<@{player}> {share * self.number}k"
            for player, share in zip(self.players, (5, 3, 2), strict=True)
        )
        opened = await self.discord.slash(
            self.players[0], "deal", stacks=stacks, payouts="500 300 200"
        )
        self.card = (await opened.answer()).original
        self.seen = dict(self.card)  # A late edit can put the live card back for a moment.
        self.code = re.search(r"Deal `(\w+)`", self.card["content"])[1]

    async def play(self):
        for player in self.random.sample(self.players, self.random.randrange(2)):
            await self.accept(player)
        await self.counter()
        for player in self.random.sample(self.players, 3):
            await self.accept(player)
        await self.record_result()
        await self.pay()

    async def accept(self, player):
        async def prepare():
            return self.card, lambda: self.discord.click(player, self.seen, "Accept")

        await self.move(prepare, accepted=self.model.accepted | {player})

    async def counter(self):
        player, amount = self.random.choice(self.players), self.random.randrange(410, 450)

        async def prepare():
            opened = await self.bot.ask(lambda: self.discord.click(player, self.seen, "Counter"))
            panel = opened.replies[-1] if opened.replies else opened.original
            form = await self.bot.ask(lambda: self.discord.click(player, panel, "Type my own"))
            words = f"{amount} 300 {700 - amount}"
            shown = await self.bot.ask(lambda: self.discord.submit(player, form, counter=words))
            preview = shown.replies[-1] if shown.replies else shown.original
            return preview, lambda: self.discord.click(player, preview, "Offer this")

        await self.move(prepare, offer=2, leader_gets=amount * 100, accepted=frozenset())

    async def record_result(self):
        player, order = self.players[0], ", ".join(f"<@{p}>" for p in reversed(self.players))

        async def prepare():
            label = "Record the result"
            form = await self.bot.ask(lambda: self.discord.click(player, self.seen, label))
            return self.card, lambda: self.discord.submit(player, form, order=order)

        await self.move(prepare, has_result=True)

    async def pay(self):
        leader, owed = self.players[0], self.model.leader_gets - 20000  # The site paid them third.

        async def prepare():
            listed = (
                await self.bot.ask(lambda: self.discord.slash(leader, "league owed"))
            ).original
            shown = dict(listed)
            await self.bot.ask(lambda: self.discord.click(leader, shown, "Mine"))
            mine = dict(listed)
            await self.bot.ask(lambda: self.discord.pick_first(leader, mine))
            debt = dict(listed)
            return listed, lambda: self.discord.click(leader, debt, f"Mark {owed // 100} paid")

        await self.move(prepare, paid=(owed,))

    async def move(self, prepare, **changes):
        after = replace(self.model, **changes)
        faults = self.random.choices(FAULTS, k=self.random.choice([0, 1, 1, 2, 2]))
        faults = ["kill"] if self.moves == self.dies_at else faults
        self.moves += 1
        while self.model != after:
            clicked, interact = await prepare()
            self.discord.faults |= {clicked["id"]: faults, self.card["id"]: faults}
            sent = await self.bot.send(interact, lambda sent: sent.id in self.discord.tried)
            await until(lambda: self.bot.is_up)
            stored = await self.stored()
            # Only a move that died unanswered may be missing. Its player then makes it again.
            assert stored == after or (not sent and stored == self.model)
            self.model = stored
            await until(lambda: self.shown() == replace(self.model, paid=()))
            self.seen = dict(self.card)
            self.discord.faults |= {clicked["id"]: [], self.card["id"]: []}

    async def stored(self):
        deal = (await self.storage.deals.get(self.code)).deal
        payments, _ = await self.storage.debts.payments(
            Scope(SERVER, None), self.players[0], limit=9
        )
        return Model(
            len(deal.offers),
            deal.offer.figures.amounts[0],
            frozenset(seat.holder for seat in deal.seats if seat.vote),
            len(deal.results) == 1,
            tuple(payment.cleared.amount for payment in payments),
        )

    def shown(self):
        text = self.card["content"] or self.card["embeds"][0]["description"]
        accepted = frozenset(p for p in self.players if f"<@{p}> accepted" in text)
        assert ("Agreed" in text) == (len(accepted) == 3)
        amount = re.search(r"```.*?\b(\d{3}(\.\d\d)?)\b", text, re.DOTALL)[1]
        return Model(
            1 if text.startswith("**Offer 1") else 2,
            round(float(amount) * 100),
            accepted,
            "Correct the result" in str(self.card["components"]),
        )


async def nothing_is_owed(storage):
    async with asyncio.timeout(60):
        while True:
            async with storage.database.read() as connection:
                if not (await connection.execute(redraws.select())).all():
                    return
            await asyncio.sleep(0.1)


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_is_lost_invented_or_left_stale(host, discord, database_url, seed):
    bot, storage = Bot(host, database_url), Storage(database_url)
    host.push_async_callback(storage.database.close)
    await bot.start()
    await storage.servers.change_house(SERVER, lambda house: replace(house, paid_by="site"))
    tables = [Table(number, seed, bot, discord, storage) for number in range(1, TABLES + 1)]
    for table in tables:
        await table.open()

    async with asyncio.TaskGroup() as group:
        reaper = group.create_task(bot.die_when_asked())
        await asyncio.wait([group.create_task(table.play()) for table in tables])
        await nothing_is_owed(storage)
        reaper.cancel()

    assert set(discord.suffered) == {*FAULTS, "kill"}
    for table in tables:
        assert await table.stored() == table.model
        assert table.shown() == replace(table.model, paid=())
    assert await storage.debts.every(Scope(SERVER, None)) == []
    said = str(discord.messages)
    assert not re.search("went wrong|nothing was recorded|did not count|did nothing", said)
    assert not any("Traceback" in life.output for life in bot.lives)


@pytest.mark.parametrize("fault", ["drop", "lose the answer"])
async def test_a_card_whose_first_post_is_cut_off_is_posted_once_and_known(
    host, discord, sqlite_url, fault
):
    await host.serve()
    discord.faults[None] = [fault]  # A command is about no message.
    opened = await discord.slash(1, "deal", stacks="<@1> 3k, <@2> 1k", payouts="500 300")
    card = (await opened.answer()).original
    storage = Storage(sqlite_url)
    host.push_async_callback(storage.database.close)
    code = re.search(r"Deal `(\w+)`", card["content"])[1]

    async with asyncio.timeout(60):
        while (await storage.deals.get(code)).place.message != int(card["id"]):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    assert (discord.suffered, list(discord.messages)) == ([fault], [card["id"]])

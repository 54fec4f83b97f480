"""A debt is paid once, however many clicks reach however many processes."""

import asyncio
import copy

from tests.process.test_races import accept


async def test_racing_clicks_pay_once(host, discord, database_url):
    for shard in (0, 1):
        await host.serve(shard, database_url=database_url, shard_count=2, shard_ids=shard)
    opened = await discord.slash(1, "deal", stacks="<@1> 75k, <@2> 25k", payouts="500 300")
    card = (await opened.answer()).original
    for player in (1, 2):
        await accept(discord, card, [player])
    form = await (await discord.click(1, card, "Record the result")).answer()
    await (await discord.submit(1, form, order="<@2>, <@1>")).answer()
    await (await discord.click(1, card, "The site pays instead")).answer()
    listed = (await (await discord.slash(1, "league owed")).answer()).original
    await (await discord.pick_first(1, listed)).answer()
    seen, discord.jitter = copy.deepcopy(listed), 0.1

    clicks = [await discord.click(1, seen, "Mark 150 paid", shard=n % 2) for n in range(6)]
    await asyncio.gather(*(click.answer() for click in clicks))

    after = (await (await discord.slash(2, "league owed")).answer()).original
    assert "No open debts" in after["content"]
    await (await discord.click(2, after, "Payments")).answer()
    assert after["content"].count(" paid ") == 1

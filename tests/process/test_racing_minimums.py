"""The last sealed minimums, sent at once."""

import asyncio

from tests.process.running import until
from tests.process.test_races import PLAYERS, accepted, open_deal, two_shards


async def test_racing_last_answers_make_one_offer(host, discord, database_url):
    await two_shards(host, database_url)
    card = await open_deal(discord)
    more = (await (await discord.click(1, card, "More")).answer()).original
    await (await discord.click(1, more, "Find a deal")).answer()
    await until(lambda: "Finding a deal" in card["content"])
    twice = [*PLAYERS, *PLAYERS]
    forms = [
        await (await discord.click(p, card, "My minimum", shard=p % 2)).answer() for p in twice
    ]

    sent = [
        await discord.submit(player, form, shard=player % 2, minimum="77" if player == 1 else "0")
        for player, form in zip(twice, forms, strict=True)
    ]
    await asyncio.gather(*(each.answer() for each in sent))

    await until(lambda: "meets them all" in card["content"])
    assert card["content"].startswith("**Offer 2")
    assert "77.00" in card["content"]
    assert accepted(card) == set()

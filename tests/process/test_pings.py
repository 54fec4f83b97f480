"""What Discord is really sent for a new offer, and taps on it that race other changes."""

import asyncio
import copy

from tests.process.running import until
from tests.process.test_races import PLAYERS, accept, accepted, open_deal


async def preview(discord, words, user=1, **message):
    pressed = await discord.long_press(user, "Counter with this", content=words, **message)
    return (await pressed.answer()).original


async def ping_for(discord, words):
    offered = await discord.click(1, await preview(discord, words), "Offer this")
    await until(lambda: offered.replies)
    return offered.replies[-1]


async def test_the_ping_is_a_new_message_that_may_mention_the_others(host, discord):
    await host.serve()
    await open_deal(discord)

    ping = await ping_for(discord, "even")

    assert not ping["flags"]
    assert ping["content"].startswith(" ".join(f"<@{player}>" for player in PLAYERS[1:]))
    assert "111.11" in ping["content"]
    assert list(map(int, ping["allowed_mentions"]["users"])) == list(PLAYERS[1:])
    assert ping["allowed_mentions"]["parse"] == []


async def test_a_forward_is_no_counter(host, discord):
    await host.serve()
    card = await open_deal(discord)
    words = {"content": "even", "type": 0, "timestamp": card["timestamp"], "edited_timestamp": None}
    forward = {"message": words | {"embeds": [], "attachments": []}}
    reference = {"type": 1, "channel_id": card["channel_id"], "message_id": "5"}

    refusal = await preview(discord, "", message_snapshots=[forward], message_reference=reference)

    assert "your own words" in refusal["content"]


# Which of two moves is sent first, and whether it is answered before the other is sent.
ORDERS = [(1, False), (-1, False), (1, True), (-1, True)]


async def race(moves, direction, is_head_start):
    first, second = moves[::direction]
    sent = await first
    if is_head_start:
        await sent.answer()
    await asyncio.gather(sent.answer(), (await second).answer())


async def test_a_tap_on_a_ping_racing_a_counter_never_lands_on_it(host, discord, database_url):
    await host.serve(database_url=database_url)
    for game, order in enumerate(ORDERS):
        card = await open_deal(discord, 500 + game)
        ping = await ping_for(discord, "even")
        await accept(discord, ping, PLAYERS[:-1])
        await until(lambda card=card: accepted(card) == set(PLAYERS[:-1]))
        counter, seen = await preview(discord, "icm"), copy.deepcopy(ping)

        moves = [discord.click(9, seen, "Accept"), discord.click(1, counter, "Offer this")]
        await race(moves, *order)
        await until(lambda card=card: not card["content"].startswith("**Offer 2"))

        is_agreed = "Agreed" in card["content"]
        assert ("Even chop**" in card["content"]) == is_agreed
        assert accepted(card) == (set(PLAYERS) if is_agreed else set())
        if not is_agreed:
            await accept(discord, card, PLAYERS)
            await until(lambda card=card: "Agreed" in card["content"])


async def test_vouching_racing_a_claim_never_covers_that_seat(host, discord, database_url):
    await host.serve(database_url=database_url)
    for player, order in enumerate(ORDERS, 2):
        stacks = f"User{player} 5k, Guest{player} 3k"
        opened = await discord.slash(1, "deal", stacks=stacks, payouts=f"{500 + player} 300")
        card = (await opened.answer()).original
        asked = (await (await discord.click(1, card, "Everyone here agreed")).answer()).original

        claim = discord.click(player, copy.deepcopy(card), "Counter")
        await race([claim, discord.click(1, asked, "Yes, they agreed")], *order)
        await until(lambda card=card: "vouched" in card["content"])

        assert ("Agreed" in card["content"]) != (f"<@{player}>" in card["content"])

"""Consent under clicks that overlap, processes that die and a database that restarts."""

import asyncio
import copy

import pytest

from tests.postgres import private_server
from tests.process.running import until

PLAYERS = range(1, 10)


async def open_deal(discord, first_prize=500):
    """Return the card of a deal among nine. It is live, so it shows each later edit."""
    stacks = ", ".join(f"<@{player}> {player}0k" for player in PLAYERS)
    opened = await discord.slash(1, "deal", stacks=stacks, payouts=f"{first_prize} 300 200")
    return (await opened.answer()).original


async def accept(discord, card, players, shards=1):
    seen = copy.deepcopy(card)
    clicks = [await discord.click(p, seen, "Accept", shard=p % shards) for p in players]
    return await asyncio.gather(*(click.answer() for click in clicks))


async def open_panel(discord, card, player):
    return (await (await discord.click(player, card, "Counter")).answer()).original


def accepted(card):
    return {player for player in PLAYERS if f"<@{player}> accepted" in card["content"]}


async def test_nine_accepts_at_once_keep_nine(host, discord, database_url):
    await host.serve(database_url=database_url)
    discord.jitter = 0.1
    card = await open_deal(discord)

    await accept(discord, card, PLAYERS)

    await until(lambda: "Agreed" in card["content"])
    assert accepted(card) == set(PLAYERS)


async def test_a_double_tap_on_a_choice_is_answered_once(host, discord):
    await host.serve()
    asked = await discord.slash(1, "icm", stacks="A 5k, B 3k", payouts="70 20", pool="500")
    question = (await asked.answer()).original

    taps = [await discord.click(1, question, "Percents of the pool") for _ in range(2)]

    texts = [(await tap.answer()).text for tap in taps]
    assert ["already answered" in text for text in texts] == [False, True]


async def test_a_double_click_counts_once(host, discord):
    await host.serve()
    card = await open_deal(discord)

    await accept(discord, card, [*range(1, 9), *range(1, 9)])

    await until(lambda: accepted(card) == set(range(1, 9)))
    assert "Agreed" not in card["content"]


async def test_an_accept_racing_a_counter_never_lands_on_the_new_offer(host, discord, database_url):
    await host.serve(database_url=database_url)
    for game, counter_goes_first in enumerate((True, False) * 3):
        card = await open_deal(discord, 500 + game)
        await accept(discord, card, range(1, 9))
        panel, seen = await open_panel(discord, card, 1), copy.deepcopy(card)
        form = await (await discord.click(1, panel, "Type my own")).answer()

        preview = (await (await discord.submit(1, form, counter="even")).answer()).original

        race = [discord.click(9, seen, "Accept"), discord.click(1, preview, "Offer this")]
        sent = [await move for move in (race[::-1] if counter_goes_first else race)]
        await asyncio.gather(*(click.answer() for click in sent))
        await until(lambda card=card: not card["content"].startswith("**Offer 1"))

        if "Agreed" in card["content"]:
            assert "Even chop" not in card["content"]
            assert accepted(card) == set(PLAYERS)
        else:
            assert card["content"].startswith("**Offer 2")
            assert accepted(card) == set()


async def test_of_racing_ready_counters_one_is_offered_with_only_its_makers_yes(
    host, discord, database_url
):
    await host.serve(database_url=database_url)
    card = await open_deal(discord)
    await accept(discord, card, [4, 5])
    seen, taps = copy.deepcopy(card), []
    for player in (1, 2, 3):
        panel = await open_panel(discord, card, player)
        labels = (item["label"] for row in panel["components"] for item in row["components"])
        taps.append((player, panel, next(label for label in labels if label.endswith("more"))))

    sent = [await discord.click(*tap) for tap in [*taps, *taps, (9, seen, "Accept")]]
    await asyncio.gather(*(click.answer() for click in sent))

    await until(lambda: card["content"].startswith("**Offer 2"))
    (maker,) = accepted(card)
    assert f"to User{maker}" in card["content"].replace("User ", "User")


async def test_kill_9_mid_vote_loses_nothing_shown_and_invents_nothing(host, discord):
    bot = await host.serve()
    card = await open_deal(discord)
    clicks = [await discord.click(player, card, "Accept") for player in range(1, 8)]
    await clicks[1].answer()
    await bot.kill()
    shown = accepted(card)

    await host.serve()
    await accept(discord, card, [8])

    assert shown | {8} <= accepted(card) <= set(range(1, 9))
    await accept(discord, card, sorted(set(PLAYERS) - accepted(card)))
    await until(lambda: "Agreed" in card["content"])


async def two_shards(host, url):
    return await asyncio.gather(
        *(host.serve(n, database_url=url, shard_count=2, shard_ids=n) for n in (0, 1))
    )


async def test_two_processes_start_together_and_share_one_deal(host, discord, database_url):
    await two_shards(host, database_url)
    discord.jitter = 0.1
    assert discord.syncs == 1

    for again in range(3):  # Each replaces the one before.
        card = await open_deal(discord, 500 + again)
        await accept(discord, card, PLAYERS, shards=2)
        await until(lambda card=card: "Agreed" in card["content"])

    standings = await (await discord.slash(1, "league season", view="standings")).answer()
    assert [row.split()[2] for row in standings.text.splitlines() if "User" in row][:9] == ["1"] * 9


@pytest.fixture
def own_postgres():
    """Tests that run alongside are using the shared server, so that one cannot be stopped."""
    with private_server() as server:
        server.create("--auth=trust")
        server.start()
        yield server


async def test_two_processes_survive_a_database_restart(own_postgres, host, discord):
    await two_shards(host, f"postgresql://icm@127.0.0.1:{own_postgres.port}/postgres")
    card = await open_deal(discord)
    await accept(discord, card, [1, 2, 3, 4], shards=2)

    await asyncio.to_thread(own_postgres.stop)
    refused = await accept(discord, card, [5, 6], shards=2)
    answer = await (await discord.slash(1, "icm", stacks="5 3 2", payouts="500 300 200")).answer()
    await asyncio.to_thread(own_postgres.start)
    assert ["nothing was recorded" in click.text for click in refused] == [True, True]
    assert "383.93" in answer.text

    await accept(discord, card, [7, 8, 9], shards=2)
    await until(lambda: accepted(card) == {1, 2, 3, 4, 7, 8, 9})
    await accept(discord, card, [5, 6], shards=2)
    await until(lambda: "Agreed" in card["content"])

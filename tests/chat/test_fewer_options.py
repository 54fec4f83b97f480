"""What the terminal takes as flags of their own, Discord takes in pool, stacks and bounties."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from bot.options import WRITTEN_IN
from bot.storage.documents.request import RequestDocument
from icm_core.league.nights import Costs
from icm_core.reading.options import Options
from tests.chat.test_remembered_table import games

STACKS = "Ann 50k, Bob 30k, Cy 20k"
PERCENTS = {"stacks": STACKS, "payouts": "50% 30% 20%"}
MONEY = {"stacks": STACKS, "payouts": "500 300 200"}
FILE = ("table.csv", b"Name,Chips,Bounty\nAnn,50000,40\nBob,30000,20\nCy,20000,40\n")


async def test_each_way_to_write_a_pool(club):
    pools = {
        "14 x 40": "560",
        "$40 x 14": "$560",
        "14 x 40+5": "560",
        "14 x 40 + 5 fee": "560",
        "14 x 40+3 rebuys": "680",
        "14 x 40 + 3 rebuys, less 10%": "612",
        "14 x 40 + 3 rebuys at 20 + 8 add-ons at 10": "700",
        "14 x 40 + 3 x 20 rebuys + 8 x 10 add-ons": "700",
        "14 x 40, less 2 each": "532",
        "14 x 40, less 60": "500",
        "14 x 40 - 60": "500",
        "14 x 40 -10%": "504",
        "14 x 40 + 100 added": "660",
    }
    for pool, total in pools.items():
        reply = await club.ann.slash("icm", **PERCENTS, pool=pool, private=True)
        assert f"Fair shares of {total}**" in reply.text, pool


async def test_the_house_fills_in_what_a_pool_leaves_out(club):
    await club.host.slash("league rules", buyin="50", rebuy_price="25", fee="10%")
    pools = {
        "14 entries + 4 rebuys": 720,
        "14 entries + 5 rebuys at 20": 720,
        "14 x 40, no fee": 560,
    }
    for pool, total in pools.items():
        reply = await club.ann.slash("icm", **PERCENTS, pool=pool, private=True)
        assert f"Fair shares of {total}**" in reply.text, pool


async def test_a_rebuys_price_in_the_payouts_does_not_silently_replace_the_houses_buyin(club):
    await club.host.slash("league rules", buyin="40")
    table = {"stacks": STACKS, "private": True}
    unclear = await club.ann.slash("icm", **table, payouts="8 entries and 4 rebuys at 10, 60/40")
    assert "Is 10 the buy-in too?" in unclear.text
    clear = await club.ann.slash("icm", **table, payouts="8 entries, 4 rebuys at 40 each, 60% 40%")
    assert "Fair shares of 480**" in clear.text
    example = await club.ann.slash("icm", **table, payouts=unclear.text.split("`")[-2])
    assert "Fair shares of 360**" in example.text


async def test_the_game_remembers_what_went_into_the_pool(club):
    await club.ann.slash("icm", **PERCENTS, pool="14 x 40+5 + 3 rebuys at 20 + 8 add-ons at 10")
    card = await club.bob.slash("deal", stacks="Ann 40k, Bob 40k, Cy 20k")

    (game,) = await games(club)
    assert "700" in card.text
    assert (game.payouts.entries, game.payouts.costs) == (14, Costs(45_00, 20_00, 10_00, 3, 8))


@pytest.mark.parametrize("pool", ["buy-in 40", "25 x 40"])
async def test_a_save_gives_back_the_buyin_in_the_pool(club, pool):
    table = {"stacks": STACKS, "payouts": "650 350", "pool": pool}
    reply = await club.ann.slash("icm", **table, save="buy-in")
    assert "Save: 40 for the bubble" in reply.text


@pytest.mark.parametrize(
    ("stacks", "wrong", "right", "blind"),
    [
        (STACKS, "105k", "100k", {}),
        ("Ann 50bb, Bob 30bb, Cy 20bb", "105k", "100k", {"blind": "1000"}),
        ("Ann 50bb, Bob 30bb, Cy 20bb", "105bb", "100bb", {}),
    ],
)
async def test_the_chips_in_play_go_with_the_stacks(club, stacks, wrong, right, blind):
    table = {"stacks": f"{stacks}, {wrong} in play", "payouts": "500 300 200"} | blind
    refusal = await club.ann.slash("icm", **table)
    assert refusal.text.startswith("**stacks**")
    assert "fewer" in refusal.text
    fixed = await club.ann.fill_in(refusal, "Fix", stacks=f"{stacks}, {right} in play")
    assert "383.93" in fixed.text


@pytest.mark.parametrize(
    ("bounties", "anns"),
    [("40 20 40, by chips", "50"), ("Ann 40, Bob 20, Cy 40 (Keep your own)", "40")],
)
async def test_bounties_end_in_their_rule(club, bounties, anns):
    card = await club.open_deal(bounties=bounties)
    assert ["Ann", anns] in [[cell.removesuffix(".00") for cell in row] for row in card.rows]


async def test_a_rule_alone_applies_to_a_files_bounties_and_outlasts_an_edit(club):
    message = await club.ann.actor.send(club.channel, "", attachments=[FILE])
    reply = await club.ann.submit(await club.ann.price(message), payouts="500 300 200")
    form = await club.ann.click(reply, "Edit")
    ruled = await club.ann.submit(form, bounties=f"{form.boxes['bounties']}\nby chips")
    assert "(100, shared by chips)" in ruled.text
    assert "(100, shared by chips)" in (await club.ann.fill_in(ruled, "Edit")).text


@pytest.mark.parametrize(
    ("typed", "option"),
    [
        ({"pool": "14 entries"}, "pool"),
        ({"pool": "3 rebuys"}, "pool"),
        ({"pool": "14 entries + 3 rebuys at 20"}, "pool"),
        ({"pool": "14 x 40 + 14 x 40"}, "pool"),
        ({"pool": "14 x 40 + 3 rebuys + 3 rebuys"}, "pool"),
        ({"pool": "14 x 40 + 10% fee"}, "pool"),
        ({"pool": "600, less 10%"}, "pool"),
        ({"pool": "600 + 100 added"}, "pool"),
        ({"pool": "14 x 40, less 900"}, "pool"),
        ({"pool": "14 x $40 + 3 rebuys at €20"}, "pool"),
        ({"pool": "1000", "bounties": "by chips"}, "bounties"),
    ],
)
async def test_a_refusal_names_an_option_that_exists_and_its_example_works(club, typed, option):
    refusal = await club.ann.slash("icm", **PERCENTS, **typed)
    assert refusal.text.startswith(f"**{option}**")

    form = await club.ann.click(refusal, "Fix")
    assert form.boxes[option] == typed[option]
    assert not form.boxes.keys() & WRITTEN_IN.keys()
    fixed = await club.ann.submit(form, **{option: refusal.text.split("`")[-2]})
    assert "Fair shares" in fixed.text


async def stored_with(club, **flags):
    """Return a reply whose request was stored with options that Discord no longer has."""
    reply = await club.ann.slash("icm", **MONEY)
    key = int(reply.controls["Edit"]["custom_id"].rpartition(":")[2])
    request = (await club.storage.requests.get(key)).load()
    document = RequestDocument.of(replace(request, options=Options(**PERCENTS, **flags)))
    await club.storage.requests.store(
        key, document, club.guild.id, club.channel.id, datetime.now(UTC)
    )
    return reply


@pytest.mark.parametrize(
    ("flags", "total"),
    [
        ({"entries": "14", "buyin": "40", "rebuys": "3", "fee": "10%"}, "612"),
        ({"entries": "14", "buyin": "$40+5", "rebuys": "3 x 20", "addons": "8 x 10"}, "$700"),
        ({"entries": "14", "buyin": "40", "fee": "2 each", "pool": "532"}, "532"),
    ],
)
async def test_an_older_request_is_edited_in_todays_options(club, flags, total):
    reply = await stored_with(
        club, **flags, chips="100k", bounties="40 20 40", bounty_rule="by chips"
    )
    form = await club.ann.click(reply, "Edit")
    assert form.boxes["stacks"] == f"{STACKS}\n100k in play"
    assert (form.boxes["bounties"], form.boxes["more"]) == ("40 20 40, by chips", "")

    same = await club.ann.submit(form)
    assert f"Fair shares of {total}**" in same.text
    assert "shared by chips" in same.text

    changed = await club.ann.fill_in(same, "Edit", stacks="7k 3k 1k", pool="90", bounties="")
    assert "Fair shares of 90**" in changed.text


async def test_an_older_request_with_a_fault_can_be_put_right(club):
    reply = await stored_with(club, entries="14", buyin="lots")
    refusal = await club.ann.click(reply, "Bubble factors")
    assert refusal.text.startswith("**pool**")

    form = await club.ann.click(refusal, "Fix")
    assert form.boxes["pool"] == "14 entries, lots buyin"
    assert "```" in (await club.ann.submit(form, pool="14 entries, 40 buyin")).text

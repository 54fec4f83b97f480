"""The channel remembers its table, and says when it uses it."""

from datetime import UTC, datetime

import discord
import pytest

from bot.errors import DatabaseDownError
from bot.storage.documents.request import RequestDocument
from icm_core.deal.state import PaidBy
from icm_core.league.nights import Costs
from tests.chat.club import Outcome

TABLE = {"stacks": "Ann 50k, Bob 30k, Cy 20k", "payouts": "$500 $300 $200"}
OTHER = {"stacks": "Dee 7k, Eve 3k", "payouts": "$70 $30"}
PRIZES = "$500 / $300 / $200"
HAND = """PokerStars Hand #1: Tournament #7, {} Hold'em No Limit - Level X (50/100) - 2026/03/01 21:05:00
Table '7 1' 9-max Seat #1 is the button
Seat 1: Ann (5000 in chips)
Seat 2: Bob (3000 in chips)
Ann: posts small blind 50
Bob: posts big blind 100
*** HOLE CARDS ***
Ann: folds
Uncalled bet (50) returned to Bob
Bob collected 100 from pot
*** SUMMARY ***
Total pot 100 | Rake 0
Seat 1: Ann (button) (small blind) folded before Flop
Seat 2: Bob (big blind) collected (100)
"""  # noqa: E501


async def stored_games(club):
    return await club.storage.games.tonight([club.channel.id], datetime(2000, 1, 1, tzinfo=UTC))


async def games(club):
    return [stored.game for stored in await stored_games(club)]


async def chips(club):
    (game,) = await games(club)
    return [player.chips for player in game.count.table.players]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("fair", {"offer": "400 / 330 / 270"}),
        ("bubble", {}),
        ("shove", {"blind": "4000"}),
        ("deal", {}),
    ],
)
async def test_nothing_is_typed_twice_even_after_a_restart(club, command, options):
    await club.ann.slash("icm", **TABLE)
    await club.restart()
    reply = await club.bob.slash(command, **options)
    assert f"Using {club.ann}'s table from <t:" in reply.text
    reply.after = int(command == "deal")
    assert PRIZES in reply.text


async def test_both_long_presses_use_the_table(club):
    await club.ann.slash("icm", **TABLE)
    offer = await club.cy.actor.send(club.channel, "even chop?")
    for command in ("Is this offer fair?", "Price this table"):
        reply = await club.bob.long_press(offer, command)
        assert PRIZES in reply.text
        assert f"{club.ann}'s table" in reply.text


async def test_old_stacks_are_confirmed_first_and_then_count_as_new(club):
    await club.ann.slash("icm", **TABLE)
    await club.skip_days(21 / 1440)
    asked = await club.bob.slash("bubble")
    assert asked.private
    assert "still the stacks" in asked.text
    assert "Bob: 30000" in (await club.bob.click(asked, "Change stacks")).boxes["stacks"]
    assert PRIZES in (await club.bob.click(asked, "Use these stacks")).text
    assert f"{club.bob}'s table" in (await club.cy.slash("bubble")).text


async def test_icm_alone_opens_the_form_with_the_names_which_keep_their_accounts(club):
    await club.ann.slash(
        "icm", stacks=f"{club.ann} 5k, {club.bob} 3k, Cy 2k", payouts="$500 $300 $200"
    )
    form = await club.bob.slash("icm")
    assert form.boxes["stacks"].split() == ["Ann:", "Bob:", "Cy:"]
    assert PRIZES in (await club.bob.submit(form, stacks="Ann: 1000\nBob: 7000\nCy: 2000")).text
    (game,) = await games(club)
    seated = [(player.chips, player.user_id) for player in game.count.table.players]
    assert seated == [(1000, club.ann.id), (7000, club.bob.id), (2000, None)]


@pytest.mark.parametrize("stacks", ["Ann: 1000\nBob: \nCy: 2000", "Ann: 1000\nBob: 2000\nCy: "])
async def test_a_name_left_blank_never_takes_anothers_chips(club, stacks):
    await club.ann.slash("icm", **TABLE)
    reply = await club.bob.submit(await club.bob.slash("icm"), stacks=stacks)
    assert reply.private
    assert await chips(club) == [50_000, 30_000, 20_000]


async def test_the_game_keeps_the_whole_ladder_the_entries_and_every_player(club):
    await club.host.slash("payouts", entries="14", buyin="$20+2", rebuys="2 x 10", paid="3")
    whole = (await games(club))[0].payouts
    await club.ann.slash("icm", stacks=TABLE["stacks"])
    top = " ".join(f"${prize // 100}" for prize in whole.prizes[:2])
    await club.bob.slash("icm", stacks="Bob 60k, Cy 40k", payouts=top)
    (game,) = await games(club)
    assert (len(game.payouts.prizes), sum(game.payouts.prizes)) == (3, 30_000)
    assert (game.payouts.entries, game.payouts.costs) == (14, Costs(2200, 1000, 2200, 2, 0))
    assert [player.name for player in game.players] == ["Bob", "Cy", "Ann"]


@pytest.mark.parametrize(("answer", "count"), [("Same game", 1), ("Another game", 2)])
async def test_some_new_names_are_asked_about(club, answer, count):
    await club.ann.slash("icm", **TABLE)
    asked = await club.bob.slash("icm", stacks="Ann 5k, Eve 5k", payouts=TABLE["payouts"])
    assert "same game?" in asked.text
    assert not (await club.bob.click(asked, answer)).private
    assert len(await games(club)) == count


async def test_with_two_games_players_get_their_own_and_others_are_asked(club):
    await club.ann.slash("icm", **TABLE)
    await club.skip_days(0.001)
    await club.dee.slash("icm", **OTHER)
    assert PRIZES in (await club.bob.slash("bubble")).text
    asked = await club.host.slash("bubble")
    assert "$70 / $30" in (await club.host.click(asked, "1. Dee, Eve")).text


async def test_new_names_do_not_get_another_games_prizes(club):
    await club.ann.slash("icm", **TABLE)
    assert "payouts" in (await club.dee.slash("icm", stacks=OTHER["stacks"])).boxes


async def test_a_private_table_is_its_askers_alone(club):
    await club.ann.slash("icm", **TABLE, private=True)
    assert "stacks" in (await club.bob.slash("bubble")).boxes
    assert PRIZES in (await club.ann.slash("bubble", private=True)).text
    assert "still the stacks" in (await club.ann.slash("bubble")).text


async def test_examples_what_ifs_and_refused_offers_change_nothing(club):
    reply = await club.ann.slash("icm", **TABLE)
    (before,) = await games(club)
    what_if = await club.bob.fill_in(reply, "Edit", stacks="Ann 1k, Bob 98k, Cy 1k")
    assert "what-if" in what_if.text
    other_prizes = await club.bob.slash("icm", stacks=TABLE["stacks"], payouts="$900 $100")
    assert "what-if" in other_prizes.text
    await club.cy.slash("deal", stacks="Ann 1k, Bob 98k, Cy 1k", offer="900 / 900 / 900")
    for label in (help := await club.cy.slash("help")).controls:
        await club.cy.click(help, label)
    assert await games(club) == [before]


async def test_the_askers_edit_counts_and_an_offer_from_an_older_reply_does_not(club):
    old = await club.ann.slash("icm", **TABLE)
    await club.skip_days(0.001)
    reply = await club.bob.slash("icm", stacks="Ann 40k, Bob 40k, Cy 20k")
    await club.bob.fill_in(reply, "Edit", stacks="Ann 45k, Bob 35k, Cy 20k")
    await club.ann.click(old, "Offer ICM")
    assert await chips(club) == [45_000, 35_000, 20_000]


async def test_new_stacks_on_a_card_are_the_games_latest(club):
    card = await club.open_deal()
    more = card if "New stacks" in card.controls else await club.ann.more(card)
    shown = await club.ann.fill_in(more, "New stacks", stacks="Ann 10k, Bob 70k, Cy 20k")
    if "Offer this" in shown.controls:
        await club.ann.click(shown, "Offer this")
    assert await chips(club) == [10_000, 70_000, 20_000]


async def test_only_an_admin_or_whoever_began_a_game_replaces_its_payouts(club):
    await club.ann.slash("icm", **TABLE)
    copy = await club.bob.slash("payouts", entries="14", buyin="$20")
    assert copy.private
    assert "Replace its payouts" not in copy.controls
    assert PRIZES in (await club.cy.slash("bubble")).text
    asked = await club.host.slash("payouts", entries="14", buyin="$20")
    await club.host.click(asked, "Replace its payouts")
    assert "$140 / $80 / $60" in (await club.cy.slash("bubble")).text


async def test_an_agreed_deal_fixes_the_payouts(club):
    await club.agree()
    await club.skip_days(0.001)
    assert not (await club.ann.slash("payouts", entries="14", buyin="$20")).private
    assert [game.payouts.prizes[0] for game in await games(club)] == [14_000, 50_000]


async def test_a_thread_uses_its_channels_table_but_another_channel_does_not(club):
    await club.ann.slash("icm", **TABLE)
    channel = club.env.bot.get_channel(club.channel.id)
    made = await channel.create_thread(name="chop", type=discord.ChannelType.public_thread)
    await club.env.settle()
    (thread,) = (each for each in club.channel.threads if each.id == made.id)
    assert PRIZES in (await club.bob.slash("bubble", where=thread)).text
    other = club.guild.create_text_channel("other")
    assert "stacks" in (await club.bob.slash("bubble", where=other)).boxes


@pytest.mark.parametrize(("buyin", "paid_by"), [("$10+$1 USD", PaidBy.SITE), ("900+100", None)])
async def test_a_sites_hand_says_who_pays_unless_it_is_play_money(club, buyin, paid_by):
    await club.ann.slash("icm", stacks=HAND.format(buyin), payouts="$70 $30")
    assert (await games(club))[0].paid_by is paid_by


async def test_a_table_is_wiped_after_a_quiet_night(club):
    await club.agree()
    await club.skip_days(0.001)
    await club.dee.slash("icm", **OTHER)
    codes = [stored.code for stored in await stored_games(club)]
    await club.skip_days(0.51)
    undealt, dealt = [await club.storage.games.get(code) for code in codes]
    assert undealt is None
    assert (dealt.game.count, dealt.game.players) == (None, ())
    assert dealt.game.payouts.prizes == (50_000, 30_000, 20_000)


@pytest.mark.parametrize("query", ["tonight", "add"])
async def test_a_calculation_answers_while_the_database_is_down(club, monkeypatch, query):
    async def fail(*_):
        raise DatabaseDownError

    monkeypatch.setattr(club.storage.games, query, fail)
    assert PRIZES in (await club.ann.slash("icm", **TABLE)).text


async def test_a_direct_message_has_a_game_of_its_own(club):
    eve = club.env.create_user("Eve")
    await eve.slash("icm", **TABLE)
    assert PRIZES in Outcome(await eve.slash("bubble")).text
    assert not await games(club)


@pytest.mark.parametrize(
    "options",
    [
        {"stacks": "Ann 12.5bb, Bob 8bb, Cy 30bb", "payouts": "50% 30% 20%"},
        {"stacks": "5k 3k 2k 1k", "payouts": "2 seats of €100, €40", "blind": "50/100 ante 10"},
        {"stacks": "Ann 5k, Bob 3k, Cy 2k", "payouts": "¥700 ¥300", "bounties": "20 35 10"},
    ],
)
async def test_a_remembered_table_gives_the_figures_of_a_typed_one(club, options):
    typed = await club.ann.slash("bubble", **options)
    remembered = await club.bob.slash("bubble")
    assert f"{club.ann}'s table" in remembered.text
    assert remembered.text.split("-# ")[0] == typed.text.split("-# ")[0]


def test_a_request_of_format_2_keeps_the_payouts_that_were_posted():
    stored = {"format": 2, "options": {"stacks": "5 3"}, "posted_payouts": "70 $; pool 70 $"}
    assert RequestDocument.model_validate(stored).load().options.payouts == "70 $; pool 70 $"


async def test_a_private_table_is_not_made_public_without_saying_so(club):
    await club.ann.slash("icm", stacks="Ann 50k, Bob 30k", payouts="$60 $40", private=True)
    assert "Using it shows it to the channel" in (await club.ann.slash("deal")).text

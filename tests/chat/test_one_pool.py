"""The ways in which a game could gain a second pool, or lose part of its one."""

from datetime import timedelta
from unittest.mock import AsyncMock

import discord

from bot.storage.game.games import Games
from bot.storage.league.league import Scope
from icm_core.league.debts import Mark, Marker
from tests.chat.test_hosts import answer_for
from tests.chat.test_second_deals import EVEN, accept, owed, won

LEAVING_90 = EVEN | {"keep": "90"}  # 270 each.


async def takes(club):
    return sorted(amount for _, amount in (await won(club)).values())


async def test_two_first_commands_at_once_share_a_game(club, monkeypatch):
    first = await club.open_deal()
    with monkeypatch.context() as race:  # The second looked before the first had written.
        race.setattr(Games, "tonight", AsyncMock(return_value=[]))
        second = await club.open_deal(club.bob, split="even")

    assert (await club.storage.deals.get(second.code)).game == first.code


async def test_what_was_left_under_other_names_is_asked_about(club):
    await club.agree(**LEAVING_90)
    question = await club.open_deal(stacks="Shark 60k, Fish 40k", payouts="90")

    refusal = await club.ann.click(question, "Same game")

    assert "Ann, Bob, Cy" in refusal.text


async def test_players_with_no_names_can_deal_what_they_left(club):
    first = await club.open_deal(club.host, stacks="50k 30k 20k", **LEAVING_90)
    await answer_for(club.host, first, "0", "1", "2")
    refusal = await club.open_deal(club.host, stacks="60k 40k", payouts="90")
    assert "P1, P2, P3" in refusal.text

    question = await club.open_deal(club.host, stacks="P1: 60k, P3: 40k", payouts="90")
    await answer_for(club.host, await club.host.click(question, "Same game"), "0", "1")

    assert "shared what was left: P1 54, P3 36" in first.text


async def test_a_card_for_what_was_left_ends_with_the_deal_that_left_it(club):
    await club.agree(**LEAVING_90)
    rest = await club.open_deal(stacks=f"{club.ann} 60k, {club.bob} 40k", payouts="90")

    await accept(await club.open_deal(**EVEN), club.ann, club.bob, club.cy)

    assert rest.text.startswith("**Cancelled")
    assert await takes(club) == [300_00] * 3


async def test_who_pays_is_carried_over_as_it_stands_when_a_deal_is_replaced(club):
    first = await club.agree(**EVEN)
    second = await club.open_deal(**EVEN)
    await club.ann.fill_in(first, "Record the result", order="Ann, Bob, Cy")
    await club.ann.click(first, "The site pays instead")

    await accept(second, club.ann, club.bob, club.cy)

    assert await owed(club) == {("Ann", "Bob"): 100_00, ("Ann", "Cy"): 200_00}


async def test_another_game_does_not_take_who_pays_from_the_last(club):
    await site_pays(club, "600 200 100")
    card = await club.agree(**EVEN)

    await club.ann.fill_in(card, "Record the result", order="Ann, Bob, Cy")

    assert await owed(club) == {("Ann", "Bob"): 100_00, ("Ann", "Cy"): 200_00}


async def site_pays(club, payouts):
    card = await club.agree(split="even", payouts=payouts)
    await club.ann.fill_in(card, "Record the result", order="Ann, Bob, Cy")
    await club.ann.click(card, "The site pays instead")
    return card


async def test_a_card_shows_a_debt_that_has_netted_with_a_currency_code(club):
    await site_pays(club, "600 200 100 USD")
    card = await site_pays(club, "$600 $200 $100")

    assert await owed(club) == {("Ann", "Bob"): 200_00, ("Ann", "Cy"): 400_00}
    assert "Ann pays Cy $400" in card.text


async def test_a_card_with_no_sign_leaves_out_debts_in_a_currency_that_it_does_not_net_with(club):
    await site_pays(club, "€900 €200 €100")
    await site_pays(club, "£600 £200 £100")
    card = await site_pays(club, "600 200 100")

    assert card.text.count("Ann pays Cy") == 1


async def test_a_payment_redraws_each_card_that_showed_the_debt(club):
    cards = [await site_pays(club, "600 200 100") for _ in range(2)]
    scope, storage = Scope(club.guild.id, None), club.storage
    debt, _ = sorted(await storage.debts.every(scope), key=lambda debt: debt.amount)

    await storage.debts.mark(
        scope, debt.id, 200_00, Mark.PAID, Marker(club.bob.id), discord.utils.utcnow()
    )

    await storage.redraws.take_due(discord.utils.utcnow(), timedelta(), 9)
    due = await storage.redraws.take_due(discord.utils.utcnow(), timedelta(), 9)
    assert set(due) == {card.code for card in cards}

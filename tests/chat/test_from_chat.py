"""Long-press turns one's own message into a counter."""

import pytest

NAMES = "Ann 50k, Bob 30k, Cy 20k"


async def counter_with(club, player, words, *, pressed_by=None):
    message = await player.actor.send(club.channel, words)
    return await (pressed_by or player).long_press(message, "Counter with this")


async def test_it_is_previewed_and_then_offered(club):
    card = await club.open_deal()
    preview = await counter_with(club, club.cy, "I want 300")
    assert preview.private
    assert "offer has changed" not in preview.text
    assert card.text.startswith("**Offer 1")

    await club.cy.click(preview, "Offer this")

    assert ["Cy", "300.00"] in [row[:2] for row in card.rows]


async def test_it_finds_a_card_that_came_from_a_private_answer(club):
    answer = await club.ann.slash("icm", stacks=NAMES, payouts="500 300 200", private=True)
    await club.ann.pick(answer, "Propose a deal", "Room chop")
    assert "Offer this" in (await counter_with(club, club.cy, "even")).controls


async def test_words_that_answered_an_earlier_offer_come_with_a_warning(club):
    card = await club.open_deal()
    message = await club.cy.actor.send(club.channel, "I want 10 more")
    await club.env.advance_time(5)
    await club.bob.counter(card, "even")
    assert "offer has changed" in (await club.cy.long_press(message, "Counter with this")).text


async def test_what_cannot_be_a_counter_is_refused_in_private(club):
    refusals = {"No deal is open": await counter_with(club, club.cy, "even")}
    await club.open_deal()
    refusals["your own words"] = await counter_with(club, club.cy, "even", pressed_by=club.bob)
    refusals["not one of the players"] = await counter_with(club, club.dee, "even")
    assert all(words in refusal.text and refusal.private for words, refusal in refusals.items())


@pytest.mark.parametrize("name", ["Cy", "Shark"])
async def test_a_player_with_no_seat_takes_one_on_the_way(club, name):
    card = await club.open_deal(club.host, stacks=f"Ann 50k, Bob 30k, {name} 20k")
    preview = await counter_with(club, club.cy, "I want 300")
    if name != "Cy":
        preview = await club.cy.click(preview, name)
    assert [name, "300.00"] in [row[:2] for row in preview.rows]
    assert f"⏳ **{name}** {club.cy}" in card.text


async def test_it_asks_which_card_only_among_the_players_own(club):
    first, second = await club.open_deal(), await club.open_deal(payouts="600 300 100")
    other = await club.open_deal(club.dee, stacks=f"{club.dee} 5k, {club.host} 3k", payouts="9 5")
    asked = await counter_with(club, club.cy, "even")
    assert set(asked.controls) == {f"Deal {first.code}", f"Deal {second.code}"}

    await club.cy.click(await club.cy.click(asked, f"Deal {first.code}"), "Offer this")

    assert ["Even chop" in card.text for card in (first, second, other)] == [True, False, False]

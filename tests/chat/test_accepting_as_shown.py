"""Whoever offers and accepts in one tap says yes to all that was on show, and to nothing else."""

import pytest

from tests.chat.test_taps import NAMES, PAYOUTS, stored

STRANGERS = "Ace 50k, Bea 30k, Cal 20k"


@pytest.mark.parametrize("answer", ["Same game", "Another game"])
async def test_an_acceptance_survives_the_question_of_which_game(club, answer):
    await club.bob.slash("icm", stacks="Bob 5k, Eve 5k", payouts=PAYOUTS)
    reply = await club.ann.slash("icm", stacks=NAMES, payouts=PAYOUTS, private=True)
    asked = await club.ann.click(reply, "Offer ICM and accept")
    deal = await stored(club, await club.ann.click(asked, answer))
    assert deal.offer.figures.amounts == (719_86, 619_64, 488_45, 372_05)
    assert [seat.name for seat in deal.accepted] == ["Ann"]


async def test_words_previewed_from_another_seat_are_previewed_again(club):
    card = await club.open_deal(club.host, stacks=STRANGERS)
    await club.cy.pick(await club.cy.more(card), "Claim your seat", "Cal")
    preview = await club.cy.fill_in(card, "Counter", counter="I want 300")
    await club.cy.click(await club.cy.more(card), "Leave my seat")
    await club.cy.pick(await club.cy.more(card), "Claim your seat", "Bea")

    await club.cy.click(preview, "Offer and accept")

    assert len((await stored(club, card)).offers) == 1
    assert "Bea gets 300" in preview.text


async def test_a_counter_says_that_it_would_replace_a_deal(club):
    first = await club.agree()
    card = await club.open_deal(split="even")
    panel = await club.cy.click(card, "Counter")
    preview = await club.cy.fill_in(card, "Counter", counter="room chop")
    for shown in (panel, preview):
        assert f"**This replaces deal** `{first.code}`" in shown.text


async def test_a_seat_taken_to_counter_in_secret_leaves_the_card_unedited(club):
    card = await club.open_deal(club.host, stacks=NAMES, payouts=PAYOUTS, secret=True)
    earlier = len(club.env.http_requests)
    await club.cy.click(card, "Counter")
    assert not [r for r in list(club.env.http_requests)[earlier:] if r.method == "PATCH"]


@pytest.mark.parametrize(("who", "can_accept"), [("host", False), ("ann", True)])
async def test_only_a_player_is_asked_to_accept_a_first_offer(club, who, can_accept):
    preview = await getattr(club, who).slash("deal", stacks=NAMES, payouts=PAYOUTS, offer="even")
    assert "Offer this" in preview.controls
    assert ("Offer and accept" in preview.controls) == can_accept

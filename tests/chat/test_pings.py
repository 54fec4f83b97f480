"""The ping for a new offer. An even chop of 1,000 among three is 333.34, 333.33 and 333.33."""

from types import SimpleNamespace

import pytest

from tests.chat.club import Outcome


def latest(club):
    """The channel's last public message, whether or not it answered a click."""
    sent = club.channel.last_message
    message = SimpleNamespace(response=sent, followups=[], acknowledged=True)
    return Outcome(message)


async def test_a_deal_is_closed_from_the_ping_alone(club):
    card = await club.open_deal()
    ping = await club.cy.counter(card, "even, leave 100")
    assert ["Ann", "300"] in [row[:2] for row in ping.rows]
    assert "Left to play for: 100" in ping.text

    receipt = await club.ann.click(ping, "Accept")
    assert receipt.private
    assert f"{club.ann} accepted" in card.text
    for player in (club.bob, club.cy):
        await player.click(ping, "Accept")

    assert card.text.startswith("**✅ Agreed")
    assert "Offer 2 is agreed" in ping.text
    assert list(ping.controls) == ["See the card"]


async def test_a_stale_ping_never_counts_and_loses_its_button(club):
    card = await club.open_deal()
    stale = await club.cy.counter(card, "even")
    await club.bob.counter(card, "room chop")

    refusal = await club.ann.click(stale, "Accept")

    assert "did not count" in refusal.text
    assert "accepted" not in card.text
    assert "Accept" not in stale.controls


async def test_the_ping_takes_the_place_of_a_card_that_is_gone(club):
    card = await club.open_deal()
    ping = await club.cy.counter(card, "even")
    await club.env.bot.get_channel(club.channel.id).get_partial_message(card.message.id).delete()

    await club.ann.click(ping, "Accept")
    await club.bob.click(ping, "Accept")

    assert f"{club.ann} accepted" in ping.text
    assert f"{club.bob} accepted" in ping.text


async def test_a_secret_ping_names_no_voter_and_a_tap_on_it_shows_nothing(club):
    stacks = f"{club.ann} 50k, Bob 30k, Cy 20k"
    card = await club.open_deal(club.host, stacks=stacks, secret=True)
    await club.bob.click(card, "Decline")
    await club.bob.counter(card, "even")
    ping = latest(club)
    assert str(club.ann) in ping.text
    assert str(club.bob) not in ping.text
    before = ping.text, card.text

    receipt = await club.cy.click(ping, "Accept")

    assert receipt.private
    assert (ping.text, card.text) == before
    for player in (club.ann, club.bob):
        await player.click(ping, "Accept")
    assert "Agreed" in card.text


@pytest.mark.parametrize("secret", [False, True])
async def test_an_outsider_cannot_accept_from_the_ping(club, secret):
    card = await club.open_deal(secret=secret)
    await club.cy.counter(card, "even")
    assert "not one of the players" in (await club.dee.click(latest(club), "Accept")).text


async def test_an_offer_too_long_for_a_ping_is_accepted_on_the_card_alone(club):
    others = ", ".join(
        f"{letter * 3} Featherstonehaugh-Cholmond 9k" for letter in "DEFGHIJKLMNOPQRSTUVWX"
    )
    stacks = f"{club.ann} 50k, {club.bob} 30k, {others}"
    bounties = ", ".join(str(1000 + 100 * seat) for seat in range(23))  # Equal ones take one line.
    card = await club.open_deal(stacks=stacks, payouts="$500000 300000 200000", bounties=bounties)
    ping = await club.ann.counter(card, "even, leave 1000")
    assert str(club.bob) in ping.message.content
    assert list(ping.controls) == ["See the card"]

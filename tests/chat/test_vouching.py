"""On one phone, the opener vouches for the free seats in two taps."""

import pytest

NAMES = "Mike 50k, Sue 30k, Tom 20k"
ASK, YES = "Everyone here agreed", "Yes, they agreed"


async def test_two_taps_agree_the_deal_and_everything_says_who_vouched(club):
    card = await club.open_deal(club.host, stacks=NAMES)
    asked = await club.host.click(card, ASK)
    assert ["Mike", "383.93"] in asked.rows
    assert "✅" not in card.text

    await club.host.click(asked, YES)

    assert card.text.startswith("**✅ Agreed")
    assert f"**Mike, Sue and Tom** vouched for by the opener, {club.host}" in card.text
    record = await club.host.slash("league history", deal=card.code)
    assert record.text.count("vouched for by the opener") == 3


async def test_it_is_the_openers_alone_and_shows_only_with_a_free_seat(club):
    assert ASK not in (await club.open_deal()).controls
    card = await club.open_deal(club.host, stacks=NAMES)
    assert "Only the person who opened" in (await club.bob.click(card, ASK)).text


@pytest.mark.parametrize("secret", [False, True])
async def test_a_seat_claimed_between_the_taps_is_left_to_its_holder(club, secret):
    card = await club.open_deal(club.host, stacks=NAMES, secret=secret)
    asked = await club.host.click(card, ASK)
    await club.bob.pick(await club.bob.more(card), "Claim your seat", "Sue")

    assert "Sue" not in (await club.host.click(asked, YES)).text
    assert "Agreed" not in card.text

    await club.bob.click(card, "Accept")
    assert f"**Sue** {club.bob} accepted" in card.text
    assert "**Mike and Tom** vouched for" in card.text


async def test_a_seat_freed_between_the_taps_is_not_covered(club):
    card = await club.open_deal(club.host, stacks=NAMES)
    await club.bob.pick(await club.bob.more(card), "Claim your seat", "Sue")
    asked = await club.host.click(card, ASK)
    await club.bob.click(await club.bob.more(card), "Leave my seat")

    await club.host.click(asked, YES)

    assert "⏳ **Sue** (unclaimed)" in card.text


async def test_a_new_offer_between_the_taps_gets_no_yes(club):
    card = await club.open_deal(club.host, stacks=NAMES)
    asked = await club.host.click(card, ASK)
    await club.host.counter(card, "even")
    assert "did not count" in (await club.host.click(asked, YES)).text
    assert "✅" not in card.text

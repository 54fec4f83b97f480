"""What the card shows and asks, and how few taps it takes."""

import re

import pytest

NAMES = "Ann 50k, Bob 30k, Cy 20k"
STRANGERS = "Ace 50k, Bea 30k, Cal 20k"


async def test_four_players_and_a_counter_take_at_most_fourteen_taps(club):
    """A tap is a command, a button, a pick from a menu or the sending of a form."""
    await club.host.slash("league rules", paid_by="site")
    earlier = len(club.env.http_requests)
    players = (club.ann, club.bob, club.cy, club.dee)
    stacks = "Ann 1.24m, Bob 860k, Cy 455k, Dee 245k"
    answer = await club.ann.slash("icm", stacks=stacks, payouts="400 250 160 110", round="1")
    card = await club.ann.pick(answer, "Propose a deal", "ICM")
    for player in players[:3]:
        await player.click(card, "Accept")
    preview = await club.dee.fill_in(card, "Counter", counter="I want 180")
    await club.dee.click(preview, "Offer and accept")
    for player in players[:3]:
        await player.click(card, "Accept")
    await club.bob.fill_in(card, "Record the result", order="Dee, Cy, Bob, Ann")

    assert "Dee pays Ann 176\nCy pays Bob 49\nDee pays Bob 44" in card.text
    requests = list(club.env.http_requests)[earlier:]
    assert sum(request.path.endswith("/callback") for request in requests) <= 14


async def test_an_open_card_has_four_controls_and_more_fits_the_person(club):
    card = await club.open_deal(club.host)
    await club.ann.click(card, "Accept")
    assert list(card.controls) == ["Accept", "Counter", "Decline", "More"]
    for person, rest in [
        (club.dee, []),
        (club.ann, ["New stacks", "Find a deal", "Withdraw my vote"]),
        (club.host, ["New stacks", "Find a deal", "Seats", "Cancel the deal"]),
    ]:
        more = await person.more(card)
        assert more.private
        assert list(more.controls) == ["Is this fair?", *rest]


async def test_a_player_can_ask_in_private_if_the_offer_is_fair(club):
    card = await club.open_deal(split="chip chop")
    advice = await club.cy.click(await club.cy.more(card), "Is this fair?")
    assert advice.private
    assert "88.57" in advice.text


@pytest.mark.parametrize(("label", "mark"), [("Accept", "✅"), ("Decline", "❌")])
async def test_a_vote_claims_a_namesake_at_once_and_any_other_seat_by_one_pick(club, label, mark):
    card = await club.open_deal(club.host, stacks="ANN 50k, Bobby 30k, Cy 20k")
    await club.ann.click(card, "Accept")
    assert f"✅ **ANN** {club.ann}" in card.text

    asked = await club.bob.click(card, label)
    assert (asked.private, list(asked.controls)) == (True, ["Bobby", "Cy"])
    assert str(club.bob) not in card.text
    await club.bob.click(asked, "Bobby")
    assert f"{mark} **Bobby** {club.bob}" in card.text


async def test_a_pick_for_an_earlier_offer_neither_votes_nor_claims(club):
    card = await club.open_deal(club.host, stacks=STRANGERS)
    asked = await club.bob.click(card, "Accept")
    await club.host.counter(card, "even")

    assert "did not count" in (await club.bob.click(asked, "Bea")).text
    assert str(club.bob) not in card.text


async def test_a_pick_of_a_seat_just_taken_leaves_its_vote_alone(club):
    card = await club.open_deal(club.host, stacks=STRANGERS)
    slow = await club.bob.click(card, "Decline")
    await club.cy.click(await club.cy.click(card, "Accept"), "Bea")

    assert "is taken" in (await club.bob.click(slow, "Bea")).text
    assert f"✅ **Bea** {club.cy}" in card.text


async def test_a_counter_claims_a_seat_by_one_pick(club):
    card = await club.open_deal(club.host, stacks=STRANGERS)
    asked = await club.cy.click(card, "Counter")
    await club.cy.click(asked, "Cal")
    await club.cy.fill_in(asked, "Type my own", counter="I want 20 more from Ace")
    await club.cy.click(asked, "Offer this")
    assert "**ICM, with 20 from Ace to Cal**" in card.text
    assert f"⏳ **Cal** {club.cy}" in card.text


async def test_leaving_a_seat_takes_its_vote_away(club):
    card = await club.open_deal(club.host, stacks=NAMES)
    await club.ann.click(card, "Accept")
    more = await club.ann.more(card)
    await club.ann.click(more, "Leave my seat")
    assert "⏳ **Ann** (unclaimed)" in card.text


async def test_nobody_can_decline_and_then_leave(club):
    card = await club.open_deal(club.host, stacks=NAMES)
    await club.ann.click(card, "Accept")
    more = await club.ann.more(card)
    await club.ann.click(card, "Decline")
    await club.ann.click(more, "Leave my seat")
    assert f"❌ **Ann** {club.ann}" in card.text


async def test_someone_whom_the_opener_unseated_is_asked_before_sitting_again(club):
    card = await club.open_deal(club.host, stacks=NAMES)
    await club.ann.click(card, "Accept")
    await club.host.fill_in(await club.host.more(card), "Seats", seat=["0"])
    assert "Which player are you?" in (await club.ann.click(card, "Accept")).text


async def test_the_heading_gives_the_offer_and_not_how_it_came_about(club):
    card = await club.open_deal(payouts="$500 300 200")
    await club.cy.counter(card, "I want 30 more from Ann")
    await club.ann.counter(card, "Cy gets 10 less")
    assert card.text.splitlines()[1] == "**ICM, with $20 from Ann to Cy**"
    await club.bob.counter(card, "room chop, I want 5 more from Cy")
    assert card.text.splitlines()[1] == "**Room chop, with $5 from Cy to Bob**"


async def test_a_new_offer_pings_everyone_but_its_maker(club):
    card = await club.open_deal()
    for player in (club.ann, club.cy):
        await player.click(card, "Accept")
    notice = await club.cy.counter(card, "even")
    assert not notice.private
    # The simulator counts every mention, and the ping also says who made the offer.
    *_, sent = (r.json for r in club.env.http_requests if "New offer." in str(r.json))
    assert set(map(int, sent["allowed_mentions"]["users"])) == {club.ann.id, club.bob.id}


async def test_a_secret_counter_warns_its_maker_and_pings_everyone_unsigned(club):
    card = await club.open_deal(secret=True)
    await club.ann.click(card, "Accept")
    preview = await club.cy.fill_in(card, "Counter", counter="I want 300")
    assert "may guess that you refused" in preview.text

    offered = await club.cy.click(preview, "Offer this")

    assert not offered.result.followups
    (sent,) = (r.json for r in club.env.http_requests if r.path.endswith("/messages"))
    assert set(map(int, sent["allowed_mentions"]["users"])) == {
        club.ann.id,
        club.bob.id,
        club.cy.id,
    }


async def test_the_last_secret_voter_gets_a_receipt_and_a_claim_shows_no_vote(club):
    card = await club.open_deal(club.host, stacks=NAMES, secret=True)
    first = await club.ann.click(card, "Decline")
    assert "▫️ **Ann**\n▫️ **Bob**\n" in card.text
    await club.bob.click(card, "Accept")
    last = await club.cy.click(card, "Accept")
    assert all(r.private and r.text.startswith("Your vote is in.") for r in (first, last))
    assert "No deal" in card.text


async def test_cancel_asks_first_and_leaves_nobody_awaited(club):
    card = await club.open_deal()
    for answer, is_cancelled in [("Keep it", False), ("Yes, cancel it", True)]:
        more = await club.ann.more(card)
        await club.ann.click(more, "Cancel the deal")
        assert "Cancelled" not in card.text
        await club.ann.click(more, answer)
        assert ("Cancelled" in card.text) is is_cancelled
    assert "⏳" not in card.text


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_acceptances_never_carry_over_to_replacing_the_other_card(club, order):
    cards = [
        await club.open_deal(),
        await club.open_deal(club.bob, stacks="Cy 20k, Bob 30k, Ann 50k"),
    ]
    assert f"already has a card, `{cards[0].code}`" in cards[1].text
    link = (await club.cy.more(cards[1])).controls["Go to the first card"]
    assert link["url"].endswith(f"/{cards[0].message.id}")
    agreed, other = (cards[index] for index in order)
    for player in (club.ann, club.bob):
        for card in cards:
            await player.click(card, "Accept")
    await club.cy.click(agreed, "Accept")

    await club.cy.click(other, "Accept")

    assert f"**This replaces deal** `{agreed.code}`" in other.text
    assert other.text.count("⏳") == 2

    await club.host.void(agreed.code)
    assert "replaces" not in other.text


async def test_the_same_stacks_on_another_day_are_another_game(club):
    await club.agree()
    await club.skip_days(1)
    assert "already has a card" not in (await club.open_deal()).text


async def test_one_way_to_settle_shows_by_house_rule_or_by_one_tap(club):
    await club.host.slash("league rules", paid_by="site")
    card = await club.agree()
    assert "**The site pays by place**: record the finishing order" in card.text
    assert "host holds" not in card.text
    assert (await club.dee.click(card, "The host pays instead")).private

    await club.bob.click(card, "The host pays instead")
    await club.bob.fill_in(card, "Record the result", order="Cy, Bob, Ann")

    assert "**The host holds the pool**" in card.text
    assert "site pays" not in card.text


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, "Bob pays Ann 150"),  # Ann's ICM is 450, and the site pays her 300.
        ({"bounties": "10 30, keep your own"}, "1st Bob, 2nd Ann"),
    ],
)
async def test_with_two_left_the_winner_is_the_whole_order(club, options, shown):
    card = await club.open_deal(stacks="Ann 75k, Bob 25k", payouts="500 300", **options)
    for player in (club.ann, club.bob):
        await player.click(card, "Accept")
    await club.ann.fill_in(card, "Record the result", **{"place 1": ["1"]})
    await club.ann.click(card, "The site pays instead")
    assert shown in card.text


async def test_no_transfer_among_twenty_five_is_cut_off(club):
    names = [f"{letter * 3} {'Long name ' * 5}".strip() for letter in "ABCDEFGHIJKLMNOPQRSTUVWXY"]
    stacks = ", ".join(f"{name}: 1000" for name in names)
    card = await club.open_deal(stacks=stacks, payouts="250000")
    seats = list(map(str, range(25)))
    await club.ann.fill_in(
        await club.ann.more(card), "Confirm for…", seats=seats, answer=["accept"]
    )
    await club.ann.fill_in(card, "Record the result", order=", ".join(names))
    await club.ann.click(card, "The site pays instead")
    assert len(re.findall(r"^AAA.* pays .* 10,000$", card.text, re.MULTILINE)) == 24


async def test_a_games_first_card_can_be_set_apart_from_a_later_one(club):
    first, later = await club.open_deal(), await club.open_deal()
    for player in (club.ann, club.bob, club.cy):
        await player.click(later, "Accept")
    await club.ann.click(await club.ann.more(first), "This is another game")
    for player in (club.ann, club.bob, club.cy):
        await player.click(first, "Accept")
    assert all("Agreed" in card.text for card in (first, later))


async def test_an_offer_that_has_ended_promises_no_money(club):
    declined = await club.open_deal()
    await club.cy.click(declined, "Decline")
    voided = await club.agree(payouts="600 300 200")
    await club.host.void(voided.code)

    assert "Declined · 1,000 was offered" in declined.text
    assert "Voided · 1,100 had been agreed" in voided.text
    assert ["Offer"] in declined.rows
    assert ["Offer"] in voided.rows

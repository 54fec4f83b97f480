"""Closing a deal by taps alone. ICM for the four is 719.86, 619.64, 488.45 and 372.05."""

import pytest

PAYOUTS = "$1000 600 400 200"
NAMES = "Ann 120k, Bob 80k, Cy 45k, Dee 25k"


def ending(shown, words):
    (label,) = (label for label in shown.controls if label.endswith(words))
    return label


async def stored(club, card):
    return (await club.storage.deals.get(card.code)).deal


@pytest.mark.parametrize("by_mention", [True, False])
async def test_four_players_one_counter_and_a_winner_take_nine_taps(club, by_mention):
    ann, bob, cy, dee = club.ann, club.bob, club.cy, club.dee
    stacks = f"{ann} 120k, {bob} 80k, {cy} 45k, {dee} 25k" if by_mention else NAMES
    reply, taps = await ann.slash("icm", stacks=stacks, payouts=PAYOUTS), []

    async def tap(player, shown, label):
        taps.append(await player.click(shown, label))
        assert not taps[-1].result.modal
        return taps[-1]

    card = await tap(ann, reply, "Offer ICM and accept")
    await tap(bob, card, "Accept")
    await tap(dee, card, "Accept")  # The worst case: the last player is the one to counter.
    panel = await tap(cy, card, "Counter")
    await tap(cy, panel, ending(panel, "play for $200"))
    for player in (ann, bob, dee):
        await tap(player, card, "Accept")
    await tap(bob, card, "Dee won")

    deal = await stored(club, card)
    assert len(taps) == 9
    assert deal.stands
    assert [seat.vote.by for seat in deal.seats] == [ann.id, bob.id, cy.id, dee.id]
    assert (deal.offer.terms.left, deal.results[-1].order) == ((200_00,), (3,))
    assert "Dee won" not in card.controls


async def test_a_ready_counter_posts_the_amounts_that_were_on_show(club):
    card = await club.open_deal(payouts="$500 300 200", split="chip chop")
    panel = await club.cy.click(card, "Counter")
    assert panel.private
    fair_share = "**My fair share**: you get $288.57 -# Ann $383.93, Bob $327.50"
    assert fair_share in " ".join(panel.text.split())
    assert list(panel.controls)[-2:] == ["Find a deal", "Type my own"]

    await club.cy.click(panel, "Offer and accept $288.57: my fair share")

    deal = await stored(club, card)
    assert deal.offer.figures.amounts == (383_93, 327_50, 288_57)
    assert [seat.name for seat in deal.accepted] == ["Cy"]


async def test_a_panel_from_an_earlier_offer_posts_nothing(club):
    card = await club.open_deal()
    panel = await club.cy.click(card, "Counter")
    await club.bob.counter(card, "even")
    assert "earlier offer" in (await club.cy.click(panel, ending(panel, "more"))).text
    assert len((await stored(club, card)).offers) == 2


async def test_a_panel_from_another_seat_posts_nothing(club):
    card = await club.open_deal(club.host, stacks="Ace 50k, Bea 30k, Cal 20k")
    panel = await club.cy.click(card, "Counter")
    await club.cy.click(panel, "Cal")
    await club.cy.click(await club.cy.more(card), "Leave my seat")
    await club.cy.click(await club.cy.click(card, "Accept"), "Bea")
    assert "no longer apply" in (await club.cy.click(panel, ending(panel, "more"))).text


async def test_a_host_with_no_seat_only_offers(club):
    card = await club.open_deal(club.host, split="chip chop")
    panel = await club.host.click(card, "Counter")
    assert not [label for label in panel.controls if "accept" in label]
    await club.host.click(panel, "Offer: ICM")
    preview = await club.host.fill_in(card, "Counter", counter="even")
    assert "Offer and accept" not in preview.controls
    deal = await stored(club, card)
    assert (len(deal.offers), deal.accepted) == (2, [])


async def test_a_host_is_told_that_they_accepted_nothing(club):
    reply = await club.host.slash("icm", stacks=NAMES, payouts=PAYOUTS)
    card = await club.host.click(reply, "Offer ICM and accept")
    assert card.private
    assert "you have not accepted" in card.text
    card.after = 1
    assert not (await stored(club, card)).accepted


async def test_a_card_that_replaces_a_deal_is_not_accepted_unread(club):
    await club.agree()
    stacks = f"{club.ann} 40k, {club.bob} 40k, {club.cy} 20k"
    reply = await club.ann.slash("icm", stacks=stacks, payouts="500 300 200")
    assert "Read the card" in (await club.ann.click(reply, "Offer ICM and accept")).text


@pytest.mark.parametrize(("label", "names"), [("Offer this", []), ("Offer and accept", ["Cy"])])
async def test_a_preview_accepts_only_if_its_button_says_so(club, label, names):
    card = await club.open_deal()
    await club.cy.click(await club.cy.fill_in(card, "Counter", counter="even"), label)
    deal = await stored(club, card)
    assert (len(deal.offers), [seat.name for seat in deal.accepted]) == (2, names)


async def test_a_secret_card_does_not_show_that_its_maker_accepted(club):
    card = await club.open_deal(secret=True)
    panel = await club.cy.click(card, "Counter")
    await club.cy.click(panel, ending(panel, "more"))
    assert "Offer 2" in card.text
    assert "✅" not in card.text
    for player in (club.ann, club.bob):
        await player.click(card, "Accept")
    assert "Agreed" in card.text


@pytest.mark.parametrize(("label", "names"), [("Offer this", []), ("Offer and accept", ["Cy"])])
async def test_a_first_offer_in_words_is_previewed(club, label, names):
    preview = await club.cy.slash("deal", stacks=NAMES, payouts=PAYOUTS, offer="Cy gets 540")
    assert preview.private
    assert "Read as: Cy gets $540" in preview.text
    deal = await stored(club, await club.cy.click(preview, label))
    assert deal.offer.figures.amounts[2] == 540_00
    assert [seat.name for seat in deal.accepted] == names


async def test_a_winner_is_one_tap_only_while_no_other_place_matters(club):
    card = await club.agree(keep="100")
    assert {"Ann won", "Bob won", "Cy won"} <= set(card.controls)
    assert (await club.dee.click(card, "Cy won")).private
    assert not (await stored(club, card)).results
    await club.ann.click(card, "The site pays instead")
    assert "Cy won" not in card.controls


async def test_a_view_with_no_amounts_has_nothing_to_accept(club):
    reply = await club.ann.slash("icm", stacks=NAMES, payouts=PAYOUTS, view="finish")
    assert not [label for label in reply.controls if "accept" in label]


async def test_a_preview_has_a_button_for_the_other_reading(club):
    first = await club.cy.slash("deal", stacks=NAMES, payouts=PAYOUTS, offer="leave 10%")
    card = await club.cy.click(await club.cy.click(first, "10% of the pool"), "Offer this")
    assert (await stored(club, card)).offer.terms.left == (220_00,)

    preview = await club.cy.fill_in(card, "Counter", counter="chip chop")
    await club.cy.click(await club.cy.click(preview, "Room chop instead"), "Offer this")
    assert "Room chop" in card.text


async def test_no_amount_on_a_button_is_cut_short(club):
    card = await club.open_deal(payouts="$50000 30000 20000")
    assert "Offer and accept: play for $10,000" in (await club.cy.click(card, "Counter")).controls

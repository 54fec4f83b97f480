"""Nothing doubtful is posted, and nothing is offered that its maker has not seen priced."""

import pytest

from tests.chat.club import everything_stored
from tests.reading.samples import GGPOKER, POKERSTARS, SPREADSHEET

PRIZES = {"payouts": "500 300 200"}


async def test_a_doubt_is_asked_in_private_and_a_button_settles_it(club):
    question = await club.ann.slash(
        "icm", stacks="A 50k, B 30k, C 20k", payouts="50 30 10", pool="1000"
    )
    assert question.private
    assert club.channel.history(viewer=club.bob.actor) == []
    await club.restart()

    reply = await club.ann.click(question, "Percents of the pool")

    assert not reply.private
    assert "367.86" in reply.text  # A is first 1/2 of the time, second 19/56, and third 9/56.


def posts(club):
    return club.channel.history(viewer=club.dee.actor)


@pytest.mark.parametrize(
    ("command", "typed", "mended"),
    [
        ("icm", {"stacks": "Ann 5k, Bob 3k", "payouts": "70% 40%"}, {"payouts": "70% 30%"}),
        ("deal", {"stacks": "Ann 5k, Bob 3k", "payouts": "70% 40%"}, {"payouts": "$70 $30"}),
        ("payouts", {"entries": "1", "buyin": "20"}, {"entries": "9"}),
    ],
)
async def test_a_refusal_that_was_fixed_is_taken_away(club, command, typed, mended):
    refusal = await club.ann.slash(command, **typed)
    await club.ann.click(refusal, "Fix")  # A form that is closed unsent uses nothing up.
    message = refusal.message

    await club.ann.fill_in(refusal, "Fix", **mended)

    assert message.id not in [each.id for each in club.channel.history(viewer=club.ann.actor)]
    assert len(posts(club)) == 1


async def test_a_cards_refusal_gives_way_to_the_next(club):
    card = await club.agree()
    refusal = await club.ann.fill_in(card, "Record the result", order="Zed, Bob")
    message = refusal.message
    again = await club.ann.fill_in(refusal, "Fix", order="Yan, Bob")
    assert "Fix" in again.controls
    assert message.id not in [each.id for each in club.channel.history(viewer=club.ann.actor)]


@pytest.mark.parametrize("stacks", ['"Rock 111" 5k, @Eve 3k', "“Rock 111” 5k\n@Eve: 3k"])
async def test_quotes_and_a_typed_at_sign_are_no_part_of_a_name(club, stacks):
    card = await club.open_deal(stacks=stacks, payouts="500 300")
    seats = (await club.storage.deals.get(card.code)).deal.seats
    assert [seat.name for seat in seats] == ["Rock 111", "Eve"]


async def test_a_counter_is_posted_only_by_offer_this(club):
    card = await club.open_deal()
    await club.ann.click(card, "Accept")
    before = card.text

    preview = await club.cy.fill_in(card, "Counter", counter="I want 20 more from Ann")

    assert preview.private
    assert ["Ann", "363.93", "-20"] in preview.rows
    assert card.text == before
    await club.cy.click(preview, "Offer this")
    assert "308.57" in card.text
    assert not preview.controls


async def test_a_stale_preview_is_priced_again_and_not_posted(club):
    card = await club.open_deal()
    preview = await club.cy.fill_in(card, "Counter", counter="I want 20 more from Ann")
    await club.bob.counter(card, "room chop")

    await club.cy.click(preview, "Offer this")

    assert "priced again" in preview.text
    assert ["Cy", "300", "+20"] in preview.rows
    assert "Offer 3" not in card.text
    await club.cy.click(preview, "Offer this")
    assert "Offer 3" in card.text


async def test_where_the_card_cannot_be_reached_a_counter_posts_it_anew(club):
    card = await club.open_deal()
    preview = await club.cy.fill_in(card, "Counter", counter="room chop")
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50001)

    posted = await club.cy.click(preview, "Offer this")

    assert not posted.private
    assert "Offer 2" in posted.text


async def test_fix_brings_back_a_refused_counter_after_a_restart(club):
    refusal = await club.cy.fill_in(await club.open_deal(), "Counter", counter="I want a pony")
    await club.restart()
    assert (await club.cy.click(refusal, "Fix")).boxes == {"counter": "I want a pony"}


async def test_the_result_is_picked_and_the_last_player_follows(club):
    card = await club.agree(split="room chop")
    await club.ann.fill_in(card, "Record the result", **{"place 1": ["2"], "place 2": ["0"]})
    assert "1st Cy, 2nd Ann, 3rd Bob" in card.text


async def test_a_doubtful_result_is_not_recorded_until_it_is_settled(club):
    card = await club.agree(keep="100")
    question = await club.ann.fill_in(card, "Record the result", order="Ann, Bob won")
    assert "wins the" not in card.text

    await club.ann.click(question, "Bob won")

    assert "Bob wins the 100" in card.text


async def test_new_stacks_as_they_are_said(club):
    card = await club.open_deal()
    question = await club.bob.fill_in(
        await club.bob.more(card), "New stacks", stacks="me 50k, Cy out"
    )
    await club.bob.click(question, "Unchanged")
    assert ["Bob", "400"] in [row[:2] for row in card.rows]


async def test_me_is_the_asker_whoever_edits(club):
    reply = await club.dee.slash(
        "bubble", stacks="me 3k, Eve 6k, Flo 1k", **PRIZES, caller="me", shover="Eve"
    )
    assert "Dee calls Eve's all-in" in reply.text

    theirs = await club.bob.fill_in(reply, "Edit")

    assert "Dee calls Eve's all-in" in theirs.text


async def test_me_finds_a_typed_name_that_is_the_askers(club):
    reply = await club.cy.slash("icm", stacks="Ann 5k, Cy 3k", **PRIZES, edge="me +20%")
    assert "Cy +20%" in reply.text


async def test_me_keeps_its_seat_when_someone_else_proposes(club):
    reply = await club.dee.slash("icm", stacks="me 5k, Eve 3k", **PRIZES)
    card = await club.bob.pick(reply, "Propose a deal", "ICM")
    assert [seat.holder for seat in (await club.storage.deals.get(card.code)).deal.seats] == [
        club.dee.id,
        None,
    ]


async def test_fix_keeps_a_paste_that_was_refused_but_not_its_cards(club):
    form = await club.ann.slash("icm", **PRIZES)
    refusal = await club.ann.submit(form, stacks=POKERSTARS.replace("calls 650", "calls 850"))

    assert "Ann Lee: calls 850" in (await club.ann.click(refusal, "Fix")).boxes["stacks"]
    assert "Qs" not in everything_stored(club)


async def test_a_new_paste_brings_its_own_blind_and_bounties(club):
    reply = await club.ann.slash("icm", file=("hand.txt", POKERSTARS.encode()), **PRIZES)
    await club.ann.fill_in(reply, "Edit", stacks=GGPOKER)

    boxes = (await club.ann.click(reply, "Edit")).boxes

    assert (boxes["bounties"], boxes["more"]) == ("", "blind: 2000")


async def test_a_hand_that_shows_other_tables_is_not_priced(club):
    hand = POKERSTARS.replace("in 4th place", "in 14th place")
    refusal = await club.ann.slash("icm", file=("hand.txt", hand.encode()), **PRIZES)
    assert "other tables remain" in refusal.text
    assert posts(club) == []


async def test_the_paste_form_takes_a_file(club):
    form = await club.ann.slash("icm", **PRIZES)
    reply = await club.ann.submit(form, file=[("stacks.csv", SPREADSHEET.encode())])
    assert "383.93" in reply.text


async def test_a_premium_shown_in_percents_is_offered_as_it_was_shown(club):
    reply = await club.ann.slash(
        "icm", stacks="A 50k, B 30k, C 20k", payouts="50% 30% 20%", premium="5"
    )
    refusal = await club.ann.pick(reply, "Propose a deal", "Leader premium")
    card = await club.ann.fill_in(refusal, "Fix", pool="$1000")
    assert "433.93" in card.text


async def test_a_premium_typed_in_fix_replaces_the_split_that_was_picked(club):
    reply = await club.ann.slash("icm", stacks="A 50k, B 30k, C 20k", payouts="50% 30% 20%")
    refusal = await club.ann.pick(reply, "Propose a deal", "ICM")
    card = await club.ann.fill_in(refusal, "Fix", pool="$1000", more="premium: 50%")
    assert "441.97" in card.text


async def test_an_old_hands_blind_does_not_outlive_an_edit_and_a_new_paste(club):
    reply = await club.ann.slash("icm", file=("hand.txt", POKERSTARS.encode()), **PRIZES)
    stacks = (await club.ann.click(reply, "Edit")).boxes["stacks"]
    await club.ann.fill_in(reply, "Edit", stacks=f"{stacks}0")
    await club.ann.fill_in(reply, "Edit", stacks=GGPOKER)

    boxes = (await club.ann.click(reply, "Edit")).boxes

    assert (boxes["bounties"], boxes["more"]) == ("", "blind: 2000")


async def test_me_after_a_slash_stays_the_asker(club):
    reply = await club.dee.slash("icm", stacks="me 5k, Eve 3k", **PRIZES, edge="Eve +5%/me +20%")
    assert "Dee +20%" in (await club.bob.fill_in(reply, "Edit")).text

import pytest

from bot.errors import DatabaseDownError
from bot.storage.engine.database import Database

NAMES = "Ann 50k, Bob 30k, Cy 20k"


async def test_a_whole_evening(club):
    stacks = f"{club.ann} 1.24m, {club.bob} 860k, Cy 455k, Dot 245k"
    answer = await club.ann.slash("icm", stacks=stacks, payouts="400 250 160 110", round="1")
    card = await club.host.pick(answer, "Propose a deal", "ICM")
    await club.cy.pick(await club.cy.more(card), "Claim your seat", "Cy")
    await club.ann.click(card, "Accept")

    await club.host.counter(card, "Dot wants 180")
    assert [row[:2] for row in card.rows[5:9]] == [
        ["Ann", "286"],
        ["Bob", "253"],
        ["Cy", "201"],
        ["Dot", "180"],
    ]
    assert ["Gets", "±ICM", "±Last"] in card.rows
    assert "accepted" not in card.text

    await club.restart()
    for player in (club.ann, club.bob, club.cy):
        await player.click(card, "Accept")
    assert "Agreed" not in card.text
    await club.host.fill_in(
        await club.host.more(card), "Confirm for…", seats=["3"], answer=["accept"]
    )
    assert card.text.startswith("**✅ Agreed · 920 to split**")
    assert f"**Dot** vouched for by the opener, {club.host}" in card.text
    assert "Offer 1" in card.text

    await club.bob.fill_in(card, "Record the result", order="Ann, Bob, Cy, Dot")
    await club.cy.fill_in(card, "Correct the result", order="Dot, Cy, Bob, Ann")
    await club.ann.click(card, "The site pays instead")
    assert "Was: 1st Ann, 2nd Bob, 3rd Cy, 4th Dot" in card.text
    assert "Dot pays Ann 176\nCy pays Bob 49\nDot pays Bob 44" in card.text
    assert "Ann 286 · Bob 253 · Cy 201 · Dot 180" in (await club.dee.slash("league history")).text


@pytest.mark.parametrize(
    ("label", "ann"),
    [
        ("Chip chop", "500"),
        ("Room chop", "400"),
        ("Even chop", "333.34"),
    ],
)
async def test_any_split_shown_can_be_proposed(club, label, ann):
    answer = await club.ann.slash("icm", stacks=NAMES, payouts="500 300 200", private=True)
    card = await club.ann.pick(answer, "Propose a deal", label)
    assert not card.private
    assert ["Ann", ann] in [row[:2] for row in card.rows]


async def test_a_typed_premium_is_proposed_in_place_of_earned(club):
    answer = await club.ann.slash("icm", stacks=NAMES, payouts="500 300 200", premium="25%")
    assert "Offer Earned" not in answer.controls
    card = await club.ann.pick(answer, "Propose a deal", "Leader premium, 25%")
    assert ["Ann", "412.94"] in [row[:2] for row in card.rows]


async def test_an_edge_is_proposed_only_where_it_is_picked(club):
    answer = await club.ann.slash("icm", stacks=NAMES, payouts="500 300 200", edge="Bob +20%")
    assert "340.11" in (await club.ann.pick(answer, "Propose a deal", "ICM with edge")).text
    assert "320" in (await club.ann.pick(answer, "Propose a deal", "Room chop")).text


async def test_an_offer_in_percents_asks_for_the_pool(club):
    answer = await club.ann.slash("icm", stacks=NAMES, payouts="50% 30% 20%")
    refusal = await club.ann.pick(answer, "Propose a deal", "Room chop")
    card = await club.ann.fill_in(refusal, "Fix", pool="$1000")
    assert ["Ann", "400", "+16.07"] in card.rows


async def test_opening_pings_the_seated_and_accepts_for_nobody(club):
    card = await club.open_deal()
    assert {user.id for user in card.message.message.mentions} == {
        club.ann.id,
        club.bob.id,
        club.cy.id,
    }
    assert "accepted" not in card.text


@pytest.mark.parametrize("label", ["Accept", "Decline", "Counter"])
async def test_an_outsider_is_refused_in_private(club, label):
    card = await club.open_deal()
    before = card.text

    refusal = await club.dee.click(card, label)

    assert refusal.private
    assert card.text == before


async def test_one_seat_a_person_and_the_opener_can_correct_it(club):
    card = await club.open_deal(club.host, stacks=NAMES)
    one, another = await club.ann.more(card), await club.ann.more(card)
    await club.ann.pick(one, "Claim your seat", "Bob")
    await club.ann.click(card, "Accept")
    assert "already hold" in (await club.ann.pick(another, "Claim your seat", "Ann")).text

    await club.host.fill_in(
        await club.host.more(card), "Seats", seat=["1"], holder=[club.bob.actor]
    )

    assert f"⏳ **Bob** {club.bob}" in card.text
    assert f"The opener moved Bob's seat from {club.ann} to {club.bob}" in card.text


async def test_the_opener_cannot_confirm_for_a_seat_claimed_since_the_form_opened(club):
    card = await club.open_deal(club.host, stacks=NAMES)
    form = await club.host.click(await club.host.more(card), "Confirm for…")
    await club.bob.pick(await club.bob.more(card), "Claim your seat", "Bob")

    refusal = await club.host.submit(form, seats=["0", "1", "2"], answer=["accept"])

    assert "Only the person who holds Bob's seat" in refusal.text
    assert "✅" not in card.text


async def test_an_impossible_counter_leaves_the_offer_and_the_words(club):
    card = await club.open_deal()
    await club.ann.click(card, "Accept")
    before = card.text

    refusal = await club.cy.fill_in(card, "Counter", counter="400 300 310")

    assert refusal.private
    assert "10 more than the 1,000 being dealt" in refusal.text
    assert card.text == before
    assert (await club.cy.counter_form(card)).boxes == {"counter": "400 300 310"}


async def test_a_counter_to_an_older_offer_is_not_applied_to_a_newer(club):
    card = await club.open_deal()
    slow = await club.cy.counter_form(card)
    await club.bob.counter(card, "room chop")

    preview = await club.cy.submit(slow, counter="I want 10 more")

    assert "priced again, against offer 2" in preview.text
    assert card.text.startswith("**Offer 2")


async def test_an_open_form_works_after_a_restart(club):
    card = await club.open_deal()
    form = await club.cy.counter_form(card)
    await club.restart()
    preview = await club.cy.submit(form, counter="I want 300, Ann pays it")
    await club.restart()
    await club.cy.click(preview, "Offer this")
    assert ["Ann", "372.50", "-11.43"] in card.rows


async def test_withdrawing_holds_the_deal_open(club):
    card = await club.open_deal()
    await club.ann.click(card, "Accept")
    await club.bob.click(card, "Accept")
    await club.ann.click(await club.ann.more(card), "Withdraw my vote")
    await club.cy.click(card, "Accept")
    assert f"⏳ **Ann** {club.ann}" in card.text
    assert "Agreed" not in card.text


async def test_new_stacks_reprice_the_offer_and_drop_the_busted(club):
    card = await club.open_deal()
    await club.ann.click(card, "Accept")
    form = await club.bob.click(await club.bob.more(card), "New stacks")
    assert form.boxes == {"stacks": "Ann: 50000\nBob: 30000\nCy: 20000"}

    notice = await club.bob.submit(form, stacks="Ann 75k, Bob 25k, Cy 0")

    calls = [sent.content.splitlines()[0] for sent in notice.result.followups]
    assert [[word for word in call.split() if "@" in word] for call in calls] == [
        [str(club.cy)],
        [str(club.ann)],
    ]
    assert "Out, with no vote: Cy. Prizes of 200 are left out." in card.text
    assert ["Ann", "450", "+66.07"] in card.rows
    assert "accepted" not in card.text
    assert (await club.cy.click(card, "Accept")).private


async def test_a_player_put_out_by_mistake_can_come_back(club):
    card = await club.open_deal()
    await club.ann.fill_in(await club.ann.more(card), "New stacks", stacks="Ann 50k, Bob 3k, Cy 0")
    assert "The stacks total 53,000. At first they totalled 100,000." in card.text

    await club.cy.fill_in(await club.cy.more(card), "New stacks", stacks=NAMES)

    assert ["Cy", "288.57"] in card.rows
    assert "⚠️" not in card.text


async def test_a_vote_shows_on_the_card_even_if_its_click_cannot_be_answered(club):
    card = await club.open_deal()
    await club.ann.click(card, "Accept")
    await club.bob.click(card, "Accept")
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)

    await club.cy.actor.click(card.message, label="Accept")

    assert "Agreed" in card.text


async def test_a_proposal_keeps_the_rules_that_its_figures_were_shown_under(club):
    answer = await club.ann.slash("icm", stacks=NAMES, payouts="500 300 200")
    await club.host.slash("league rules", keep="100")
    assert "383.93" in (await club.ann.pick(answer, "Propose a deal", "ICM")).text


async def test_a_declined_offer_can_be_made_again_and_a_cancelled_one_cannot(club):
    card = await club.open_deal()
    await club.cy.click(card, "Decline")
    assert "Declined" in card.text
    assert "Accept" not in card.controls

    await club.bob.counter(card)
    assert card.text.startswith("**Offer 2 · 1,000")
    asked = await club.ann.more(card)
    await club.ann.click(asked, "Cancel the deal")
    await club.ann.click(asked, "Yes, cancel it")
    assert not card.controls


async def test_the_card_shows_its_expiry_without_a_click(club):
    card = await club.open_deal(minutes=2)
    await club.env.advance_time(100)
    assert "Expired" not in card.text
    await club.env.advance_time(40)
    assert "Offer 1 · Expired" in card.text


async def test_the_deadline_holds_where_the_card_cannot_be_redrawn(club):
    club.env.bot.chores.stop()
    card = await club.open_deal(minutes=1)
    await club.ann.click(card, "Accept")
    await club.bob.click(card, "Accept")
    await club.env.advance_time(61)

    refusal = await club.cy.click(card, "Accept")

    assert "has expired" in refusal.text
    assert "Offer 1 · Expired" in card.text


@pytest.mark.parametrize(
    "votes", ["Decline Accept Accept", "Accept Accept Decline", "Decline Decline Decline"]
)
async def test_a_secret_vote_gives_nothing_away(club, votes):
    card = await club.open_deal(secret=True)
    before, (first, second, last) = card.text, votes.split()

    receipts = [await club.ann.click(card, first), await club.bob.click(card, second)]
    assert {(r.private, r.text) for r in receipts} == {
        (True, "Your vote is in. You can change it until the last vote.")
    }
    assert (card.text, card.message.message.edited_at) == (before, None)

    await club.cy.click(card, last)
    assert card.text.startswith("**Offer 1 · No deal")
    assert not {"✅", "❌"} & set(card.text)


async def test_a_secret_vote_can_agree(club):
    assert "Agreed" in (await club.agree(secret=True)).text


async def test_the_winner_takes_what_was_left_to_play_for(club):
    card = await club.agree(keep="100")
    assert (await club.dee.click(card, "Record the result")).private

    await club.ann.fill_in(card, "Record the result", order="cy")

    assert "Cy wins the 100 left to play for." in card.text
    assert ["Cy", "368.57"] in card.rows


async def test_bounties_stand_in_their_own_column_and_settle(club):
    card = await club.agree(bounties="40 20 40, by chips", round="1")
    assert ["Ann", "384", "+0.07"] in card.rows
    assert ["Ann", "50"] in card.rows

    await club.ann.fill_in(card, "Record the result", order="Ann Bob Cy", collected="100 0 0")
    await club.ann.click(card, "The site pays instead")

    assert "Ann pays Cy 109\nAnn pays Bob 57" in card.text


async def test_satellite_seats_stay_whole(club):
    card = await club.open_deal(
        stacks="A 90k, B 60k, C 35k, D 15k", payouts="2 seats of 1100, 300", round="1"
    )
    assert (
        "A takes a seat and pays in 195.\nB takes a seat and pays in 324.\nC is paid 556."
        in card.text
    )


async def test_twenty_five_players_fit_and_twenty_six_do_not(club):
    stacks = ", ".join(f"No{seat} {'Long name ' * 5}: {1000 + seat}" for seat in range(25))
    card = await club.open_deal(stacks=stacks, payouts="1st-25th 100")
    assert len((await club.ann.click(card, "Accept")).controls) == 25
    assert len(card.code) == 9
    assert "up to 25 players" in (await club.open_deal(stacks="1k x26")).text


async def test_with_the_database_down_nothing_is_recorded_and_icm_answers(club, monkeypatch):
    card = await club.open_deal()
    await club.restart()

    def down(*_, **__):
        raise DatabaseDownError

    with monkeypatch.context() as outage:
        outage.setattr(Database, "read", down)
        assert "nothing was recorded" in (await club.ann.click(card, "Accept")).text
        assert "nothing was recorded" in (await club.open_deal()).text
        form = await club.ann.slash("icm", payouts="500 300 200")
        answer = await club.ann.submit(form, stacks=NAMES)

    assert "383.93" in answer.text
    assert "house rules could not be read" in answer.text
    assert "accepted" not in card.text


async def test_unused_requests_and_dead_offers_are_purged(club):
    answer = await club.ann.slash("icm", stacks=NAMES, payouts="500 300 200")
    dead, agreed = await club.open_deal(), await club.agree()
    await club.cy.click(dead, "Decline")

    await club.skip_days(8)

    assert "kept for 7 days" in (await club.ann.click(answer, "Edit")).text
    assert "no longer stored" in (await club.ann.click(dead, "Counter")).text
    assert (await club.ann.click(agreed, "Record the result")).boxes == {"order": ""}

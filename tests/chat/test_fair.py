import pytest

TABLE = {"stacks": "Ann 55k, Bob 33k, Cy 12k", "payouts": "$500 $300 $200"}
VERDICT = "Cy, $250 is $6.58 under your fair share of $256.58"


async def test_it_advises_the_asker_in_private(club):
    reply = await club.cy.slash("fair", **TABLE, offer="400/350/250")
    assert reply.private
    assert VERDICT in reply.text
    assert not (await club.cy.slash("fair", **TABLE, offer="icm", private=False)).private


async def test_it_asks_for_all_that_is_missing_in_one_form(club):
    form = await club.cy.slash("fair", stacks=TABLE["stacks"])
    assert list(form.boxes) == ["payouts", "offer"]
    assert VERDICT in (await club.cy.submit(form, payouts="$500 300 200", offer="400 350 250")).text


async def test_a_stranger_picks_a_seat(club):
    reply = await club.host.slash("fair", **TABLE, offer="400/350/250")
    assert "reasonable for everyone" in reply.text
    await club.host.pick(reply, "Which player are you?", "Cy")
    assert VERDICT in reply.text


async def test_the_button_under_icm_advises_whoever_presses_it(club):
    table = await club.ann.slash("icm", stacks="me 55k, Bob 33k, Cy 12k", payouts="$500 300 200")
    reply = await club.cy.fill_in(table, "Is an offer fair?", offer="Ann 400, Bob 350, me 250")
    assert reply.private
    assert VERDICT in reply.text


async def test_in_a_message_i_is_its_author(club):
    message = await club.ann.actor.send(club.channel, "I get 400, Bob 350, Cy 250")
    form = await club.cy.long_press(message, "Is this offer fair?")
    assert VERDICT in (await club.cy.submit(form, **TABLE)).text


async def test_a_message_may_hold_the_table_too(club):
    text = "me 55k, Bob 33k, Cy 12k\npayouts: $500 300 200\noffer: I get 400, Bob 350, Cy 250"
    message = await club.ann.actor.send(club.channel, text)
    assert VERDICT in (await club.cy.long_press(message, "Is this offer fair?")).text


async def test_the_offer_becomes_a_card(club):
    reply = await club.cy.slash("fair", **TABLE, offer="I want 270")

    as_asked = await club.cy.click(reply, "Put this offer to a vote")

    assert not as_asked.private
    assert "Accept" in as_asked.controls
    assert "270" in as_asked.text


def column(shown, index):
    return [next(r for r in shown.rows if r[:1] == [n])[index] for n in ("Ann", "Bob", "Cy")]


async def test_the_ask_becomes_a_card_with_the_amounts_shown(club):
    reply = await club.cy.slash("fair", **TABLE, offer="450/330/220", edge="Cy +1%")
    assert "Don't take it." in reply.text
    await club.restart()
    card = await club.cy.click(reply, "Ask for $258")
    assert not card.private
    assert column(card, 1) == column(reply, 3)
    assert column(card, 1)[2] == "258.00"


async def test_an_offer_to_take_has_nothing_to_ask_for(club):
    reply = await club.cy.slash("fair", **TABLE, offer="icm")
    assert "Take it." in reply.text
    assert not [label for label in reply.controls if label.startswith("Ask")]


async def test_the_cards_verdict_leads_to_a_counter(club):
    card = await club.open_deal(payouts="$500 300 200", offer="420 320 260")
    verdict = await club.cy.click(await club.cy.more(card), "Is this fair?")
    assert "Don't take it. Cy, $260 is $28.57 under" in verdict.text
    asked = column(verdict, 3)
    preview = await club.cy.click(verdict, "Ask for $289")
    assert column(card, 1) == ["420", "320", "260"]
    await club.cy.click(preview, "Offer this")
    assert column(card, 1) == asked == ["383.68", "327.32", "289.00"]


async def test_a_capped_chop_has_a_name_of_its_own(club):
    card = await club.open_deal(stacks="Ann 70k, Bob 20k, Cy 10k", split="chip chop")
    assert "Capped chip chop" in card.text
    assert column(card, 1) == ["500.00", "333.33", "166.67"]


async def test_icm_can_be_offered_instead(club):
    reply = await club.cy.slash("fair", **TABLE, offer="I want 270")
    card = await club.cy.click(reply, "Offer ICM instead")
    assert "256.58" in card.text
    assert "270" not in card.text


async def test_another_editor_does_not_become_the_speaker(club):
    reply = await club.cy.slash("fair", **TABLE, offer="I want 270", private=False)
    assert "Cy gets $270" in (await club.ann.fill_in(reply, "Edit")).text


async def test_the_seat_menu_and_the_cards_advice_both_answer(club):
    reply = await club.host.slash("fair", **TABLE, offer="400/350/250", private=False)
    own = await club.dee.pick(reply, "Which player are you?", "Cy")
    assert own.private
    assert VERDICT in own.text
    assert VERDICT not in reply.text

    card = await club.dee.click(own, "Put this offer to a vote")
    assert VERDICT in (await club.cy.click(await club.cy.more(card), "Is this fair?")).text


async def test_a_reworded_offer_must_name_its_speaker(club):
    message = await club.ann.actor.send(club.channel, "I want 450")
    form = await club.cy.long_press(message, "Is this offer fair?")
    anns = await club.cy.submit(form, **TABLE)
    bobs = await club.bob.slash("fair", **TABLE, offer="I want 350", private=False)
    for reply in (anns, bobs):
        refusal = await club.cy.fill_in(reply, "Edit", offer="I want 270")
        assert "name the player" in refusal.text
        assert "Cy gets $270" in (await club.cy.fill_in(refusal, "Fix", offer="Cy gets 270")).text


async def test_an_offer_added_to_anothers_table_is_ones_own(club):
    text = "me 55k, Bob 33k, Cy 12k\npayouts: $500 300 200"
    message = await club.ann.actor.send(club.channel, text)
    form = await club.cy.long_press(message, "Is this offer fair?")
    assert "Cy gets $270" in (await club.cy.submit(form, offer="I want 270")).text


async def test_icm_instead_is_the_fair_share_that_was_shown(club):
    stacks = "Ann 50k, Bob 30k, Cy 20k"
    reply = await club.cy.slash(
        "fair", stacks=stacks, payouts="500 300 200", offer="350 300 250, keep 100"
    )
    card = await club.cy.click(reply, "Offer ICM instead")
    for share in ("333.93", "297.50", "268.57"):
        assert share in reply.text
        assert share in card.text


async def test_an_offer_under_the_payouts_is_not_read_as_more_of_them(club):
    text = "Ann 55k, Bob 33k, Cy 12k\npayouts $500 300 200\nI offer 400/350/250"
    message = await club.ann.actor.send(club.channel, text)
    assert VERDICT in (await club.cy.long_press(message, "Is this offer fair?")).text


BUBBLE = {"stacks": "Ann 120k, Bob 60k, Cy 40k, Dee 20k", "payouts": "$1000 600 400"}


def ask_label(reply):
    (label,) = (label for label in reply.controls if label.startswith("Ask"))
    return label


async def test_nobody_is_told_to_refuse_what_the_leader_was_told_to_ask_for(club):
    reply = await club.ann.slash("fair", **BUBBLE, offer="icm")
    card = await club.ann.click(reply, ask_label(reply))
    assert column(card, 1) == column(reply, 3)
    verdict = await club.host.click(await club.host.more(card), "Is this fair?")
    assert "reasonable for everyone" in verdict.text


async def test_a_leaders_counter_has_the_amounts_of_the_ask(club):
    card = await club.open_deal(stacks=f"{club.ann} 70k, {club.bob} 20k, {club.cy} 10k")
    verdict = await club.ann.click(await club.ann.more(card), "Is this fair?")
    assert "Ask starts from Generous" in verdict.text
    asked = column(verdict, 3)
    await club.ann.click(await club.ann.click(verdict, ask_label(verdict)), "Offer this")
    assert column(card, 1) == asked


async def test_a_range_says_why_it_differs_from_the_splits_of_the_same_name(club):
    reply = await club.cy.slash("fair", **TABLE, offer="icm", edge="+20%", round="5")
    assert "counting the edge, before rounding: ICM" in reply.text


async def test_with_first_prize_left_under_second_the_verdict_accepts_earned_and_generous(club):
    table = {"stacks": "Ann 74k, Bob 53k, Cy 24k, Dee 80k, Ed 13k", "payouts": "500 300 200"}
    for split in ("earned", "generous"):
        reply = await club.host.slash("fair", **table, offer=f"{split}, leave 280")
        assert "reasonable for everyone" in reply.text


async def test_leaving_first_prize_under_second_does_not_raise_what_a_short_stack_pays(club):
    table = {"stacks": "Ann 74k, Bob 53k, Cy 24k, Dee 80k, Ed 13k", "payouts": "500 300 200"}
    plain = await club.cy.slash("fair", **table, offer="earned")
    kept = await club.cy.slash("fair", **table, offer="earned, leave 280")
    losses = [float(next(r for r in each.rows if r[:1] == ["Cy"])[-2]) for each in (plain, kept)]
    assert losses[0] < 0
    assert abs(losses[0] - losses[1]) < 0.05


async def test_a_heads_up_premium_points_to_generous(club):
    card = await club.open_deal(stacks="Ann 70k, Bob 30k", payouts="600 400", split="premium")
    assert "the same as ICM; Generous allows for the leader's skill" in card.text
    await club.ann.click(card, "Accept")
    await club.ann.counter(card, "generous")
    assert ["Ann", "546"] in [row[:2] for row in card.rows]


async def test_the_leaders_words_stay_hers_through_to_the_vote(club):
    question = await club.cy.slash("fair", **TABLE, offer="I take 420, Bob 330 and you get 250")
    assert question.private
    reply = await club.cy.click(question, "Ann")
    assert VERDICT in reply.text
    assert "Ann   420" in (await club.cy.click(reply, "Put this offer to a vote")).text


@pytest.mark.parametrize("split", ["premium", "generous"])
async def test_no_premium_is_promised_where_the_winner_takes_all_heads_up(club, split):
    card = await club.open_deal(stacks="Ann 30k, Bob 10k", payouts="$1000", split=split)
    assert "the same as ICM)" in card.text
    assert "skill" not in card.text


async def test_a_shortfall_from_rounding_is_called_that(club):
    table = {"stacks": "Ann 30k, Bob 5k", "payouts": "$650 350", "round": "10"}
    reply = await club.bob.slash("fair", offer="icm", **table)
    assert "Take it. Bob, $390 is $2.86 under" in reply.text
    assert "only the rounding" in reply.text

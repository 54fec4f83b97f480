"""Part deals, from the words to the settlement, at 120k, 80k, 45k and 25k."""

import pytest

PAYOUTS = "$1000 $600 $400 $200"
LADDER = "make it 900 600 450 250 and keep playing"
TWO_PLACES = "leave 300 for first and 100 for second"


def players(club):
    return club.ann, club.bob, club.cy, club.dee


async def opened(club, **options):
    stacks = "{} 120k, {} 80k, {} 45k, {} 25k".format(*players(club))
    return await club.open_deal(stacks=stacks, payouts=PAYOUTS, **options)


async def agreed(club, words):
    card = await opened(club)
    await club.ann.counter(card, words)
    for player in players(club):
        await player.click(card, "Accept")
    return card


@pytest.mark.parametrize(
    ("words", "heading", "row"),
    [
        (
            "300 each and play for the rest",
            "$300 each now, and $1,000 for the winner",
            ["Ann", "300", "744.44", "+24.58"],
        ),
        (LADDER, "Nothing now, and play on for $900 / $600 / $450 / $250", ["Dee", "401.58"]),
        (TWO_PLACES, "ICM", ["Bob", "498.10", "619.64"]),
        (
            "Ann gives Cy 20, Bob gives Dee 20",
            "ICM, with $20 from Ann to Cy and $20 from Bob to Dee",
            ["Cy", "508.45"],
        ),
    ],
)
async def test_the_card_says_what_the_table_said(club, words, heading, row):
    card = await opened(club)
    await club.ann.counter(card, words)
    assert f"**{heading}" in card.text
    assert row in [cells[: len(row)] for cells in card.rows]


async def test_the_preview_warns_of_ending_under_the_locked_prize(club):
    words = "Ann 400, Bob 400, Cy 400, Dee 150, play for the rest"
    preview = await club.ann.fill_in(await opened(club), "Counter", counter=words)
    assert "This could pay Dee less than the locked prize ($200)." in preview.text
    assert "Offer this" in preview.controls


async def test_the_result_needs_as_many_places_as_the_ladder_pays(club):
    card = await agreed(club, TWO_PLACES)
    assert "The winner gets $300 more and 2nd gets $100 more." in card.text
    assert "give the top 2" in (await club.ann.fill_in(card, "Record the result", order="Cy")).text
    await club.ann.fill_in(card, "Record the result", order="Cy, Dee")
    assert ["Cy", "716.40"] in card.rows
    assert ["Dee", "431.11"] in card.rows
    assert "Of what was left to play for, Cy wins $300 and Dee wins $100." in card.text


async def test_an_earlier_offer_shows_what_it_left_to_play_for(club):
    card = await club.open_deal(keep="100")
    await club.bob.counter(card, "leave 0")
    for player in (club.ann, club.bob, club.cy):
        await player.click(card, "Accept")
    assert ", with 100 to play for" in card.text


async def test_a_night_that_names_only_the_paid_places_pays_them(club):
    await agreed(club, TWO_PLACES)
    asked = await club.ann.slash("night", order="1st Cy, 2nd Dee")
    preview = await club.ann.click(asked, next(iter(asked.controls)))
    assert ["2", "Dee", "431.11"] in preview.rows


async def test_the_last_two_deal_the_top_of_a_new_ladder(club):
    first = await agreed(club, LADDER)
    asked = await club.ann.slash("deal", stacks="Ann 135k, Bob 135k")
    card = await club.ann.click(asked, "The money that is left")
    for player in (club.ann, club.bob):
        await player.click(card, "Accept")
    await club.ann.fill_in(first, "Record the result", order="Bob, Ann, Dee, Cy")
    for row in (["Ann", "750"], ["Bob", "750"], ["Cy", "250"], ["Dee", "450"]):
        assert row in first.rows


async def test_a_later_deal_with_typed_payouts_keeps_the_games_currency(club):
    await club.agree(payouts="$500 $300 $200", keep="100")
    card = await club.ann.slash("deal", stacks="Ann 60k, Bob 40k", payouts="100")
    assert "$100 to split" in card.text

"""After a deal that leaves money to play for, nobody has to type that money again."""

import pytest

HEADS_UP = "Ann 60k, Bob 40k"


@pytest.fixture
async def first(club):
    return await club.agree(payouts="$500 $300 $200", keep="100")


async def test_what_is_left_is_dealt_with_one_tap(club, first):
    asked = await club.ann.slash("deal", stacks=HEADS_UP)
    assert asked.private
    card = await club.ann.click(asked, "The $100 that is left")
    for player in (club.ann, club.bob):
        await player.click(card, "Accept")
    assert "shared what was left: Ann $60, Bob $40" in first.text


async def test_the_whole_deal_can_be_redone_instead(club, first):
    asked = await club.ann.slash("deal", stacks="Ann 40k, Bob 40k, Cy 20k")
    card = await club.ann.click(asked, "All of it: redo the deal")
    assert "$1,000 to split" in card.text
    assert f"**This replaces deal** `{first.code}`" in card.text


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("asker", ["ann", "bob"])
async def test_a_calculation_prices_what_is_left_and_keeps_the_ladder(club, first, asker, private):
    player = getattr(club, asker)
    asked = await player.slash("icm", stacks=HEADS_UP, private=private)
    reply = await player.click(asked, "The $100 that is left")
    assert "Fair shares of $100" in reply.text
    assert ["Ann", "60"] in [row[:2] for row in reply.rows]

    asked = await player.slash("icm", stacks=HEADS_UP, private=private)
    assert "Fair shares of $800" in (await player.click(asked, "All of it, as if no deal")).text


async def test_a_deal_that_left_nothing_asks_nothing(club):
    await club.agree()
    assert not (await club.ann.slash("icm", stacks=HEADS_UP)).private


async def test_the_remembered_table_is_asked_about_too(club, first):
    asked = await club.bob.slash("bubble")
    assert "Prizes: $100" in (await club.bob.click(asked, "The $100 that is left")).text


async def test_a_nights_preview_gives_the_winner_what_was_left(club):
    await club.agree(payouts="$500 $300 $200", split="even", keep="100")  # 300 each.
    preview = await club.ann.slash("night", order="Bob, Ann, Cy")
    assert ["1", "Bob", "400"] in preview.rows
    assert ["1", "Bob", "400"] in (await club.ann.click(preview, "Save")).rows

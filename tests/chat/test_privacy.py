import pytest

from tests.chat.club import everything_stored
from tests.chat.test_nights import saved


async def test_forget_erases_a_person_and_leaves_the_amounts(club):
    side = club.guild.create_text_channel("side")
    await club.bob.slash("icm", stacks="Bob 5k, Eve 3k", payouts="70 30", where=side)
    await club.dee.slash("icm", stacks="bob 5k, Eve 3k", payouts="70 30", where=side)
    agreed, unfinished = await club.agree(opener=club.bob), await club.open_deal()

    question = await club.bob.slash("forget")
    assert str(club.bob.id) in everything_stored(club)
    await club.bob.click(question, "Erase for good")

    assert question.text.startswith("Erased from 2 deals.\nA name typed")
    assert str(club.bob.id) not in everything_stored(club)
    assert "bob" not in everything_stored(club).lower()
    assert ["Erased", "2", "327.50"] in agreed.rows
    assert unfinished.text.startswith("**Cancelled")
    standings = await club.ann.slash("league season", view="standings")
    assert ["1", "Ann", "1", "383.93", "0"] in standings.rows
    assert "Erased" not in standings.text


async def test_forget_spares_other_peoples_calculations(club):
    theirs = await club.dee.slash("icm", stacks="Lucy 5k, Cyrus 3k", payouts="70 30")
    await club.agree()

    await club.cy.click(await club.cy.slash("forget"), "Erase for good")

    assert (await club.dee.click(theirs, "Edit")).boxes["stacks"] == "Lucy 5k, Cyrus 3k"


async def test_an_admin_erases_someone_with_no_discord(club):
    card = await club.open_deal(stacks="Ann 50k, Zoltan 30k")
    await club.ann.fill_in(
        await club.ann.more(card), "Confirm for…", seats=["0", "1"], answer=["accept"]
    )

    await club.host.click(await club.host.slash("league forget", player="zoltan"), "Erase for good")

    assert "zoltan" not in everything_stored(club).lower()
    assert "Agreed" in card.text


async def test_an_admin_erases_the_server(club):
    await club.host.slash("league rules", round="5")
    await club.agree()

    await club.host.click(await club.host.slash("league erase"), "Erase for good")

    assert str(club.guild.id) not in everything_stored(club)
    assert str(club.ann.id) not in everything_stored(club)
    assert "Round to" not in (await club.ann.slash("league rules")).text


async def test_removing_the_bot_erases_the_server_after_thirty_days(club):
    await club.agree()
    await club.remove_bot()

    await club.skip_days(29)
    assert str(club.ann.id) in everything_stored(club)
    await club.skip_days(2)
    assert str(club.ann.id) not in everything_stored(club)


async def test_a_server_that_is_back_is_not_erased(club):
    await club.agree()
    await club.storage.servers.set_removed(club.guild.id, club.env.bot.user.created_at)

    await club.skip_days(40)

    assert await club.storage.servers.known() == {club.guild.id: None}


@pytest.mark.parametrize("asked", ["O’Zed", "o'zed"])
async def test_a_name_is_found_and_erased_whichever_apostrophe_was_typed(club, asked):
    card = await club.open_deal(stacks="Ann 50k, O’Zed 30k")
    await club.ann.fill_in(
        await club.ann.more(card), "Confirm for…", seats=["0", "1"], answer=["accept"]
    )
    await saved(club, order="Eve, O’Zed, Ann, Dot", date="2025-11-05")
    assert card.code in (await club.host.slash("league history", player=asked)).text

    question = await club.host.slash("league forget", player=asked)

    assert "1 deal and 1 night" in (await club.host.click(question, "Erase for good")).text
    assert "zed" not in everything_stored(club).lower()

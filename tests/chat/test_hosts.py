"""A host who is not playing. With 75k to 25k for 500 and 300, Mike agrees 450 and Sue 350."""

from tests.chat.club import Outcome

TABLE = {"stacks": "Mike 75k, Sue 25k", "payouts": "500 300"}


async def answer_for(host, card, *seats):
    asked = await host.click(card, "Accept")
    menu = asked.controls["Only some agreed…"]["custom_id"]
    return Outcome(await host.actor.select(asked.message, list(seats), custom_id=menu))


async def counted(club):
    """Return the names in the season, and those in the standings."""
    pages = [
        (await club.cy.slash("league season", view=view)).rows for view in ("table", "standings")
    ]
    return [
        {row[1] for row in rows if row and row[0].isdigit() and row[1].istitle()} for rows in pages
    ]


async def owed(club):
    return [
        line for line in (await club.cy.slash("league owed")).text.split("\n") if "owes" in line
    ]


async def test_a_host_runs_a_whole_deal_and_is_no_player(club):
    card = await club.open_deal(club.dee, **TABLE)
    await answer_for(club.dee, card, "0")
    assert "Agreed" not in card.text
    await answer_for(club.dee, card, "0", "1")
    await club.dee.fill_in(card, "Record the result", order="Mike")

    assert f"**Mike and Sue** vouched for by the opener, {club.dee}" in card.text
    assert await counted(club) == [{"Mike", "Sue"}] * 2


async def test_a_host_cannot_answer_for_a_player_who_took_their_seat_meanwhile(club):
    card = await club.open_deal(club.dee, **TABLE)
    asked = await club.dee.click(card, "Accept")
    await club.bob.pick(await club.bob.more(card), "Claim your seat", "Sue")
    assert "for themselves" in (await club.dee.pick(asked, "Only some agreed…", "Sue")).text
    assert f"⏳ **Sue** {club.bob}" in card.text


async def test_the_hosts_list_does_not_show_who_has_voted_in_secret(club):
    card = await club.open_deal(club.dee, secret=True, **TABLE)
    await club.bob.click(await club.bob.click(card, "Accept"), "Sue")
    shown = (await club.dee.click(card, "Accept")).controls
    assert [option["label"] for option in shown["Only some agreed…"]["options"]] == ["Mike", "Sue"]
    assert "I am Sue" in shown


async def test_a_games_next_card_seats_whoever_held_the_name(club):
    first = await club.open_deal(club.dee, **TABLE)
    await club.bob.click(await club.bob.click(first, "Accept"), "Sue")
    second = await club.open_deal(club.dee, stacks="Sue 60k, Mike 40k", payouts="500 300")
    assert f"⏳ **Sue** {club.bob}" in second.text


async def test_a_wrong_holder_is_put_right_and_the_season_and_debts_follow(club):
    await club.host.slash("league rules", paid_by="site")
    card = await club.open_deal(club.dee, **TABLE)
    await club.dee.click(await club.dee.click(card, "Accept"), "I am Mike")
    await club.bob.click(await club.bob.click(card, "Accept"), "Sue")
    await club.dee.fill_in(card, "Record the result", order="Sue, Mike")
    assert await owed(club) == ["Bob owes Dee **150**"]

    assert "An admin can move" in (await club.cy.click(card, "Wrong player?")).text
    dodge = await club.bob.click(await club.bob.click(card, "Wrong player?"), "I am not Sue")
    assert "only an admin" in dodge.text
    await club.dee.click(await club.dee.click(card, "Wrong player?"), "I am not Mike")
    assert await owed(club) == ["Bob owes Mike (typed) **150**"]
    assert await counted(club) == [{"Mike", "Bob"}] * 2

    await club.host.fill_in(card, "Wrong player?", seat=["0"], holder=[club.ann.actor])
    assert await owed(club) == ["Bob owes Ann **150**"]
    assert await counted(club) == [{"Ann", "Bob"}] * 2
    assert f"{club.ann} accepted" not in card.text


async def test_a_host_paid_deal_leaves_a_name_free_to_take_but_never_its_money(club):
    await club.host.slash("league rules", paid_by="host")
    card = await club.open_deal(club.dee, **TABLE)
    await answer_for(club.dee, card, "0", "1")
    await club.dee.fill_in(card, "Record the result", order="Sue, Mike")

    assert "added" in (await club.ann.slash("league player", add="Mike")).text
    assert await counted(club) == [{"Ann", "Sue"}] * 2
    await club.dee.click(card, "The site pays instead")
    assert await owed(club) == ["Sue (typed) owes Mike (typed) **150**"]

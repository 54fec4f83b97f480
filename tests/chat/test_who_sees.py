"""Heads-up with 75k to 25k for 500 and 300, Bob owes Ann 150 when the site pays him first prize."""

import discord

from tests.chat.test_owed import open_debt


async def played(club, where):
    await club.host.slash("league rules", paid_by="site")
    stacks = f"{club.ann} 75k, {club.bob} 25k"
    card = await club.open_deal(stacks=stacks, payouts="500 300", where=where)
    for player in (club.ann, club.bob):
        await player.click(card, "Accept")
    await club.ann.fill_in(card, "Record the result", order="Bob, Ann")
    return card.code


async def delete(club, room):
    club.env.backend.delete_channel(room.id)
    await club.env.settle()


async def sees(member, code):
    """Whether they are shown the debt, the night and the night's points."""
    owed, nights, season = [
        (await member.slash(f"league {page}")).text for page in ("owed", "history", "season")
    ]
    return ["Bob owes Ann **150**" in owed, code in nights, "Bob" in season]


async def test_a_channel_that_was_open_to_all_stays_so_once_deleted(club):
    room = club.guild.create_text_channel("old")
    code = await played(club, room)
    await delete(club, room)

    assert await sees(club.dee, code) == [True] * 3
    for page in ("owed", "history"):
        assert "⚠️ Some" not in (await club.dee.slash(f"league {page}")).text
    assert "⚠️ Some" not in (await club.dee.slash("league season", view="standings")).text
    await club.ann.click(await open_debt(club.ann), "Mark 150 paid")
    assert "No open debts" in (await club.dee.slash("league owed")).text


async def test_a_deleted_private_channel_keeps_its_records_for_their_players_alone(club):
    room = club.private_channel("back-room", club.ann, club.bob)
    code = await played(club, room)
    await delete(club, room)

    assert await sees(club.ann, code) == await sees(club.bob, code) == [True] * 3
    assert await sees(club.dee, code) == await sees(club.host, code) == [False] * 3
    assert "Bob" not in (await club.ann.slash("league season", share=True)).text
    await club.ann.click(await open_debt(club.ann), "Mark 150 paid")
    assert "No open debts" in (await club.bob.slash("league owed")).text


async def test_a_screen_name_opens_no_deleted_private_night(club):
    room = club.private_channel("back-room", club.ann)
    preview = await club.ann.slash("night", where=room, order="Shark, Donk", payouts="40")
    await club.ann.click(preview, "Save")
    await delete(club, room)

    await club.dee.slash("league player", add="Shark")
    assert "Donk" not in (await club.dee.slash("league season")).text


async def test_seeing_a_channel_without_its_history_shows_none_of_its_records(club):
    no_history = {club.dee.actor: discord.PermissionOverwrite(read_message_history=False)}
    code = await played(club, club.guild.create_text_channel("live", overwrites=no_history))

    assert await sees(club.cy, code) == [True] * 3
    assert await sees(club.dee, code) == [False] * 3
    assert "Bob" not in (await club.cy.slash("league season", share=True)).text

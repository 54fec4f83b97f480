"""What the bot cannot show, redraw or erase, it says."""

from dataclasses import replace
from datetime import timedelta

import discord
import pytest

from bot.storage.places import Place
from icm_core.deal.state import Correction
from tests.chat.club import everything_stored
from tests.tables import NOW, agreed

LEFT_OUT = "Some deals are left out"
READS = {"league history": {}, "league season": {"view": "standings"}, "league export": {}}


@pytest.fixture
def closed_room(club):
    """A channel that Ann, Bob, Cy and the host can see, but neither Dee nor the bot."""
    return club.private_channel("closed", club.ann, club.bob, club.cy, club.host)


async def forget(person, command="forget", **options):
    question = await person.slash(command, **options)
    await person.click(question, "Erase for good")
    return question.text


@pytest.mark.parametrize("command", READS)
async def test_a_reader_is_told_of_hidden_deals_and_nothing_about_them(club, closed_room, command):
    await club.agree(stacks=f"{club.ann} 5k, {club.bob} 3k, {club.cy} 1k")
    assert LEFT_OUT not in (await club.dee.slash(command, **READS[command])).text
    place = Place(club.guild.id, closed_room.id, closed_room.id)
    hidden = await club.storage.deals.add(agreed(), place)

    told = (await club.dee.slash(command, **READS[command])).text

    assert LEFT_OUT in told
    assert hidden.code not in told
    assert LEFT_OUT not in (await club.ann.slash(command, **READS[command])).text


async def test_a_search_cannot_find_out_who_is_in_a_hidden_deal(club, closed_room):
    await club.storage.deals.add(agreed(), Place(club.guild.id, closed_room.id, closed_room.id))
    for search in ({"player": "Ann"}, {"player": "Zed"}, {"date": "1999"}):
        assert LEFT_OUT in (await club.dee.slash("league history", **search)).text


async def test_unagreed_deals_and_other_servers_deals_are_not_missing(club, closed_room):
    await club.open_deal(where=closed_room)
    await club.storage.deals.add(agreed(), Place(club.guild.id + 1, 5, 5))
    assert LEFT_OUT not in (await club.dee.slash("league history")).text


async def test_a_deleted_channels_deals_are_missed_and_erase_says_so(club):
    room = club.private_channel("old", club.ann, club.bob, club.cy, club.host)
    card = await club.agree(where=room)
    code = card.code
    assert "hidden from you" not in (await club.host.slash("league erase")).text
    club.env.backend.delete_channel(room.id)
    await club.env.settle()

    for command in READS:
        assert LEFT_OUT in (await club.ann.slash(command, **READS[command])).text
    question = (await club.host.slash("league erase")).text
    assert "lacks the house rules" in question
    assert "hidden from you" in question
    owners = club.guild.create_role("Owners", permissions=discord.Permissions(administrator=True))
    owner = club.join("Owner", roles=[owners])
    history = (await owner.slash("league history")).text
    assert code in history
    assert LEFT_OUT not in history
    assert "could not redraw" not in (await owner.void(code)).text


async def test_a_deal_where_the_bot_cannot_view_warns_of_it(club, closed_room):
    warning = await club.ann.slash("deal", stacks="5k 3k", payouts="70 30", where=closed_room)
    assert warning.private
    assert "I cannot view this channel" in warning.text


async def test_a_void_says_when_the_card_still_reads_agreed(club, closed_room):
    card = await club.agree(where=closed_room)

    voided = await club.host.void(card.code)

    assert "Agreed" in card.text
    assert "could not redraw its card" in voided.text
    assert voided.text.endswith(f"/{club.guild.id}/{closed_room.id}/{card.message.id}")


async def test_forget_points_to_each_card_that_it_could_not_redraw(club, closed_room):
    redrawn, stuck = await club.agree(), await club.agree(where=closed_room)

    report = await forget(club.bob)

    assert "Erased from 2 deals" in report
    assert "still on 1 card " in report
    assert str(stuck.message.id) in report
    assert str(redrawn.message.id) not in report


async def test_forget_gives_a_way_on_for_typed_seats(club):
    await club.open_deal(stacks="Ann 5k, Dee 3k")
    report = await forget(club.dee)
    assert "Erased from 0 deals" in report
    assert "/league forget" in report


async def test_an_opener_erases_a_typed_name_only_from_their_deals_outside_a_league(club):
    deal = agreed()
    deal = replace(deal, seats=(replace(deal.seats[0], name="Zed", holder=None), *deal.seats[1:]))
    annes = replace(deal, opener=club.ann.id)
    anothers = replace(deal, offers=(replace(deal.offer, by=club.ann.id),))
    stored = [
        await club.storage.deals.add(one, Place(server, chat, chat))
        for chat, (one, server) in enumerate([(annes, None), (anothers, None), (annes, 9)], 1)
    ]

    await forget(club.ann, name="zed")

    left = [(await club.storage.deals.get(one.code)).deal.seats[0].name for one in stored]
    assert left == ["Erased 1", "Zed", "Zed"]


async def test_asking_to_erase_a_typed_name_does_not_leave_it_stored(club):
    await forget(club.ann, name="Zebedee")
    assert "Zebedee" not in everything_stored(club)


async def test_forget_leaves_the_pool_note_and_a_reason_that_names_nobody(club):
    card = await club.agree(payouts="50% 30% 20%", pool="10 x 100")
    await club.host.void(card.code, reason="wrong stacks")

    await forget(club.bob)

    assert "wrong stacks" in card.text
    record = await club.host.slash("league history", deal=card.code)
    assert "Pool: 10 entries at 100" in record.text


@pytest.mark.parametrize("seat_name", ["Bob", "Bobby99"])
async def test_a_moved_seat_does_not_say_who_was_erased(club, seat_name):
    deal = agreed()
    seat = replace(deal.seats[1], name=seat_name, holder=None, named_after=None)
    moved = (Correction(1, club.bob.id, None, NOW - timedelta(minutes=1)),)
    deal = replace(deal, seats=(deal.seats[0], seat, deal.seats[2]), corrections=moved)
    place = Place(club.guild.id, club.channel.id, club.channel.id)
    code = (await club.storage.deals.add(deal, place)).code

    await forget(club.bob)

    record = await club.ann.slash("league history", deal=code)
    assert "moved a seat from an erased person" in record.text
    if seat_name == "Bob":
        assert "bob" not in everything_stored(club).lower()


async def test_the_name_leaves_the_standings_of_someone_who_once_took_their_seat(club):
    place = Place(club.guild.id, club.channel.id, club.channel.id)
    deal = agreed()
    ann, bob, cy = deal.seats
    dee = replace(bob, name="Dee", holder=club.dee.id, named_after=club.dee.id)
    await club.storage.deals.add(replace(deal, seats=(ann, dee, cy)), place)
    taken = replace(dee, name="Bob", named_after=club.bob.id)
    mistake = await club.storage.deals.add(replace(deal, seats=(ann, taken, cy)), place)
    await club.host.void(mistake.code)

    await forget(club.bob)

    assert "bob" not in everything_stored(club).lower()


async def test_erase_warns_of_a_hidden_night_that_had_no_deal(club):
    room = club.private_channel("old", club.ann, club.bob, club.cy)
    preview = await club.ann.slash("night", where=room, order="Ann, Bob", payouts="40")
    await club.ann.click(preview, "Save")
    club.env.backend.delete_channel(room.id)
    await club.env.settle()

    assert "hidden from you" in (await club.host.slash("league erase")).text
    assert "Some nights are left out" in (await club.host.slash("league export")).text

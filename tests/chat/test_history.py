"""/league history: games with their deals, their records, and voiding."""

from tests.chat.club import open_club
from tests.chat.test_nights import saved
from tests.released.old_messages import send_form


async def replaced(club):
    first, second = await club.agree(), await club.open_deal(split="even")
    for player in (club.ann, club.bob, club.cy):
        await player.click(second, "Accept")
    return first.code, second.code


async def test_a_typed_night_and_a_deal_are_in_one_list(club):
    await saved(club, order="Dot, Eve, Fay", rebuys="Dot 1")
    card = await club.agree()

    listed = (await club.dee.slash("league history")).text

    assert "1st Dot · 2nd Eve · 3rd Fay" in listed
    assert "Ann 383.93 · Bob 327.50 · Cy 288.57" in listed
    by_player = (await club.dee.slash("league history", player="eve")).text
    assert "1st Dot" in by_player
    assert card.code not in by_player


async def test_a_replaced_deals_game_is_found_by_either_code(club):
    first, second = await replaced(club)

    night = await club.dee.slash("league history", deal=first)
    deal = await club.dee.slash("league history", deal=second)

    assert "333.33" in night.text
    assert (await club.dee.pick(deal, "More of this game", "Night")).text == night.text
    assert (await club.dee.pick(night, "More of this game", "Deal")).text == deal.text
    assert "383.93" in (await club.dee.pick(night, "More of this game", "Replaced deal")).text


async def test_a_menu_is_redrawn_so_that_the_same_pick_works_again(club):
    card = await club.agree()
    listed = await club.dee.slash("league history")

    for _ in range(2):
        before = len(club.env.http_requests)
        assert (await club.dee.pick(listed, "Open a record", "Deal")).code == card.code
        first = next(r for r in club.env.http_requests[before:] if r.path.endswith("/callback"))
        assert first.json["type"] == 7  # An edit of the menu's own message.
    assert listed.text.startswith("**History")


async def test_older_is_offered_only_with_older_games_and_is_never_empty(club):
    for keep in range(1, 7):
        await club.agree(keep=str(keep))
    assert "Older" not in (await club.dee.slash("league history")).controls
    room = club.private_channel("room", club.ann, club.bob, club.cy, club.dee)
    await club.agree(where=room)
    listed = await club.dee.slash("league history")
    club.env.backend.delete_channel(room.id)
    await club.env.settle()

    await club.dee.click(listed, "Older")

    assert listed.text.count("Deal at") == 6
    assert list(listed.controls) == ["Open a record"]


async def test_only_an_admin_is_offered_void_and_only_while_the_deal_stands(club):
    card = await club.agree()
    assert "Void" not in (await club.ann.slash("league history", deal=card.code)).controls
    record = await club.host.slash("league history", deal=card.code)
    assert "up to 100" in (await club.host.fill_in(record, "Void", reason="x" * 101)).text

    await club.host.fill_in(record, "Void", reason="wrong stacks")

    assert "is void" in record.text
    assert "wrong stacks" in card.text
    assert "Void" not in (await club.host.slash("league history", deal=card.code)).controls
    assert card.code in (await club.dee.slash("league history", player="Ann")).text


async def test_an_admin_who_has_lost_the_role_cannot_finish_a_void(club):
    role = club.guild.create_role("Director")
    director = club.join("Director", roles=[role])
    await club.host.slash("league rules", admin_role=role)
    card = await club.agree()
    form = await director.click(await director.slash("league history", deal=card.code), "Void")
    await club.host.slash("league rules", admin_role=club.guild.create_role("Other"))

    assert "needs Manage Server" in (await director.submit(form)).text
    assert "Voided" not in card.text


async def test_voiding_a_dealt_night_voids_the_deal_that_stands(club):
    first, second = await replaced(club)
    assert f"`{second}` is void" in (await club.host.void(first)).text


async def test_the_seasons_buttons_answer_privately_under_a_shared_table(club):
    await club.agree(where=club.private_channel("room", club.ann, club.bob, club.cy))
    shared = await club.ann.slash("league season", share=True)

    standings = await club.ann.click(shared, "Deal standings")

    assert standings.private
    assert "383.93" in standings.text
    assert "Ann" not in shared.text
    assert "No agreed deals" in (await club.dee.click(shared, "Deal standings")).text
    assert "calendar year" in (await club.dee.click(shared, "All seasons")).text


async def test_an_admin_cannot_void_a_deal_that_is_out_of_their_sight(club):
    card = await club.agree(where=club.private_channel("room", club.ann, club.bob, club.cy))
    told = await send_form(club.host, f"void-deal:{card.code}", reason="")
    assert "no deal or night with that code" in told.text
    assert "Voided" not in card.text


async def test_a_shared_race_leaves_out_a_private_channels_nights(tmp_path):
    async with open_club(f"sqlite:///{tmp_path}/bot.db", charts=True) as club:
        await saved(club, order="Dot, Eve, Fay", rebuys="Dot 1")
        await club.agree(where=club.private_channel("room", club.ann, club.bob, club.cy))
        for share in (True, False):
            (picture,) = (await club.ann.slash("league season", share=share)).files.values()
            assert "1 Dot: 3" in picture.description
            assert ("Ann" in picture.description) != share

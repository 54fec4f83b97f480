"""/night and the game that it belongs to."""

import pytest

from tests.chat.test_nights import draft, saved, season
from tests.released.old_messages import press

STACKS = "Ann 50k, Bob 30k, Cy 20k"
EVEN = {"payouts": "400 300 200", "split": "even"}  # 300 each.


async def picked(who, shown, *names):
    for name in names:
        prompt = next(label for label in shown.controls if label.startswith("Who "))
        shown = await who.pick(shown, prompt, name)
    return shown


async def test_a_host_records_a_game_with_taps_alone_and_is_no_player(club):
    await club.host.slash("icm", stacks=f"{club.ann} 50k, Bob 30k, Cy 20k", payouts="$70 $30")
    picker = await picked(club.host, await club.host.slash("night"), "Bob")
    await club.restart()

    preview = await picked(club.host, await club.host.click(picker, "Undo"), "Cy", "Ann")
    posted = await club.host.click(preview, "Save")

    assert ["1", "Cy", "70"] in posted.rows
    assert (await season(club)).keys() == {"Cy", "Ann", "Bob"}
    assert "by Discord account" not in posted.text


async def test_a_seat_called_me_is_not_whoever_picks_it(club):
    await club.ann.slash("icm", stacks="me 50k, Bob 30k, Cy 20k", payouts="$70 $30")
    preview = await picked(club.host, await club.host.slash("night"), "Bob", "Cy")
    await club.host.click(preview, "Save")
    assert "Host" not in await season(club)


async def test_those_who_are_not_picked_are_still_entrants(club):
    await club.host.slash("icm", stacks=f"{STACKS}, Dot 5k", payouts="$70 $30")
    picker = await picked(club.host, await club.host.slash("night"), "Dot", "Cy")
    await club.host.click(await club.host.click(picker, "Skip the rest"), "Save")
    assert (await season(club)).keys() == {"Ann", "Bob", "Cy", "Dot"}


async def test_a_night_takes_its_own_games_payouts_and_no_others(club):
    await club.ann.slash("icm", stacks=STACKS, payouts="$70 $30")
    await club.dee.slash("icm", stacks="Xan 5k, Yves 3k, Zoe 2k", payouts="$700 $300")

    assert ["1", "Cy", "70"] in (await club.ann.slash("night", order="Cy, Ann, Bob")).rows
    assert {"Game 1", "Game 2"} < (await club.ann.slash("night")).controls.keys()
    question = await club.ann.slash("night", order="Kit, Lou, Max")
    assert "payouts are needed" in (await club.ann.click(question, "Another game")).text


async def test_a_typed_night_gives_its_deal_a_result_and_counts_once(club):
    card = await club.agree(**EVEN)
    preview = await club.ann.slash("night", order="Cy (rebuy), Ann, Bob, Dot", buyin="180")
    await club.ann.click(preview, "Save")

    wanted = {"Cy": "4 1 1 -60", "Ann": "3 1 0 +120", "Bob": "2 1 0 +120", "Dot": "1 1 0 -180"}
    assert await season(club) == wanted
    assert "Correct the result" in card.controls


@pytest.mark.parametrize("order", ["Cy, Ann, Bob", "RiverRat, Shark, Donk"])
async def test_a_night_typed_21_hours_after_its_deal_is_asked_about(club, order):
    await club.agree(**EVEN)
    await club.skip_days(21 / 24)

    question = await club.ann.slash("night", order=order, payouts="400 300 200", buyin="250")
    assert "Save" not in question.controls
    await club.ann.click(await club.ann.click(question, "That game"), "Save")

    table = await season(club)
    assert {name: row.split()[1::2] for name, row in table.items()} == {
        name: ["1", "+50"] for name in ("Ann", "Bob", "Cy")
    }


async def test_names_that_fit_nobody_in_the_deal_are_not_dropped_in_silence(club):
    await club.agree(**EVEN)
    question = await club.ann.slash("night", order="Dot, Eve, Flo, Gus")
    preview = await club.ann.click(question, "That game")
    assert "I took Dot, Eve and Flo to be in the deal" in preview.text

    preview = await club.ann.click(preview, "They went out earlier")
    places = [row[:2] for row in preview.rows]
    assert all(row in places for row in (["4", "Dot"], ["5", "Eve"], ["6", "Flo"], ["7", "Gus"]))


async def test_fewer_names_than_the_deal_has_may_have_gone_out_earlier_too(club):
    await club.agree(**EVEN)
    question = await club.ann.slash("night", order="Dot, Eve")
    preview = await club.ann.click(question, "That game")
    preview = await club.ann.click(preview, "They went out earlier")
    assert all(row in [row[:2] for row in preview.rows] for row in (["4", "Dot"], ["5", "Eve"]))


async def test_attached_screen_names_place_a_deals_players(club):
    await club.cy.slash("league player", add="RiverRat")
    await club.bob.slash("league player", add="Shark")
    await club.agree(**EVEN)
    question = await club.ann.slash("night", order="RiverRat, Shark, Donk", buyin="300")
    await club.ann.click(await club.ann.click(question, "That game"), "Save")
    assert await season(club) == {"Cy": "3 1 1 0", "Bob": "2 1 0 0", "Ann": "1 1 0 0"}


async def test_a_copy_of_a_hidden_night_gives_nothing_away_and_counts_once(club):
    back = club.private_channel("back", club.ann, club.host)
    unsuspecting = await draft(club, club.dee)
    await saved(club, where=back)

    preview = await draft(club, club.dee)
    assert (preview.text, preview.controls.keys()) == (
        unsuspecting.text,
        unsuspecting.controls.keys(),
    )
    await club.dee.click(preview, "Save")
    assert (await season(club))["Cy"] == (await season(club, club.ann))["Cy"] == "4 1 1 +50"

    pair = await club.host.click(await club.host.slash("league history"), "Likely duplicates (1)")
    await club.host.click(pair, "Count both")
    assert (await season(club, club.ann))["Cy"] == "8 2 2 +100"


async def test_a_hidden_deal_is_counted_once(club):
    await club.agree(where=club.private_channel("back", club.ann, club.bob, club.cy), **EVEN)
    preview = await club.dee.slash(
        "night", order=f"{club.cy}, Ann, Bob, Dee", payouts="400 300 200"
    )
    await club.dee.click(preview, "Save")
    assert "1 night, ordered by" in (await club.ann.slash("league season")).text


async def test_a_result_typed_elsewhere_says_nothing_there_of_a_hidden_deal(club):
    back = club.private_channel("back", club.ann, club.bob, club.cy)
    await club.agree(where=back, **EVEN)
    done = await club.ann.click(await club.ann.slash("night", order="Cy, Ann, Bob"), "Save")

    assert all(message.ephemeral for message in done.result.followups)
    assert (await season(club, club.ann))["Cy"] == "3 1 1"


async def test_an_order_that_stops_at_the_deal_keeps_the_earlier_prizes(club):
    await club.ann.slash("icm", stacks=f"{STACKS}, Dot 5k, Eve 1k", payouts="400 300 200 100")
    card = await club.open_deal(**EVEN)
    for player in (club.ann, club.bob, club.cy):
        await player.click(card, "Accept")
    preview = await club.ann.slash("night", order="Cy, Ann, Bob")
    assert ["4", "(unnamed)", "100"] in preview.rows


@pytest.mark.parametrize("which", [0, 1])
async def test_an_admin_is_shown_likely_duplicates_and_voids_one(club, which):
    await club.agree(**EVEN)
    order = f"{club.cy} {club.ann} {club.bob}"
    preview = await club.ann.slash("night", order=order, payouts="400 300 200")
    await club.ann.click(await club.ann.click(preview, "Another game"), "Save")
    assert (await season(club))["Cy"].split()[1] == "2"
    assert list((await club.ann.slash("league history")).controls) == ["Open a record"]

    listed = await club.host.slash("league history")
    route = listed.controls["Likely duplicates (1)"]["custom_id"]
    assert "needs Manage Server" in (await press(club.ann, route)).text
    pair = await club.host.click(listed, "Likely duplicates (1)")
    await club.host.fill_in(pair, list(pair.controls)[which], reason="Entered twice")

    assert (await season(club))["Cy"].split()[1] == "1"
    assert list((await club.host.slash("league history")).controls) == ["Open a record"]


async def test_a_correction_shows_names_and_keeps_their_people(club):
    form = await club.ann.click(await saved(club), "Correct")
    assert form.boxes["order"].split()[1::2] == ["Cy", "Ann", "Bob", "Dot"]
    assert "<@" not in str(form.boxes)

    preview = await club.ann.submit(form, order="bob, ann, cy, Dot")

    assert "not by Discord account: Dot." in preview.text


async def test_an_older_form_cannot_overwrite_a_newer_correction(club):
    posted = await saved(club)
    opened = await club.ann.pick(await club.ann.slash("league history"), "Open a record", "Night")
    form = await club.ann.click(opened, "Correct")
    preview = await club.ann.fill_in(opened, "Correct", order="Dot, Ann, Bob, Cy")
    await club.host.click(
        await club.host.fill_in(posted, "Correct", order="Bob, Ann, Cy, Dot"), "Save"
    )

    assert "has changed since" in (await club.ann.submit(form, buyin="25")).text
    assert "has changed since" in (await club.ann.click(preview, "Save")).text
    assert (await season(club))["Bob"] == "4 1 1 +50"


async def test_a_whole_evening_has_nothing_typed_twice(club):
    """Five pay 200 each, and the last two chop their prizes evenly."""
    host = club.host
    posted = await host.slash("payouts", entries="5", buyin="200", paid="3")
    first, second, third = (int(row[1]) for row in posted.rows if row[0] in ("1st", "2nd", "3rd"))
    await host.slash("icm", stacks=f"{club.ann} 40k, {club.bob} 30k, {club.cy} 20k, Dot 9k, Eve 1k")
    await host.slash("icm", stacks="Ann 60k, Bob 40k")
    card = await host.slash("deal", split="even")
    card.after = len(card.result.followups)
    for player in (club.ann, club.bob):
        await player.click(card, "Accept")

    preview = await picked(host, await host.slash("night"), "Bob", "Cy", "Dot")
    await host.click(preview, "Save")

    assert await season(club) == {
        "Bob": f"5 1 1 +{(first + second) // 2 - 200}",
        "Ann": f"4 1 0 +{(first + second) // 2 - 200}",
        "Cy": f"3 1 0 +{third - 200}",
        "Dot": "2 1 0 -200",
        "Eve": "1 1 0 -200",
    }
    assert "Correct the result" in card.controls


async def test_a_written_pool_comes_before_what_the_game_remembers(club):
    await club.ann.slash("payouts", entries="14", buyin="40+5", rebuys="3", paid="3")
    question = await club.ann.slash("night", order="Ann, Bob, Cy", pool="14 x 40+5 + 3 rebuys")
    preview = await club.ann.click(question, "That game")
    assert "Paid in 765, paid out 680." in preview.text  # 17 at 45, and at 40.

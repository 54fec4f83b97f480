import json

import discord
import pytest

from tests.chat.club import everything_stored
from tests.released.old_messages import press


async def draft(club, who=None, **options):
    order = f"{club.cy} {club.ann} {club.bob} Dot"
    options = {"order": order, "payouts": "70% 30%", "buyin": "20", "rebuys": "Ann 1"} | options
    return await (who or club.ann).slash("night", **options)


async def saved(club, **options):
    return await club.ann.click(await draft(club, **options), "Save")


async def set_season(club, **options):
    await club.host.click(await club.host.slash("league season", **options), "Save")


async def season(club, who=None, **options):
    """Each player's points, nights, wins and profit, from however many panels there are."""
    table = {}
    for row in (await (who or club.dee).slash("league season", **options)).rows:
        if len(row) > 2 and row[0].isdecimal() and not row[1].startswith("night"):
            table[row[1]] = f"{table.get(row[1], '')} {' '.join(row[2:])}".strip()
    return table


async def test_a_night_is_shown_first_and_counts_once_it_is_saved(club):
    preview = await draft(club)
    assert preview.private
    assert ["2", "Ann", "30", "-10"] in preview.rows  # 30% of 5 x 20, less two buy-ins.
    assert await season(club) == {}

    posted = await club.ann.click(preview, "Save")

    assert not posted.private
    wanted = {"Cy": "4 1 1 +50", "Ann": "3 1 0 -10", "Bob": "2 1 0 -20", "Dot": "1 1 0 -20"}
    assert await season(club) == wanted
    assert "ordered by points, then wins" in (await club.dee.slash("league season")).text


async def test_a_double_click_saves_one_night(club):
    preview = await draft(club)
    save = preview.controls["Save"]["custom_id"]
    await club.ann.click(preview, "Save")
    await press(club.ann, save)
    assert (await season(club))["Cy"] == "4 1 1 +50"


async def test_two_people_who_record_one_game_make_one_night(club):
    first, second = await draft(club), await draft(club, club.bob, order="cy, ann, bob, Dot")
    await club.ann.click(first, "Save")

    warned = await club.bob.click(second, "Save")

    assert "Which game is this?" in warned.text
    assert len(await season(club)) == 4
    await club.bob.click(await club.bob.click(warned, "Another game"), "Save")
    assert (await season(club))["Dot"] == "2 2 0 -40"


async def test_a_screen_name_is_the_same_player(club):
    await club.cy.slash("league player", add="RiverRat")
    await saved(club)
    preview = await draft(club, order=f"RiverRat, {club.ann}", rebuys="Ann")
    await club.ann.click(await club.ann.click(preview, "Another game"), "Save")
    assert (await season(club))["Cy"] == "6 2 2 +72"


async def test_a_rule_that_changes_after_the_preview_is_shown_before_it_is_saved(club):
    preview = await draft(club)
    await club.host.slash("league rules", fee="10%")
    assert ["1", "Cy", "63", "+43"] in (await club.ann.click(preview, "Save")).rows
    assert await season(club) == {}


async def test_the_form_takes_a_pasted_list_and_tonights_posted_payouts(club):
    await club.ann.slash("payouts", pool="80", paid="1")
    form = await club.ann.slash("night")
    preview = await club.ann.submit(form, order="1. Mary Ann\n2. Bob", buyin="40")
    assert ["1", "Mary", "Ann", "80", "+40"] in preview.rows
    assert "This is game" in preview.text


async def test_a_refusal_keeps_what_was_typed(club):
    refused = await draft(club, rebuys="Zed 2")
    assert "»Zed« 2" in refused.text
    assert "Rebuys at 20: Bob 2" in (await club.ann.fill_in(refused, "Fix", rebuys="Bob 2")).text


async def test_a_doubt_has_a_button_for_each_reading(club):
    question = await draft(club, payouts="70 30", rebuys="none")
    assert question.private
    await club.restart()

    preview = await club.ann.click(question, "Percents of the pool")

    assert ["1", "Cy", "56", "+36"] in preview.rows
    assert "Fix" not in question.controls


async def test_a_tie_shares_its_prizes_and_points_and_is_corrected_as_it_stands(club):
    order = "1. Cy (2 KOs), T2. Ann, T2. Bob, 4. Dot"
    posted = await saved(club, order=order, payouts="50 20 10", rebuys="none")
    await set_season(club, name="All", dates="this year", points="top five")
    await club.restart()

    assert ["T2", "Bob", "15", "-5"] in posted.rows
    wanted = {"Cy": "10 1 1 2 +30", "Ann": "6 1 0 0 -5", "Bob": "6 1 0 0 -5", "Dot": "3 1 0 0 -20"}
    assert await season(club) == wanted
    preview = await club.ann.fill_in(posted, "Correct")
    assert "Knockouts: Cy 2" in preview.text
    await club.ann.click(preview, "Save")
    assert "corrected" not in posted.text
    files = (await club.dee.slash("league export")).files
    assert json.loads(await files["nights.json"].read())["finishes"][0]["knockouts"] == 2


async def test_those_who_also_played_come_last_and_score_as_last(club):
    order = "Winner: Cy\nRunner-up: Ann\nAlso played: Bob, Dot"
    posted = await saved(club, order=order)
    assert [row[1] for row in posted.rows if row[0] in "12?"] == ["Cy", "Ann", "Bob", "Dot"]
    await set_season(club, name="All", dates="this year", points="square root")
    assert (await season(club))["Bob"] == "10 1 0 -20"


async def test_a_long_summary_comes_as_a_file_and_only_its_facts_are_stored(club):
    rows = [f"  {place}: grinder_number_{place} (Portugal), " for place in range(1, 201)]
    rows[0] += "$1,500.00 (75%)"
    rows[1] += "$500.00 (25%)"
    head = ["PokerStars Tournament #98765, No Limit Hold'em", "Buy-In: $10.00/$1.00 USD"]
    summary = "\r\n".join([*head, "200 players", *rows]).encode()

    preview = await club.ann.slash("night", file=("summary.txt", summary))
    preview = await club.ann.fill_in(preview, "Change it", rebuys="grinder_number_2")
    posted = await club.ann.click(preview, "Save")

    assert ["500", "+478"] in [row[2:] for row in posted.rows]
    assert "Portugal" not in everything_stored(club)


async def test_a_refused_file_leaves_the_other_options_to_fix(club):
    refused = await club.ann.slash("night", file=("a.png", b"\x89PNG"), payouts="$40")
    assert "not text" in refused.text
    assert ["1", "Cy", "40"] in (await club.ann.fill_in(refused, "Fix", order="Cy, Ann")).rows


async def test_those_out_before_a_deal_can_tie_and_be_paid(club):
    card = await club.agree()
    await club.ann.fill_in(card, "Record the result", order="Cy, Ann, Bob")
    order = "T4. Dot $25\nT4. Eve $25"
    preview = await club.bob.fill_in(card, "Add earlier finishers", order=order)
    posted = await club.bob.click(preview, "Save")
    assert ["T4", "Eve", "25"] in [[cell.removesuffix(".00") for cell in r] for r in posted.rows]

    await club.bob.click(await club.bob.fill_in(posted, "Correct"), "Save")
    assert "corrected" not in posted.text


async def test_a_correction_and_a_void_are_public_and_stay_on_the_record(club):
    posted = await saved(club)
    assert "Only whoever recorded it" in (await club.bob.click(posted, "Correct")).text

    order = f"{club.ann}, {club.cy}, {club.bob}, Dot"
    posted = await club.ann.click(await club.ann.fill_in(posted, "Correct", order=order), "Save")
    assert not posted.private
    assert "Night, corrected" in posted.text
    assert "Cy +50, Ann -10" in posted.text
    assert (await season(club))["Ann"] == "4 1 1 +30"

    voided = await club.host.fill_in(posted, "Void", reason="A practice game")
    assert not voided.private
    assert "A practice game" in voided.text
    assert await season(club) == {}
    assert "voided" in (await club.dee.slash("league history")).text


async def test_a_correction_reaches_the_entries_and_the_fee(club):
    preview = await club.ann.fill_in(await saved(club), "Correct", payouts="70% 30%")
    refused = await club.ann.fill_in(preview, "Entries and pool", entries="3", fee="20")
    preview = await club.ann.fill_in(refused, "Fix", entries="10")
    await club.ann.click(preview, "Save")
    assert (await season(club))["Cy"] == "10 1 1 +120"  # 70% of 11 x 20 less 20, less a buy-in.


async def test_who_may_record_is_a_house_rule(club):
    preview = await draft(club)
    await club.host.slash("league rules", recorders="admins")
    assert "only the league's admins" in (await club.ann.click(preview, "Save")).text
    assert "Save" in (await draft(club, club.host)).controls


async def test_a_deal_starts_a_night_that_needs_only_the_earlier_finishers(club):
    card = await club.agree(keep="100", split="even")
    await club.ann.fill_in(card, "Record the result", order="Cy, Ann, Bob")
    assert "1 night with no buy-in" in (await club.dee.slash("league season")).text
    assert "Which game is this?" in (await draft(club)).text

    preview = await club.bob.fill_in(card, "Add earlier finishers", order="Dot, Eve", buyin="200")
    night = await club.bob.click(preview, "Save")
    table = await season(club)
    assert (table["Cy"], table["Bob"], table["Eve"]) == ("5 1 1 +200", "3 1 0 +100", "1 1 0 -200")

    await club.ann.fill_in(card, "Correct the result", order="Bob, Ann, Cy")
    assert (await season(club))["Bob"] == "5 1 1 +200"
    assert ["1", "Bob", "400", "+200"] in night.rows
    await club.host.void(card.code)
    assert await season(club) == {}
    assert "Voided night" in night.text


async def test_a_season_has_its_own_dates_points_and_best_nights(club):
    await club.host.slash("league rules", time_zone="America/New_York")
    for date in ("2025-09-30", "2025-10-01", "2025-11-05", "2025-11-30"):
        await saved(club, date=date)
    rules = {"name": "Autumn", "dates": "Oct to Nov 2025", "points": "top five", "best": 2}
    assert "needs Manage Server" in (await club.ann.slash("league season", **rules)).text
    await set_season(club, **rules)
    await club.restart()

    assert (await season(club, name="autumn"))["Cy"] == "20 3 3 +150"
    assert (await season(club, name="Sep 2025"))["Cy"] == "4 1 1 +50"


async def test_a_hidden_night_is_left_out_and_the_reader_is_told(club):
    overwrites = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club.ann.actor: discord.PermissionOverwrite(view_channel=True),
    }
    posted = await saved(club, where=club.guild.create_text_channel("back", overwrites=overwrites))
    code = posted.text.rpartition("Night `")[2].partition("`")[0]

    assert await season(club) == await season(club, club.ann, share=True) == {}
    assert len(await season(club, club.ann)) == 4
    for command in ("league season", "league history"):
        assert "Some nights are left out" in (await club.dee.slash(command)).text
    assert (
        "no deal or night with that code"
        in (await club.dee.slash("league history", deal=code)).text
    )


async def test_the_export_has_ids_and_safe_names(club):
    await saved(club, order=f'{club.cy}, Ann, "=1+1", 007')
    files = (await club.dee.slash("league export")).files
    rows = json.loads(await files["nights.json"].read())["finishes"]
    assert (rows[0]["player_id"], rows[0]["profit"]) == (f"id:{club.cy.id}", "50.00")
    assert b",'=1+1," in await files["nights.csv"].read()
    assert "nights.xlsx" in files


@pytest.mark.parametrize("is_typed", [False, True])
async def test_forgetting_reaches_every_version_of_a_night(club, is_typed):
    zed = club.join("Zebedee")
    posted = await saved(club, order=f"{'Zebedee' if is_typed else zed}, Ann, Bob, Dot")
    preview = await club.ann.fill_in(posted, "Correct", order="Eve, Ann, Bob, Dot")
    posted = await club.ann.click(preview, "Save")

    who = club.host if is_typed else zed
    asked = await (
        who.slash("league forget", player="zebedee") if is_typed else who.slash("forget")
    )
    assert "and 1 night" in (await who.click(asked, "Erase for good")).text

    assert "zebedee" not in (everything_stored(club) + posted.text).casefold()
    assert str(zed.id) not in everything_stored(club)
    assert (await season(club))["Ann"] == "3 1 0 -10"


@pytest.mark.parametrize(
    ("name", "reason", "stays"),
    [
        ("Zebedee O'Neil", "Zebedee cheated", False),
        ("Zebedee O'Neil", "ask o’neil", False),
        ("İrem Işık", "IREM cheated", False),
        ("Li Wei", "Li cheated", False),
        ("राहुल शर्मा", "राहुल cheated", False),
        ("Li Wei", "A little practice", True),
        ("Zebedee the Great", "That was the rehearsal", True),
    ],
)
async def test_forgetting_takes_a_nights_void_reason_that_names_them(club, name, reason, stays):
    zed = club.join(name)
    posted = await saved(club, order=f"{zed}, Ann, Bob, Dot")
    voided = await club.host.fill_in(posted, "Void", reason=reason)

    await zed.click(await zed.slash("forget"), "Erase for good")

    assert (reason in voided.text) is stays
    assert (reason.split()[-1] in everything_stored(club)) is stays


async def test_erasing_the_league_erases_its_nights(club):
    await saved(club, order="Zebedee, Ann")
    await club.host.click(await club.host.slash("league erase"), "Erase for good")
    assert "Zebedee" not in everything_stored(club)


@pytest.mark.parametrize("is_hidden", [False, True])
async def test_a_deal_agreed_after_its_night_was_saved_points_to_it(club, is_hidden):
    shut = {club.dee.actor: discord.PermissionOverwrite(view_channel=False)}
    await saved(
        club, where=club.guild.create_text_channel("b", overwrites=shut if is_hidden else {})
    )
    card = await club.open_deal()
    for player in (club.ann, club.bob, club.cy):
        last = await player.click(card, "Accept")

    assert "Agreed" in card.text
    assert ("the season counts it twice" in last.text) != is_hidden

import csv
import io
import re

import pytest

from bot.render.calculate.help import EXAMPLES
from bot.workers import Painter
from tests.chat.club import Outcome

TABLE = {"stacks": "Ann 50k, Bob 30k, Cy 20k", "payouts": "500 300 200"}
NINE = TABLE | {
    "stacks": ", ".join(f"Christopher {end}: {9 - at}k" for at, end in enumerate("ABCDEFGHJ"))
}


async def test_the_summary_gives_every_split_in_public(club):
    reply = await club.ann.slash("icm", **TABLE)

    assert not reply.private
    assert reply.text.startswith("**Fair shares of 1,000**, by ICM\n```")
    assert ["Ann", "383.93", "500", "400"] in reply.rows
    assert ["Earned", "Generous"] in reply.rows
    assert "A chip chop gives Ann 116.07 more." in reply.text


async def test_a_private_answer_is_private(club):
    assert (await club.ann.slash("icm", **TABLE, private=True)).private
    assert not (await club.ann.slash("icm", **TABLE, private=False)).private


async def test_it_answers_in_a_direct_message(club):
    reply = Outcome(await club.env.create_user("Eve").slash("icm", **TABLE))
    assert "383.93" in reply.text


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
async def test_every_example_in_help_runs_and_can_be_typed(club, example):
    run = await club.ann.click(await club.ann.slash("help"), example.label)
    command, *parts = re.split(r" (\w+): ", run.result.response.content.split("`")[1])

    typed = await club.ann.slash(command[1:], **dict(zip(parts[::2], parts[1::2], strict=True)))

    assert run.private
    assert "```" in run.text
    assert typed.text == run.text


async def test_mentions_are_shown_by_display_name(club):
    shark = club.join("eve", nick="Shark")
    reply = await club.ann.slash("icm", stacks=f"{shark} 60k {club.ann} 40k", payouts="70 20")
    assert "Stacks: Shark 60,000 · Ann 40,000." in reply.text


async def test_hostile_names_stay_text(club):
    reply = await club.ann.slash(
        "icm", stacks='"@everyone" 5k, "```**x" 3k, _y_ 2k', payouts="50 30"
    )

    outside_tables = "".join(reply.text.split("```")[::2])
    assert reply.text.count("```") % 2 == 0
    assert "gives @\u200beveryone" in outside_tables
    assert not reply.message.message.mention_everyone


async def test_the_asker_switches_views_in_place(club):
    reply = await club.ann.slash("icm", **TABLE)

    await club.ann.pick(reply, "Another view", "Chance of each place")
    assert ["Bob", "30.0%", "37.5%", "32.5%"] in reply.rows
    await club.ann.pick(reply, "Another view", "The arithmetic")
    await club.ann.pick(reply, "Whose arithmetic", "Cy")
    assert "How Cy's ICM is worked out" in reply.text
    await club.ann.click(reply, "Bubble factors")
    assert "Highest:" in reply.text
    await club.ann.click(reply, "ICM")
    assert "How Cy's ICM is worked out" in reply.text


async def test_anyone_else_gets_a_view_of_their_own(club):
    reply = await club.ann.slash("icm", **TABLE)

    theirs = await club.bob.pick(reply, "Another view", "All splits")

    assert theirs.private
    assert "333.34" in theirs.text
    assert "333.34" not in reply.text


async def test_edit_is_filled_in_and_survives_a_restart(club):
    reply = await club.ann.slash("icm", **TABLE, keep="100")
    await club.restart()
    form = await club.ann.click(reply, "Edit")
    assert form.boxes == TABLE | {"pool": "", "bounties": "", "more": "keep: 100"}
    await club.restart()

    await club.ann.submit(form, more="Round = 5")

    assert ["Ann", "385", "500", "400"] in reply.rows
    assert "play for" not in reply.text


async def test_a_refusal_is_private_and_can_be_fixed(club):
    refusal = await club.ann.slash("icm", stacks="Ann 50k, Bob, Cy 20k", payouts="500 300 200")
    assert refusal.private
    assert "»Bob«" in refusal.text
    assert "Bob has no stack" in refusal.text

    form = await club.ann.click(refusal, "Fix")
    assert form.boxes["stacks"] == "Ann 50k, Bob, Cy 20k"
    reply = await club.ann.submit(form, stacks=TABLE["stacks"])

    assert not reply.private
    assert "383.93" in reply.text


async def test_the_option_at_fault_gets_its_own_box(club):
    refusal = await club.ann.slash("icm", **TABLE, keep="400", round="1")
    reply = await club.ann.fill_in(refusal, "Fix", keep="100")
    assert ["Ann", "334", "450", "350"] in reply.rows


async def test_an_unknown_option_in_the_form_loses_nothing_typed(club):
    reply = await club.ann.slash("icm", **TABLE)
    refusal = await club.ann.fill_in(reply, "Edit", payouts="600 400", more="kepe: 100\nround: 5")
    assert "»kepe: 100«" in refusal.text

    form = await club.ann.click(refusal, "Fix")

    assert (form.boxes["payouts"], form.boxes["more"]) == ("600 400", "kepe: 100\nround: 5")


async def test_a_big_field_is_summed_up_with_everyone_attached(club):
    reply = await club.ann.slash(
        "icm", stacks="Me 80k, Villain 120k, 35k x2000", payouts="1st 5000, 2nd-300th 100"
    )

    assert club.deferrals == 1
    assert not reply.private
    assert "Villain 120,000" in reply.text
    everyone = list(
        csv.DictReader(io.StringIO((await reply.files["everyone.csv"].read()).decode()))
    )
    assert len(everyone) == 2002
    assert sum(int(row["icm"].replace(".", "")) for row in everyone) == 34_900_00


async def test_a_refusal_from_a_worker_is_still_private(club):
    refusal = await club.ann.slash("icm", stacks="10k x300", payouts="500 300", premium="10%")
    assert club.deferrals == 1
    assert refusal.private
    assert "no gap" in refusal.text
    assert club.channel.history(viewer=club.bob.actor) == []


async def test_a_long_table_is_cut_with_the_whole_attached(club):
    stacks = " ".join(f"{1000 + 37 * seat}" for seat in range(25))
    reply = await club.ann.slash("icm", stacks=stacks, payouts="500 300 200", view="finish")

    assert len(reply.text) <= 4096
    assert reply.text.count("```") % 2 == 0
    assert "25th" in (await reply.files["whole.txt"].read()).decode()


async def test_payouts_autocomplete(club):
    assert await club.ann.suggestions("icm", "payouts", "65") == {"Top 2: 65% 35%": "65% 35%"}


@pytest.mark.parametrize("settings", [{"charts": True}])
async def test_the_chart_follows_the_figures_and_outlives_a_change_of_view(club):
    reply = await club.ann.slash("icm", **TABLE)

    (chart,) = reply.files.values()
    assert (await chart.read()).startswith(b"\x89PNG")
    assert re.search(
        r"1 Ann: ICM 383.93, Earned 3\S+ Generous \S+ Chip chop 500", chart.description
    )
    await club.ann.pick(reply, "Another view", "All splits")
    assert [file.id for file in reply.files.values()] == [chart.id]
    await club.ann.click(reply, "Bubble factors")
    assert [file.description[:8] for file in reply.files.values()] == ["Heat map"]


async def test_a_chart_that_fails_never_costs_the_answer(club, monkeypatch):
    async def fail(*_):
        raise RuntimeError

    monkeypatch.setattr(Painter, "draw", fail)
    reply = await club.ann.slash("icm", **TABLE)

    assert "383.93" in reply.text
    assert not reply.files


@pytest.mark.parametrize("settings", [{"charts": True}])
async def test_a_table_too_long_for_a_phone_is_drawn_until_another_view_is_picked(club):
    reply = await club.ann.slash("icm", **NINE, view="finish")

    (picture,) = reply.files.values()
    assert "9th" in picture.description
    assert "9th" not in reply.text
    await club.ann.pick(reply, "Another view", "Chip share")
    assert "picture" not in reply.text
    assert picture.id not in [file.id for file in reply.files.values()]


@pytest.mark.parametrize("settings", [{"charts": True}, {"charts": False}])
async def test_a_table_that_cannot_be_drawn_is_given_as_text(club, monkeypatch):
    async def fail(*_):
        raise RuntimeError

    monkeypatch.setattr(Painter, "_draw", fail)
    reply = await club.ann.slash("icm", **NINE, view="finish")

    assert "9th" in reply.text
    assert "picture" not in reply.text
    assert "Offer ICM" in reply.controls


@pytest.mark.parametrize("settings", [{"charts": True}])
async def test_the_chart_follows_a_play_out(club):
    reply = await club.ann.slash("icm", **TABLE, blind="2000")

    (chart,) = reply.files.values()
    earned = reply.rows[reply.rows.index(["Earned", "Generous"]) + 1][1]
    assert "Played out" in reply.text
    assert f"Earned {earned}," in chart.description


async def test_a_bug_is_answered_in_private_without_its_details(club, monkeypatch):
    monkeypatch.setattr("bot.calculations.read", lambda *_: 1 / 0)
    club.expected_errors = 1

    reply = await club.ann.slash("icm", **TABLE)

    assert reply.private
    assert reply.text.startswith("Something went wrong on my side.")


@pytest.mark.parametrize("settings", [{"requests_per_minute": 3}])
async def test_one_users_flood_touches_nobody_else_and_costs_no_vote(club):
    card = await club.open_deal(club.bob)
    replies = [await club.ann.slash("icm", **TABLE) for _ in range(4)]

    assert ["383.93" in reply.text for reply in replies] == [True, True, True, False]
    assert replies[-1].private
    assert "383.93" in (await club.cy.slash("icm", **TABLE)).text
    await club.ann.click(card, "Accept")
    assert f"{club.ann} accepted" in card.text


async def test_offering_icm_is_one_tap(club):
    card = await club.bob.click(await club.ann.slash("icm", **TABLE, premium="50"), "Offer ICM")
    assert "Accept" in card.controls
    assert "383.93" in card.text


async def test_an_edit_keeps_the_view(club):
    reply = await club.ann.slash("icm", **TABLE, view="finish")
    await club.ann.pick(reply, "Another view", "Chip share")
    assert "view: shares" in (await club.ann.click(reply, "Edit")).boxes["more"]


async def test_a_mended_edit_takes_the_old_answer_down(club):
    reply = await club.ann.slash("icm", **TABLE)
    refusal = await club.ann.fill_in(reply, "Edit", payouts="600 blah")

    await club.ann.fill_in(refusal, "Fix", payouts="600 300 100")

    (standing,) = (message for message in club.channel.history() if "```" in message.content)
    assert "600" in standing.content


async def test_bubble_factors_say_which_terms_they_leave_out(club):
    reply = await club.ann.slash("icm", stacks="50k 30k 20k", payouts="500 300", save="40")
    await club.ann.click(reply, "Bubble factors")
    assert "leave out your terms: save 40" in reply.text


async def test_every_seat_is_suggested_and_its_label_can_be_sent(club):
    table = {"stacks": "20k 10k x3", "payouts": "65 35"}
    labels = list(await club.ann.suggestions("bubble", "caller", "", **table))
    assert labels == ["1. P1 (20k)", "2. P2 (10k)", "3. P3 (10k)", "4. P4 (10k)"]

    by_label = await club.ann.slash("bubble", **table, caller=labels[3], shover=labels[0])
    assert by_label.text == (await club.ann.slash("bubble", **table, caller="4", shover="1")).text

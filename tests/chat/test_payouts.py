import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.errors import DatabaseDownError

FIELD = {"entries": "14", "buyin": "$20"}
# By hand: 20 each, then the other 220 as 6 : 3 : 2.
PRIZES = "$140 / $80 / $60"
STACKS = "Ann 10k, Bob 8k, Cy 6k"


def prizes(shown):
    return " / ".join(f"${row[1]}" for row in shown.rows if row and row[0] in ("1st", "2nd", "3rd"))


async def priced(club, **options):
    return await club.bob.slash("icm", stacks=STACKS, **options)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("icm", {}),
        ("fair", {"offer": "100 / 95 / 85"}),
        ("deal", {}),
        ("bubble", {}),
        ("shove", {"blind": "1000"}),
    ],
)
async def test_other_commands_use_what_was_posted_and_say_so(club, command, options):
    posted = await club.ann.slash("payouts", **FIELD)
    assert (prizes(posted), posted.private) == (PRIZES, False)
    await club.restart()
    reply = await club.bob.slash(command, stacks=STACKS, **options)
    assert PRIZES in reply.text
    assert "Using the prizes given earlier." in reply.text


async def test_typed_payouts_win_and_posted_ones_beat_the_default(club):
    await club.host.slash("league payouts", name="Usual", payouts="$9 $5 $1")
    await club.ann.slash("payouts", **FIELD)
    assert PRIZES in (await priced(club)).text
    typed = await priced(club, payouts="$70 $20")
    assert "$70 / $20" in typed.text
    assert "posted" not in typed.text
    elsewhere = await priced(club, where=club.guild.create_text_channel("other"))
    assert "$9 / $5 / $1" in elsewhere.text


async def test_they_lapse_after_twelve_hours(club):
    await club.ann.slash("payouts", **FIELD)
    await club.skip_days(0.49)
    assert PRIZES in (await club.cy.slash("icm", stacks=STACKS, private=True)).text
    await club.skip_days(0.02)
    assert "payouts" in (await priced(club)).boxes


async def test_the_posters_tap_changes_them_and_anyone_elses_is_a_trial(club):
    posted = await club.ann.slash("payouts", **FIELD)
    trial = await club.bob.click(posted, "Steeper")
    assert trial.private
    assert prizes(trial) > PRIZES
    assert PRIZES in (await priced(club)).text
    await club.ann.click(posted, "Flatter")
    assert prizes(posted) < PRIZES
    assert prizes(posted) in (await priced(club)).text
    steeper = prizes(trial)
    refused = await club.bob.click(trial, "Post")
    assert refused.private
    await club.skip_days(0.001)
    assert not (await club.bob.click(refused, "Start another game")).private
    assert steeper in (await club.bob.click(await priced(club), "Another game")).text


async def test_a_later_ladder_replaces_it_and_an_old_tap_does_not_bring_it_back(club):
    old = await club.ann.slash("payouts", **FIELD)
    await club.host.slash("payouts", entries="8", buyin="$20")
    assert (await club.ann.click(old, "Flatter")).private
    assert "$100 / $60" in (await priced(club)).text


async def test_a_private_ladder_is_not_used(club):
    assert (await club.ann.slash("payouts", **FIELD, private=True)).private
    assert "payouts" in (await priced(club)).boxes


async def test_another_pool_is_refused_and_not_rescaled(club):
    await club.ann.slash("payouts", **FIELD)
    assert "share $280, but this pool is $300" in (await priced(club, pool="300")).text


async def test_a_form_asks_for_the_field_and_a_refusal_can_be_fixed(club):
    refused = await club.ann.submit(await club.ann.slash("payouts"), **FIELD, paid="15")
    assert refused.private
    assert prizes(await club.ann.fill_in(refused, "Fix", paid="3")) == PRIZES


async def test_a_league_saves_ladders_by_field_size(club):
    async def save(name, payouts, entries):
        saved = await club.host.slash("league payouts", name=name, payouts=payouts, entries=entries)
        return saved.text

    assert "for 10 to 15 entries" in await save("Mid", "75% 25%", "10-15")
    assert "Mid already covers 15" in await save("Big", "50% 30% 20%", "15+")
    assert "percents that total 100" in await save("Big", "$500 $300", "16+")
    assert "payouts" in (await priced(club)).boxes  # It did not become the default.
    await club.restart()
    posted = await club.ann.slash("payouts", **FIELD)
    assert prizes(posted) == "$210 / $70"
    assert "the payouts Mid" in posted.text
    await club.host.slash("league payouts", name="Mid", payouts="none")
    assert prizes(await club.ann.slash("payouts", **FIELD)) == PRIZES


async def test_a_ladder_that_could_not_be_stored_says_so(club, monkeypatch):
    async def fail(*_):
        raise DatabaseDownError

    monkeypatch.setattr(club.storage.games, "add", fail)
    assert "database is down" in (await club.ann.slash("payouts", **FIELD)).text


async def test_they_go_with_the_servers_data(club):
    await club.ann.slash("payouts", **FIELD)
    await club.host.click(await club.host.slash("league erase"), "Erase for good")
    assert "payouts" in (await priced(club)).boxes


async def test_a_long_ladder_comes_whole_in_a_file(club):
    posted = await club.ann.slash("payouts", entries="5000", buyin="$100")
    assert "pays the top 750 of 5,000" in posted.text
    assert "payouts.txt" in posted.files


def test_the_terminal_gives_json():
    result = CliRunner().invoke(main, ["payouts", "--entries", "14", "--buyin", "20", "--json"])
    answer = json.loads(result.output)
    assert (answer["pool"], answer["prizes"]) == ("280.00", ["140.00", "80.00", "60.00"])


async def test_tonights_record_uses_them_and_an_earlier_nights_does_not(club):
    await club.ann.slash("payouts", **FIELD)
    question = await club.host.slash("night", order="Cy, Ann, Bob, Dee")
    tonight = await club.host.click(question, "That game")
    assert "140" in tonight.text
    await club.host.click(tonight, "Save")
    assert "is saved" in tonight.text
    earlier = await club.host.slash("night", order="Cy, Ann, Bob, Dee", date="2025-03-07")
    assert "payouts are needed" in earlier.text


async def test_a_later_offer_drops_the_note_on_where_the_prizes_came_from(club):
    await club.ann.slash("payouts", **FIELD)
    card = await club.ann.slash("deal", stacks=f"{club.ann} 10k, {club.bob} 8k, {club.cy} 6k")
    await club.bob.counter(card, "even")
    assert "Offer 2" in card.text
    assert "given earlier" not in card.text


async def test_a_deals_night_says_how_to_add_the_rest_of_the_field(club):
    await club.ann.slash("payouts", **FIELD)
    card = await club.ann.slash("deal", stacks=f"{club.ann} 10k, {club.bob} 8k")
    for player in (club.ann, club.bob):
        await player.click(card, "Accept")
    await club.ann.click(card, "Bob won")
    preview = await club.ann.slash("night")
    # Of 14, the preview has the two in the deal and the unnamed third prize.
    assert "11 more played. To add them, tap **Change it**." in preview.text
    preview = await club.ann.fill_in(preview, "Change it", order="Bob, Ann, Cy, Dee")
    assert "10 more played." in preview.text

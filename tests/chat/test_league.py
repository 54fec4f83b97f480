import csv
import io
import json
import re

import discord
import pytest

from bot.storage.places import Place
from tests.tables import agreed

NAMES = "Ann 50k, Bob 30k, Cy 20k"


@pytest.fixture
def back_room(club):
    """A channel that only Ann, Bob and Cy can see."""
    return club.private_channel("back-room", club.ann, club.bob, club.cy)


async def test_with_house_rules_the_stacks_are_enough(club):
    await club.host.slash("league rules", currency="eur", style="1.234,56", round="5", keep="100")
    await club.host.slash("league payouts", name="Friday", payouts="500 300 200")

    reply = await club.ann.slash("icm", stacks=NAMES)

    assert "Stacks: Ann 50.000" in reply.text
    assert ["Ann", "335", "450", "350"] in reply.rows
    for rule in ("the payouts Friday (500 300 200)", "amounts are in EUR", "round 5", "keep 100"):
        assert f"House rule: {rule}." in reply.text
    assert "House rule: numbers are written as 1.234,56." in reply.text


async def test_typed_options_win(club):
    await club.host.slash("league rules", round="5", keep="100", secret=True, minutes="3")

    reply = await club.ann.slash("icm", stacks=NAMES, payouts="500 300 200", keep="0", round="1")
    assert ["Ann", "384", "500", "400"] in reply.rows
    assert "House rule" not in reply.text

    card = await club.open_deal()
    assert "Secret vote. Everyone must accept." in card.text
    assert "House rule: minutes 3." in card.text
    assert "Secret vote" not in (await club.open_deal(secret=False)).text


async def test_rules_stay_in_their_server_and_can_be_cleared(club):
    await club.host.slash("league rules", round="5")
    elsewhere = club.env.create_guild("Other")
    stranger = club.join("Eve", guild=elsewhere)

    theirs = await stranger.slash("league rules", where=elsewhere.create_text_channel("general"))
    assert "Round to" not in theirs.text
    assert "Round to: 5" in (await club.ann.slash("league rules")).text
    assert "Round to" not in (await club.host.slash("league rules", round="none")).text


async def test_a_bad_rule_is_refused_when_it_is_set(club):
    assert "»lots«" in (await club.host.slash("league rules", keep="lots", round="5")).text
    assert "Round to" not in (await club.host.slash("league rules")).text


async def test_changes_need_manage_server_or_the_named_role(club):
    role = club.guild.create_role("Director")
    director = club.join("Director", roles=[role])
    assert "needs Manage Server" in (await director.slash("league rules", round="5")).text

    await club.host.slash("league rules", admin_role=role)

    assert "Round to: 5" in (await director.slash("league rules", round="5")).text
    assert "needs Manage Server" in (await director.slash("league rules", admin_role=role)).text
    for command, options in [
        ("payouts", {"name": "x"}),
        ("forget", {"player": "x"}),
        ("erase", {}),
    ]:
        assert "needs Manage Server" in (await club.ann.slash(f"league {command}", **options)).text


async def test_structures_are_offered_by_autocomplete(club):
    await club.host.slash("league payouts", name="Friday", payouts="60% 40%")
    assert await club.ann.suggestions("icm", "payouts", "fri") == {"Friday: 60% 40%": "Friday"}


async def test_autocomplete_minds_neither_accents_nor_apostrophes(club):
    await club.host.slash("league payouts", name="José’s", payouts="60% 40%")
    assert await club.ann.suggestions("icm", "payouts", "jose's") == {"José’s: 60% 40%": "José’s"}


async def test_the_pool_comes_from_the_nights_facts(club):
    await club.host.slash("league rules", buyin="50", fee="10%")
    reply = await club.ann.slash(
        "icm", stacks=NAMES, payouts="50 30 20", pool="16 entries + 2 rebuys + 4 add-ons at 25"
    )
    assert "Fair shares of 900" in reply.text
    assert "less a 100 fee (house rule) = 900." in reply.text


async def test_history_is_paged_latest_first_and_opens_any_record(club):
    codes = []
    for night in range(1, 9):
        codes.append((await club.agree(keep=str(night))).code)
        await club.env.advance_time(1)
    await club.open_deal()

    page = await club.dee.slash("league history")
    assert page.private
    assert re.findall(r"`(\w{9})`", page.text) == codes[:1:-1]
    await club.restart()
    await club.dee.click(page, "Older")
    assert re.findall(r"`(\w{9})`", page.text) == codes[1::-1]

    record = await club.dee.pick(page, "Open a record", f"Deal {codes[0]}")
    assert record.private
    assert "Agreed · 999 to split" in record.text


async def test_history_by_player_and_by_date(club):
    first = await club.agree()
    await club.skip_days(31)
    second = await club.open_deal(stacks=f"{club.ann} 5k, {club.dee} 5k")
    await club.ann.click(second, "Accept")
    await club.dee.click(second, "Accept")

    async def found(**filters):
        page = await club.host.slash("league history", **filters)
        return [card for card in (first, second) if card.code in page.text]

    assert await found(player=str(club.ann)) == [first, second]
    assert await found(player="BOB") == [first]
    assert await found(date="Feb 2026") == [second]
    assert await found(player=str(club.dee), date="2026-01-01") == []


async def test_standings_add_up_and_keep_currencies_apart(club):
    await club.agree(payouts="$500 300 200", split="chip chop")
    await club.agree(payouts="$500 300 200", split="room chop")
    await club.agree(payouts="€500 300 200", split="even")

    standings = await club.dee.slash("league season", view="standings")

    assert ["1", "Ann", "2", "900", "+132.14"] in standings.rows
    assert ["3", "Cy", "1", "333.33", "+44.76"] in standings.rows


async def test_a_void_shows_on_the_card_and_leaves_the_standings(club):
    card = await club.agree()

    await club.host.void(card.code.lower(), reason="wrong stacks")

    assert f"Voided by {club.host}" in card.text
    assert not card.controls
    assert "voided" in (await club.dee.slash("league history")).text
    assert "No agreed deals" in (await club.dee.slash("league season", view="standings")).text


async def test_an_export_is_safe_in_a_spreadsheet(club):
    card = await club.open_deal(stacks='"=SUM(A1)": 50k, Bob 30k, Cy 20k')
    await club.ann.fill_in(
        await club.ann.more(card), "Confirm for…", seats=["0", "1", "2"], answer=["accept"]
    )

    files = (await club.dee.slash("league export")).files

    rows = list(csv.DictReader(io.StringIO((await files["deals.csv"].read()).decode("utf-8-sig"))))
    assert [(row["name"], row["amount"]) for row in rows] == [
        ("'=SUM(A1)", "383.93"),
        ("Bob", "327.50"),
        ("Cy", "288.57"),
    ]
    (deal,) = json.loads(await files["deals.json"].read())["deals"]
    assert (deal["deal"], deal["players"][0]["name"]) == (card.code, "=SUM(A1)")


async def test_a_private_channels_deals_are_for_its_readers_alone(club, back_room):
    card = await club.agree(where=back_room)

    assert card.code in (await club.bob.slash("league history")).text
    assert "Ann" in (await club.bob.slash("league season", view="standings")).text
    assert "Ann" not in (await club.bob.slash("league season", view="standings", share=True)).text
    assert (
        "Ann"
        in (
            await club.bob.slash("league season", view="standings", share=True, where=back_room)
        ).text
    )
    for outsider in (club.dee, club.host):
        assert card.code not in (await outsider.slash("league history", player="Ann")).text
        assert (
            "no deal or night with that code"
            in (await outsider.slash("league history", deal=card.code)).text
        )
        assert "Ann" not in (await outsider.slash("league season", view="standings")).text
        assert (await outsider.slash("league export")).text.startswith("0 deals")


async def test_a_locked_voice_channels_chat_is_private_too(club):
    lounge = club.guild.create_voice_channel("lounge")
    await club.storage.deals.add(agreed(), Place(club.guild.id, lounge.id, lounge.id))
    assert "Ann" in (await club.dee.slash("league season", view="standings", share=True)).text

    guild = club.env.bot.get_guild(club.guild.id)
    locked = {"id": guild.id, "type": 0, "allow": 0, "deny": discord.Permissions.connect.flag}
    guild.get_channel(lounge.id)._fill_overwrites({"permission_overwrites": [locked]})

    for share in (True, False):
        assert (
            "Ann" not in (await club.dee.slash("league season", view="standings", share=share)).text
        )


async def test_another_servers_deal_cannot_be_opened(club):
    card = await club.agree()
    elsewhere = club.env.create_guild("Other")
    owners = elsewhere.create_role("Owners", permissions=discord.Permissions(administrator=True))
    stranger, general = (
        club.join("Eve", guild=elsewhere, roles=[owners]),
        elsewhere.create_text_channel("general"),
    )

    assert (
        "no deal or night with that code"
        in (await stranger.slash("league history", deal=card.code, where=general)).text
    )
    assert "No games" in (await stranger.slash("league history", where=general)).text

"""A format-2 database opens whole. Every figure here is one that its own release showed."""

import json

import pytest

from icm_core.deal.state import PaidBy
from tests.chat.test_nights import season
from tests.released import format_2 as deals
from tests.released.format_1 import query, record, status
from tests.released.format_2 import SHOWN
from tests.released.old_messages import press, shows


async def assert_the_same_debts(club):
    text = await (await club.host.slash("league export")).files["debts.json"].read()
    for name, stored in deals.IDS.items():
        text = text.replace(b"%d" % getattr(club, name).id, b"%d" % stored)
    for part in ("debts", "payments"):
        pairs = zip(json.loads(text)[part], SHOWN[part], strict=True)
        assert [{key: now[key] for key in was} for now, was in pairs] == SHOWN[part]


async def test_the_seasons_standings_and_debts_are_the_same(second):
    assert {name: await season(second, name=name) for name in SHOWN["seasons"]} == SHOWN["seasons"]
    rows = (await second.dee.slash("league season", view="standings")).rows
    assert [" ".join(row) for row in rows if row and row[0].isdecimal()] == SHOWN["standings"]
    await assert_the_same_debts(second)


async def test_every_card_has_its_amounts_votes_and_transfers(second):
    for code, card in SHOWN["cards"].items():
        shown, deal = await record(second, code), (await second.storage.deals.get(code)).deal
        assert shows(shown, *" ".join(card["amounts"]).split()), code
        accepted = ["Ann"] if code == deals.SECRET else card["accepted"]
        assert [seat.name for seat in deal.accepted] == accepted
        assert (deal.paid_by is PaidBy.SITE) == bool(card["transfers"]), code
    assert shows(await record(second, deals.INFERRED), "Cy pays Ann $210.59", "Cy pays Bob $16.91")


async def test_voiding_a_deal_takes_back_the_debts_that_were_inferred(second):
    await second.host.void(deals.INFERRED)
    owed = await second.host.slash("league owed")
    assert shows(owed, "150")
    assert "Cy" not in owed.text


@pytest.mark.parametrize("code", [deals.OPEN, deals.SECRET])
async def test_an_open_card_can_be_agreed(second, code):
    for player in (second.bob, second.cy):
        assert status(second, code) == "open"
        await press(player, f"accept:{code}:1")
    assert status(second, code) == "agreed"
    assert (await season(second, name="Winter"))["Ann"].split()[1] == "6"


async def test_a_table_with_two_cards_still_counts_once(second):
    for code in (deals.PASSED_OVER, deals.OPEN, deals.RIVAL):
        for player in (second.ann, second.bob, second.cy):
            await press(player, f"accept:{code}:1")
    assert (await season(second, name="Winter"))["Ann"].split()[1] == "6"
    assert query(
        second, "SELECT sum(deals) FROM standings WHERE player = ?", f"id:{second.ann.id}"
    ) == [(5,)]


async def test_the_rules_screen_names_and_posted_payouts_still_apply(second):
    assert shows(await second.ann.slash("league rules"), "30", "Europe/London", "Friday")
    assert "RiverRat" in (await second.cy.slash("league player")).text
    assert "$140 / $80 / $60" in (await second.ann.slash("icm", stacks="X 5k, Y 3k, Z 2k")).text

"""A league's export holds the ladder that a deal left, and what each place won of it."""

import json

from bot.render.files.league_exports import files
from icm_core.league.house import House
from icm_core.league.players import Directory
from tests.core.builders import ANN, agreed, table
from tests.core.deal.test_part_deals import FOUR, finished


def test_the_export_has_the_ladder_the_worth_and_the_totals():
    deal = finished(agreed(FOUR, left=(300_00, 100_00)), 2, 3)
    exported = files({"CODE": deal}, House(), Directory(), any_hidden=False)
    (record,) = json.loads(exported["deals.json"])["deals"]
    assert (record["left"], record["keep"]) == (["300.00", "100.00"], "400.00")
    assert [(each["worth"], each["total"]) for each in record["players"]] == [
        ("719.86", "554.39"),
        ("619.64", "498.10"),
        ("488.45", "716.40"),
        ("372.05", "431.11"),
    ]


def exported_players(deal):
    exported = files({"CODE": deal}, House(), Directory(), any_hidden=False)
    return json.loads(exported["deals.json"])["deals"][0]["players"]


def test_a_new_ladder_is_set_against_the_whole_icm():
    deal = agreed(FOUR, listed=(0,) * 4, left=(900_00, 600_00, 450_00, 250_00))
    icm = [each["icm"] for each in exported_players(deal)]
    assert icm == ["719.86", "619.64", "488.45", "372.05"]


def test_the_export_says_for_whom_the_opener_vouched():
    players = exported_players(agreed(table(holders=(ANN,)), by=ANN))
    assert [each["confirmed_by_opener"] for each in players] == [False, True, True]

"""Sheets and points as a league's organiser writes them."""

from datetime import UTC, datetime

import pytest

from icm_core.errors import InputError
from icm_core.league.house import House
from icm_core.league.players import player_key
from icm_core.reading.fields.points import read_scheme
from icm_core.reading.nights import NightOptions, read_night
from icm_core.reading.nights.sheets import read_sheet
from icm_core.reading.nights.sheets.files import tables_in
from icm_core.reading.nights.sheets.options import ImportOptions


def night(text, **rules):
    typed = ImportOptions(text=tables_in(text.encode()))
    sheet = read_sheet(typed, House(**rules), 1, datetime(2026, 1, 1, tzinfo=UTC), player_key)
    assert not sheet.faults
    (only,) = sheet.nights
    return only.record


def test_absences_and_sums_are_not_players():
    record = night("Date,Name,Place\n2025-05-02,Cy,DNP\n,Ann,1\n,Bob,2\n,Game total,\n")
    assert [each.name for each in record.finishers] == ["Ann", "Bob"]


def test_a_night_may_be_named_by_its_date():
    assert night("Session,Spieler,Platz\n2 May 2025,Ann,1\n").played_at.month == 5


@pytest.mark.parametrize(
    ("cost", "rules", "paid"),
    [("", {}, 6000), ("", {"rebuy_price": "5"}, 3000), ("14", {"rebuy_price": "5"}, 3400)],
)
def test_what_two_rebuys_cost(cost, rules, paid):
    header = "Date,Name,Place,Buy-in,Rebuys,Rebuys cost\n"
    record = night(f"{header}2025-05-02,Ann,1,20,2,{cost}\n2025-05-02,Bob,2,20,1,\n", **rules)
    assert record.paid_in(record.finishers[0]) == paid


def test_bounties_in_money_are_not_counted_as_knockouts():
    typed = ImportOptions(text=tables_in(b"Date,Name,Place,Bounties\n2025-05-02,Ann,1,$10\n"))
    sheet = read_sheet(typed, House(), 1, datetime(2026, 1, 1, tzinfo=UTC), player_key)
    assert not sheet.nights
    assert "not money" in sheet.faults[0]


@pytest.mark.parametrize("mark", ["\t", ","])
def test_a_pasted_table_with_hits_is_a_nights_order(mark):
    order = "Name|Rank|Hits\nBob|2|0\nRock 111|1|2\nCy|3|".replace("|", mark)
    typed = NightOptions(order=order, payouts="60")
    record = read_night(typed, House(), {}, 1, datetime(2026, 1, 1, tzinfo=UTC))
    assert [(each.name, each.won, each.knockouts) for each in record.finishers] == [
        ("Rock 111", 6000, 2),
        ("Bob", 0, 0),
        ("Cy", 0, 0),
    ]


def test_nights_side_by_side_are_not_read_as_one():
    with pytest.raises(InputError, match="several columns"):
        night("Name,Place,Won,Place,Won\nAnn,1,40,2,0\nBob,2,0,1,40\n")


@pytest.mark.parametrize(
    ("rule", "points"),
    [
        ("9-6-4", [9, 6, 4, 0]),
        ("9/6/4, +1 for playing", [10, 7, 5, 1]),
        ("winner gets 8, 2nd to 3rd: 4 points, the rest 1", [8, 4, 4, 1]),
        ("1st 8 2nd 5 3rd+ 2", [8, 5, 2, 2]),
        ("=(Runners minus Rank) x 2", [6, 4, 2, 0]),
    ],
)
def test_points_in_everyday_forms(rule, points):
    assert [read_scheme(rule).points(place, entries=4) for place in (1, 2, 3, 4)] == points


@pytest.mark.parametrize("rule", ["1st 8, 3rd 4", "1st 8, rest 1, 2nd 4", "1st 1,000", "4-9-6"])
def test_unclear_points_are_refused(rule):
    with pytest.raises(InputError):
        read_scheme(rule)

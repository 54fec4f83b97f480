"""Sheets and points as a league's organiser writes them."""

import io
from datetime import UTC, datetime

import pytest
import xlsxwriter

from icm_core.errors import InputError
from icm_core.league.house import House
from icm_core.league.players import player_key
from icm_core.reading.fields.points import read_scheme
from icm_core.reading.nights import NightOptions, read_night
from icm_core.reading.nights.sheets import read_sheet
from icm_core.reading.nights.sheets.files import tables_in
from icm_core.reading.nights.sheets.options import ImportOptions


def read(file, rules=None, **answers):
    typed = ImportOptions(
        text=tables_in(file.encode() if isinstance(file, str) else file), **answers
    )
    return read_sheet(typed, House(**rules or {}), 1, datetime(2026, 1, 1, tzinfo=UTC), player_key)


def results(sheet):
    return [
        (record.played_at.day, each.name, each.place, each.won)
        for record in (night.record for night in sheet.nights)
        for each in record.finishers
    ]


def night(text, **rules):
    sheet = read(text, rules)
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
    sheet = read("Date,Name,Place,Bounties\n2025-05-02,Ann,1,$10\n")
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


@pytest.mark.parametrize("nights", ["Place,Won,Place,Won", "W1 place,W1 won,W2 place,W2 won"])
def test_nights_side_by_side_are_not_read_as_one(nights):
    with pytest.raises(InputError, match="several columns"):
        night(f"Name,{nights}\nAnn,1,40,2,0\nBob,2,0,1,40\n")


@pytest.mark.parametrize(
    "text",
    [
        ",2 May 2025,,9 May 2025,\nName,Place,Won,Place,Won\nAnn,1,40,2,\nBob,2,,1,30\nCy,-,,,",
        "Game 1 - 2 May 2025\nName,Place,Won\nAnn,1,40\nBob,2,\n"
        "Game 2 - 9 May 2025\nName,Place,Won\nBob,1,30\nAnn,2,",
        "Date,Name,Place,Won\n2 May 2025,,,\n,Ann,1,40\n,Bob,2,\n,Prize pool,,40\n"
        "9 May 2025,,,\n,Bob,1,30\n,Ann,2,\nSee you in June,,,",
        "Date of game,Guest name,Final position,What did you win?\n"
        "2 May 2025,Ann,1,40\n2 May 2025,Bob,2,\n9 May 2025,Bob,1,30\n9 May 2025,Ann,2,",
    ],
)
def test_other_layouts_give_the_same_nights(text):
    sheet = read(text)
    assert not sheet.faults
    assert results(sheet) == [
        (2, "Ann", 1, 4000),
        (2, "Bob", 2, 0),
        (9, "Bob", 1, 3000),
        (9, "Ann", 2, 0),
    ]


def test_all_that_is_left_out_or_assumed_is_told():
    rows = ["Ann,1,,40", "Bob,3,,", "Cy,DNP,,", "Kitty,,,"]
    text = "Spring\nDate,Name,Last position,Loot,\n" + "".join(f"2025-05-02,{r}\n" for r in rows)
    assert read(text).remarks == [
        "Columns read: “Last position” as place.",
        "Columns passed over: Loot, column 5.",
        "Lines passed over: 1 “Spring”, 5 “2025-05-02 Cy DNP”.",
        "Counted as playing, with no place: Kitty.",
        "Places are shared or skipped on: 02 May 2025.",
    ]


def test_a_workbooks_hidden_rows_and_other_sheets_are_told():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        book.add_worksheet("Rules").write(0, 0, "No phones")
        tab = book.add_worksheet("May")
        for line, row in enumerate(["Name,Date,Place", "Ann,2025-05-02,1", "Bob,2025-05-02,2"]):
            tab.write_row(line, 0, row.split(","))
        tab.set_row(2, options={"hidden": True})
    sheet = read(file.getvalue())
    assert results(sheet) == [(2, "Ann", 1, 0)]
    assert sheet.remarks == ["Lines passed over: 3 “hidden row”.", "Sheets passed over: Rules."]


def test_a_loss_is_neither_a_place_nor_a_prize():
    assert not read("Date,Name,Result\n2025-05-02,Ann,20\n2025-05-02,Bob,-20").nights
    with pytest.raises(InputError, match="is a loss"):
        read("Name,2 May 2025\nAnn,20\nBob,-20")


def test_a_mark_is_an_absence_only_where_the_sheet_says_so():
    grid = "Name,2 May 2025\nAnn,1\nBob,x\n"
    assert not read(grid, cells=0).nights
    assert results(read(f"{grid}x = absent", cells=0)) == [(2, "Ann", 1, 0)]


@pytest.mark.parametrize(
    ("rule", "points"),
    [
        ("9-6-4", [9, 6, 4, 0]),
        ("9/6/4, +1 for playing", [10, 7, 5, 1]),
        ("winner gets 8, 2nd to 3rd: 4 points, the rest 1", [8, 4, 4, 1]),
        ("1st 8 2nd 5 3rd+ 2", [8, 5, 2, 2]),
        ("=(Runners minus Rank) x 2", [6, 4, 2, 0]),
        ("8; 6,5; 2", [8, 6.5, 2, 0]),
        ("9, 6, 4, everybody else 1", [9, 6, 4, 1]),
        ("9/6/4 for the top 3", [9, 6, 4, 0]),
        ("8 for first, 5 for the runner up and 1 for the rest", [8, 5, 1, 1]),
        ("2 pts for turning up plus half a point per player beaten, 4 for a win", [7.5, 3, 2.5, 2]),
        ("=IF(place > 1, 6 / (place - 1), 9)", [9, 6, 3, 2]),
        ("12 * a / b, where a = runners and b = finish", [48, 24, 16, 12]),
        ("3(n - p)", [9, 6, 3, 0]),
    ],
)
def test_points_in_everyday_forms(rule, points):
    assert [read_scheme(rule).points(place, entries=4) for place in (1, 2, 3, 4)] == points


@pytest.mark.parametrize(
    "rule",
    [
        "1st 8, 3rd 4",
        "1st 8, rest 1, 2nd 4",
        "1st 1,000",
        "4-9-6",
        "9/6/4 for the top five",
        "n - p - r",
        "8,5; 6,5",
    ],
)
def test_unclear_points_are_refused(rule):
    with pytest.raises(InputError):
        read_scheme(rule)

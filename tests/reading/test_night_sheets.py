from datetime import UTC, date, datetime

import pytest

from icm_core.errors import IcmError, InputError
from icm_core.league.house import House
from icm_core.league.players import player_key
from icm_core.reading.nights.sheets import read_sheet
from icm_core.reading.nights.sheets.files import tables_in
from icm_core.reading.nights.sheets.options import ImportOptions, QuestionError

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
CLEAN = "Date,Player,Place\n2026-03-04,Ann,1\n2026-03-04,Bob,2\n2026-03-25,Bob,1\n2026-03-25,Cy,2\n"
NIGHTS = [
    (date(2026, 3, 4), [("Ann", 1), ("Bob", 2)]),
    (date(2026, 3, 25), [("Bob", 1), ("Cy", 2)]),
]


def read(text, **answers):
    typed = ImportOptions(text=tables_in(text.encode()), **answers)
    return read_sheet(typed, House(), 1, NOW, player_key)


def places(sheet):
    records = [night.record for night in sheet.nights]
    return [(r.played_at.date(), [(f.name, f.place) for f in r.finishers]) for r in records]


def dated(first, second):
    return CLEAN.replace("2026-03-04", first).replace("2026-03-25", second)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n\r\n"),
        "Friday league, 2026\n,,\n" + CLEAN.replace("Date,Player,Place", "DATE,player_name,Rank"),
        dated("04/03/2026", "25/03/2026"),
        dated("3/4/26", "3/25/26"),
        dated("4-Mar-26", '"Wednesday, March 25, 2026"'),
        dated("2026-03-04 19:30:00", "46106"),
        dated("4 Mar", "25 Mar"),
        "Date,Player,Place\n2026-03-04,Ann,1st\n,Bob,2nd\n2026-03-25,Bob,1\n,Cy,2\nTotal,,\n",
        ",4 Mar 2026,25 Mar 2026,Total\nAnn,1st,,1\nBob,2nd,1st,3\nCy,-,2nd,2\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    sheet = read(text)
    assert (places(sheet), sheet.faults) == (NIGHTS, [])


def test_a_date_that_could_go_either_way_is_asked_about():
    text = dated("03/04/2026", "03/05/2026")
    with pytest.raises(QuestionError, match="03/04/2026") as asked:
        read(text)
    assert asked.value.choices == ("3 April", "4 March")
    assert places(read(text, date_order=1))[0] == NIGHTS[0]


@pytest.mark.parametrize(
    ("choice", "first", "won"),
    [("Places", "Ann", 0), ("Points", "Bob", 0), ("Money won", "Bob", 200)],
)
def test_bare_figures_under_nights_are_asked_about(choice, first, won):
    text = "Name,Week 1,March\nAnn,1,\nBob,2,1\nCy,,2\n"
    with pytest.raises(QuestionError, match="places, points or money") as asked:
        read(text, date="2025")
    record = read(text, date="2025", cells=asked.value.choices.index(choice)).nights[0].record
    assert (record.entries, record.finishers[0].name, record.finishers[0].won) == (2, first, won)


def test_with_no_places_the_money_ranks_and_every_cent_paid_is_kept():
    text = (
        "Game_Number,PlayerName,BuyIn,Rebuy,CashOut\n1,Ann,30,20,25\n1,Bob,30,0,120\n1,Cy,30,35,0"
    )
    with pytest.raises(InputError, match="no dates"):
        read(text)
    record = read(text, date="1 May 2026").nights[0].record
    assert [(f.name, f.place, f.won, record.paid_in(f)) for f in record.finishers] == [
        ("Bob", 1, 12000, 3000),
        ("Ann", 2, 2500, 5000),
        ("Cy", None, 0, 6500),
    ]


def test_a_tournament_director_night():
    text = "Rank,Name,Buy-in Cost,Rebuys,Add-ons,Hits,Prize Winnings\n2,Bob,$20,1,1,0.5,$0.00\n"
    record = read(text + '1,Ann,$20,0,0,1.5,"$1,080.00"', date="yesterday").nights[0].record
    assert record.currency.code == "$"
    assert [(f.name, f.knockouts, f.won, record.paid_in(f)) for f in record.finishers] == [
        ("Ann", 1.5, 108000, 2000),
        ("Bob", 0.5, 0, 6000),
    ]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("2026-03-25,Dee,third", "Line 6, place “third”"),
        ("2026-03-25,bob,3", "Line 6: bob is in this night twice"),
        ("2026-03-25,,3", "Line 6: There is no name"),
        ("2026-03-25,Dee,3,000", "Line 6 has too many cells"),
    ],
)
def test_a_bad_row_is_named_and_keeps_its_night_out(row, fault):
    sheet = read(CLEAN + row)
    assert places(sheet) == NIGHTS[:1]
    assert sheet.faults[0].startswith(fault)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("Player,Games Played,Winnings\nAnn,3,50", "season's totals"),
        ("Name,Chips\nAnn,5000", "no results"),
        ("Game,Name,Place\n" + "".join(f"{n},Ann,1\n" for n in range(2001)), "2,000 nights"),
    ],
    ids=["totals", "stacks", "too long"],
)
def test_refusals(text, refusal):
    with pytest.raises(IcmError, match=refusal):
        read(text, date="2025")


def test_an_exported_deal_with_no_result_scores_its_players_above_the_rest():
    rows = [("", "Ann", 70), ("", "Bob", 50), (3, "Cy", 0), ("", "Dee", 0)]
    text = "night,date,time_zone,deal,voided,entries,place,name,player_id,won\n" + "".join(
        f"X,2026-03-04,UTC,X,False,9,{place},{name},name:{name.lower()},{won}\n"
        for place, name, won in rows
    )
    assert read(text).nights[0].scored_places == [2, 2, 3, 9]

"""A format-1 database opens whole. Every figure here is one that its own release showed."""

import csv

from tests.released import format_1 as deals
from tests.released.format_1 import column, exported, query, record, status
from tests.released.old_messages import choose, press, shows

RECORDS = {
    deals.OPEN: ("open", "Ann Bob Cy 383.93 327.50 288.57"),
    deals.SECRET: ("open", "383.93 327.50 288.57"),
    deals.WARNED: ("open", "Kit Lou Max 395 355 200 1,30 EUR"),
    deals.DECLINED: ("declined", "399.17 310.83 290 25%"),
    deals.EXPIRED: ("expired", "333.34 333.33"),
    deals.NO_DEAL: ("no deal", "403.93 307.50 288.57"),
    deals.CANCELLED: ("cancelled", "Dot 297.47 264.30 206.16 102.07 870 10%"),
    deals.AGREED: ("agreed", "350 290 260 100"),
    deals.SETTLED: ("agreed", "365 300 275 375 320 355 120 75 Dot"),
    deals.VOID: ("agreed", "116.07 88.57 Wrong"),
    deals.SATELLITE: ("agreed", "971 840 689 129 411"),
    deals.ERASED: ("agreed", "54 46 24 16 78 62"),
}
AT = "2026-01-01T00:01:15+00:00"


def picked(found, released):
    return {key: found[key] for key in released}


async def test_every_deal_shows_its_figures(old):
    for code, (stored, wanted) in RECORDS.items():
        shown = await record(old, code)
        assert [word for word in wanted.split() if not shows(shown, word)] == [], code
        assert status(old, code) == stored


async def test_a_warning_is_still_shown(old):
    assert "read as typed" in (await record(old, deals.WARNED)).text


async def test_the_json_export(old):
    export = await exported(old)
    agreed = {code for code, (stored, _) in RECORDS.items() if stored == "agreed"}
    assert export.keys() == agreed
    assert [code for code, deal in export.items() if deal["voided"]] == [deals.VOID]

    settled = export[deals.SETTLED]
    terms = {"pool": "940.00", "keep": "50.00", "save": "0.00", "tip": "10.00"}
    table = {"agreed_at": AT, "currency": "EUR", "prizes": ["500.00", "300.00", "200.00"]}
    assert picked(settled, terms | table) == terms | table
    players = {
        "name": ["Ann", "Bob", "Cy"],
        "user_id": [str(old.ann.id), str(old.bob.id), None],
        "chips": [50_000, 30_000, 20_000],
        "icm": ["355.09", "309.22", "275.69"],
        "amount": ["365.00", "300.00", "275.00"],
        "bounty": ["10.00", "20.00", "30.00"],
        "takes_seat": [False, False, False],
        "total": ["375.00", "320.00", "355.00"],
        "place": [2, 3, 1],
        "accepted_at": [AT, AT, AT],
        "confirmed_by_opener": [False, False, True],
    }
    assert {key: [player[key] for player in settled["players"]] for key in players} == players
    first, *later = settled["offers"]
    assert first["at"] == AT
    assert first["amounts"] == {"Ann": "345.00", "Bob": "310.00", "Cy": "210.00", "Dot": "75.00"}
    bobs = ["320.00", "310.00", "280.00", "275.00", "300.00", "300.00"]
    assert [offer["amounts"]["Bob"] for offer in later] == bobs

    assert await column(old, deals.AGREED, "amount") == ["350.00", "290.00", "260.00"]
    assert await column(old, deals.VOID, "amount") == ["500.00", "300.00", "200.00"]
    assert await column(old, deals.SATELLITE, "takes_seat") == [True, False, True]
    assert await column(old, deals.ERASED, "total") == ["78.00", "62.00"]
    assert await column(old, deals.ERASED, "user_id") == [str(old.ann.id), None]


async def test_the_csv_export(old):
    file = (await old.host.slash("league export")).files["deals.csv"]
    rows = list(csv.DictReader((await file.read()).decode("utf-8-sig").splitlines()))
    (released,) = csv.DictReader(
        [
            "deal,agreed_at,currency,pool,keep,tip,voided,"
            "name,chips,icm,amount,bounty,total,place,confirmed_by_opener",
            f"{deals.SETTLED},{AT},EUR,940.00,50.00,10.00,False,"
            "Cy,20000,275.69,275.00,30.00,355.00,1,True",
        ]
    )
    assert len(rows) == 14
    assert released in [picked(row, released) for row in rows]


async def test_the_standings_count_all_but_the_void(old):
    standings = await old.ann.slash("league season", view="standings")
    assert shows(standings, "365", "300", "275", "9,91", "9,22", "0,69")
    assert shows(standings, "350", "290", "260", "971", "840", "689", "54")
    assert not shows(standings, "46")  # The erased player's.


async def test_voiding_an_old_deal_takes_it_out_of_the_standings(old):
    await old.host.void(deals.SETTLED)
    standings = await old.ann.slash("league season", view="standings")
    assert shows(standings, "350")
    assert not shows(standings, "365")


async def test_history_finds_a_player_by_mention_and_by_name(old):
    assert shows(await old.dee.slash("league history", player=str(old.bob)), "365", "971")
    by_name = await old.dee.slash("league history", player="dot")
    assert shows(by_name, "365")
    assert not shows(by_name, "971")


async def test_a_secret_vote_can_be_finished(old):
    await press(old.bob, f"accept:{deals.SECRET}:1")
    assert status(old, deals.SECRET) == "open"
    await press(old.cy, f"accept:{deals.SECRET}:1")
    assert await column(old, deals.SECRET, "amount") == ["383.93", "327.50", "288.57"]


async def test_a_secret_vote_is_still_secret(old):
    await press(old.bob, f"decline:{deals.SECRET}:1")
    assert status(old, deals.SECRET) == "open"
    await press(old.cy, f"accept:{deals.SECRET}:1")
    assert status(old, deals.SECRET) == "no deal"


async def test_an_open_offer_still_expires(old):
    await old.skip_days(1)
    assert status(old, deals.OPEN) == "expired"


async def test_the_house_rules_still_apply(old):
    answer = await old.ann.slash("icm", stacks="Ann 5k, Bob 3k", pool="10 entries + 2 rebuys")
    assert shows(answer, "5.000", "120", "80")  # 10 × 20 + 2 × 10, less 10 fees of 2, in 60 / 40.
    assert shows(await old.ann.slash("league rules"), "EUR", "1.234,56", "10%", "15", "League")


async def test_the_admin_role_still_runs_the_league(old):
    await old.join("Fay", roles=[old.admin_role]).void(deals.AGREED)
    assert (await exported(old))[deals.AGREED]["voided"]


async def test_a_saved_request_keeps_its_names_rules_and_source(old):
    assert shows(await choose(old.ann, "view:109", "summary"), "Ann", "94", "49", "45", "5.000")
    from_file = await choose(old.ann, "view:102", "summary")
    assert shows(from_file, "Gus", "Hal", "55", "45", "spreadsheet")
    assert query(old, "SELECT count(*) FROM requests WHERE id BETWEEN 101 AND 109") == [(9,)]

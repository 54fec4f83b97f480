"""A league's dates and exports."""

import csv
import io
import json
from dataclasses import replace
from datetime import UTC, date, datetime

from python_calamine import CalamineWorkbook

from bot.storage.places import Place
from tests.tables import agreed

NEW_YEARS_EVE_IN_NEW_YORK = datetime(2026, 1, 1, 0, 0, tzinfo=UTC)  # 7 pm.


async def store(club, deal):
    place = Place(club.guild.id, club.channel.id, club.channel.id)
    return (await club.storage.deals.add(deal, place)).code


async def exported(club, **options):
    """Return the first deal in the JSON, and the rows of the CSV and of the workbook."""
    files = (await club.dee.slash("league export", **options)).files
    text = (await files["deals.csv"].read()).decode("utf-8-sig")
    book = CalamineWorkbook.from_filelike(io.BytesIO(await files["deals.xlsx"].read()))
    headings, *rows = book.get_sheet_by_index(0).to_python()
    return (
        json.loads(await files["deals.json"].read())["deals"][0],
        list(csv.DictReader(io.StringIO(text))),
        [dict(zip(headings, row, strict=True)) for row in rows],
    )


async def test_a_time_zone_is_suggested_set_and_cleared(club):
    suggested = await club.host.suggestions("league rules", "time_zone", "new y")
    assert suggested == {"America/New York": "America/New_York"}
    rules = await club.host.slash("league rules", time_zone="America/New York")
    assert r"Time zone: America/New\_York" in rules.text
    assert "Time zone" not in (await club.host.slash("league rules", time_zone="none")).text


async def test_a_deal_is_listed_found_and_exported_by_the_leagues_date(club):
    code = await store(club, replace(agreed(), agreed_at=NEW_YEARS_EVE_IN_NEW_YORK))
    listed = (await club.dee.slash("league history")).text
    assert "Thu 1 Jan 2026" in listed
    assert "Deal at 00:00" in listed

    await club.host.slash("league rules", time_zone="new york")

    found = await club.dee.slash("league history", date="31 December 2025")
    assert f"**Wed 31 Dec 2025** `{code}`" in found.text
    assert "Deal at 19:00" in found.text
    assert code not in (await club.dee.slash("league history", date="2026")).text
    record, rows, cells = await exported(club, date="Oct to Dec 2025")
    assert record["date"] == rows[0]["date"] == "2025-12-31"
    assert cells[0]["date"] == date(2025, 12, 31)
    assert record["agreed_at"] == "2026-01-01T00:00:00+00:00"


async def test_names_and_long_ids_stay_text_in_the_workbook(club):
    deal, long_id = agreed(), 1234567890123456789
    for names in (["007", "1e5", "3/4"], ["Mar 5", "=1+1", "<b>&"]):
        seats = [
            replace(seat, name=name, holder=holder, named_after=None)
            for seat, name, holder in zip(deal.seats, names, [long_id, None, None], strict=True)
        ]
        await store(club, replace(deal, seats=tuple(seats)))

    record, rows, cells = await exported(club)

    assert {row["name"] for row in cells} == {"007", "1e5", "3/4", "Mar 5", "=1+1", "<b>&"}
    assert {row["name"] for row in rows} == {"007", "1e5", "3/4", "Mar 5", "'=1+1", "<b>&"}
    for first in (record["players"][0], rows[0], cells[0]):
        assert first["player_id"] == f"id:{long_id}"
    assert cells[0]["amount"] == 383.93

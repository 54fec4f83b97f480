import csv
import io
from datetime import UTC, datetime

import pytest

from bot.storage.game import night_rows
from bot.storage.league.league import Scope
from tests.chat.club import everything_stored

HEADER = "Date,Player,Place,Buy-in,Won\n"
FIRST = "2025-03-07,Ann,1,20,40\n2025-03-07,Bob,2,20,20\n2025-03-07,Zed,3,20,0\n"
SECOND = "2025-03-14,Zed,1,20,60\n2025-03-14,Ann,2,20,0\n2025-03-14,Bob,3,20,0\n"
ALWAYS = datetime(2000, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)


async def send(club, text, **options):
    data = text.encode() if isinstance(text, str) else text
    return await club.host.slash("league import", file=("results", data), **options)


async def bring_in(club, text, **options):
    preview = await send(club, text, **options)
    await club.host.click(preview, "Import")
    return preview


async def finishes(club):
    return await club.storage.nights.finishes(Scope(club.guild.id, None), ALWAYS)


async def test_nothing_is_saved_before_the_click(club):
    preview = await send(club, HEADER + FIRST + SECOND)
    assert preview.private
    assert "7 Mar 2025: Ann, 1st of 3" in preview.text
    assert "Ann, Bob, Zed" in preview.text
    assert await finishes(club) == []

    await club.host.click(preview, "Import")
    assert "Imported 2 nights, 7 Mar 2025 to 14 Mar 2025" in preview.text
    assert [(f.name, f.place, f.won, f.paid_in) for f in await finishes(club)][2:4] == [
        ("Zed", 3, 0, 2000),
        ("Zed", 1, 6000, 2000),
    ]


async def test_only_an_admin_imports(club):
    refused = await club.ann.slash("league import", file=("a.csv", (HEADER + FIRST).encode()))
    assert "Manage Server" in refused.text


async def test_a_longer_file_adds_only_its_new_nights(club):
    await bring_in(club, HEADER + FIRST)
    again = await send(club, HEADER + FIRST)
    assert "Nothing to import" in again.text
    assert not again.controls
    await bring_in(club, HEADER + FIRST + SECOND)
    assert len(await finishes(club)) == 6


async def test_a_night_that_was_typed_is_not_added(club):
    night = await club.ann.slash("night", order="Ann, Bob, Zed", payouts="40 20", date="7 Mar 2025")
    await club.ann.click(night, "Save")
    preview = await send(club, HEADER + FIRST + SECOND)
    assert "Import 1 night?" in preview.text
    assert "In the league already: 1 night" in preview.text


@pytest.mark.parametrize(
    ("answer", "rows"), [("Keep only the league's", 6), ("Add as other games", 9)]
)
async def test_other_results_for_the_same_evening_are_asked_about(club, answer, rows):
    await bring_in(club, HEADER + FIRST)
    asked = await send(club, HEADER + SECOND.replace("03-14", "03-07") + SECOND)
    await club.host.click(asked, answer)
    await club.host.click(asked, "Import")
    assert len(await finishes(club)) == rows


async def test_two_previews_of_one_file_save_it_once(club):
    previews = [await send(club, HEADER + FIRST) for _ in range(2)]
    for preview in previews:
        await club.host.click(preview, "Import")
    assert "The league has changed" in previews[1].text
    assert len(await finishes(club)) == 3


async def test_a_failure_part_way_saves_nothing(club, monkeypatch):
    preview, real, calls = await send(club, HEADER + FIRST + SECOND), night_rows.finish_rows, []

    def fails_second(code, night):
        calls.append(code)
        return real(code, night) if len(calls) == 1 else 1 / 0

    monkeypatch.setattr("bot.storage.league.imports._BATCH", 1)
    monkeypatch.setattr(night_rows, "finish_rows", fails_second)
    club.expected_errors = 1
    await club.host.click(preview, "Import")
    assert len(calls) == 2
    assert await finishes(club) == []


async def test_one_import_is_undone_long_after(club):
    await bring_in(club, HEADER + FIRST)
    await bring_in(club, HEADER + SECOND)
    await club.restart()
    listed = await club.host.slash("league import")
    asked = await club.host.pick(listed, "Undo an import", "1 night, 7 Mar")
    await club.host.click(asked, "Remove")
    assert [f.name for f in await finishes(club)] == ["Zed", "Ann", "Bob"]


async def test_forget_reaches_saved_nights_and_a_waiting_file(club):
    await club.storage.players.note_names(club.guild.id, {club.dee.id: "Deirdre"})
    await bring_in(club, HEADER + FIRST.replace("Zed", "Deirdre"))
    waiting = await send(club, HEADER + SECOND.replace("Zed", "DEIRDRE"))
    assert "Deirdre" in waiting.text
    await club.dee.click(await club.dee.slash("forget"), "Erase for good")
    assert "deirdre" not in everything_stored(club).casefold()
    assert "Nothing to import" in (await send(club, HEADER + FIRST.replace("Zed", "Deirdre"))).text


async def test_a_hidden_night_is_not_given_away_or_counted_twice(club):
    den = club.private_channel("den", club.ann)
    typed = {"order": "Ann, Bob, Zed", "payouts": "40 20", "date": "7 Mar 2025"}
    await club.ann.click(await club.ann.slash("night", where=den, **typed), "Save")
    preview = await send(club, HEADER + FIRST)
    assert "already" not in preview.text
    await club.host.click(preview, "Import")
    assert "Imported 1 night" in preview.text
    assert len(await finishes(club)) == 3


AWKWARD = """Date,Game,Player,Place,Buy-in,Rebuys,Total cost,Won,Hits,Weight,Entries,Voided
2025-05-02,1,Bobby,1,20,1,35,70,1.5,2,9,
2025-05-02,1,=Cy,2,20,0,20,10,0.5,2,9,
2025-05-02,1,007,2,20,2,57,10,0,2,9,
2025-05-02,2,007,1,10,0,10,20,0,1,2,
2025-05-02,2,Robert,2,10,0,10,0,0,1,2,
2025-05-09,3,Robert,1,10,0,10,20,0,1,2,yes
2025-05-09,3,007,2,10,0,10,0,0,1,2,yes
"""


def as_released(data):
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    csv.writer(text := io.StringIO()).writerows(row[: rows[0].index("profit") + 1] for row in rows)
    return text.getvalue()


@pytest.mark.parametrize("name", ["nights.csv", "nights.xlsx", "nights.json", "released"])
async def test_an_export_gives_an_empty_league_the_same_season(club, name):
    async def season():
        found = await finishes(club)
        known = await club.storage.players.directory(club.guild.id, {f.key for f in found})
        lost = {"knockouts": 0, "weight": 1} if name == "released" else {}
        return [
            f._replace(night="", key=known.player(f.key), name=known.name(f.key, f.name), **lost)
            for f in found
        ]

    await bring_in(club, AWKWARD)
    await club.host.slash("league player", player="Robert", add="Bobby")
    await club.agree(keep="50")
    before = await season()
    assert [(f.name, f.paid_in) for f in before[:3]] == [
        ("Robert", 3500),
        ("=Cy", 2000),
        ("007", 5700),
    ]
    assert not before[-1].is_placed
    files = (await club.host.slash("league export")).files
    data = await files[name if name in files else "nights.csv"].read()
    data = as_released(data) if name == "released" else data
    assert "Nothing to import" in (await send(club, data)).text

    await club.host.click(await club.host.slash("league erase"), "Erase for good")
    assert "Imported 4 nights" in (await bring_in(club, data)).text
    assert await season() == before


async def test_a_full_stop_or_wide_letters_make_no_new_player(club):
    await bring_in(club, HEADER + FIRST)
    await bring_in(club, HEADER + SECOND.replace("Bob", "Bob.").replace("Zed", "\uff3aed"))
    assert len({each.key for each in await finishes(club)}) == 3

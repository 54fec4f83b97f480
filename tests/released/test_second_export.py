"""The last release wrote this export, and showed these points for its three nights."""

from pathlib import Path

import pytest

from icm_core.league.seasons import tally
from tests.chat.test_import import bring_in, finishes
from tests.chat.test_nights import set_season

EXPORT = Path(__file__).with_name("format-2-nights.csv").read_bytes()


@pytest.mark.parametrize(
    ("scheme", "points"),
    [
        ("outlasted", [7, 6, 5, 5, 4, 4, 3, 3, 2, 1, 1]),
        ("top five", [15, 12, 10, 10, 7, 5, 3, 3, 2, 1, 1]),
        ("square root", [30, 26, 24, 22, 19, 15, 13, 12, 11, 10, 10]),
    ],
)
async def test_its_export_gives_the_points_that_it_showed(club, scheme, points):
    await bring_in(club, EXPORT)
    await set_season(club, name="All", dates="2020 to 2030", points=scheme)
    (season,) = (await club.storage.servers.house(club.guild.id)).seasons
    assert [each.points for each in tally(season, await finishes(club), str).totals] == points

from datetime import date

import pytest

from icm_core.errors import InputError
from icm_core.reading.fields.seasons import SeasonOptions, with_season

TODAY = date(2026, 12, 26)


def test_a_running_season_needs_no_year():
    (season,) = with_season([], TODAY, SeasonOptions(name="Winter", dates="1 dec to end of feb"))
    assert (season.first, season.last) == (date(2026, 12, 1), date(2027, 2, 28))


@pytest.mark.parametrize(
    ("name", "dates", "cause"),
    [
        ("Spring", "march to may", "Add the year"),
        ("2027", "jan to dec", "Add the year"),
        ("Second", "today", "first day and its last"),
    ],
)
def test_doubtful_dates(name, dates, cause):
    with pytest.raises(InputError, match=cause):
        with_season([], TODAY, SeasonOptions(name=name, dates=dates))


def test_either_apostrophe_names_a_season():
    seasons = with_season([], TODAY, SeasonOptions(name="New Year’s Cup", dates="jan to feb 2027"))
    (season,) = with_season(
        seasons, TODAY, SeasonOptions(name="new year's cup", dates="jan to mar 2027")
    )
    assert (season.name, season.last) == ("New Year’s Cup", date(2027, 3, 31))

"""Find a season by its name or dates, and check one when it is set."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from icm_core.errors import WHOLE_TEXT, InputError, blame
from icm_core.league.points import Scheme
from icm_core.league.seasons import MAX_SEASONS, Season, current, sample_night, score
from icm_core.names import folded
from icm_core.reading.fields.entries import clean_name
from icm_core.reading.fields.points import EXAMPLE, read_scheme
from icm_core.reading.options import OptionModel
from icm_core.reading.text.dates import read_days

_LONGEST_NAME = 30
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_EXAMPLE = "March to May 2027"


class SeasonOptions(OptionModel):
    name: str = ""
    dates: str = ""
    points: str = ""
    best: int | None = None
    drop: int | None = None


def read_season(name: str, seasons: Sequence[Season], today: date) -> Season:
    """Dates that name no season are scored by the running season's rule."""
    running, name = current(seasons, today), clean_name(name)
    if found := _named(name, seasons) if name else running:
        return found
    try:
        return Season(name, *read_days(name, today), running.points)
    except InputError:
        message = "That is neither a season nor dates. /league season view:seasons lists them."
        raise InputError(message, option="name") from None


def with_season(seasons: Sequence[Season], today: date, typed: SeasonOptions) -> tuple[Season, ...]:
    """Add, change or remove a season. With no name, change the running one."""
    running, dates = current(seasons, today), typed.dates
    name = clean_name(typed.name) or running.name
    if len(name) > _LONGEST_NAME:
        raise InputError(f"A name can be up to {_LONGEST_NAME} characters long.", option="name")
    season = _named(name, [*seasons, running])
    others = [each for each in seasons if each != season]
    if dates.strip().casefold() == "none":
        if season not in seasons:
            raise InputError(f"There is no season named {name}.")
        return tuple(others)
    with blame("dates", dates):
        if dates:
            first, last = _dates_of(name, dates, today)
            season = (
                replace(season, first=first, last=last) if season else Season(name, first, last)
            )
        if not season:
            raise InputError("A new season needs dates.", example=_EXAMPLE)
    if len(others) >= MAX_SEASONS:
        raise InputError(f"A league can keep {MAX_SEASONS} seasons. Remove one first.")
    if typed.best and typed.drop:
        raise InputError("Count the best nights or drop the worst, not both.", option="drop")
    if typed.best or typed.drop:
        season = replace(season, best=typed.best or 0, drop=typed.drop or 0)
    else:
        season = replace(season, **typed.model_dump(include={"best", "drop"}, exclude_none=True))
    if typed.points:
        with blame("points", typed.points):
            season = replace(season, points=_tried(read_scheme(typed.points)))
    return tuple(sorted([*others, season], key=lambda each: each.first))


def _tried(scheme: Scheme) -> Scheme:
    _, faults = score(scheme, sample_night(scheme))
    for fault in faults.values():
        raise InputError(f"On an ordinary night, {fault}.", WHOLE_TEXT, example=EXAMPLE)
    return scheme


def _named(name: str, seasons: Sequence[Season]) -> Season | None:
    return next((each for each in seasons if folded(each.name) == folded(name)), None)


def _dates_of(name: str, text: str, today: date) -> tuple[date, date]:
    """Read a season's dates, and ask for the year if they would be in the past without it."""
    first, last = read_days(text, today)
    if first == last:
        raise InputError("Give the season's first day and its last.", example=_EXAMPLE)
    is_misnamed = any(not first.year <= int(year) <= last.year for year in _YEAR.findall(name))
    if not _YEAR.search(text) and (last < today or is_misnamed):
        message = f"Add the year. Without one, I would read that as {first} to {last}."
        raise InputError(message, example=_EXAMPLE)
    return first, last

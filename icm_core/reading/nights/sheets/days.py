"""A sheet's dates. They are read together, since one `25/03` settles every `03/04`."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from icm_core.errors import InputError
from icm_core.reading.nights.sheets.options import QuestionError
from icm_core.reading.text.dates import read_day

_TIME = re.compile(r"(?i)(?:,? |(?<=\d)T)\d\d?:\d\d.*")
_IN_FIGURES = re.compile(r"(\d\d?)[-/.] ?(\d\d?)(?:[-/.] ?(\d{4}|\d\d)|\.)?")
_SHORT_YEAR = re.compile(r"(?i)(\d\d?[- /][a-z]{3,9}[- /]|[a-z]{3,9} \d\d?,? )(\d\d)")
_YEAR_FIRST = re.compile(r"((?:19|20)\d\d)[-/.]?(\d\d)[-/.]?(\d\d)")
_SERIAL = re.compile(r"([34]\d{4}|5[0-4]\d{3})(?:\.\d+)?")  # A workbook's count of days.
_DAY_ZERO = date(1899, 12, 30)
_LEAP_YEAR_END = date(2024, 12, 31)


def is_date(cell: str) -> bool:
    return any(_day(cell, _LEAP_YEAR_END, is_day_first=either) for either in (True, False))


@lru_cache(maxsize=1000)  # Each row of a night repeats it.
def is_full_date(cell: str) -> bool:
    """Whether a night's label can only be a date, as `2.1` and `40012` need not be."""
    return not _SERIAL.fullmatch(cell) and is_date(cell) and not lacks_year(cell)


def lacks_year(cell: str) -> bool:
    years = (_LEAP_YEAR_END, date(2020, 12, 31))
    return any(len({_day(cell, y, is_day_first=way) for y in years}) > 1 for way in (True, False))


def read_dates(cells: Collection[str], until: date, order: int | None) -> dict[str, date]:
    """Return those that can be read. One with no year is in the twelve months `until` a day."""
    day_first, month_first = (
        {cell: day for cell in cells if (day := _day(cell, until, is_day_first=way))}
        for way in (True, False)
    )
    if order is not None:
        return (day_first, month_first)[order]
    for one, other in ((day_first, month_first), (month_first, day_first)):
        if one == other or one.keys() > other.keys():
            return one
    if not (both := [c for c in day_first if month_first.get(c, day_first[c]) != day_first[c]]):
        return day_first | month_first
    choices = tuple(f"{way[both[0]].day} {way[both[0]]:%B}" for way in (day_first, month_first))
    question = f"Which day is {both[0]}? The day and month could be either way round."
    raise QuestionError(question, "date_order", choices)


def _day(cell: str, until: date, *, is_day_first: bool) -> date | None:
    text = _TIME.sub("", cell[:60])
    with suppress(InputError, ValueError):
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*map(int, found.groups()))
        if found := _SERIAL.fullmatch(text):
            return _DAY_ZERO + timedelta(int(found[1]))
        if found := _IN_FIGURES.fullmatch(re.sub(r"(?i)^[a-z]{3}(?:[a-z]*day)?,? ", "", text)):
            day, month = map(int, found.group(1, 2) if is_day_first else found.group(2, 1))
            year = int(found[3] or until.year - (month > until.month))
            return date(year if year > 99 else 2000 + year, month, day)
        if found := _SHORT_YEAR.fullmatch(text):
            text = f"{found[1]}20{found[2]}"
        if re.search(r"\d", text) and re.search(r"(?i)[a-z]{3}|^\d{4}\D", text):
            return read_day(text, until)
    return None

"""A day, a week, a month, a year or a range of them, on a league's own calendar."""

import calendar
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from icm_core.errors import InputError

_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1, "last night": 1}
_DAY = timedelta(days=1)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_UP_TO = re.compile(r" (?:to|until|till|through|-|–) |\.\.|(?<=[a-z])[-–](?=[a-z])")
_FILLER = re.compile(r"\b(?:from|the|(?<=day )(?:night|evening)|(?<!end )(?<!start )of)\b")
_EITHER_WAY = "The day and month could be either way round. Write the month in words, as in 3 Apr."

_Days = tuple[date, date]  # The first and the last.


def read_day(text: str, today: date) -> date:
    """Read one day. `today` is the date in the league's time zone.

    >>> str(read_day("last friday", date(2026, 12, 31)))
    '2026-12-25'
    """
    try:
        first, last = read_days(text, today)
        if first != last:
            raise InputError("Give one day.", (0, len(text)))
    except InputError as error:
        error.example = "last friday"
        raise
    return first


def read_period(text: str, today: date, zone: tzinfo = UTC) -> tuple[datetime, datetime]:
    """Return the first moment of the period in that zone, and the first moment after it.

    >>> [str(moment.date()) for moment in read_period("Oct 2026 to 25/12/2026", date(2026, 12, 31))]
    ['2026-10-01', '2026-12-26']
    """
    first, last = (datetime.combine(day, time(), zone) for day in read_days(text, today))
    return first, last + _DAY


def read_days(text: str, today: date) -> _Days:
    ends = _UP_TO.split(" ".join(_FILLER.sub("", text.casefold()).split()), maxsplit=1)
    try:
        first, last = _range(*ends, today=today) if len(ends) > 1 else _days(ends[0], today)
        if first >= last + _DAY:  # The calendar's very last day overflows here, and is refused.
            raise InputError("That range ends before it starts.", (0, len(text)))
    except InputError:
        raise
    except (ValueError, OverflowError):
        raise InputError("That is not a date that I can read.", (0, len(text))) from None
    return first, last


def _range(start: str, end: str, *, today: date) -> _Days:
    """An end with no year takes it from the other, as in `Oct to March 2027`."""
    if re.fullmatch(r"\d\d?(?:st|nd|rd|th)?", start):  # As in `1st to 15th March`.
        start += re.sub(r"^\d\d?(?:st|nd|rd|th)?(?= )", "", end)
    if _YEAR.search(end) and _lacks_year(start, today):
        last = _days(end, today)[1]
        return _days(start, last)[0], last
    first = _days(start, today)[0]
    if _lacks_year(end, today):
        today = date(first.year + 1, first.month, 1) - _DAY
    return first, _days(end, today)[1]


def _lacks_year(text: str, today: date) -> bool:
    return not _YEAR.search(text) and not _relative(text.rpartition(" of ")[2], today)


def _days(text: str, today: date) -> _Days:
    edge = re.fullmatch(r"(start|end) of (.+)", text)
    word, _, rest = text.partition(" ")
    weekdays = _weekdays(word.rstrip(",")) if rest else []
    text = edge[2] if edge else rest if weekdays else text
    first, last = _relative(text, today) or _whole(*_year_month_day(text, today))
    if edge:
        return (first, first) if edge[1] == "start" else (last, last)
    if weekdays and (first.weekday() not in weekdays or first != last):
        raise InputError(f"{first.day} {first:%b %Y} is a {first:%A}.")
    return first, last


def _weekdays(word: str) -> list[int]:
    return _starting_with(word, calendar.day_name) if len(word) >= 3 else []


def _starting_with(word: str, names: Iterable[str]) -> list[int]:
    return [number for number, name in enumerate(names) if name.lower().startswith(word)]


def _relative(text: str, today: date) -> _Days | None:
    """A week starts on Monday. `friday` may be today, and `last friday` never is."""
    back = 1 if text.startswith("last ") else 0
    word = re.sub(r"^(last|this(?= (week|month|year))) ", "", text)
    if word == "year":
        return _whole(today.year - back)
    if word == "month":
        day = today.replace(day=1) - back * _DAY
        return _whole(day.year, day.month)
    if word == "week":
        monday = today - timedelta(days=today.weekday(), weeks=back)
        return monday, monday + 6 * _DAY
    ago = _DAYS_AGO.get(text)
    if weekdays := _weekdays(word):
        ago = (today.weekday() - weekdays[0] - back) % 7 + back
    elif count := re.fullmatch(r"(\d{1,3}) (?:day|night)s? ago", text):
        ago = int(count[1])
    elif nth := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)", text):
        month = today if int(nth[1]) <= today.day else today.replace(day=1) - _DAY
        ago = (today - month.replace(day=int(nth[1]))).days
    return None if ago is None else (today - ago * _DAY, today - ago * _DAY)


def _whole(year: int, month: int | None = None, day: int | None = None) -> _Days:
    if month is None:
        return date(year, 1, 1), date(year, 12, 31)
    if day is None:
        return date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1])
    return date(year, month, day), date(year, month, day)


def _year_month_day(text: str, today: date) -> list[int]:
    parts = re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text))
    years = [int(part) for part in parts if part.isdecimal() and len(part) == 4]
    small = [int(part) for part in parts if part.isdecimal() and len(part) != 4]
    if words := [part for part in parts if not part.isdecimal()]:
        (month,) = _starting_with(" ".join(words), calendar.month_name)
        small = [month, *small]
    elif not years or (len(small) >= 2 and len(parts[0]) != 4):
        if len(small) == 3:
            raise InputError("Write the year in full.")
        month, day = small = sorted(small)
        if month != day and day <= 12:
            raise InputError(_EITHER_WAY)
    if len(small) > 2:
        raise ValueError
    (year,) = years or [today.year - 1 if small[0] > today.month else today.year]
    return [year, *small]

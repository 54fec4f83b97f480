"""Read many nights from a league's own spreadsheet, or from the bot's export."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from icm_core.errors import InputError, blame
from icm_core.league.house import House
from icm_core.league.nights import Night
from icm_core.league.players import player_key
from icm_core.reading.formats.rows.cells import amount_in
from icm_core.reading.nights.sheets.days import lacks_year, read_dates
from icm_core.reading.nights.sheets.files import chosen_table, unused_sheets
from icm_core.reading.nights.sheets.headings import Header, find_header
from icm_core.reading.nights.sheets.options import (
    MAX_NIGHTS,
    TOO_LONG,
    ImportOptions,
    QuestionError,
)
from icm_core.reading.nights.sheets.records import Reader
from icm_core.reading.nights.sheets.remarks import remarks_on
from icm_core.reading.nights.sheets.results import Result, results_in
from icm_core.reading.text.dates import read_days

_EVENING = time(20)
_EARLIEST = date(1970, 1, 2)
_LEAST_PRICE = 10  # Nobody rebuys this often, so such figures are money.


@dataclass(frozen=True)
class Sheet:
    nights: list[Night]  # Oldest first.
    faults: list[str]
    remarks: list[str]  # Whatever had to be assumed.
    has_dates: bool


def read_sheet(
    typed: ImportOptions, house: House, by: int, now: datetime, key_for: Callable[[str], str]
) -> Sheet:
    """`key_for` says which of the league's players a name stands for."""
    text = chosen_table(typed)
    header, today = find_header(text), house.day_of(now)
    if not (results := results_in(text, header, typed)):
        raise InputError("There are no results under the header.")
    if header.is_export:
        results = _under_own_names(results)
    with blame("date", typed.date):
        given = read_days(typed.date, today)[0] if typed.date else None
        if given and not _EARLIEST <= given <= today:
            raise InputError("Give a day that has passed.", example="last friday")
    cells = dict.fromkeys(each["date"] for each in results if each["date"])
    until = date(given.year + 1, given.month, 1) - timedelta(1) if given else today
    days = read_dates(cells, until, typed.date_order)
    if not cells:
        if not given:
            raise InputError(
                "This file has no dates. Send it again, with a day in the date option."
            )
        days = {"": given}
    games, faults = _games(results, days, today)
    if len(games) > MAX_NIGHTS:
        raise InputError(TOO_LONG)

    in_money = frozenset(r for r in ("rebuys", "addons") if _is_money(r, results, header, typed))
    reader, nights = Reader(house, by, now, header.is_export, in_money, key_for), list[Night]()
    if header.is_export:  # It lists the latest first, even within a day.
        games.reverse()
    for turn, (day, game) in enumerate(sorted(games, key=lambda each: each[0])):
        start = min(datetime.combine(day, _EVENING, house.zone), now.replace(microsecond=0))
        try:
            nights.append(reader.night(game, start + timedelta(microseconds=turn)))
        except InputError as fault:
            faults.append(f"{fault} Its night is left out.")
    remarks = [] if header.is_export else remarks_on(text, header, results, nights, in_money)
    if (unused := unused_sheets(typed)) and not header.is_export:
        remarks.append(f"Sheets passed over: {', '.join(unused)}.")
    if not cells and len(games) > 1:
        remarks.append("The file has no dates, so its nights all go under the one that you gave.")
    elif not given and any(map(lacks_year, cells)):
        remarks.append("Dates with no year are in the last 12 months. The date option sets a year.")
    return Sheet(nights, faults, remarks, has_dates=bool(cells))


def _games(
    results: Sequence[Result], days: dict[str, date], today: date
) -> tuple[list[tuple[date, list[Result]]], list[str]]:
    """Group results into nights. A row with no usable date keeps out the night that it names."""
    games, faults, spoilt = defaultdict[tuple[date, str], list[Result]](list), [], set[str]()
    for each in results:
        label = f"{each['season']}|{each['night']}|{each['column']}".casefold()
        if (day := days.get(each["date"])) and _EARLIEST <= day <= today:
            games[day, label].append(each)
            continue
        fault = f"“{each['date'][:20]}” is not a date that has passed" if each["date"] else ""
        if label not in spoilt:
            where = f"Night “{each['night'][:20]}”" if each["night"] else f"Line {each.line}"
            faults.append(f"{where} is left out: {fault or 'it has no date'}.")
        spoilt |= {label} if each["night"] else set()
    return [(day, game) for (day, label), game in games.items() if label not in spoilt], faults


def _under_own_names(results: list[Result]) -> list[Result]:
    """Give each merged player one name, since an export lists whichever name was typed."""
    names = {each["player_id"]: each["player"] for each in results if each["player"]}
    for each in results:
        if (key := each["player_id"]) == player_key(each["name"]):
            names.setdefault(key, each["name"])
    for each in results:
        if (key := each["player_id"]).startswith("name:"):
            names.setdefault(key, key.removeprefix("name:").title())
    names.pop("", None)
    return [
        replace(each, cells=each.cells | {"name": names.get(each["player_id"], each["name"])})
        for each in results
    ]


def _is_money(role: str, results: Sequence[Result], header: Header, typed: ImportOptions) -> bool:
    """Say whether a column of rebuys or add-ons has what they cost, or how many there were."""
    amounts = [a for cell in {each[role] for each in results} if (a := amount_in(cell)) and a.value]
    if header.is_export or not amounts:
        return False
    least = min(each.value for each in amounts)
    if least >= _LEAST_PRICE or any(each.currencies for each in amounts):
        return True
    if (answer := getattr(typed, role)) is None and least != 1:
        heading = header.row.cell(header.columns[role])[:20]
        question = f"Under {heading}, is {least} a count or money?"
        raise QuestionError(question, role, ("A count", "Money"))
    return bool(answer)

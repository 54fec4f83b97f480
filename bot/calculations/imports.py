"""Work out what importing a file would add to a league."""

from datetime import datetime

from bot.render.league.imports import Plan
from bot.storage.league.imports import Held
from icm_core.game.importing import Roster, already_there
from icm_core.league.house import House
from icm_core.reading.nights.sheets import read_sheet
from icm_core.reading.nights.sheets.options import ImportOptions, QuestionError
from icm_core.reading.text.budget import spend

_ALIKE = ("Keep only the league's", "Add as other games")


def plan(typed: ImportOptions, held: Held, house: House, by: int, now: datetime) -> Plan:
    spend(len(typed.text) + held.count * 10)
    known = held.known
    sheet = read_sheet(typed, house, by, now, Roster(known).key_for)
    there, alike = already_there(sheet.nights, held.seen, known, house, has_dates=sheet.has_dates)
    if alike and typed.alike is None:
        day = house.day_of(held.seen[next(iter(alike.values()))].record.played_at)
        question = (
            f"{len(alike):,} of the file's nights may be in the league already, with other "
            f"results or another date. The first is like its night of {day.day} {day:%b %Y}."
        )
        raise QuestionError(question, "alike", _ALIKE)
    there |= {} if typed.alike else alike
    new = [night for position, night in enumerate(sheet.nights) if position not in there]
    # To speak of a hidden night would give it away, so its copy is saved and counted once.
    copies, _ = already_there(new, held.hidden, known, house, has_dates=True)
    players = {f.key: f.name for night in new for f in night.record.finishers if f.key}
    matched = {key: known.name(key) for key in players if key in known.names}
    return Plan(new, copies, len(there), players, matched, sheet.faults, sheet.remarks)

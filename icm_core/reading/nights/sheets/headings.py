"""Find a sheet's header, and say what each of its columns holds."""

import calendar
import re
from dataclasses import dataclass
from itertools import islice

from icm_core.errors import InputError
from icm_core.reading.formats.rows.cells import HEADER_WITHIN, Row, rows_of
from icm_core.reading.nights.sheets.days import is_date

# Without case, spaces or marks. Where two columns have one role, the earlier heading here wins.
_HEADINGS = {
    "name": "playername fullname name player players nickname screenname firstname who yourname "
    "spieler joueur nom jugador nombre jogador nome speler naam",
    "surname": "lastname surname",
    "player_id": "playerid",
    "player": "player",
    "date": "date gamedate nightdate eventdate tournamentdate dateplayed playedon played day "
    "datum fecha data",
    "night": "night gamenumber gameno gameid game tournament tournamentid tournamentname "
    "eventnumber event weeknumber weekno week round rnd session avond",
    "season": "season",
    "place": "place position finish finishposition finishingposition placing finished rank pos "
    "platz rang puesto plaats result",
    "won": "won prizewinnings winnings totalwinnings prize prizemoney cashout payout amountwon "
    "cashedout gewinn gain gains premio uitbetaald",
    "points": "points pts score",
    "buyin": "buyincost buyin entryfee boughtin einsatz inleg entry",
    "paid_in": "paidin totalcost totalpaid spent",
    "rebuys": "rebuys rebuy reentries",
    "addons": "addons addon",
    "rebuys_cost": "rebuyscost",
    "addons_cost": "addonscost",
    "knockouts": "knockouts knockout hits kos ko eliminations bounties",
    "entries": "entries entrants fieldsize runners",
    "weight": "weight multiplier",
    "currency": "currency",
    "voided": "voided",
    "deal": "deal",
    "time_zone": "timezone",
    "totals": "gamesplayed games nights wins",
    "agreed_at": "agreedat",
}
_MONTH = "|".join([*calendar.month_name[1:], *calendar.month_abbr[1:], "sept"])
_NUMBERED = r"(?:week|wk|game|night|round|event|[wgnrt])?[ _#]*\d{1,4}"
_NIGHT = re.compile(rf"(?i){_NUMBERED}|{_MONTH}|final")
_NO_TABLE = (
    "I found no results in this file. Head its columns Date, Player and Place, "
    "or list the players down and the nights across."
)


@dataclass(frozen=True)
class Header:
    row: Row
    delimiter: str
    columns: dict[str, int]  # By role.
    nights: list[int]  # The columns that are each a night, where nights run across.

    @property
    def is_export(self) -> bool:
        return {"player_id", "time_zone", "voided"} <= self.columns.keys()

    @property
    def unused(self) -> list[str]:
        used = {*self.columns.values(), *self.nights}
        return [cell for column, cell in enumerate(self.row.cells) if cell and column not in used]


def find_header(text: str) -> Header:
    headers = (
        _header(row, mark)
        for mark in "\t;,|"
        if mark in text
        for row in islice(rows_of(text, mark), HEADER_WITHIN)
    )
    found = list(filter(None, headers))
    # A row of places could pass for numbered nights, so a header that says Player comes first.
    if not (header := min(found, key=_names_no_players, default=None)):
        raise InputError(_NO_TABLE)
    if not header.nights and _repeats_places(header):
        raise InputError(
            "That table has several columns for each night. "
            "Keep one column for each night, or give each player a row for each night."
        )
    if "agreed_at" in header.columns:
        raise InputError("That is the export of deals. Send nights.xlsx or nights.csv instead.")
    if "totals" in header.columns and not {"date", "night"} & header.columns.keys():
        raise InputError("That table has a season's totals. I need each night's results.")
    return header


def _repeats_places(header: Header) -> bool:
    heading = header.row.cell(header.columns.get("place"))
    return bool(heading) and header.row.cells.count(heading) > 1


def _names_no_players(header: Header) -> bool:
    return "name" not in _columns(header.row)


def _header(row: Row, delimiter: str) -> Header | None:
    columns = _columns(row)
    nights = [at for at, cell in enumerate(row.cells) if _NIGHT.fullmatch(cell) or is_date(cell)]
    has_results = {"place", "won"} & columns.keys() or (
        "points" in columns and {"date", "night"} & columns.keys()
    )
    if "name" in columns and has_results and len(nights) < 2:
        return Header(row, delimiter, columns, [])
    if nights and "name" in columns:
        return Header(row, delimiter, {"name": columns["name"]}, nights)
    has_labels = not all(row.cells[at].isdecimal() for at in nights)
    if nights[1:] and nights[0] and (has_labels or not row.cells[nights[0] - 1]):
        return Header(row, delimiter, {"name": nights[0] - 1}, nights)
    return None


def _columns(row: Row) -> dict[str, int]:
    plain = [re.sub(r"\(.*|[\W_]", "", cell[:60].casefold()) for cell in row.cells]
    return {
        role: plain.index(found[0])
        for role, headings in _HEADINGS.items()
        if (found := [heading for heading in headings.split() if heading in plain])
    }

"""Find a sheet's header, and say what each of its columns holds."""

import calendar
import re
from dataclasses import dataclass, field
from itertools import islice, pairwise

from icm_core.errors import InputError
from icm_core.reading.formats.rows.cells import HEADER_WITHIN, WIDEST, Row, rows_of
from icm_core.reading.nights.sheets.days import is_date

# Without case, spaces or marks. Where two columns have one role, the earlier heading here wins.
_HEADINGS = {
    "name": "playername fullname name player players nickname screenname firstname who yourname "
    "member spieler joueur nom jugador nombre jogador nome speler naam",
    "surname": "lastname surname",
    "player_id": "playerid",
    "player": "player",
    "date": "date gamedate nightdate eventdate tournamentdate dateplayed playedon played day when "
    "datum fecha data",
    "night": "night gamenumber gameno gameid game tournament tournamentid tournamentname tourney "
    "eventnumber event weeknumber weekno week round rnd session avond",
    "season": "season",
    "place": "place position finish finishposition finishingposition placing finished rank pos pl "
    "platz rang puesto plaats result came",
    "won": "won prizewinnings winnings totalwinnings prize prizemoney cashout payout amountwon "
    "cashedout gewinn gain gains premio uitbetaald paidout tookhome cashed",
    "points": "points pts score",
    "buyin": "buyincost buyin entryfee boughtin einsatz inleg entry stake",
    "paid_in": "paidin totalcost totalpaid spent totalbuyin totalin",
    "rebuys": "rebuys rebuy reentries",
    "addons": "addons addon",
    "rebuys_cost": "rebuyscost",
    "addons_cost": "addonscost",
    "knockouts": "knockouts knockout hits kos ko eliminations bounties",
    "entries": "entries entrants fieldsize runners outof",
    "weight": "weight multiplier",
    "currency": "currency",
    "voided": "voided",
    "deal": "deal",
    "time_zone": "timezone",
    "totals": "gamesplayed games nights wins",
    "agreed_at": "agreedat",
}
# Failing those, a heading may be a phrase with such a word in it. The preview says so.
_PHRASES = {
    "date": r"date",
    "night": r"(?<!of )(?:game|night|week)(?! date)",
    "name": r"name",
    "place": r"place|position|finish(?:ed)?",
    "won": r"won|win|winnings|prize|payout|cash(?:ed)? ?out",
    "buyin": r"buy[- ]?in|entry fee",
    "knockouts": r"knock(?:ed)? ?outs?|kos",
}
_OTHER_FIGURE = re.compile(r"(?i)\b(?:total|av[eg]\w*|best|season|net|pool|time|by|points|pts)\b|%")
# These only tell which kind of table it is, or serve the bot's own export.
_SIGNS = ("player_id", "player", "deal", "time_zone", "totals", "agreed_at")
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
    nights: list[int]  # The columns that each start a night, where nights run across.
    parts: dict[int, dict[str, int]] = field(default_factory=dict)  # Of a night of several columns.
    top_line: int = 0  # Of a header that has two rows.
    guessed: tuple[str, ...] = ()  # The roles that a phrase gave.

    @property
    def is_export(self) -> bool:
        return {"player_id", "time_zone", "voided"} <= self.columns.keys()

    @property
    def used(self) -> set[int]:
        """The columns that are read from a league's own sheet."""
        groups = (self.columns, *self.parts.values())
        read = {at for group in groups for role, at in group.items() if role not in _SIGNS}
        return read | {*self.nights}


def find_header(text: str) -> Header:
    tops = {
        mark: list(islice(rows_of(text, mark), HEADER_WITHIN)) for mark in "\t;,|" if mark in text
    }
    stacked = (_two_rows(*pair, mark) for mark, rows in tops.items() for pair in pairwise(rows))
    found = filter(None, (_header(row, mark) for mark, rows in tops.items() for row in rows))
    # A row of places could pass for numbered nights, so a header that says Player comes first.
    header = next(filter(None, stacked), None) or min(found, key=_names_no_players, default=None)
    if not header:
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
    is_numbered = "place" in header.guessed and re.search(r"\d", heading)  # As `Week 1 place` is.
    return bool(is_numbered or (heading and header.row.cells.count(heading) > 1))


def _names_no_players(header: Header) -> bool:
    return "name" not in _columns(header.row)


def _nights(row: Row) -> list[int]:
    return [at for at, cell in enumerate(row.cells) if _NIGHT.fullmatch(cell) or is_date(cell)]


def _two_rows(top: Row, below: Row, delimiter: str) -> Header | None:
    """Read nights that each span several columns, with headings such as Place and Won below."""
    if not (_columns(below).keys() & {"place", "won"} and (nights := _nights(top))[1:]):
        return None
    parts, width = {}, nights[1] - nights[0]
    for start, end in pairwise([*nights, nights[-1] + width]):
        own = _columns(Row(below.line, below.cells[start:end]))
        parts[start] = {role: start + at for role, at in own.items() if role != "name"}
    if not (nights[0] and all(each.keys() & {"place", "won"} for each in parts.values())):
        return None
    size = max(len(top.cells), len(below.cells))
    row = Row(below.line, [top.cell(at) or below.cell(at) for at in range(size)])
    name = (_columns(top) | _columns(below)).get("name", nights[0] - 1)
    return Header(row, delimiter, {"name": name}, nights, parts, top.line)


def _header(row: Row, delimiter: str) -> Header | None:
    columns, nights = _columns(row), _nights(row)
    guessed = _by_phrase(row, columns) if len(nights) < 2 else {}
    columns |= guessed
    has_results = {"place", "won"} & columns.keys() or (
        "points" in columns and {"date", "night"} & columns.keys()
    )
    if "name" in columns and has_results and len(nights) < 2:
        return Header(row, delimiter, columns, [], guessed=tuple(guessed))
    if nights and "name" in columns:
        return Header(row, delimiter, {"name": columns["name"]}, nights)
    has_labels = not any(row.cells[at].isdecimal() and not is_date(row.cells[at]) for at in nights)
    if nights[1:] and nights[0] and (has_labels or not row.cells[nights[0] - 1]):
        return Header(row, delimiter, {"name": nights[0] - 1}, nights)
    return None


def _columns(row: Row) -> dict[str, int]:
    plain = [re.sub(r"\(.*|[\W_]", "", cell[:60].casefold()) for cell in row.cells]
    if "in" in plain and {"out", "won"} & {*plain}:  # Either word alone could be anything.
        plain = [{"in": "boughtin", "out": "cashedout"}.get(each, each) for each in plain]
    return {
        role: plain.index(found[0])
        for role, headings in _HEADINGS.items()
        if (found := [heading for heading in headings.split() if heading in plain])
    }


def _by_phrase(row: Row, known: dict[str, int]) -> dict[str, int]:
    found: dict[str, int] = {}
    for at, cell in enumerate(row.cells[:WIDEST]):
        roles = [
            r for r, words in _PHRASES.items() if re.search(rf"(?i)\b(?:{words})\b", cell[:60])
        ]
        if len(roles) == 1 and at not in known.values() and not _OTHER_FIGURE.search(cell[:60]):
            found.setdefault(roles[0], at)
    is_dated = "date" in known | found  # If so, a `Game type` column must not split its nights.
    return {r: at for r, at in found.items() if r not in known and not (r == "night" and is_dated)}

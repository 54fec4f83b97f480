"""What the words in a table mean: its title, its headings, and marks that a player is out."""

import re
from collections.abc import Collection

from icm_core.reading.formats.rows.cells import Row, heading

_OUT = r"out|bust(?:ed)?(?: out)?|elim(?:inated)?|knocked out|ko'?e?d|éliminé|eliminado|raus"

_ROLES = {
    "name": r"(player|screen|nick|user|full)? ?(name|player)s?|nick|who"
    r"|spieler|joueur|jugador|jogador|giocatore|speler|nom|nombre|nome|naam",
    "chips": r"((total|current|final|(amount|number|no|#) of) )?(chips?|stacks?)"
    r"( ?(count|stack|size|total)s?| left)?|count|jetons|tapis|fichas|fiches",
    "blinds": r"((stack|chips) )?(in )?(bbs?|big blinds)",
    "bounty": r"bount(y|ies)|head|ko",
    "prize": r"prizes?( money)?|payouts?",
    "place": r"places?|finish",
    "out": rf"(is )?({_OUT})( by| at)? ?\??",
    "in": r"(is |still )?(in|active|alive|playing) ?\??",
    # Known to be neither the names nor the chips.
    "other": r"#|no|id|seat|table|rank|pos(ition)?|platz|country|land|city|hometown|team|status"
    r"|notes?|comments?|e ?mail|phone|date|age|re ?buys?|add ?ons?|buy ?ins?|entries|cashes|paid"
    r"|.* id|change|profit|earnings|points|winnings|net|share|percent(age)?|.*%.*",
}
TITLE = re.compile(
    r"(?i)\b(poker|game|week|night|league|season|tournament|tourney|event|round|day|table|final"
    r"|stacks|chips|counts?|\d+[-/.]\d+[-/.]\d+|(mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
YEAR = re.compile(r"20[1-4]\d")
_SAYS_OUT = re.compile(rf"(?:{_OUT})(?:\W*$| (?:in|by|at|on)\b|\W+\d)|finished\W+(?:in )?\d")
_NO = ("no", "n", "false", "0", "0.0", "0.00", "0,00", "nein", "non", "☐", "⬜", "[ ]")
_CROSSES = ("✗", "✘", "❌")  # Under Active these deny. Under Out they may be the mark itself.
_NOT_OUT = (*_NO, "", "-", "–", "—", "n/a", "in", "still in", "active", "playing", "alive")


def role_of(cell: str) -> str:
    words = "%" if "%" in cell else heading(cell)
    return next((role for role, known in _ROLES.items() if re.fullmatch(known, words)), "")


def marked_out(rows: list[Row], header: Row | None, used: Collection[int]) -> list[Row]:
    """Find the rows that say, in a column with no other use, that their player is out."""
    roles = {at: role_of(header.cell(at)) if header else "" for at in range(50) if at not in used}
    return [
        row
        for row in rows
        if any(_means_out(row.cell(at).casefold(), roles[at]) for at in roles if row.cell(at))
    ]


def _means_out(cell: str, role: str) -> bool:
    if role == "out":  # A yes, a tick, a time, or the name of whoever did it.
        return cell not in _NOT_OUT
    return (role == "in" and cell in (*_NO, *_CROSSES)) or bool(_SAYS_OUT.match(cell))

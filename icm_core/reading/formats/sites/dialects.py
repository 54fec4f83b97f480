"""How each site words a hand. A new wording is one line in `dialects.toml`."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

_SLOTS = {
    "NUMBER": r"\d(?:[\d,.]{0,20}\d)?",
    "MONEY": r"[$€£¥₹]?NUMBER",
    "NAME": r"(?P<name>.+?)",
    "CHIPS": r"(?P<chips>NUMBER)",
    "BET": r"CHIPS(?: and is all-in)?",
    "SEATED": r"Seat +(?P<seat>\d{1,3}): +(?P<name>.{1,80}?) +",
    "BOUNTY": r"(?:, (?P<bounty>MONEY) bounty)?",
    "SEAT": r"SEATED\([$€£]?CHIPS in chips(?:BOUNTY)\)",
    "SHORT_SEAT": r"SEATED\( ?\$?CHIPS(?:BOUNTY) ?\)",
    "PLAYER": r'"(?P<name>.{1,80}? @ [\w-]{1,30})"',  # On Poker Now, with their id.
    "NEW_STACK": r"The (?:admin updated the )?player PLAYER (?:stack from NUMBER to"
    r"|(?:joined the game|stand up|sit back) with (?:a|the) stack of) CHIPS",
}


@dataclass(frozen=True)
class Dialect:
    site: str
    street: str
    harmless: str  # Lines that hold a figure, but move no chips.
    moves: dict[str, str]
    summary_moves: dict[str, str] = field(default_factory=dict)
    header: str = ""
    summary: str = ""
    seat: str = ""
    like: str = ""
    names_tournament: bool = True
    has_dead_button: bool = False  # The big blind moves on by one player, and not the button.
    has_short_all_ins: bool = False  # An all-in raise may be written too small.


@cache
def dialects() -> dict[str, Dialect]:
    sites = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Dialect(**{"site": name} | sites.get(own.get("like"), {}) | own)
        for name, own in sites.items()
    }


@cache
def pattern(wording: str) -> re.Pattern[str]:
    """Compile a wording, in which a word in capitals is a slot."""
    while slot := re.search(r"[A-Z_]{3,}", wording):
        wording = wording.replace(slot[0], _SLOTS[slot[0]], 1)
    return re.compile(wording, re.IGNORECASE | re.MULTILINE)


@cache
def patterns(wordings: str) -> list[re.Pattern[str]]:
    return [pattern(line.strip()) for line in wordings.splitlines()]

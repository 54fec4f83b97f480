"""Say what a site's file is, when it is one that cannot be replayed."""

import re

from icm_core.errors import InputError
from icm_core.reading.formats.sites.seat_lines import PART_OF_A_HAND, SEAT

_SAMPLE = 20_000
_SUMMARY = re.compile(r"(?im)^(?:PokerStars )?Tournament #\d+,|\"tournament_finishes")
_RESULTS = re.compile(r"(?i)buy-in|prize.pool|finish|\d players")
_ACTION = re.compile(r"(?i)\b(?:posts?|folds?|calls|raises|checks)\b|\*\*\* [A-Z]|<action")
_FRAME = re.compile(r"(?i)\bSeat ?#?\d|\b(?:hand|game) ?(?:#|id\b)|\*\*\* |<(?:player|hand)")
_SITES = {
    "888poker": "888poker|cassava|pacific", "iPoker": "sessioncode", "BetOnline": "", "Bovada": "",
    "CoinPoker": "", "Full Tilt": "", "Ignition": "", "partypoker": "", "Run It Once": "",
    "Unibet": "", "Winamax": "",
}  # fmt: skip
_SEAT_WORDS = {"Asiento": "Spanish", "Platz": "German", "Siège": "French", "Lugar": "Portuguese"}


def refuse_translation(text: str) -> None:
    seat = re.search(r"(?m)^(\w{1,12}) \d\d? ?: .{1,80}\(\d", text[:_SAMPLE])
    if seat and seat[1].title() != "Seat" and "PokerStars" in text[:300] and "*** " in text:
        fault = f"This hand is in {_SEAT_WORDS.get(seat[1], 'another language')}, not English."
        raise InputError(f"{fault} Change the language of hand histories, or type the stacks.")


def refuse_summary(text: str) -> None:
    if _SUMMARY.search(text) and _RESULTS.search(text):
        raise InputError("This tournament summary holds no stacks. Send the hand history.")


def refuse_other_hands(text: str) -> None:
    text, top = text[:_SAMPLE], text[:300].casefold()
    if len(_ACTION.findall(text)) < 2 or not _FRAME.search(text):
        return
    site = next((name for name, mark in _SITES.items() if re.search(mark or name.lower(), top)), "")
    has_header = re.search(r"\d{5}|#\d{3}", top.partition("seat ")[0].partition("table ")[0])
    if not site and not has_header and SEAT.search(text):
        raise InputError(PART_OF_A_HAND)
    raise InputError(
        f"This looks like a hand from {site or 'another site'}, and that site's hands are not "
        "read: only PokerStars, GGPoker, PokerBros, PPPoker, ACR and Poker Now are. "
        "Type the stacks, or paste the seat lines of the next hand alone."
    )

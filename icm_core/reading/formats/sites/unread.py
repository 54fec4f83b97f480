"""Refuse the kinds of site file that cannot be read, and ask about unknown lines."""

import re
from dataclasses import replace

from icm_core.errors import InputError
from icm_core.notes import Topic, warning
from icm_core.reading.fields.stacks import listing
from icm_core.reading.formats.sites.dialects import pattern
from icm_core.reading.formats.sites.replay import Replay
from icm_core.reading.sheet import Sheet, SheetChoice, StacksDoubtError

PART_OF_A_HAND = (
    "This is part of a hand, so its seat lines are the stacks before it. "
    "Send the whole hand with its first line, or the seat lines alone."
)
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
# Notes are stored, so cards and account ids are taken out.
_PRIVATE = re.compile(r'\[[^\]]*\]|\w{1,2}[♠♥♦♣]| @ [\w-]+(?=")')
_CHIP_TALK = re.compile(r"\d|\b(?:chips|re-?buys?|add-?on)\b", re.IGNORECASE)


def refuse_translation(text: str) -> None:
    seat = re.search(r"(?m)^(\w{1,12}) \d\d? ?: .{1,80}\(\d", text[:_SAMPLE])
    if seat and seat[1].title() != "Seat" and "PokerStars" in text[:300] and "*** " in text:
        fault = f"This hand is in {_SEAT_WORDS.get(seat[1], 'another language')}, not English."
        raise InputError(f"{fault} Change the language of hand histories, or type the stacks.")


def refuse_other_files(text: str) -> None:
    if _SUMMARY.search(text) and _RESULTS.search(text):
        raise InputError("This tournament summary holds no stacks. Send the hand history.")
    text, top = text[:_SAMPLE], text[:300].casefold()
    if len(_ACTION.findall(text)) < 2 or not _FRAME.search(text):
        return
    site = next((name for name, mark in _SITES.items() if re.search(mark or name.lower(), top)), "")
    has_header = re.search(r"\d{5}|#\d{3}", top.partition("seat ")[0].partition("table ")[0])
    if not site and not has_header and pattern("SEAT").search(text):
        raise InputError(PART_OF_A_HAND)
    raise InputError(
        f"This looks like a hand from {site or 'another site'}, and that site's hands are not "
        "read: only PokerStars, GGPoker, PokerBros, PPPoker, ACR and Poker Now are. "
        "Type the stacks, or paste the seat lines of the next hand alone."
    )


def unsure(sheet: Sheet, question: str, label: str = "") -> StacksDoubtError:
    """Ask before using doubtful stacks. With no `label`, there is no button to accept them."""
    stacks = ", ".join(listing(sheet.stacks[:12])) + ", …" * (len(sheet.stacks) > 12)
    if not label:
        return StacksDoubtError(f"{question} The hand leaves {stacks}.", sheet=sheet)
    choice = SheetChoice(label, f"Type them as the stacks: {stacks}", sheet=sheet)
    return StacksDoubtError(question, [choice], sheet)


def ask_about_unknown_lines(replay: Replay, sheet: Sheet) -> None:
    """Ask about unknown lines that may have moved chips, even if the pot balances."""
    longest_first = sorted(replay.stacks, key=len, reverse=True)
    if doubtful := [line for line in replay.unknown if _may_move_chips(line, longest_first)]:
        shown = _PRIVATE.sub("", doubtful[0])[:80].strip()
        note = warning(Topic.UNKNOWN_LINES, lines=len(doubtful), first=shown)
        others = f", or {len(doubtful) - 1} more" if doubtful[1:] else ""
        question = f"I do not know the line “{shown}”{others}. If chips moved, type the stacks."
        raise unsure(replace(sheet, notes=(*sheet.notes, note)), question, "No chips moved")


def _may_move_chips(line: str, names: list[str]) -> bool:
    for name in (name for name in names if name in line):  # A name may hold digits.
        line, found = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "", line, count=1)
        if found:
            break
    else:
        line = line.removeprefix("Player ").partition(" ")[2]  # So may an onlooker's.
    return bool(_CHIP_TALK.search(_PRIVATE.sub("", line)))

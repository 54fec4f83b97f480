"""An upload in no known format, read as a typed list.

It could hold cards or chat, so only the names and figures that were read are kept, never its text.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from icm_core.errors import DoubtError, InputError, blame
from icm_core.notes import Note, Topic, remark
from icm_core.reading.fields.blinds import read_blinds
from icm_core.reading.fields.entries import Entry
from icm_core.reading.fields.payouts import read_ladder
from icm_core.reading.fields.players import read_bounties
from icm_core.reading.fields.stacks import read_stacks, split
from icm_core.reading.formats.questions import MOST_CHOICES, Answer, doubt
from icm_core.reading.sheet import Sheet
from icm_core.reading.text.budget import PLAYER_COST, spend

_UNKNOWN = "This file is no hand history, spreadsheet or list that I can read."
_CARDS = re.compile(r"\b(?:[2-9TJQKA][cdhs] ?){2}|[2-9TJQKA0][♠♥♦♣]")
_MOST_QUESTIONS = 2
_LONGEST_NAME = 4  # In words. More is a sentence.


def read(text: str) -> Sheet:
    text, skipped_talk = re.subn(r"(?i)\A\D{1,2000}\n(?=stacks:)", "", text)
    parts, title = split(re.sub(r"\n\s*\n", "\n", text))
    skipped = [remark(Topic.SKIPPED_TEXT)] if title or skipped_talk else []
    return _asking(parts, (remark(Topic.READ_LIST), *skipped), _MOST_QUESTIONS)


def _asking(parts: dict[str, str], notes: tuple[Note, ...], questions: int) -> Sheet:
    try:
        return _sheet(parts, notes)
    except InputError as error:
        marked = " ".join(error.text[slice(*error.span)][:30].split()) if error.span else ""
        where = f"At “{marked}”: " if marked else ""
        if not (isinstance(error, DoubtError) and error.choices and questions):
            raise InputError(f"{_UNKNOWN} {where}{error}") from None
        answers: list[Answer] = []
        for choice in error.choices[:MOST_CHOICES]:
            meant = parts | {error.option: choice.applied_to(error.text)}
            how = f"Write “{choice.text.strip()[:60]}”." if choice.text.strip() else "Delete it."
            answers.append((choice.label, how, partial(_asking, meant, notes, questions - 1)))
        raise doubt(f"{where}{error}", answers) from None


def _sheet(parts: dict[str, str], notes: tuple[Note, ...]) -> Sheet:
    sheet = Sheet(notes)
    for option, text in (part for part in parts.items() if part[1]):  # The stacks come first.
        with blame(option, text):
            if option == "stacks":
                sheet = replace(sheet, stacks=_one_per_player(read_stacks(text)))
            elif option == "bounties":
                sheet = replace(
                    sheet, bounties=_one_per_player(read_bounties(text, len(sheet.stacks)))
                )
            elif option == "payouts":
                sheet = replace(sheet, payouts=read_ladder(text))
            elif option == "blind":
                sheet = replace(sheet, blind=read_blinds(text))
            else:
                raise InputError(f"Type the {option} as an option, and take it out of the file.")
    if parts["stacks"] and len(sheet.stacks) < 2:
        raise InputError("A deal needs at least two players.")
    return sheet


def _one_per_player(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Return one entry for each player, expanding repeats and refusing names that are talk."""
    kept: list[Entry] = []
    for entry in entries:
        if _CARDS.search(entry.name) or len(entry.name.split()) > _LONGEST_NAME:
            raise InputError("That reads as talk, not as a player's name.", entry.name_span)
        spend(PLAYER_COST * entry.count)
        amount = replace(entry.amount, span=None)
        kept += [replace(entry, amount=amount, name_span=None, count=1)] * entry.count
    return tuple(kept)

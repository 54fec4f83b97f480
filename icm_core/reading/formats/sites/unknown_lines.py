"""Ask about lines that no reader knows. A pot that balances does not prove that they were idle."""

import re
from collections.abc import Iterable
from dataclasses import replace

from icm_core.notes import Topic, warning
from icm_core.reading.formats.questions import unsure
from icm_core.reading.sheet import Sheet

# Notes are stored, so cards and account ids are taken out.
_PRIVATE = re.compile(r'\[[^\]]*\]|\w{1,2}[♠♥♦♣]| @ [\w-]+(?=")')
_CHIP_TALK = re.compile(r"\d|\b(?:chips|re-?buys?|add-?on)\b", re.IGNORECASE)


def ask_about(lines: Iterable[str], names: Iterable[str], sheet: Sheet) -> None:
    longest_first = sorted(names, key=len, reverse=True)
    if doubtful := [line for line in lines if _may_move_chips(line, longest_first)]:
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

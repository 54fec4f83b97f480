"""What an import would add, shown before it is saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from textwrap import shorten

from bot.render import wording
from bot.render.reply import Block, Bold, Reply, line, small
from icm_core.league.house import House
from icm_core.league.nights import Night
from icm_core.names import folded
from icm_core.reading.fields.entries import clean_name

_MOST_NIGHTS = 4
_MOST_NAMES = 12
_MOST_FAULTS = 3
_LONGEST_REMARK = 120


@dataclass(frozen=True)
class Plan:
    nights: list[Night]  # Those that are new, oldest first.
    copies: dict[int, str]  # The hidden night that one repeats, by its position.
    already_there: int
    players: dict[str, str]  # Each key's name in the file.
    matched: dict[str, str]  # The league's name for each key that it knows.
    faults: list[str]
    remarks: list[str]


def preview(plan: Plan, house: House) -> Reply:
    """What does not fit in the message is in a file beside it."""
    nights = [_night(night, house) for night in plan.nights]
    matched = sorted(_match(plan.players[key], name) for key, name in plan.matched.items())
    new = sorted(name for key, name in plan.players.items() if key not in plan.matched)
    title = f"Import {wording.count(len(nights), 'night')}?" if nights else "Nothing to import."
    blocks: list[Block] = [line(Bold(title))]
    if plan.already_there:
        blocks.append(line(f"In the league already: {wording.count(plan.already_there, 'night')}."))
    if is_long := len(nights) > _MOST_NIGHTS:
        blocks += map(line, [*nights[:2], f"…and {len(nights) - 3:,} more, up to:", nights[-1]])
    else:
        blocks += map(line, nights)
    for label, names in (("Matched players", matched), ("New players", new)):
        if names:
            blocks.append(line(Bold(label), ": ", _some(names)))
    blocks += [line("⚠️ ", clean_name(fault)) for fault in plan.faults[:_MOST_FAULTS]]
    if more := plan.faults[_MOST_FAULTS:]:
        blocks.append(line(f"⚠️ The file below lists {wording.count(len(more), 'more fault')}."))
    remarks = [clean_name(remark) for remark in plan.remarks if nights]
    blocks += [small(shorten(remark, _LONGEST_REMARK, placeholder="…")) for remark in remarks]
    is_long |= any(len(remark) > _LONGEST_REMARK for remark in remarks)
    if not (is_long or more or max(len(matched), len(new)) > _MOST_NAMES):
        return Reply(blocks)
    parts = {
        "Not used": plan.faults,
        "Notes": remarks,
        "Matched players": matched,
        "New players": new,
    }
    whole = (
        "\n".join([head, *rows]) for head, rows in (parts | {"Nights": nights}).items() if rows
    )
    return Reply(blocks, files={"preview.txt": "\n\n".join(whole).encode()})


def span(nights: int, first: datetime, last: datetime, house: House) -> str:
    days = dict.fromkeys(_day(moment, house) for moment in (first, last))
    return f"{wording.count(nights, 'night')}, {' to '.join(days)}"


def _night(night: Night, house: House) -> str:
    record = night.record
    winners = wording.listed([f.name for f in record.finishers if f.place == 1] or ["?"])
    result = "voided" if night.void else f"{winners}, 1st of {record.entries:,}"
    return f"{_day(record.played_at, house)}: {result}"


def _day(moment: datetime, house: House) -> str:
    day = house.day_of(moment)
    return f"{day.day} {day:%b %Y}"


def _match(written: str, known: str) -> str:
    return known if folded(written) == folded(known) else f"{written} as {known}"


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {rest:,} more" if rest > 0 else "")

"""Poker Now's two downloads: the log of every action, and the ledger of sittings."""

import re
from collections import Counter
from decimal import Decimal

from icm_core.errors import InputError
from icm_core.names import folded
from icm_core.notes import Topic, remark, warning
from icm_core.reading.fields.entries import is_total
from icm_core.reading.formats.rows.cells import records
from icm_core.reading.formats.sites.dialects import dialects, pattern
from icm_core.reading.formats.sites.replay import (
    Replay,
    Stacks,
    button_for,
    left_of,
    small_blind_notes,
)
from icm_core.reading.formats.sites.unread import ask_about_unknown_lines, unsure
from icm_core.reading.sheet import Sheet, Stack, sheet_of
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.digits import value_of
from icm_core.reading.text.figures import Amount
from icm_core.table import Blinds

_LONGEST_ENTRY = 400
_QUIT = "The player PLAYER quits the game"


def read_log(text: str) -> Sheet | None:
    if (rows := records(text, "entry", "order")) is None:
        return None
    rows = [row for row in rows if not is_total(row[0])]
    if not all(order.isdecimal() and len(order) == len(rows[0][1]) < 30 for _, order in rows):
        raise InputError("The log is cut off, or a spreadsheet has rounded its order column.")
    entries = [entry for entry, _ in sorted(rows, key=lambda row: int(row[1]))]
    # A hand that has started, but has not yet listed its stacks, tells nothing.
    listing = max(_finding("player stacks:", entries), default=0)
    if not (starts := _finding("-- starting hand", entries[:listing])):
        raise InputError("This Poker Now log holds no whole hand, so it has no stacks.")
    hand = [entry[:_LONGEST_ENTRY] for entry in entries[starts[-1] :]]
    label = number[0] if (number := re.search(r"#\d{1,9}", hand[0])) else "?"
    listed = pattern(r"#\d{1,3} PLAYER \(CHIPS\)").findall(entries[listing])
    replay = Replay(dialects()["Poker Now"], label, {who: value_of(n) for who, n in listed})
    for entry in hand:  # Past its end too, since a 7-2 bounty may be paid then.
        replay.play(entry, replay.dialect.moves)

    end = min(_finding("-- ending hand", hand), default=0)
    stacks = _stacks_after(replay, hand, end) if end else replay.starting
    stacks = stacks | {who: n for who, n in _not_dealt_in(entries).items() if who not in stacks}
    button = (
        _next_button(stacks, replay) if end else button_for(stacks, replay.last_to["big_blind"])
    )
    note = remark(Topic.READ_LOG, hand=label) if end else warning(Topic.READ_OPEN_LOG, hand=label)
    notes = small_blind_notes(stacks, replay.last_to["big_blind"])
    if not end and "Dead Small Blind" in hand:
        notes = [remark(Topic.DEAD_SMALL_BLIND)]
    sheet = sheet_of(_without_ids(stacks, button), [note, *notes], blind=_level(hand, replay))
    if end:
        ask_about_unknown_lines(replay, sheet)
    elif re.search(r'(?i)" (?:calls|bets|raises) ', "\n".join(hand)):
        question = f"Hand {label} had not ended. If it has since, download the log again."
        raise unsure(sheet, question, "Use the stacks before it")
    return sheet


def read_ledger(text: str) -> Sheet | None:
    if (rows := records(text, "player nickname", "player id", "session end at", "stack")) is None:
        return None
    seated = {who: (name, stack) for name, who, ended, stack in rows if who and not ended}
    if not seated:
        raise InputError("Every sitting in this Poker Now ledger has ended, so it holds no stacks.")
    stacks = {f"{name} @ {who}": read_amount(stack).value for who, (name, stack) in seated.items()}
    return sheet_of(_without_ids(stacks), [remark(Topic.READ_LEDGER)])


def _finding(start: str, entries: list[str]) -> list[int]:
    return [index for index, entry in enumerate(entries) if pattern(start).match(entry)]


def _stacks_after(replay: Replay, hand: list[str], end: int) -> Stacks:
    stacks = replay.finish()
    # Within a hand, this does not say whether the new stack counts the bets.
    replay.unknown += [hand[at] for at in _finding("the admin updated the player", hand[:end])]
    for index, entry in enumerate(hand):
        if found := pattern(_QUIT).match(entry):
            stacks[found["name"]] = Decimal(0)
        elif index > end and (found := pattern("NEW_STACK").match(entry)):
            stacks[found["name"]] = value_of(found["chips"])
    return stacks


def _not_dealt_in(entries: list[str]) -> Stacks:
    """Return the stacks of those who have joined or stood up, and not played a hand since."""
    waiting: Stacks = {}
    for entry in entries:
        if found := pattern("NEW_STACK").match(entry):
            waiting[found["name"]] = value_of(found["chips"])
        elif pattern(f"{_QUIT}|player stacks:").match(entry):
            for player in pattern("PLAYER").findall(entry):
                waiting.pop(player, None)
    return waiting


def _next_button(stacks: Stacks, replay: Replay) -> str:
    """Return who has the button next. When play becomes heads-up, the small blind takes it."""
    alive = sum(map(bool, stacks.values()))
    if (small := replay.last_to["small_blind"]) and alive == 2 < len(replay.starting):
        return small if stacks[small] else left_of(stacks, small)
    return button_for(stacks, left_of(stacks, replay.last_to["big_blind"]))


def _level(hand: list[str], replay: Replay) -> Blinds | None:
    """Work out the blinds from what was posted in full, since the log does not state them."""
    posted = dict(pattern("posts a (small|big) blind of CHIPS$").findall("\n".join(hand[::-1])))
    big = value_of(posted.get("big", "0"))
    return replay.level(value_of(posted["small"]) if "small" in posted else big / 2, big)


def _without_ids(stacks: Stacks, button: str = "") -> list[Stack]:
    """Two people can pick one nickname, so their seats then tell them apart."""
    names = {player: player.rpartition(" @ ")[0] for player in stacks}
    counts = Counter(folded(name) for player, name in names.items() if stacks[player])
    players = []
    for seat, (player, name) in enumerate(names.items(), 1):
        name = f"{name} {seat}" if counts[folded(name)] > 1 else name
        players.append(Stack(name, Amount(stacks[player]), None, "BTN" if player == button else ""))
    return players

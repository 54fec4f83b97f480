"""Poker Now's two downloads: the log of every action, and the ledger of sittings."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal

from icm_core.errors import InputError
from icm_core.names import folded
from icm_core.notes import Topic, remark, warning
from icm_core.reading.fields.entries import is_total
from icm_core.reading.formats.questions import unsure
from icm_core.reading.formats.rows.cells import records
from icm_core.reading.formats.sites import unknown_lines
from icm_core.reading.formats.sites.button import (
    button_for,
    left_of,
    small_blind_notes,
    with_button,
)
from icm_core.reading.formats.sites.hand import play
from icm_core.reading.formats.sites.replay import Replay
from icm_core.reading.formats.sites.seat_lines import NUMBER
from icm_core.reading.sheet import Sheet, Stack, sheet_of
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.digits import value_of
from icm_core.reading.text.figures import Amount
from icm_core.table import Blinds

_I = re.IGNORECASE
_PLAYER = r'"(.{1,80}? @ [\w-]{1,30})"'
_NAME = r'"(?P<name>.{1,80}? @ [\w-]{1,30})"'
_CHIPS = rf"(?P<chips>{NUMBER})"
_MOVES = {
    rf"{_NAME} posts an ante of {_CHIPS}.*": Replay.ante,
    rf"{_NAME} posts a missing small blind of {_CHIPS}.*": Replay.dead,
    rf"{_NAME} posts a small blind of {_CHIPS}.*": Replay.small_blind,
    rf"{_NAME} posts a big blind of {_CHIPS}.*": Replay.big_blind,
    # Every other bet here is the street's total, a call's included.
    rf"{_NAME} (?:posts a [a-z ]{{1,20}} of|calls|bets|raises to) {_CHIPS}.*": Replay.raise_to,
    rf"{_NAME} paid {_CHIPS} for the .*bounty.*": Replay.dead,
    rf"{_NAME} (?:collected|gained) {_CHIPS}.*": Replay.collect,
    rf"Uncalled bet of {_CHIPS} returned to {_NAME}": Replay.take_back,
}
# Entries that hold a figure, but move no chips.
_HARMLESS = re.compile(
    r"(?i)^(?:-- |player stacks:|your hand|undealt cards|the game's )"
    r'|" (?:shows|requested a seat|participation)'
)
_LONGEST_ENTRY = 400
_QUIT = re.compile(rf"The player {_PLAYER} quits the game", _I)
_NEW_STACK = re.compile(
    rf"(?i)The (?:admin updated the )?player {_PLAYER} "
    rf"(?:(?:joined the game|stand up|sit back) with (?:a|the) stack of|stack from {NUMBER} to)"
    rf" ({NUMBER})"
)
_NO_BETS = (_HARMLESS, _QUIT, _NEW_STACK)


def read_log(text: str) -> Sheet | None:
    if (rows := records(text, "entry", "order")) is None:
        return None
    rows = [row for row in rows if not is_total(row[0])]
    if not all(order.isdecimal() and len(order) == len(rows[0][1]) < 30 for _, order in rows):
        raise InputError("The log is cut off, or a spreadsheet has rounded its order column.")
    entries = [entry for entry, _ in sorted(rows, key=lambda row: int(row[1]))]
    listings = [i for i, entry in enumerate(entries) if _starts(entry, "player stacks:")]
    starts = [i for i, entry in enumerate(entries) if _starts(entry, "-- starting hand")]
    # A hand that has started, but has not yet listed its stacks, tells nothing.
    starts = [start for start in starts if listings and start < listings[-1]]
    if not starts:
        raise InputError("This Poker Now log holds no whole hand, so it has no stacks.")
    hand = entries[starts[-1] :]
    number = re.search(r"#\d{1,9}", hand[0])
    label = number[0] if number else "?"
    listed = re.findall(rf"#\d{{1,3}} {_PLAYER} \(({NUMBER})\)", entries[listings[-1]])
    starting = {player: value_of(chips) for player, chips in listed}
    replay, posts = Replay(label, starting), Replay(label, starting)
    for entry in hand:
        if re.search(r'" posts (?:an ante|a small blind|a big blind) ', entry):
            play(posts, _MOVES, entry[:_LONGEST_ENTRY])

    end = next((i for i, entry in enumerate(hand) if _starts(entry, "-- ending hand")), 0)
    unknown = _play(replay, hand, end) if end else []
    waiting = {p: chips for p, chips in _not_dealt_in(entries).items() if p not in replay.stacks}
    players = [Stack(player, Amount(chips)) for player, chips in (replay.stacks | waiting).items()]
    button = _next_button(players, posts) if end else button_for(players, posts.big_blind_poster)
    stacks = [replace(s, name=s.name.rpartition(" @ ")[0]) for s in with_button(players, button)]
    note = remark(Topic.READ_LOG, hand=label) if end else warning(Topic.READ_OPEN_LOG, hand=label)
    notes = small_blind_notes(players, posts.big_blind_poster)
    if not end and "Dead Small Blind" in hand:
        notes = [remark(Topic.DEAD_SMALL_BLIND)]
    sheet = sheet_of(_told_apart(stacks), [note, *notes], blind=_level(hand, posts))
    if not end and re.search(r'(?i)" (?:calls|bets|raises) ', "\n".join(hand)):
        question = f"Hand {label} had not ended. If it has since, download the log again."
        raise unsure(sheet, question, "Use the stacks before it")
    unknown_lines.ask_about(unknown, replay.stacks, sheet)
    return sheet


def _next_button(players: list[Stack], posts: Replay) -> str:
    """Going heads-up, the small blind takes it, even if the big blind then posts twice."""
    alive = [player.name for player in players if player.chips.value]
    if (small := posts.small_blind_poster) and len(alive) == 2 < len(posts.stacks):
        return small if small in alive else left_of(players, small)
    return button_for(players, left_of(players, posts.big_blind_poster))


def _level(hand: list[str], posts: Replay) -> Blinds | None:
    """The log has no heading, so the level is what was posted. A short blind says more after it."""
    small, big = (
        re.search(rf"posts a {size} blind of ({NUMBER})$", "\n".join(hand), _I | re.MULTILINE)
        for size in ("small", "big")
    )
    size = value_of(big[1] if big else "0")
    return posts.level(value_of(small[1]) if small else size / 2, size)


def read_ledger(text: str) -> Sheet | None:
    if (rows := records(text, "player nickname", "player id", "session end at", "stack")) is None:
        return None
    seated = {
        player: Stack(name, Amount(read_amount(stack).value))
        for name, player, ended, stack in rows
        if player and not ended
    }
    if not seated:
        raise InputError("Every sitting in this Poker Now ledger has ended, so it holds no stacks.")
    return sheet_of(_told_apart(list(seated.values())), [remark(Topic.READ_LEDGER)])


def _not_dealt_in(entries: list[str]) -> dict[str, Decimal]:
    """Return the stacks of those who have joined or stood up, and not played a hand since."""
    waiting: dict[str, Decimal] = {}
    for entry in entries:
        if match := _NEW_STACK.match(entry):
            waiting[match[1]] = value_of(match[2])
        elif _QUIT.match(entry) or _starts(entry, "player stacks:"):
            for player in re.findall(_PLAYER, entry):
                waiting.pop(player, None)
    return waiting


def _starts(entry: str, words: str) -> bool:
    return entry[: len(words)].casefold() == words


def _play(replay: Replay, hand: list[str], end: int) -> list[str]:
    """Replay all that follows the hand's start, since a 7-2 bounty may be paid after its end."""
    unknown = []
    for index, entry in enumerate(entry[:_LONGEST_ENTRY] for entry in hand):
        if re.match(r"flop|turn|river", entry, _I):
            replay.next_street()
        elif index < end and _starts(entry, "the admin updated the player"):
            unknown.append(entry)  # It does not say whether the new stack counts this hand's bets.
        elif not (play(replay, _MOVES, entry) or any(known.search(entry) for known in _NO_BETS)):
            unknown.append(entry)
    replay.finish()
    for index, entry in enumerate(hand):
        if match := _QUIT.match(entry):
            replay.stacks[match[1]] = Decimal(0)
        elif index > end and (match := _NEW_STACK.match(entry)):
            replay.stacks[match[1]] = value_of(match[2])
    return unknown


def _told_apart(players: list[Stack]) -> list[Stack]:
    """Two people can pick one nickname, and their ids are not kept."""
    counts = Counter(folded(player.name) for player in players if player.chips.value)
    return [
        replace(each, name=f"{each.name} {seat}") if counts[folded(each.name)] > 1 else each
        for seat, each in enumerate(players, 1)
    ]

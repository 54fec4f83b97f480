"""Poker Now's two downloads: the log of every action, and the ledger of sittings."""

import re
from collections import Counter
from decimal import Decimal

from icm_core.errors import InputError
from icm_core.names import folded
from icm_core.notes import Note, Topic, remark, warning
from icm_core.reading.fields.entries import is_total
from icm_core.reading.formats.rows.cells import records
from icm_core.reading.formats.sites.button import next_button, with_button
from icm_core.reading.formats.sites.dialects import moves
from icm_core.reading.formats.sites.hand import play
from icm_core.reading.formats.sites.replay import Replay
from icm_core.reading.formats.sites.seat_lines import NUMBER
from icm_core.reading.formats.sites.unknown_lines import unknown_line_notes
from icm_core.reading.sheet import Sheet, Stack, sheet_of
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.digits import value_of
from icm_core.reading.text.figures import Amount
from icm_core.table import Blinds

_I = re.IGNORECASE
_PLAYER = r'"(.{1,80}? @ [\w-]{1,30})"'
_NAME = r'"(?P<name>.{1,80}? @ [\w-]{1,30})"'
_CHIPS = rf"(?P<chips>{NUMBER})"
_MOVES = moves(
    {
        rf"{_NAME} posts an ante of {_CHIPS}.*": Replay.ante,
        rf"{_NAME} posts a missing small blind of {_CHIPS}.*": Replay.dead,
        rf"{_NAME} posts a big blind of {_CHIPS}.*": Replay.big_blind,
        # Every other bet here is the street's total, a call's included.
        rf"{_NAME} (?:posts a [a-z ]{{1,20}} of|calls|bets|raises to) {_CHIPS}.*": Replay.raise_to,
        rf"{_NAME} paid {_CHIPS} for the .*bounty.*": Replay.dead,
        rf"{_NAME} (?:collected|gained) {_CHIPS}.*": Replay.collect,
        rf"Uncalled bet of {_CHIPS} returned to {_NAME}": Replay.take_back,
    }
)
# Entries that hold a figure, but move no chips.
_HARMLESS = re.compile(
    r"^(?:-- |player stacks:|your hand|undealt cards|the game's )"
    r'|" (?:shows|requested a seat|participation)',
    _I,
)
_LONGEST_ENTRY = 400
_QUIT = re.compile(rf"The player {_PLAYER} quits the game", _I)
_NEW_STACK = re.compile(
    rf"The (?:admin updated the )?player {_PLAYER} "
    rf"(?:(?:joined the game|stand up|sit back) with (?:a|the) stack of|stack from {NUMBER} to)"
    rf" ({NUMBER})",
    _I,
)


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
    listed = re.findall(rf"#(\d{{1,3}}) {_PLAYER} \(({NUMBER})\)", entries[listings[-1]])
    seats = {player: int(seat) for seat, player, _ in listed}
    starting = {player: value_of(chips) for _, player, chips in listed}
    replay = Replay(label, starting)
    dealer = re.search(rf"dealer: {_PLAYER}", hand[0], _I)
    button = dealer[1] if dealer else ""

    end = next((i for i, entry in enumerate(hand) if _starts(entry, "-- ending hand")), None)
    if end is None:
        notes = [warning(Topic.READ_OPEN_LOG, hand=label)]
    else:
        notes = [remark(Topic.READ_LOG, hand=label), *_play(replay, hand, end)]
        _apply_comings_and_goings(replay.stacks, hand, end)
        button = next_button(seats, replay, seats[button]) if button in seats else ""
    waiting = {p: chips for p, chips in _not_dealt_in(entries).items() if p not in replay.stacks}
    players = replay.stacks | waiting
    stacks = _told_apart([(p.rpartition(" @ ")[0], chips) for p, chips in players.items()])
    holder = stacks[list(players).index(button)].name if button in players else ""
    return sheet_of(with_button(stacks, holder), notes, blind=_level(label, hand, starting))


def _level(label: str, hand: list[str], stacks: dict[str, Decimal]) -> Blinds | None:
    """The log has no heading, so the level is what was posted. A short blind says more after it."""
    replay = Replay(label, stacks)
    for entry in hand:
        if " posts an ante of " in entry:
            play(replay, _MOVES, entry[:_LONGEST_ENTRY])
    small, big = (
        re.search(rf"posts a {size} blind of ({NUMBER})$", "\n".join(hand), _I | re.MULTILINE)
        for size in ("small", "big")
    )
    if not big:
        return None
    return replay.level(value_of(small[1]) if small else value_of(big[1]) / 2, value_of(big[1]))


def read_ledger(text: str) -> Sheet | None:
    if (rows := records(text, "player nickname", "player id", "session end at", "stack")) is None:
        return None
    seated = {
        player: (name, read_amount(stack).value)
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


def _play(replay: Replay, hand: list[str], end: int) -> list[Note]:
    """Replay all that follows the hand's start, since a 7-2 bounty may be paid after its end."""
    unknown = []
    for index, entry in enumerate(entry[:_LONGEST_ENTRY] for entry in hand):
        if re.match(r"flop|turn|river", entry, _I):
            replay.next_street()
        elif index < end and _starts(entry, "the admin updated the player"):
            unknown.append(entry)  # It does not say whether the new stack counts this hand's bets.
        elif not play(replay, _MOVES, entry) and not _is_known(entry):
            unknown.append(entry)
    replay.finish()
    return unknown_line_notes(unknown, replay.stacks)


def _is_known(entry: str) -> bool:
    return bool(_HARMLESS.search(entry) or _QUIT.match(entry) or _NEW_STACK.match(entry))


def _apply_comings_and_goings(stacks: dict[str, Decimal], hand: list[str], end: int) -> None:
    for index, entry in enumerate(hand):
        if match := _QUIT.match(entry):
            stacks[match[1]] = Decimal(0)
        elif index > end and (match := _NEW_STACK.match(entry)):
            stacks[match[1]] = value_of(match[2])


def _told_apart(players: list[tuple[str, Decimal]]) -> list[Stack]:
    """Two people can pick one nickname, and their ids are not kept."""
    counts = Counter(folded(name) for name, chips in players if chips)
    return [
        Stack(f"{name} {seat}" if counts[folded(name)] > 1 else name, Amount(chips))
        for seat, (name, chips) in enumerate(players, 1)
    ]

"""One hand of a history, and its replay."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import filterfalse

from icm_core.errors import InputError
from icm_core.notes import Note
from icm_core.reading.formats.sites import dialects
from icm_core.reading.formats.sites.button import (
    button_for,
    left_of,
    small_blind_notes,
    with_button,
)
from icm_core.reading.formats.sites.dialects import Dialect, Moves
from icm_core.reading.formats.sites.replay import Replay
from icm_core.reading.formats.sites.seat_lines import BUTTON, NUMBER, stack_of
from icm_core.reading.sheet import Stack
from icm_core.reading.text.amounts import read_amount
from icm_core.reading.text.digits import value_of
from icm_core.reading.text.figures import Amount
from icm_core.table import Blinds

_TIME = re.compile(r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)[ T-]{1,3}(\d\d?):(\d\d?)(?::(\d\d?))?")
_BLINDS = re.compile(rf"(?:\(|Game ID: \d+ )({NUMBER})/({NUMBER})")
_LONGEST_LINE = 400  # Only chat runs longer.
_MOST_LINES = 1000


@dataclass(frozen=True)
class Hand:
    dialect: Dialect
    site: str
    id: str
    header: str
    body: str

    @property
    def time(self) -> tuple[int, ...]:
        if not (match := _TIME.search(self.header)):
            raise InputError(f"Hand #{self.id} has no date and time, so the file may be cut off.")
        return tuple(map(int, match.groups("0")))

    @cached_property
    def lines(self) -> list[str]:
        """The lines of play. The summary's also start with Seat, so they are left out."""
        return self._lines_of(self.dialect.summary.split(self.body)[0])

    @cached_property
    def summary(self) -> list[str]:
        return self._lines_of(self.dialect.summary.split(self.body)[-1])[1:]

    @cached_property
    def seats(self) -> dict[int, Stack]:
        found = filter(None, map(self.dialect.seat.match, self.lines))
        return {int(seat["seat"]): stack_of(seat) for seat in found}

    @property
    def has_whole_summary(self) -> bool:
        return sum(map(_is_result, self.summary)) >= len(self.seats)

    def players_in(self, wording: re.Pattern[str]) -> list[str]:
        return [found[1] for found in map(wording.fullmatch, self.lines) if found]

    def replayed(self) -> tuple[list[Stack], Blinds | None, list[Note], list[str]]:
        """Return the stacks after the hand, in seat order, its blinds, notes and unknown lines."""
        players = {stack.name: stack for _, stack in sorted(self.seats.items())}
        replay = Replay(f"#{self.id}", {name: s.chips.value for name, s in players.items()})
        dialect, unknown = self.dialect, []
        for line in self.lines:
            if dialects.STREET.match(line):
                replay.next_street()
            elif match := dialects.NEW_BOUNTY.match(line):
                if match[1] not in players:
                    raise InputError(f"In hand #{self.id}, a bounty goes to a player with no seat.")
                players[match[1]] = replace(players[match[1]], bounty=read_amount(match[2]))
            elif not (dialect.seat.match(line) or play(replay, dialect.moves, line)):
                unknown.append(line)
        unread = [line for line in self.summary if not play(replay, dialect.summary_moves, line)]
        unknown += filterfalse(_is_result, unread)

        after = replay.finish()
        if dialect is dialects.PPPOKER:  # Its converter can write an all-in raise too small.
            after |= dict.fromkeys({*self.players_in(dialects.SHOVED)} - replay.paid, Decimal(0))
        stacks = [
            Stack(name, Amount(chips), players[name].bounty if name in players else None)
            for name, chips in after.items()
        ]
        level = _BLINDS.search(self.header)
        blinds = replay.level(*map(value_of, level.groups())) if level else None
        unknown = list(filterfalse(dialects.HARMLESS.search, unknown))
        notes = (
            small_blind_notes(stacks, replay.big_blind_poster) if dialect.has_dead_button else []
        )
        return with_button(stacks, self._next_button(stacks, replay)), blinds, notes, unknown

    def _next_button(self, stacks: list[Stack], replay: Replay) -> str:
        is_heads_up = sum(bool(stack.chips.value) for stack in stacks) == 2
        if replay.big_blind_poster and (self.dialect.has_dead_button or is_heads_up):
            return button_for(stacks, left_of(stacks, replay.big_blind_poster))
        if not (self.seats and (button := BUTTON.search("\n".join(self.lines)))):
            return ""
        seat = max([seat for seat in self.seats if seat <= int(button[1])] or self.seats)
        return left_of(stacks, self.seats[seat].name, self.players_in(dialects.SITS_OUT_A_HAND))

    def _lines_of(self, text: str) -> list[str]:
        lines = re.findall(r"\S.*", text)
        if len(lines) > _MOST_LINES:
            raise InputError(f"Hand #{self.id} has too many lines to be one hand.")
        return [row.strip() for row in lines if len(row) < _LONGEST_LINE and ' said, "' not in row]


def play(replay: Replay, moves: Moves, line: str) -> bool:
    """Make the first move that the line words, and say whether there was one."""
    for wording, move in moves.items():
        if match := re.fullmatch(wording, line, re.IGNORECASE):
            move(replay, match["name"], value_of(match["chips"]))
            return True
    return False


def _is_result(line: str) -> bool:
    return line.casefold().startswith("seat ") or "Collects:" in line

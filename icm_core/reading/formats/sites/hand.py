"""One hand of a history, and its replay."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from icm_core.errors import InputError
from icm_core.notes import Note
from icm_core.reading.formats.sites.button import next_button, with_button
from icm_core.reading.formats.sites.dialects import HARMLESS, NEW_BOUNTY, STREET, Dialect, Moves
from icm_core.reading.formats.sites.replay import Replay
from icm_core.reading.formats.sites.seat_lines import BUTTON, NUMBER, stack_of
from icm_core.reading.formats.sites.unknown_lines import unknown_line_notes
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

    def replayed(self) -> tuple[list[Stack], Blinds | None, list[Note]]:
        """Return the stacks after the hand, in seat order, its blinds, and any warnings."""
        players = {stack.name: stack for _, stack in sorted(self.seats.items())}
        replay = Replay(f"#{self.id}", {name: s.chips.value for name, s in players.items()})
        unknown = []
        for line in self.lines:
            if STREET.match(line):
                replay.next_street()
            elif match := NEW_BOUNTY.match(line):
                if match[1] not in players:
                    raise InputError(f"In hand #{self.id}, a bounty goes to a player with no seat.")
                players[match[1]] = replace(players[match[1]], bounty=read_amount(match[2]))
            elif not (self.dialect.seat.match(line) or play(replay, self.dialect.moves, line)):
                unknown.append(line)
        for line in self.summary:
            is_move = play(replay, self.dialect.summary_moves, line)
            if not (is_move or _is_result(line)):
                unknown.append(line)

        stacks = [
            Stack(name, Amount(chips), players[name].bounty if name in players else None)
            for name, chips in replay.finish().items()
        ]
        button = BUTTON.search("\n".join(self.lines))
        numbers = {stack.name: number for number, stack in self.seats.items()}
        holder = next_button(numbers, replay, int(button[1])) if button else ""
        unknown = [line for line in unknown if not HARMLESS.search(line)]
        level = _BLINDS.search(self.header)
        blinds = replay.level(*map(value_of, level.groups())) if level else None
        return with_button(stacks, holder), blinds, unknown_line_notes(unknown, players)

    def _lines_of(self, text: str) -> list[str]:
        lines = re.findall(r"\S.*", text)
        if len(lines) > _MOST_LINES:
            raise InputError(f"Hand #{self.id} has too many lines to be one hand.")
        return [
            line.strip() for line in lines if len(line) < _LONGEST_LINE and ' said, "' not in line
        ]


def play(replay: Replay, moves: Moves, line: str) -> bool:
    """Make the first move that the line words, and say whether there was one."""
    for wording, move in moves.items():
        if match := wording.fullmatch(line):
            move(replay, match["name"], value_of(match["chips"]))
            return True
    return False


def _is_result(line: str) -> bool:
    return line.casefold().startswith("seat ") or "Collects:" in line

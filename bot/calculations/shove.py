"""The calculation behind /shove."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from bot.calculations.callers import read_caller
from bot.render.calculate import shove as shove_page
from bot.render.files.range_exports import shove_json
from bot.render.notes import note_texts
from bot.render.reply import Reply
from bot.render.wording import does
from icm_core.errors import InputError, MissingInputError, blame
from icm_core.league.house import House
from icm_core.notes import Note, Topic
from icm_core.reading.fields.hand import read_hand
from icm_core.reading.fields.roster import Roster
from icm_core.reading.request import Request
from icm_core.reading.seating import read_seating
from icm_core.reading.tables import left_out, read_table
from icm_core.strategy.ranges import Ranges
from icm_core.strategy.shove import MOST_PLAYERS, Spot, solve
from icm_core.table import Blinds, Table
from icm_core.terms import Knockout


@dataclass(frozen=True)
class ShoveCalculation:
    table: Table
    notes: tuple[Note, ...]
    blinds: Blinds
    order: tuple[int, ...]
    knockout: Knockout
    player: int | None
    against: frozenset[int] | None
    hand: str

    is_heavy = True

    @classmethod
    def read(cls, request: Request) -> Self:
        check_allowed(request.house)
        options = request.options
        table, notes = read_table(request)
        if (left := _players_left(table)) > MOST_PLAYERS:
            raise InputError(
                f"Ranges are for one table of up to {MOST_PLAYERS} players, and this has "
                f"{left:,}. /bubble prices a call in a field of any size.",
                option="stacks",
            )
        seating = read_seating(request, table)
        if not seating.blinds:
            raise MissingInputError("The blinds are needed.", option="blind")
        blinds = seating.blinds
        if any(note.topic is Topic.DEAD_SMALL_BLIND for note in notes):
            blinds = replace(blinds, small=0)
        with blame("against", options.against):
            against = Roster(table.players, request.askers_seat(table.players)).pick_several(
                options.against
            )
        with blame("hand", options.hand):
            hand = read_hand(options.hand) if options.hand else ""
        player = (
            read_caller(request, table, seating, against)
            if against
            else request.advised_seat(table.players)
        )
        return cls(
            table,
            (*notes, *left_out(request, "save", "tip", "keep", "round", "premium", "edge")),
            blinds,
            seating.acting_order,
            options.knockout or Knockout.PROGRESSIVE,
            player,
            against if options.against else None,
            hand,
        )

    def reply(self) -> Reply:
        return shove_page.render(self._ranges, self._spot, self.player, self.hand, self.notes)

    def json(self) -> dict[str, Any]:
        notes = note_texts(self.notes, self.table.currency)
        return shove_json(self._ranges, self._spot, self.hand, notes)

    @cached_property
    def _ranges(self) -> Ranges:
        spots = solve(self.table, self.blinds, self.order, self.knockout)
        return Ranges(self.table, self.blinds, self.order, self.knockout, spots)

    @property
    def _spot(self) -> Spot | None:
        if self.against is None:
            return self._ranges.opening(self.player)
        if spot := self._ranges.facing(self.player, self.against):
            return spot
        who = "Nobody has a"
        if self.player is not None:
            who = f"{does(self.table.name(self.player), 'have', first_word=True)} no"
        raise InputError(
            f"{who} decision with just those players all-in. "
            "A short stack may be all-in by posting, or leave the big blind nothing to call.",
            option="against",
        )


def check_allowed(house: House) -> None:
    if house.bans_shove:
        raise InputError("A house rule turns /shove off in this server.")


def can_solve(table: Table, house: House) -> bool:
    return bool(table.blind) and _players_left(table) <= MOST_PLAYERS and not house.bans_shove


def _players_left(table: Table) -> int:
    return int((table.chips > 0).sum())

"""Play the table of an /icm to its end. This takes seconds."""

import numpy as np

from bot.render.calculate.icm_views import can_play_out
from icm_core.errors import InputError
from icm_core.pricing.played_out import PlayedOut
from icm_core.pricing.pot import Pot
from icm_core.reading.request import Request
from icm_core.reading.seating import read_seating
from icm_core.reading.tables import Reading, read_request
from icm_core.strategy.playout import FEWEST_PLAYERS, MOST_PLAYERS, play_out
from icm_core.table import Table


def check_size(table: Table) -> None:
    if can_play_out(table):
        return
    why = " With two left, ICM is the answer." if len(table) < FEWEST_PLAYERS else ""
    message = f"I can play it out for {FEWEST_PLAYERS} to {MOST_PLAYERS} players with chips.{why}"
    raise InputError(message, option="view", example="summary")


def played_for(request: Request) -> PlayedOut:
    reading = read_request(request)
    check_size(reading.table)
    return reading.played_out or _played(request, reading)


def _played(request: Request, reading: Reading) -> PlayedOut:
    pot, seating = Pot(reading.table, reading.terms), read_seating(request, reading.table)
    seats = seating.clockwise(len(pot.table))
    stacks = [pot.table.players[seat].chips for seat in seats]
    button = None if seating.button is None else seats.index(seating.button)
    result = play_out(stacks, pot.prizes, seating.blinds, button)
    as_listed = np.argsort(seats)
    worth, margins = np.array(result.worth)[as_listed], np.array(result.margins)[as_listed]
    return PlayedOut(
        chips=tuple(pot.table.chips.tolist()),
        prizes=tuple(pot.prizes),
        worth=tuple(worth.tolist()),
        margins=tuple(margins.tolist()),
        blinds=result.blinds,
        asked_blinds=seating.blinds,
        button=seating.button,
        clockwise=seats,
        tournaments=result.tournaments,
    )

"""The blinds, the button, and the order in which the players act."""

from dataclasses import dataclass

from icm_core.errors import InputError, blame
from icm_core.reading.fields.blinds import read_blinds
from icm_core.reading.fields.stacks import read_stacks
from icm_core.reading.request import Request
from icm_core.table import Blinds, Table

# Each position's turn before the flop, counted from the first to act, or back from the last.
_TURNS = {
    "UTG": 0, "UTG+1": 1, "UTG1": 1, "UTG+2": 2, "UTG2": 2,
    "LJ": -6, "HJ": -5, "CO": -4, "BTN": -3, "SB": -2, "BB": -1,
}  # fmt: skip
_HEADS_UP_TURNS = {"UTG": 0, "BTN": 0, "SB": 0, "BB": 1}
_EXAMPLE = "Ann 50k (BTN), Bob 30k, Cy 20k"


@dataclass(frozen=True)
class Seating:
    blinds: Blinds | None
    button: int | None  # None where nobody said.
    acting_order: tuple[int, ...]  # The seats with chips. The last two post the blinds.

    def clockwise(self, players: int) -> tuple[int, ...]:
        """Return the seats as listed, unless their positions put them in another order."""
        order = self.acting_order
        first = order.index(min(order))
        in_turn = iter(order[first:] + order[:first])
        return tuple(next(in_turn) if seat in order else seat for seat in range(players))


def read_seating(request: Request, table: Table) -> Seating:
    """Players are listed clockwise. With no button, they act in the order given."""
    seats = tuple(seat for seat, player in enumerate(table.players) if player.chips)
    buttons_turn = max(len(seats) - 3, 0)
    button = request.seat_named("button", table.players)
    if button is not None and button not in seats:
        message = f"{table.name(button)} has no chips, so cannot have the button."
        raise InputError(message, option="button")

    # A typed button wins over a file's, as every option does.
    is_overruled = button is not None and not request.options.stacks
    with blame("stacks", request.options.stacks):
        turns = {} if is_overruled else _turns(table, seats, _positions(request))
        if not turns and button is None:
            return Seating(table.blinds, None, seats)
        if button is not None:
            turns = _with_button(table, turns, button, buttons_turn)
        order = _order(seats, turns)
    return Seating(table.blinds, order[buttons_turn], order)


def given_blinds(request: Request) -> Blinds | None:
    if not (text := request.options.blind):
        return request.sheet.blind
    with blame("blind", text):
        return read_blinds(text)


def _positions(request: Request) -> list[str]:
    """Return each seat's position. In `SB 5k, BB 8k`, the names are the positions."""
    text = request.options.stacks
    entries = [
        entry
        for entry in (read_stacks(text) if text else request.sheet.stacks)
        for _ in range(entry.count)
    ]
    names = [entry.name.upper() for entry in entries]
    are_positions = all(name in _TURNS or name in ("", "MP") for name in names)
    return [
        entry.position or (name if are_positions else "")
        for entry, name in zip(entries, names, strict=True)
    ]


def _turns(table: Table, seats: tuple[int, ...], positions: list[str]) -> dict[int, int]:
    """Return the turn of each seat whose position fixes one, which MP does not."""
    count, turns = len(seats), dict[int, int]()
    for seat, position in enumerate(positions):
        if position not in _TURNS:
            continue
        if seat not in seats:
            raise InputError(f"{table.name(seat)} has no chips, so cannot be the {position}.")
        turn = (_HEADS_UP_TURNS if count == 2 else _TURNS).get(position, count)
        if not -count <= turn < count:
            raise InputError(f"A table of {count} has no {position}.", example=_EXAMPLE)
        for other, taken in turns.items():
            if taken == turn % count:
                raise InputError(
                    f"{table.name(other)} ({positions[other]}) and {table.name(seat)} "
                    f"({position}) would be in the same seat at a table of {count}.",
                    example=_EXAMPLE,
                )
        turns[seat] = turn % count
    return turns


def _with_button(table: Table, turns: dict[int, int], button: int, turn: int) -> dict[int, int]:
    if any((seat == button) != (taken == turn) for seat, taken in turns.items()):
        message = f"The positions in the stacks do not put {table.name(button)} on the button."
        raise InputError(f"{message} Change one or the other.", option="button")
    return turns | {button: turn}


def _order(seats: tuple[int, ...], turns: dict[int, int]) -> tuple[int, ...]:
    if len(turns) >= len(seats) - 1:  # The positions say it all, in whatever order they came.
        (spare, *_) = {*range(len(seats))}.difference(turns.values()) or {0}
        return tuple(sorted(seats, key=lambda seat: turns.get(seat, spare)))
    first, *others = {(seats.index(seat) - turn) % len(seats) for seat, turn in turns.items()}
    if others:
        raise InputError(
            "The positions do not fit the order of the players. "
            "List the players clockwise, or give every position.",
            example=_EXAMPLE,
        )
    return seats[first:] + seats[:first]

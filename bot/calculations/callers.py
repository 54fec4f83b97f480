"""Who faces an all-in, and from which seat, for /bubble and /shove."""

from bot.render import wording
from icm_core.errors import Choice, DoubtError, InputError, blame
from icm_core.reading.request import Request
from icm_core.reading.seating import Seating, read_seating
from icm_core.reading.tables import read_table
from icm_core.reading.text.amounts import read_amount, to_chips
from icm_core.strategy.tree import MOST_COMPARED
from icm_core.table import Blinds, Table

_MOST_BUTTONS = 4
_SMALL_BLIND, _BIG_BLIND = 1, 2  # Seats after the button.


def read_caller(request: Request, table: Table, seating: Seating, against: frozenset[int]) -> int:
    """Return who faces the all-in: `player`, or whoever asks, or the only one who can."""
    order = seating.acting_order
    if len(against) >= MOST_COMPARED or not against <= set(order):
        raise InputError("Name one or two players who have chips.", option="against")
    named = request.seat_named("player", table.players)
    if named in against:
        message = f"{_opening(table, named, 'are')} all-in already. Name who has to call."
        raise InputError(message, option="player")
    if named is not None and named not in order:
        raise InputError(f"{_opening(table, named, 'have')} no chips.", option="player")
    caller = request.askers_seat(table.players) if named is None else named
    shover = max(against, key=order.index)
    behind = order[order.index(shover) + 1 :]
    if caller is None or caller in against or caller not in order:
        others = [seat for seat in order if seat not in against]
        # With no button known, the order may be wrong, so any of the others may be meant.
        caller = _asked_for(
            table, list(behind) if seating.button is not None and behind else others
        )
    if caller not in behind:
        raise _out_of_turn(table, seating, caller, shover)
    return caller


def _asked_for(table: Table, callers: list[int]) -> int:
    if len(callers) == 1:
        return callers[0]
    if not callers:
        raise InputError("That leaves nobody to call.", option="against")
    names = [table.name(seat) for seat in callers]
    choices = [Choice(name, f"#{seat + 1}") for seat, name in zip(callers, names, strict=True)]
    with blame("player"):
        raise DoubtError(
            f"Who has to call? It could be any of {wording.joined(names)}.",
            choices=choices if len(choices) <= _MOST_BUTTONS else (),
        )


def _out_of_turn(table: Table, seating: Seating, caller: int, shover: int) -> InputError:
    order = seating.acting_order
    names = {seat: wording.called(table.name(seat)) for seat in range(len(table))}
    why = (
        "With no button given, the players act as listed"
        if seating.button is None
        else f"With {names[seating.button]} on the button, the order is"
    )
    message = (
        f"{_opening(table, caller, 'act')} before {names[shover]}, and so cannot call that all-in. "
        f"{why}: {', '.join(names[seat] for seat in order)}. Who has the button?"
    )
    button = _button_for(order, caller, _BIG_BLIND)
    label = f"{table.name(button)}, so {wording.does(table.name(caller), 'are')} the big blind"
    error = DoubtError(message, choices=[Choice(label, f"#{button + 1}")])
    error.option = "button"
    return error


def _opening(table: Table, seat: int, verb: str) -> str:
    return wording.does(table.name(seat), verb, first_word=True)


def for_the_call(request: Request) -> Request:
    """Turn a request of /bubble into one for the caller's range."""
    table, _ = read_table(request)
    caller, shover = (request.seat_named(role, table.players) for role in ("caller", "shover"))
    request = request.changed(player="", against="", private=True)
    if caller is None or shover is None or not table.chips[[caller, shover]].all():
        return request
    seating = read_seating(request, table)
    order = seating.acting_order
    if seating.button is None and seating.blinds:
        # Nobody said where the button is, so the caller sits where this call can come about.
        blind = _blind_posted(read_posted(request, table), seating.blinds)
        if blind or order.index(caller) < order.index(shover):
            request = request.changed(button=_button_for(order, caller, blind or _BIG_BLIND))
            order = read_seating(request, table).acting_order
    # One who acts first never faces that all-in, and is shown their own shove.
    faces_it = order.index(shover) < order.index(caller)
    return request.changed(player=caller, against=f"#{shover + 1}" if faces_it else "")


def read_posted(request: Request, table: Table) -> float:
    text = request.options.posted
    with blame("posted", text):
        return to_chips(read_amount(text), table.blind) if text else 0


def _blind_posted(posted: float, blinds: Blinds) -> int | None:
    """Tell the blinds apart, with or without an ante. An ante alone is neither."""
    if posted != blinds.big and posted in (blinds.small, blinds.small + blinds.ante):
        return _SMALL_BLIND
    return _BIG_BLIND if posted > blinds.ante or posted == blinds.big else None


def _button_for(order: tuple[int, ...], seat: int, blind: int) -> int:
    """Return who has the button when `seat` posts that blind. Heads-up, the small blind has it."""
    return order[order.index(seat) - blind + (len(order) == 2)]
